/** What the library and the bounds of Mojo's betas allowed. */

import { AllConform } from "../../dialects/meta.ts";
import { opTerm } from "../../ir/definition.ts";
import { isChange, isRelease, predates } from "../../support/language/changes.ts";
import type { SourceFile, Span } from "../../support/source.ts";
import type { Term } from "../../terms/term.ts";
import { Variable } from "../../terms/terms.ts";
import { boolType, isTrait, ListType } from "../../terms/types.ts";
import { ConformsTo } from "../../terms/values.ts";
import type { Checker } from "../checker.ts";
import { type Context, contextIn } from "../model/context.ts";
import { type AliasDeclaration, type FunctionDeclaration, StructDeclaration, structOf } from "../model/declarations.ts";
import { type Argument, type Functions, isTyped } from "../model/operands.ts";
import type { TypeOutline } from "../model/outlines.ts";
import type { Entity, Scope } from "../model/scope.ts";
import type { KnownTrait } from "../resolve/known.ts";
import type { Module } from "../resolve/modules.ts";
import { operandOf } from "../resolve/names.ts";

/**
 * What `__extension Name` extends where the library's `Name` was a struct and is now an alias: the struct that it was
 * renamed to, or else a new declaration that adds to the one type that it names.
 */
export function extendFormerStruct(
  checker: Checker,
  module: Module,
  outline: TypeOutline,
  alias: AliasDeclaration,
): StructDeclaration | undefined {
  if (!alias.span.file.isLibrary) return undefined;
  const { text, span } = outline.name;
  const operand = operandOf(contextIn(checker, module.scope), alias, span);
  if (operand.kind === "generic")
    return operand.bound.size === 0 && operand.body.args.every((arg) => arg.is(Variable))
      ? structOf(operand.body)
      : undefined;
  const struct = operand.kind === "constant" ? structOf(operand.term) : undefined;
  if (operand.kind !== "constant" || struct === undefined) return undefined;
  const message = `'${text}' is no longer a struct, so Mojo cannot extend it; extend '${struct.name}'`;
  checker.diagnostics.outdated({ code: "extended-alias", at: span, message }, "int-is-struct");
  const extension = new StructDeclaration(
    text,
    module.uniqueKey(`${module.name}.${text}`),
    span,
    module.scope,
    outline,
  );
  extension.extended = operand.term;
  struct.narrowExtensions.push(extension);
  struct.candidates.clear();
  module.extended.add(struct);
  module.declarations.push(extension);
  return extension;
}

function assume({ terms, known }: Checker, scope: Scope, variable: Term, trait: KnownTrait): void {
  const { type } = variable;
  const operands = [variable, known.traitTerm(trait)];
  // Folding would ask what the bound refines, which may be what is being declared.
  if (isTrait(type)) scope.facts.push(terms.intern(ConformsTo, undefined, operands, boolType(terms)));
  else if (type.is(ListType) && isTrait(type.args[0])) scope.facts.push(opTerm(terms, AllConform, operands));
}

/** A container had a destructor whatever it held, so generic code needed no bound for one. Each instance checks it. */
export function assumeDestructor(checker: Checker, scope: Scope, variable: Term): void {
  if (predates(scope.module.span.file, "destructor-needs-no-bound")) assume(checker, scope, variable, "Deinitable");
}

/** An extension of one of the library's containers could rely on the bounds that its elements had then. */
export function assumeFormerBounds(checker: Checker, scope: Scope, struct: StructDeclaration, variable: Term): void {
  assumeDestructor(checker, scope, variable);
  if (struct.span.file.isLibrary && predates(scope.module.span.file, "elements-are-movable"))
    assume(checker, scope, variable, "Movable");
}

/** For a mark such as `@__gained("1.0", "name")`: the name, if the file comes before that release. */
function nameMarkedFor(file: SourceFile, declaration: FunctionDeclaration, mark: string): string | undefined {
  const when = declaration.decoratorText(mark) ?? "";
  return (isRelease(when) || isChange(when)) && predates(file, when) ? declaration.decoratorText(mark, 1) : undefined;
}

/** The argument of a requirement that a struct of an older version does not take. */
export function argumentGainedSince(struct: StructDeclaration, requirement: FunctionDeclaration): string | undefined {
  return nameMarkedFor(struct.span.file, requirement, "__gained");
}

/** The functions that stand in, in an older module, for one of the library's whose signature was another then. */
export function formerFunctions({ candidates }: Functions, span: Span): Entity | undefined {
  const [only] = candidates;
  if (candidates.length !== 1 || only.kind !== "declared" || !only.declaration.span.file.isLibrary) return undefined;
  const name = nameMarkedFor(span.file, only.declaration, "__formerly");
  return name === undefined ? undefined : only.declaration.scope.module.member(name, span);
}

/** Until the second beta, an `Int` became any number that was asked for. */
export function intConvertsTo({ known }: Context, { operand, span }: Argument, type: Term): boolean {
  if (!predates(span.file, "int-converts") || !isTyped(operand)) return false;
  return known.isVector(type) && operand.type.canonical === known.type("Int").canonical;
}
