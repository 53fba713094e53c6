/** `base[...]`: binding parameters, or getting and setting items. Only the base tells which. */

import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { isType, PointerType } from "../../terms/types.ts";
import { listElement } from "../../terms/values.ts";
import { warnOfCountingFromEnd } from "../advice/calls.ts";
import { callFunctions, emitCall } from "../calls/calls.ts";
import { asFunctions } from "../function-values/callables.ts";
import { convert, converts, describeOperand, settle } from "../infer/conversions.ts";
import { isMatch, resolveOverloads, signatureOfCallee } from "../infer/overloads.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import { structOf } from "../model/declarations.ts";
import {
  type Argument,
  borrowed,
  constant,
  type Functions,
  isTyped,
  type Operand,
  type Setter,
  type Typed,
} from "../model/operands.ts";
import { bindGeneric, genericOfValue } from "../resolve/generics.ts";
import { asTerm, listIn } from "../resolve/parameters.ts";
import { membersOf } from "../resolve/structs.ts";
import { evaluateArgument, evaluateArguments, evaluateOperand } from "./expressions.ts";
import { pointerInAddressSpace, subscriptIntrinsic } from "./intrinsics.ts";
import { memberOfType, methodCall } from "./members.ts";

/** Further brackets fill the holes that earlier ones left, and then go on from where those ended. */
function withParameters(functions: Functions, added: readonly Argument[]): Functions {
  const waiting = [...added];
  const filled = (functions.parameters ?? []).map((earlier) => {
    if (earlier.operand.kind !== "hole" || earlier.operand.rest) return earlier;
    const index = waiting.findIndex(({ keyword }) => keyword === earlier.keyword);
    return index < 0 ? earlier : waiting.splice(index, 1)[0];
  });
  return { ...functions, parameters: [...filled, ...waiting] };
}

function isCompileTime({ operand }: Argument): boolean {
  if (operand.kind === "display") return operand.forms[0].every(isCompileTime);
  return operand.kind !== "place" && operand.kind !== "register";
}

function lent(args: readonly Argument[]): Argument[] {
  return args.map((argument) => ({ ...argument, operand: borrowed(argument.operand) }));
}

function setterFor(cx: Context, base: Argument, indices: readonly Argument[], span: Span): Setter | undefined {
  const setters = methodCall(cx, base, "__setitem__");
  return (
    setters &&
    ((value, at = span) =>
      void callFunctions(cx, setters, [...indices, { operand: value, span: at, trailing: true }], span))
  );
}

/** A view sets items without changing itself, so even a temporary one can be assigned through. */
function isView(cx: Context, base: Argument): boolean {
  const setters = methodCall(cx, base, "__setitem__")?.candidates ?? [];
  return setters.some((setter) => signatureOfCallee(cx, setter).formals[0]?.convention === "imm");
}

/** An element of a variadic parameter, by an index that is known at compile time. */
function elementOfList(cx: Context, base: Typed, node: tree.SubscriptExpression): Operand | undefined {
  const elements = base.kind === "constant" && node.arguments.length === 1 ? listIn(cx.checker, base.term) : undefined;
  if (elements === undefined) return undefined;
  const inner = atCompileTime(cx);
  const index = evaluateArgument(inner, node.arguments[0].value);
  const int = cx.known.type("Int");
  if (!isCompileTime(index) || !converts(inner, index, int)) return undefined;
  const position = cx.known.index(asTerm(inner, convert(inner, index, int), index.span));
  return constant(listElement(cx.terms, elements.values, position, elements.element));
}

function getItem(cx: Context, base: Argument, node: tree.SubscriptExpression): Operand {
  const { span } = node;
  const byParameter = methodCall(cx, base, "__getitem_param__");
  const getters = methodCall(cx, base, "__getitem__");
  if (getters === undefined) {
    const target = byParameter ?? methodCall(cx, base, "__call__");
    if (target === undefined)
      fail("not-subscriptable", span, `${describeOperand(cx, base.operand)} has no '__getitem__'`);
    const parameters = evaluateArguments(atCompileTime(cx), node.arguments);
    return byParameter
      ? callFunctions(cx, withParameters(target, parameters), [], span)
      : withParameters(target, parameters);
  }
  const indices = evaluateArguments(cx, node.arguments);
  const constantForm =
    byParameter && indices.every(isCompileTime)
      ? resolveOverloads(cx, withParameters(byParameter, indices), [])
      : undefined;
  if (constantForm && isMatch(constantForm)) return emitCall(cx, constantForm, span);
  const receiver = getters.receiver?.operand;
  const outlastsCall =
    (receiver?.kind === "place" && !receiver.owned) || (receiver?.kind === "register" && receiver.setter);
  const canSet = !cx.comptime && (outlastsCall || isView(cx, base));
  const setter = canSet ? setterFor(cx, base, indices, span) : undefined;
  const first = cx.checker.diagnostics.all.length;
  const item = callFunctions(cx, getters, setter ? lent(indices) : indices, span);
  warnOfCountingFromEnd(cx, base, node, first);
  // What a getter returns by value is a copy, so a change to it has to go back through the setter.
  const isCopy = item.kind === "register" || (item.kind === "place" && item.owned);
  if (setter && isCopy) return { ...item, setter };
  return setter && item.kind === "place" && cx.known.isMutable(item.origin) !== true
    ? { ...item, augmentedBy: setter }
    : item;
}

function subscriptOf(cx: Context, base: Argument, node: tree.SubscriptExpression, beforeCall: boolean): Operand {
  const { operand } = base;
  const { span } = node;
  const parameters = (): Argument[] => evaluateArguments(atCompileTime(cx), node.arguments);
  if (operand.kind === "generic") return bindGeneric(cx, operand, parameters(), span, beforeCall);
  if (operand.kind === "functions") return withParameters(operand, parameters());
  if (operand.kind === "intrinsic") return subscriptIntrinsic(cx, operand, node);
  if (operand.kind === "contextual") {
    const resolve = (inner: Context, type: Term): Operand =>
      subscriptOf(inner, { operand: operand.resolve(inner, type), span: base.span }, node, beforeCall);
    return { ...operand, resolve };
  }
  if (!isTyped(operand)) return subscriptOf(cx, { operand: settle(cx, base), span: base.span }, node, beforeCall);
  if (operand.kind === "constant" && isType(operand.term)) {
    if (node.arguments.length === 0 || node.arguments.every(({ value }) => value.kind === "ellipsis")) return operand;
    const element = elementOfList(cx, operand, node);
    if (element) return element;
    if (operand.term.is(PointerType)) return pointerInAddressSpace(cx, node);
    const indexer = memberOfType(cx, operand.term, "__getitem_param__", span);
    if (indexer?.kind === "generic") return bindGeneric(cx, indexer, parameters(), span, beforeCall);
    fail("bad-parameters", span, `'${showTerm(operand.term)}' takes no more parameters`);
  }
  const functions = asFunctions(cx, operand);
  if (functions) return withParameters(functions, parameters());
  const generic = operand.kind === "constant" ? genericOfValue(cx.terms, operand.term) : undefined;
  if (generic) return bindGeneric(cx, generic, parameters(), span, beforeCall);
  const element = elementOfList(cx, operand, node);
  if (element) return element;
  const struct = structOf(operand.type);
  const alias = struct && membersOf(cx.checker, struct).get("__getitem_param__");
  const indexer = alias && !Array.isArray(alias) ? memberOfType(cx, operand.type, alias.name, span) : undefined;
  return indexer?.kind === "generic"
    ? bindGeneric(cx, indexer, parameters(), span, beforeCall)
    : getItem(cx, base, node);
}

export function evaluateSubscript(cx: Context, node: tree.SubscriptExpression, beforeCall: boolean): Operand {
  return subscriptOf(cx, evaluateOperand(cx, node.base), node, beforeCall);
}

/** `base[...]` as the target of a plain assignment: its setter if it has one, or else what its getter returns. */
export function evaluateSubscriptTarget(cx: Context, node: tree.SubscriptExpression): Operand | Setter {
  const base = evaluateOperand(cx, node.base);
  if (isTyped(base.operand) && methodCall(cx, base, "__setitem__")) {
    const setter = setterFor(cx, base, evaluateArguments(cx, node.arguments), node.span);
    if (setter) return setter;
  }
  return subscriptOf(cx, base, node, false);
}
