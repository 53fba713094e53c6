/** Limits whose breach ends a compilation at once, since all that went on after it would be as slow. */

import type { Code } from "./codes.ts";
import type { Problem } from "./diagnostics.ts";
import type { Span } from "./source.ts";

/** Unlike `Abandoned`, nothing recovers from it: the work that it cuts short is left in no usable state. */
export class Excess {
  constructor(readonly problem: Problem) {}
}

/** Without `at`, it gets the innermost place of the user's that is being worked on. */
export function exceed(code: Code, message: string, at?: Span): never {
  throw new Excess({ code, message, at: at?.file.isLibrary ? undefined : at });
}

/** The limit that `thrown` stands for, if any. JavaScript's stack and strings have theirs. */
export function asExcess(thrown: unknown): Excess | undefined {
  if (thrown instanceof Excess) return thrown;
  if (!(thrown instanceof RangeError)) return undefined;
  if (thrown.message === "Invalid string length")
    return new Excess({ code: "too-large", message: "this makes more text than the compiler can hold" });
  if (!thrown.message.includes("call stack")) return undefined;
  return new Excess({
    code: "too-deep",
    message: "this nests or recurses too deeply for the compiler's stack",
    notes: [{ message: "the stack follows the shell's limit, which 'ulimit -s' raises" }],
  });
}

/** What to throw on, for one who has caught `thrown` while working on `at`. */
export function placed(thrown: unknown, at: Span | undefined): unknown {
  const excess = asExcess(thrown);
  if (excess === undefined || excess.problem.at || at === undefined || at.file.isLibrary) return thrown;
  return new Excess({ ...excess.problem, at });
}
