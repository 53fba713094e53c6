/** Looking a name up, and turning what it names into an operand. */

import { Value } from "../../ir/operation.ts";
import { Abandoned, fail, unlessAbandoned } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnName, otherName } from "../advice/names.ts";
import { intrinsicOperand, isIntrinsicName } from "../expressions/intrinsics.ts";
import { memberOfType } from "../expressions/members.ts";
import type { Context } from "../model/context.ts";
import { constant, NO_BINDINGS, type Operand } from "../model/operands.ts";
import type { Entity, Scope } from "../model/scope.ts";
import { formerFunctions } from "../versions/betas.ts";
import { fromOwnPackage } from "../versions/imports.ts";
import { noteOldName, noteUnqualifiedParameter } from "../versions/spellings.ts";
import { noteUseOfUndeclared } from "../versions/variables.ts";
import { aliasOperand } from "./aliases.ts";
import type { Declaration } from "./modules.ts";
import { membersOf, structOperand } from "./structs.ts";
import { traitTerm } from "./traits.ts";

/** Read from the tree where it can be, since a precompiled declaration has no text. */
function spellingOf(node: tree.Expression): string {
  if (node.kind === "attribute") return `${spellingOf(node.base)}.${node.name.text}`;
  return node.kind === "name" ? node.name : textOf(node.span).trim();
}

/** Where a use has the declaration's name: it is all of it, or the end of what is called, before any brackets. */
function nameIn({ file, start, end, parenthesis = end }: Span, name: string): Span | undefined {
  let last = parenthesis;
  for (let depth = 0; last > start && (depth > 0 || file.text[last - 1] === "]"); last--)
    depth += Number(file.text[last - 1] === "]") - Number(file.text[last - 1] === "[");
  const first = last - name.length;
  const isWhole = first === start || (first > start && file.text[first - 1] === ".");
  return isWhole && file.text.startsWith(name, first) ? { file, start: first, end: last } : undefined;
}

function isUsersName({ scope }: Context, name: string): boolean {
  const entity = scope.declaring(name) ? undefined : unlessAbandoned(() => scope.module.exported(name));
  const declared = entity?.kind === "functions" ? entity.candidates[0] : entity;
  const span =
    declared?.kind === "declared" ? declared.declaration.span : declared && "span" in declared && declared.span;
  return scope.declaring(name) !== undefined || (span ? !span.file.isLibrary : false);
}

/** Reports the use of a declaration marked `@deprecated` or `@unavailable`. */
export function noteUse(cx: Context, declaration: Declaration, span: Span): void {
  if (declaration.decorators.length === 0) return;
  const departure = declaration.decoratorText("__nonportable");
  if (departure !== undefined && cx.checker.diagnostics.strict)
    cx.checker.diagnostics.outdated({ code: "nonportable", at: span, message: departure });
  const decorator = declaration.decorator("deprecated") ?? declaration.decorator("unavailable");
  if (decorator === undefined) return;
  const [argument] = decorator.arguments;
  const replacement = argument?.keyword?.text === "use" ? spellingOf(argument.value) : undefined;
  const advice = replacement
    ? `; use '${replacement}'`
    : argument?.value.kind === "string"
      ? `: ${argument.value.value}`
      : "";
  const subject = declaration.name === "__init__" ? "this" : `'${declaration.name}'`;
  const message = `${subject} is ${decorator.name}${advice}`;
  if (decorator.name === "unavailable") fail("unavailable", span, message);
  // The library says so in words where `use=` could not name the successor.
  const successor = replacement ?? (declaration.span.file.isLibrary ? /^: use '(\w+)'$/.exec(advice)?.[1] : undefined);
  const at = successor === undefined ? undefined : nameIn(span, declaration.name);
  const isTaken = declaration.span.file.isLibrary && at?.start === span.start && isUsersName(cx, successor ?? "");
  const fixes =
    successor && at && !isTaken
      ? [{ at, replacement: at.start > span.start ? successor.replace(/.*\./, "") : successor }]
      : [];
  const problem = { code: `deprecated-${declaration.name}` as const, at: span, message, fixes };
  if (declaration.span.file.isLibrary) noteOldName(cx.checker, declaration, problem);
  else cx.checker.diagnostics.warning({ ...problem, code: "deprecated" });
}

export function operandOf(cx: Context, entity: Entity, span: Span): Operand {
  switch (entity.kind) {
    case "deferred":
      return operandOf(cx, entity.resolve(), span);
    case "broken":
      throw new Abandoned();
    case "struct":
      noteUse(cx, entity, span);
      return structOperand(cx.checker, entity);
    case "trait":
      noteUse(cx, entity, span);
      return constant(traitTerm(cx.terms, entity));
    case "alias": {
      noteUse(cx, entity, span);
      cx.checker.portability?.askedAlias(cx, entity);
      const other = cx.checker.hasShortLong && !span.file.isLibrary && entity.decoratorText("__where_long_is_short");
      const meant = other && entity.scope.module.exported(other);
      return meant ? operandOf(cx, meant, span) : aliasOperand(cx, entity, NO_BINDINGS, span);
    }
    case "functions": {
      const former = formerFunctions(entity, span);
      return former ? operandOf(cx, former, span) : entity;
    }
    default:
      return entity;
  }
}

/** What `name` means outside all functions and structs. */
export function globalEntity(cx: Context, name: string): Entity | undefined {
  const { module } = cx.scope;
  if (module.wildcardImports.length > 0) cx.checker.portability?.askedName(module, module, name);
  return module.exported(name) ?? cx.checker.modules.libraryModule("prelude").exported(name);
}

/** The operand that `scope` declares as `name`, as the code in `cx` sees it. */
export function localOperand(cx: Context, scope: Scope, name: string, span: Span): Operand {
  const binding = scope.names.get(name);
  if (binding?.undeclared) noteUseOfUndeclared(binding.undeclared, cx.scope);
  const operand = operandOf(cx, binding?.entity ?? { kind: "broken" }, span);
  if (operand.kind !== "place" && operand.kind !== "register") return operand;
  // Code that goes nowhere gets a stand-in, so that it neither uses nor captures the real value.
  if (cx.detached) {
    return operand.kind === "place"
      ? { ...operand, address: new Value(operand.address.type, cx.builder.block) }
      : { ...operand, value: new Value(operand.value.type, cx.builder.block) };
  }
  return scope.frame === cx.frame || cx.frame?.capture === undefined ? operand : cx.frame.capture(name, scope, span);
}

export function lookUp(cx: Context, name: string, span: Span): Operand {
  const { selfType, owner, module } = cx.scope;
  if (name === "Self")
    return constant(
      selfType ?? fail("self-outside-type", span, "'Self' means something only inside a struct or trait"),
    );
  if (name === "_" && textOf(span) !== "`_`") return { kind: "hole", rest: false };
  const scope = cx.scope.declaring(name);
  if (scope?.wantsSelfPrefix) noteUnqualifiedParameter(cx, name, span);
  if (scope) return localOperand(cx, scope, name, span);
  if (isIntrinsicName(name)) return intrinsicOperand(cx, name, span);
  const entity = globalEntity(cx, name);
  if (entity) return operandOf(cx, entity, span);

  const member = owner && membersOf(cx.checker, owner).get(name);
  const alias = selfType && member && !Array.isArray(member) && memberOfType(cx, selfType, name, span);
  if (alias) return alias;
  if (module.isDamaged) throw new Abandoned();
  const sibling = fromOwnPackage(cx.checker, module, name, span);
  if (sibling) return operandOf(cx, sibling, span);
  const isField = owner?.outline?.members.some((candidate) => candidate.name.text === name);
  const message = `use of unknown name '${name}'`;
  if (isField) failWith("unknown-name", span, message, otherName({ text: name, span }, `self.${name}`));
  return failWith("unknown-name", span, message, adviceOnName(cx, { text: name, span }, namesInSight(cx)));
}

export function* namesInSight(cx: Context): Iterable<string> {
  for (let scope: Scope | undefined = cx.scope; scope; scope = scope.parent) yield* scope.names.keys();
  yield* cx.scope.module.visibleNames();
  yield* cx.checker.modules.libraryModule("prelude").table.keys();
}
