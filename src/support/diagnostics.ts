/** Diagnostics as data, and the sink that collects them. Rendering is the command line's business. */

import type { Code } from "./codes.ts";
import { placed } from "./excess.ts";
import { type Change, predates, type Release } from "./language/changes.ts";
import type { Span } from "./source.ts";

export interface Note {
  readonly at?: Span;
  readonly message: string;
  /** A proposition that the note is about, for the driver to evaluate once the error is certain. */
  readonly fact?: unknown;
}

/** Replacing the text of `at` mends the problem. Fixes at one place are alternatives; any others belong together. */
export interface Fix {
  readonly at: Span;
  readonly replacement: string;
}

export interface Problem {
  /** Stable and independent of the wording, such as `use-after-transfer`. */
  readonly code: Code;
  readonly at?: Span;
  readonly message: string;
  readonly notes?: readonly Note[];
  readonly fixes?: readonly Fix[];
}

export interface Diagnostic extends Problem {
  readonly severity: "error" | "warning";
  /** Of those with its code in its file, only the first is worth printing. */
  readonly isRepetitive?: boolean;
}

/**
 * Abandons the statement, declaration or instance being worked on; whoever can carry on catches and reports it.
 * Without a problem it means that the cause has been reported already, so that one mistake gives one message.
 */
export class Abandoned {
  constructor(readonly problem?: Problem) {}
}

export function fail(code: Code, at: Span | undefined, message: string, notes?: readonly Note[]): never {
  throw new Abandoned({ code, at, message, notes });
}

/** A broken invariant: a bug of ours, never the user's mistake. */
export function invariant(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(`broken invariant: ${message}`);
}

export class Diagnostics {
  readonly all: Diagnostic[] = [];
  /** Counts repeats too, so that comparing it before and after a step tells whether that step failed. */
  errorCount = 0;
  private readonly seen = new Set<string>();

  /** With `strict`, what a file's version of Mojo rejects is an error. */
  constructor(readonly strict: boolean = false) {}

  error(problem: Problem): void {
    this.errorCount++;
    this.add({ ...problem, severity: "error" });
  }

  warning(problem: Problem): void {
    if (!problem.at?.file.isLibrary) this.add({ ...problem, severity: "warning" });
  }

  /** Reports one that has been made before. */
  repeat(diagnostic: Diagnostic): void {
    if (diagnostic.severity === "error") this.errorCount++;
    this.add(diagnostic);
  }

  /**
   * A form that Mojo 1.2 rejects: a warning shown once per code and file, or an error under `strict`. If it was valid
   * `until` some change, nothing is said in a file whose version is older than that.
   */
  outdated(problem: Problem, until?: Change | Release): void {
    if (until && problem.at && predates(problem.at.file, until)) return;
    if (this.strict && !problem.at?.file.isLibrary) this.error(problem);
    else this.deprecated(problem);
  }

  /** A spelling that Mojo 1.2 still takes: a warning shown once per code and file. */
  deprecated(problem: Problem): void {
    if (!problem.at?.file.isLibrary) this.add({ ...problem, severity: "warning", isRepetitive: true });
  }

  /** Runs `step`; if it is abandoned, reports why and gives `undefined`. A limit that it passes belongs `at`. */
  attempt<T>(step: () => T, at?: Span): T | undefined {
    try {
      return step();
    } catch (thrown) {
      if (!(thrown instanceof Abandoned)) throw placed(thrown, at);
      if (thrown.problem) this.error(thrown.problem);
      else this.errorCount++;
      return undefined;
    }
  }

  /** Forgets all that has been reported. */
  clear(): void {
    this.all.length = 0;
    this.errorCount = 0;
    this.seen.clear();
  }

  private add(diagnostic: Diagnostic): void {
    const key = `${diagnostic.at?.file.path}:${diagnostic.at?.start}:${diagnostic.message}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.all.push(diagnostic);
  }
}

/** `undefined` in place of an error, which is not reported. */
export function unlessAbandoned<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Abandoned) return undefined;
    throw thrown;
  }
}

/** The ways to mend a problem, each a list of edits. */
export function alternativesOf(fixes: readonly Fix[]): (readonly Fix[])[] {
  const isAtOnePlace = fixes.every(({ at }) => at.start === fixes[0].at.start && at.end === fixes[0].at.end);
  return isAtOnePlace ? fixes.map((fix) => [fix]) : [fixes];
}
