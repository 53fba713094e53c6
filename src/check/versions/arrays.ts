/** Before Mojo 1.0 a list display was a `List`, and an array copied implicitly and counted its display only when run. */

import type { Code } from "../../support/codes.ts";
import { Abandoned, type Diagnostic, type Problem } from "../../support/diagnostics.ts";
import { predates } from "../../support/language/changes.ts";
import { type Span, textOf } from "../../support/source.ts";
import { showTerm } from "../../terms/print.ts";
import { isConcrete, same, type Term } from "../../terms/term.ts";
import { provablyConforms } from "../infer/constraints.ts";
import type { Context } from "../model/context.ts";
import type { StructDeclaration } from "../model/declarations.ts";
import { membersOf } from "../resolve/structs.ts";
import { olderMeaning } from "./notes.ts";

/** A list display that became an `Array` for want of an expected type. */
export interface DefaultArray {
  readonly type: Term;
  readonly span: Span;
  /** Where its type can be met: the function that it is in, or with none the whole module. */
  readonly within: Span | undefined;
}

export function defaultListStruct({ known, scope }: Context): StructDeclaration {
  return known.struct(predates(scope.module.span.file, "display-is-list") ? "List" : "Array");
}

/** The display at `span` has been given its default type. */
export function noteDefaultType({ known, scope }: Context, type: Term, span: Span): void {
  if (known.is(type, "Array") && !scope.module.isLibrary)
    scope.module.defaultArrays.push({ type, span, within: scope.frame?.declaration.node?.span });
}

/** The nearest display before `at` that it can see and whose type `matters`. */
function displayBehind(cx: Context, at: Span, matters: (type: Term) => boolean): DefaultArray | undefined {
  const isInSight = ({ span, within }: DefaultArray): boolean =>
    span.file === at.file &&
    (within === undefined || (within.start <= at.start && at.start < within.end && span.start < at.end));
  return cx.scope.module.defaultArrays.findLast((display) => isInSight(display) && matters(display.type));
}

/** Whether a `List` could fare better than an `Array`. */
function listMayHelp({ checker, known }: Context, code: Code, at: Span): boolean {
  if (code === "unknown-member") return membersOf(checker, known.struct("List")).has(textOf(at));
  return code !== "implicit-copy" && code !== "implicit-materialization";
}

function withDisplayNote(cx: Context, error: Diagnostic): Diagnostic {
  const { at, code, message, notes = [], severity } = error;
  if (severity !== "error" || at === undefined) return error;
  const texts = [message, ...notes.map((note) => note.message)];
  const display = displayBehind(cx, at, (type) => texts.some((text) => text.includes(showTerm(type))));
  if (display === undefined || !listMayHelp(cx, code, at)) return error;
  const added = [
    { at: display.span, message: "this display is an 'Array', as nothing asks for another type, such as ': List'" },
    olderMeaning(at.file, "display-is-list", "it is a 'List'"),
  ];
  return notes.some((note) => note.message === added[0].message) ? error : { ...error, notes: [...notes, ...added] };
}

/** Adds notes to the errors, from position `first` on, that are about the type which a display got by default. */
export function explainDefaultArrays(cx: Context, first: number): void {
  const { all } = cx.checker.diagnostics;
  for (let i = first; i < all.length; i++) all[i] = withDisplayNote(cx, all[i]);
}

/** Whether a display may become an `Array` whose `length` is not known to be its own. */
export function isCountedLate({ scope }: Context, length: Term): boolean {
  return !isConcrete(length) && predates(scope.module.span.file, "array-display-counted-late");
}

/** Gives up with `problem`, unless `type` is an array that this module's version copies implicitly. */
export function requireImplicitArrayCopy(cx: Context, type: Term, problem: Problem & { at: Span }): void {
  if (!cx.known.is(type, "Array") || !provablyConforms(cx, type.args[0], "Copyable")) throw new Abandoned(problem);
  const { file } = cx.scope.module.span;
  if (predates(file, "array-copies-implicitly")) return;
  // What comes of a bare display would be a `List` in that version, and no easier to copy.
  if (displayBehind(cx, problem.at, (made) => same(made, type))) throw new Abandoned(problem);
  const note = olderMeaning(file, "array-copies-implicitly", "an array copies implicitly");
  throw new Abandoned({ ...problem, notes: [note] });
}

/** Gives up with `problem`, unless the constant is an array, for which `materialize` is all that can be meant. */
export function requireMaterializableArray(cx: Context, type: Term, problem: Problem & { at: Span }): void {
  if (!cx.known.is(type, "Array") || !provablyConforms(cx, type.args[0], "ImplicitlyCopyable"))
    throw new Abandoned(problem);
  const message = `using '${textOf(problem.at)}' at run time now needs 'materialize'`;
  cx.checker.diagnostics.outdated({ ...problem, message }, "unmaterialized-array");
}
