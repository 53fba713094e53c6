/**
 * Holds generated programs to their C twins: at compile time, in the interpreter, and natively at -O0 and -O3.
 *
 * Starting clang and compiling the library cost more than a program does, so many programs make one case.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Workers } from "../harness/workers.ts";
import { CLANG } from "../targets/native.ts";
import { type Decisions, prunings, sizeOf } from "./choices.ts";
import { programOf } from "./program.ts";

export interface Disagreement {
  /** Which of the programs it is. */
  readonly index: number;
  readonly problems: readonly string[];
}

/** Fusing `a * b + c` is the one thing that is allowed to change a result. */
const HEADER = ["# test: run", "# flags: --fp-mode contract=off --disable-warnings"];
const CANDIDATES_AT_ONCE = 24;

/** What stays the same about a problem while its program shrinks. */
function symptomOf([first]: readonly string[]): string {
  return first
    .split("\n")[0]
    .replace(/^unexpected \S+/, "")
    .replace(/'.*'|".*"|\d\d+|line \d/g, "");
}

/** The index of the program that a wrong line of output or a place in `text` points to; NaN if there is none. */
function programNamedIn(problem: string, text: string): number {
  const printed = /output line (\d+): .* got "/.exec(problem);
  if (printed) return Number(printed[1]) - 1;
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.startsWith("def report"));
  const places = Array.from(problem.matchAll(/programs\.mojo:(\d+)/g), ([, line]) => Number(line) - 1);
  const below = lines.slice(places.find((line) => line > start) ?? lines.length).join("\n");
  return Number(/program_(\d+)/.exec(below)?.[1]);
}

/** The next programs to try in place of `original`, smallest first, by their text. */
function untriedPrunings(original: Decisions, tried: ReadonlySet<string>): Map<string, Decisions> {
  const limit = sizeOf(original);
  const sized = prunings(original).map((pruned) => ({ pruned, size: sizeOf(pruned) }));
  const candidates = new Map<string, Decisions>();
  for (const { pruned } of sized.sort((a, b) => a.size - b.size)) {
    const { mojo, decisions } = programOf(pruned, 0);
    const text = mojo.join("\n");
    if (!tried.has(text) && sizeOf(decisions) < limit) candidates.set(text, decisions);
    if (candidates.size === CANDIDATES_AT_ONCE) break;
  }
  return candidates;
}

export class Engines {
  private readonly folder = mkdtempSync(join(tmpdir(), "kiln-fuzz-"));

  /** `engines` is as in a case. */
  constructor(
    private readonly workers: Workers,
    private readonly engines = "native interpreter",
    private readonly triple?: string,
  ) {
    this.clang(["-c", "-ffp-contract=off", "test/fuzz/twin.c", "-o", join(this.folder, "twin.o")]);
  }

  /** The programs as one case, which expects what their twins print. */
  caseOf(batch: readonly Decisions[], engines = this.engines): string {
    const programs = batch.map(programOf);
    const calls = programs.map(({ entry }) => `report(${entry});`);
    const twins = ['#include "twin.h"', ...programs.flatMap(({ c }) => c), "int main(void) {", ...calls, "}"];
    const [library, executable] = [join(this.folder, "twin.o"), join(this.folder, "twins")];
    this.clang(["-w", "-Itest/fuzz", library, "-x", "c", "-", "-lm", "-o", executable], twins.join("\n"));
    const answers = execFileSync(executable, { encoding: "utf8" }).split("\n");
    const main = programs.flatMap(({ entry }, i) => [
      `    report(comptime(outcome(${entry})), outcome(${entry}))`,
      `    # out: comptime ${answers[i]} 0 run ${answers[i]} 0 True`,
    ]);
    const support = readFileSync("test/fuzz/support.mojo", "utf8");
    const body = [...programs.flatMap(({ mojo, entry }) => [...mojo, `# end of ${entry}`, ""]), "def main():", ...main];
    return [...HEADER, `# engines: ${engines}`, support, "", ...body, ""].join("\n");
  }

  /** One of the programs that goes wrong, if any does. */
  async disagreement(batch: readonly Decisions[], engines = this.engines): Promise<Disagreement | undefined> {
    const path = join(this.folder, "programs.mojo");
    const text = this.caseOf(batch, engines);
    writeFileSync(path, text);
    const problems = await this.workers.run({ path, valgrind: false, skipsText: true, triple: this.triple });
    if (problems.length === 0) return undefined;
    if (batch.length === 1) return { index: 0, problems };

    // A program that is not named has to be looked for.
    const named = programNamedIn(problems.join("\n"), text);
    const half = batch.length >> 1;
    const parts = [...(named < batch.length ? [[named, named + 1]] : []), [0, half], [half, batch.length]];
    for (const [start, end] of parts) {
      const found = await this.disagreement(batch.slice(start, end), engines);
      if (found) return { ...found, index: start + found.index };
    }
    return { index: 0, problems: [`only among ${batch.length} programs: ${problems[0]}`, ...problems.slice(1)] };
  }

  /** A smaller program with the same symptom, from which nothing more can be cut unless `rounds` ran out. */
  async reduce(decisions: Decisions, problems: readonly string[], rounds = 100): Promise<Decisions> {
    // Leave clang out if it can be.
    const interpreted = await this.disagreement([decisions], "interpreter");
    const engines = interpreted ? "interpreter" : "native";
    const symptom = symptomOf(interpreted?.problems ?? problems);
    const tried = new Set<string>();
    let smallest = decisions;
    for (let round = 0; round < rounds; round++) {
      const candidates = untriedPrunings(smallest, tried);
      if (candidates.size === 0) break;
      const batch = [...candidates.values()];
      const found = await this.disagreement(batch, engines);
      for (const text of [...candidates.keys()].slice(0, (found?.index ?? batch.length) + 1)) tried.add(text);
      if (found && symptomOf(found.problems) === symptom) smallest = batch[found.index];
    }
    return smallest;
  }

  stop() {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private clang(args: string[], input?: string) {
    execFileSync(CLANG, args, { input, stdio: "pipe" });
  }
}
