/** Results in the XML of Ant's JUnit task, which CI systems read. */

import { type Markup, markup } from "../support/markup.ts";
import type { TestOutcome } from "./log.ts";

export interface ProgramOutcome {
  readonly path: string;
  /** Absent if it passed. */
  readonly failure?: string;
  readonly output: string;
  readonly seconds?: number;
  readonly tests?: readonly TestOutcome[];
}

/** A program is a case itself if it has no suite, or has failed outside of any test. */
function casesOf({ path, failure, output, seconds = 0, tests = [] }: ProgramOutcome): readonly TestOutcome[] {
  const endedWithSuite = failure?.startsWith("exited") && tests.some(({ result }) => result === "FAIL");
  if (failure ? endedWithSuite : tests.length > 0) return tests;
  return [...tests, { name: path, result: failure ? "ERROR" : "PASS", seconds, error: `${failure}\n${output}` }];
}

function counts(cases: readonly TestOutcome[]): Markup {
  const count = (wanted: string): number => cases.filter(({ result }) => result === wanted).length;
  return markup`tests="${cases.length}" failures="${count("FAIL")}" errors="${count("ERROR")}"`;
}

function testCase(path: string, { name, result, seconds, error }: TestOutcome): Markup {
  const element = { FAIL: "failure", ERROR: "error" }[result];
  const detail = element
    ? markup`<${element} message="${error.split("\n")[0]}">${error}</${element}>`
    : result === "SKIP" && markup`<skipped/>`;
  return markup`    <testcase classname="${path}" name="${name}" time="${seconds.toFixed(3)}">${detail}</testcase>\n`;
}

function suite(program: ProgramOutcome): Markup {
  const { path, output, seconds = 0 } = program;
  const cases = casesOf(program);
  const skipped = cases.filter(({ result }) => result === "SKIP").length;
  return markup`  <testsuite name="${path}" ${counts(cases)} skipped="${skipped}" time="${seconds.toFixed(3)}">
${cases.map((each) => testCase(path, each))}    <system-out>${output}</system-out>
  </testsuite>\n`;
}

export function junitReport(programs: readonly ProgramOutcome[]): string {
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts(programs.flatMap(casesOf))}>
${programs.map(suite)}</testsuites>\n`.text;
}
