/**
 * What a program has told of its run, through `std/_traces/log.mojo`. Each entry ends in a NUL.
 *
 * - A sample is `S`, the distances from the table of frames to the calls in progress, innermost first, a newline, and
 *   the name of the foreign function that was running, if one was.
 * - A test is `T`, its result, its nanoseconds and its name, a newline, and its error.
 * - Any other is the place of a statement that has run.
 */

export const LOG_VARIABLE = "KILN_LOG_FILE";

export interface Sample {
  readonly distances: readonly number[];
  readonly foreign: string;
}

export interface TestOutcome {
  readonly name: string;
  readonly result: string;
  readonly seconds: number;
  readonly error: string;
}

export interface Log {
  readonly samples: readonly Sample[];
  readonly tests: readonly TestOutcome[];
  readonly reached: readonly (readonly [path: string, line: number])[];
}

export function parseLog(text: string): Log {
  const [samples, tests, reached]: [Sample[], TestOutcome[], [string, number][]] = [[], [], []];
  for (const entry of text.split("\0")) {
    const sample = /^S((?:-?\d+ )*)\n(.*)/s.exec(entry);
    const test = /^T(PASS|FAIL|SKIP) (\d+) (.*?)\n(.*)/s.exec(entry);
    const place = /^(.*):(\d+):\d+$/s.exec(entry);
    if (sample) samples.push({ distances: sample[1].match(/\S+/g)?.map(Number) ?? [], foreign: sample[2] });
    else if (test) tests.push({ result: test[1], seconds: Number(test[2]) / 1e9, name: test[3], error: test[4] });
    else if (place) reached.push([place[1], Number(place[2])]);
  }
  return { samples, tests, reached };
}
