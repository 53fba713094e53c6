/** Declaring parameters, and reading expressions as compile-time values and types. */

import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import { freeVariables } from "../../terms/substitute.ts";
import { same, type Term } from "../../terms/term.ts";
import { TypeType } from "../../terms/terms.ts";
import { isTrait, isType, ListType, listType, OnlyType, traitType } from "../../terms/types.ts";
import { List } from "../../terms/values.ts";
import type { Checker } from "../checker.ts";
import { evaluate } from "../expressions/expressions.ts";
import { resolveWhereClauses } from "../infer/constraints.ts";
import { convert, converts, convertToPattern, settle } from "../infer/conversions.ts";
import { atCompileTime, type Context, unevaluated } from "../model/context.ts";
import { Lazy, type Parameter, structOf } from "../model/declarations.ts";
import type { Generic } from "../model/operands.ts";
import { constant, NO_BINDINGS, type Operand, type Typed } from "../model/operands.ts";
import type { Scope } from "../model/scope.ts";
import { assumeDestructor } from "../versions/betas.ts";
import { tupleAsType } from "../versions/spellings.ts";
import { closeGeneric, generatorOf, openHoles } from "./generics.ts";
import { redefinition } from "./modules.ts";

export function failAsRunTimeValue(span: Span): never {
  return fail("run-time-value", span, `'${textOf(span)}' is a run-time value, but a compile-time value is needed here`);
}

/** The term for an operand that is known at compile time. */
export function asTerm(cx: Context, operand: Operand, span: Span): Term {
  if (operand.kind === "constant") return operand.term;
  if (operand.kind === "generic") return closeGeneric(cx, operand, span) ?? generatorOf(cx, operand);
  const typed = settle(atCompileTime(cx), { operand, span });
  return typed.kind === "constant" ? typed.term : failAsRunTimeValue(span);
}

export function evaluateTerm(cx: Context, node: tree.Expression, expected?: Term): Term {
  const comptime = atCompileTime(cx);
  const operand = evaluate(comptime, node, expected);
  return asTerm(comptime, expected ? convert(comptime, { operand, span: node.span }, expected) : operand, node.span);
}

/** A type, or a trait, from an operand that leaves nothing open. */
export function asTypeOrTrait(cx: Context, operand: Operand, span: Span): Term {
  if (operand.kind === "tuple") return tupleAsType(cx, operand.elements, span);
  if (operand.kind === "generic") {
    const closed = closeGeneric(cx, operand, span);
    const missing = operand.parameters.find(
      (p) => !operand.bound.has(p.variable) && p.passing !== "inferred" && !p.defaultValue,
    );
    if (closed === undefined)
      fail(
        "unbound-parameter",
        span,
        `'${operand.name}' needs a value for its parameter${missing ? ` '${missing.name}'` : "s"}`,
        [
          {
            message: "a parameter can be left to inference in the type of an argument, but not of a field or a result",
          },
        ],
      );
    return asTypeOrTrait(cx, constant(closed), span);
  }
  if (operand.kind === "constant") {
    if (isType(operand.term) || isTrait(operand.term)) return operand.term;
    if (cx.known.is(operand.type, "NoneType")) return operand.type;
  }
  return fail("not-a-type", span, `expected a type, but '${textOf(span)}' is not one`);
}

export function asType(cx: Context, operand: Operand, span: Span): Term {
  const type = asTypeOrTrait(cx, operand, span);
  if (isTrait(type)) {
    fail(
      "trait-as-type",
      span,
      `'${showTerm(type)}' is a trait, not a type; use a parameter bounded by it, or 'Some[${showTerm(type)}]'`,
    );
  }
  return type;
}

export function evaluateType(cx: Context, node: tree.Expression): Term {
  return asType(cx, evaluate(atCompileTime(cx), node), node.span);
}

/** The type of a compile-time value, which is a trait if the value is a type. */
export function evaluateParameterType(cx: Context, node: tree.Expression): Term {
  return asTypeOrTrait(cx, evaluate(atCompileTime(cx), node), node.span);
}

/** Like `evaluateParameterType`, but each hole in the type becomes a hidden parameter of the scope. */
export function evaluateOpenType(cx: Context, node: tree.Expression, owner: string, holder: string): Term {
  const open = (generic: Generic): Term => openHoles(cx, generic, cx.scope.parameters, owner, holder);
  const operand = evaluate({ ...cx, openNestedHoles: open }, node);
  return asTypeOrTrait(cx, operand.kind === "generic" ? constant(open(operand)) : operand, node.span);
}

/** Evaluates `value` as the type written in `annotation`, inferring whatever that leaves open. */
export function convertToAnnotation(
  cx: Context,
  annotation: tree.Expression,
  value: tree.Expression,
): { type: Term; operand: Typed } {
  const written = evaluate(atCompileTime(cx), annotation);
  const closed = written.kind === "generic" ? closeGeneric(cx, written, annotation.span) : undefined;
  if (written.kind === "generic" && closed === undefined) {
    const operand = convertToPattern(cx, { operand: evaluate(cx, value), span: value.span }, written);
    return { type: operand.type, operand };
  }
  const named = closed ? constant(closed) : written;
  const type = cx.comptime ? asTypeOrTrait(cx, named, annotation.span) : asType(cx, named, annotation.span);
  return { type, operand: convert(cx, { operand: evaluate(cx, value, type), span: value.span }, type) };
}

/** What the name of a parameter gives: its value or, for a variadic one, the library's wrapper around its list. */
export function parameterOperand(checker: Checker, value: Term, declaredType: Term): Operand {
  if (!declaredType.is(ListType)) return constant(value);
  const [element] = declaredType.args;
  const { known } = checker;
  if (element.is(TypeType))
    return constant(known.unit(known.instance("TypeList", [known.traitTerm("AnyType"), value])));
  return constant(known.unit(known.instance(isTrait(element) ? "TypeList" : "ParameterList", [element, value])));
}

/** The primitive list in `term`, and the type of its elements, if it is one or wraps one. */
export function listIn(checker: Checker, term: Term): { readonly values: Term; readonly element: Term } | undefined {
  const type = isType(term) ? term : term.type;
  if (checker.known.is(type, "TypeList") || checker.known.is(type, "ParameterList"))
    return { values: type.args[1], element: type.args[0] };
  if (!term.type.is(ListType)) return undefined;
  const first = term.is(List) ? term.args[0] : undefined;
  return {
    values: term,
    element: first && !isType(first) && same(type.args[0], checker.terms.type) ? first.type : type.args[0],
  };
}

export function hiddenParameter(cx: Context, name: string, type: Term, owner: string, variadic: boolean = false): Term {
  const variable = cx.terms.variable(name, type, `${owner}/${cx.scope.parameters.length}`);
  cx.scope.parameters.push({ name, variable, passing: "inferred", variadic, hidden: true });
  return variable;
}

/** A default says what is in the holes of its parameter's type, as in `name: StringLiteral = "x"`, or in its infer-only parameters. */
function evaluateDefault(cx: Context, node: tree.Expression, type: Term, holes: readonly Parameter[]): Term {
  const inferable = cx.scope.parameters.filter(({ passing }) => passing === "inferred");
  const mayTell = !isTrait(type) && inferable.some(({ variable }) => freeVariables(type).includes(variable));
  if (!mayTell) return evaluateTerm(cx, node, type);
  const inner = atCompileTime(cx);
  const argument = { operand: evaluate(inner, node, holes.length === 0 ? type : undefined), span: node.span };
  if (holes.length === 0 && converts(inner, argument, type))
    return asTerm(inner, convert(inner, argument, type), node.span);
  const pattern = {
    name: showTerm(type),
    parameters: holes.length > 0 ? holes : inferable,
    bound: NO_BINDINGS,
    body: type,
  };
  return asTerm(inner, convertToPattern(inner, argument, pattern), node.span);
}

export function addParameter(checker: Checker, scope: Scope, parameter: Parameter, span?: Span): void {
  const { name, variable, variadic, hidden } = parameter;
  scope.parameters.push(parameter);
  assumeDestructor(checker, scope, variable);
  if (hidden) return;
  const sole = variable.type.as(OnlyType)?.args[0];
  const resolve = (): Operand => parameterOperand(checker, variable, variable.type);
  scope.define(name, variadic ? { kind: "deferred", resolve } : constant(sole ?? variable), span);
}

/** `type_of(S)` for a struct `S` is a bound that only `S` meets. */
function evaluateBound(cx: Context, node: tree.Expression, owner: string, holder: string): Term {
  const isTypeOf = node.kind === "call" && node.callee.kind === "name" && node.callee.name === "type_of";
  const operand =
    isTypeOf && node.arguments.length === 1 ? evaluate(unevaluated(cx), node.arguments[0].value) : undefined;
  return operand?.kind === "constant" && structOf(operand.term)
    ? cx.terms.intern(OnlyType, undefined, [operand.term], traitType(cx.terms))
    : evaluateOpenType(cx, node, owner, holder);
}

/** Whether a clause has one of `names` among its words. */
export function clauseMentions({ condition }: tree.WhereClause, names: readonly string[]): boolean {
  return (textOf(condition.span).match(/\w+/g) ?? []).some((word) => names.includes(word));
}

/**
 * Adds the parameters to `cx.scope`, each in sight of the next. Each of `clauses` is evidence for the types that follow
 * the parameters which it mentions.
 */
export function declareParameters(
  cx: Context,
  nodes: readonly tree.Parameter[],
  owner: string,
  clauses: readonly tree.WhereClause[] = [],
): void {
  const { checker, terms, scope } = cx;
  const waiting = new Set(clauses);
  for (const [i, { name, type: typeNode, passing, variadic, defaultValue: defaultNode }] of nodes.entries()) {
    if (i > 0 && typeNode.kind === "subscript" && waiting.size > 0) {
      const later = nodes.slice(i).map((node) => node.name.text);
      const ready = [...waiting].filter((clause) => !clauseMentions(clause, later) && waiting.delete(clause));
      resolveWhereClauses(cx, scope, ready);
    }
    if (name.text !== "" && name.text !== "_" && scope.names.has(name.text))
      redefinition(name, scope.names.get(name.text)?.span);
    const before = scope.parameters.length;
    const element = evaluateBound(cx, typeNode, owner, name.text);
    const inferred = scope.parameters.slice(before);
    const type = variadic ? listType(terms, element) : element;
    const variable = terms.variable(name.text, type, owner);
    const lazy = new Lazy<Term>();
    const defaultValue =
      defaultNode &&
      ((): Term =>
        lazy.get(checker.diagnostics, { name: name.text, span: name.span }, () =>
          evaluateDefault(
            { ...cx, scope: scope.withParameters(before + inferred.length) },
            defaultNode,
            type,
            inferred,
          ),
        ));
    const parameter: Parameter = { name: name.text, variable, passing, variadic, hidden: false, defaultValue };
    addParameter(checker, scope, parameter, name.span);
  }
}
