/** Old spellings that only the checker can recognize. Each has one possible meaning, which it is given. */

import type { Problem } from "../../support/diagnostics.ts";
import { type Change, isRelease, predates } from "../../support/language/changes.ts";
import { type Span, textOf } from "../../support/source.ts";
import { AnyOrigin } from "../../terms/origins.ts";
import { partsOf, same, type Term } from "../../terms/term.ts";
import { isTrait } from "../../terms/types.ts";
import { callFunctions } from "../calls/calls.ts";
import type { Checker } from "../checker.ts";
import { methodCall } from "../expressions/members.ts";
import { isFunctionType } from "../function-values/callables.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import type { StructDeclaration } from "../model/declarations.ts";
import type { Argument, Callee, Operand } from "../model/operands.ts";
import { bindGeneric } from "../resolve/generics.ts";
import type { Declaration } from "../resolve/modules.ts";
import { asType } from "../resolve/parameters.ts";
import { declaredFields } from "../resolve/structs.ts";

/** The use of something that the library marks `@deprecated`, and perhaps `@__removed("release")` too. */
export function noteOldName({ diagnostics }: Checker, declaration: Declaration, problem: Problem & { at: Span }): void {
  const release = declaration.decoratorText("__removed") ?? "";
  if (isRelease(release)) diagnostics.outdated(problem, release);
  else if (!predates(problem.at.file, "deprecated-spelling")) diagnostics.deprecated(problem);
}

function wasField(callee: Callee): boolean {
  return callee.kind === "declared" && callee.declaration.decorator("__was_field") !== undefined;
}

/** A member that is named but not called. If it is a method that used to be a field, this calls it. */
export function readFormerField(cx: Context, member: Operand, span: Span): Operand {
  if (member.kind !== "functions" || !member.receiver || !member.candidates.every(wasField)) return member;
  const message = `'${member.name}' is now a method, and must be called`;
  const fixes = [{ at: { ...span, start: span.end }, replacement: "()" }];
  cx.checker.diagnostics.outdated({ code: "former-field", at: span, message, fixes }, "method-as-field");
  return callFunctions(cx, member, [], span);
}

/** `T` for `Self.T`. */
export function noteUnqualifiedParameter(cx: Context, name: string, at: Span): void {
  const message = `write 'Self.${name}' for a parameter of the struct`;
  const fixes = [{ at, replacement: `Self.${name}` }];
  cx.checker.diagnostics.outdated({ code: "unqualified-parameter", at, message, fixes }, "unqualified-parameter");
}

/** `(Int, Bool)` */
export function tupleAsType(
  cx: Context,
  elements: readonly Argument[],
  at: Span,
  change: Change = "tuple-as-type",
): Term {
  const message = "write a tuple type as 'Tuple[...]'";
  cx.checker.diagnostics.outdated({ code: "tuple-type", at, message }, change);
  return cx.known.tuple(elements.map((element) => asType(cx, element.operand, element.span)));
}

/** A `DType` stands for its scalar where the library now takes a type, as in `Atomic[DType.int8]`. */
export function withScalarForDType(cx: Context, argument: Argument, bound: Term): Argument {
  const { operand, span } = argument;
  const { known } = cx;
  if (!isTrait(bound) || operand.kind !== "constant" || !known.is(operand.type, "DType")) return argument;
  const scalar = known.operand("Scalar");
  if (!same(bound, known.traitTerm("_SIMDType")) || scalar.kind !== "generic") return argument;
  const message = "this parameter is now a type, not a 'DType'";
  const fixes = [{ at: span, replacement: `Scalar[${textOf(span)}]` }];
  cx.checker.diagnostics.outdated({ code: "dtype-for-type", at: span, message, fixes }, "dtype-for-type");
  return { ...argument, operand: bindGeneric(atCompileTime(cx), scalar, [{ operand, span }], span, false) };
}

/** Whether an iterator whose `__next__` cannot raise tells of its end through `__has_next__`. */
export function usesHasNext(cx: Context, iterator: Argument): boolean {
  if (methodCall(cx, iterator, "__has_next__") === undefined) return false;
  const message = "'__next__' should raise 'StopIteration'; '__has_next__' is no longer called";
  cx.checker.diagnostics.outdated({ code: "has-next", at: iterator.span, message }, "has-next");
  return true;
}

/** `self: Box[Int]` */
export function noteTypedSelf({ diagnostics }: Checker, name: string, at: Span | undefined): void {
  const message = `'${name}' can no longer have a type of its own; constrain the method with 'where'`;
  diagnostics.outdated({ code: "old-self-type", at, message }, "typed-self");
}

function hidesWildcard(term: Term): boolean {
  return [...partsOf(term, (part) => !isFunctionType(part))].some((part) => part.is(AnyOrigin));
}

export function noteOldStructForms(checker: Checker, struct: StructDeclaration): void {
  const { diagnostics } = checker;
  const decorator = struct.decorator("explicit_destroy");
  if (decorator?.arguments.length === 0) {
    const message = "a bare '@explicit_destroy' is now written 'not Deinitable' among the struct's traits";
    diagnostics.outdated({ code: "old-explicit-destroy", at: decorator.span, message }, "bare-explicit-destroy");
  }
  for (const { name, type, span } of declaredFields(checker, struct)) {
    if (!hidesWildcard(type)) continue;
    const message = `field '${name}' hides 'UnsafeAnyOrigin'; use a parameter of the struct, or 'UntrackedOrigin'`;
    diagnostics.outdated({ code: "hidden-wildcard", at: span, message }, "hidden-wildcard");
  }
}
