/**
 * What to do about a mistake. Nothing in this room decides whether there is one: it runs once an error is certain.
 * What it knows of particular types it reads from `std/_advice.mojo`.
 */

import type { Code } from "../../support/codes.ts";
import { Abandoned, type Problem } from "../../support/diagnostics.ts";
import { type Span, textOf } from "../../support/source.ts";
import type { Term } from "../../terms/term.ts";
import type { Checker } from "../checker.ts";
import { structOf } from "../model/declarations.ts";

/** `ending` goes after the message. */
export interface Advice extends Pick<Problem, "notes" | "fixes"> {
  readonly ending?: string;
}

export function failWith(code: Code, at: Span, message: string, { ending, notes, fixes }: Advice = {}): never {
  throw new Abandoned({ code, at, message: ending ? `${message}; ${ending}` : message, notes, fixes });
}

export function writeInstead(at: Span, replacement: string): Advice {
  return { ending: `write '${replacement}'`, fixes: [{ at, replacement }] };
}

/** The text of an operand, or a stand-in if that would not read well before a dot. */
export function receiverText(span: Span): string {
  const text = textOf(span);
  return text.length <= 40 && /^[\w.]+(\([^\n()]*\)|\[[^\n[\]]*\])?$/.test(text) ? text : "value";
}

/** How the library's advice names a type. */
export function adviceName(type: Term): string {
  const struct = structOf(type);
  return struct?.span.file.isLibrary ? struct.name : "";
}

/** The text under the first of `keys` that has one. */
export function libraryAdvice({ modules }: Checker, keys: readonly string[], value?: Span): string | undefined {
  const { table } = modules.libraryModule("_advice");
  const entity = keys.map((key) => table.get(key)?.entity).find(Boolean);
  const text = entity?.kind === "alias" ? entity.node?.value : undefined;
  return text?.kind === "string" ? text.value.replaceAll("{}", () => (value ? receiverText(value) : "")) : undefined;
}
