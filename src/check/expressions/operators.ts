/** Operators are method calls. This finds the method. */

import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import type { Term } from "../../terms/term.ts";
import { composeTraits, isTrait, isType } from "../../terms/types.ts";
import { identical } from "../../terms/values.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnOperator } from "../advice/conversions.ts";
import { callFunctions, callMethod, emitCall } from "../calls/calls.ts";
import { negation } from "../infer/constraints.ts";
import {
  convert,
  converts,
  describeApart,
  describeOperand,
  isFlexible,
  materialize,
  settle,
} from "../infer/conversions.ts";
import { isMatch, resolveOverloads } from "../infer/overloads.ts";
import type { Context } from "../model/context.ts";
import { type Argument, borrowed, constant, isTyped, type Operand, type Typed } from "../model/operands.ts";
import { closedTerm } from "../resolve/generics.ts";
import { asType } from "../resolve/parameters.ts";
import { materializedType } from "../resolve/structs.ts";
import { evaluateSides } from "../statements/assignment-order.ts";
import { positioned } from "./evaluation-order.ts";
import { evaluateArgument, evaluateOperand } from "./expressions.ts";
import { markLaneOrder } from "./lane-order.ts";
import { negate } from "./logic.ts";
import { methodCall, methodsOf } from "./members.ts";
import { assign, toOwned } from "./places.ts";

const ARITHMETIC: Record<tree.BinaryOperator, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "@": "matmul",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "lshift",
  ">>": "rshift",
};

const COMPARISON = {
  "==": "eq",
  "!=": "ne",
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
  is: "is",
  "is not": "isnot",
} as const;
const MIRRORED: Partial<Record<tree.ComparisonOperator, string>> = {
  "==": "eq",
  "!=": "ne",
  "<": "gt",
  "<=": "ge",
  ">": "lt",
  ">=": "le",
};
const UNARY = { "-": "__neg__", "+": "__pos__", "~": "__invert__" } as const;

/** Calls the method if the receiver's own type has one that fits. */
function tryMethod(cx: Context, receiver: Argument, name: string, other: Argument, span: Span): Typed | undefined {
  const candidates = isTyped(receiver.operand) ? methodsOf(cx, receiver.operand.type, name) : [];
  const outcome =
    candidates.length > 0
      ? resolveOverloads(cx, { kind: "functions", name, candidates, receiver }, [other])
      : undefined;
  return outcome && isMatch(outcome) ? emitCall(cx, outcome, span) : undefined;
}

function isScalar({ checker, known }: Context, { operand }: Argument): boolean {
  return isTyped(operand) && known.isScalar(materializedType(checker, operand.type));
}

/** Beside a number a display is a collection, as in `[0] * n`, though a number is a vector of one lane. */
function besideNumber(cx: Context, argument: Argument, other: Argument): Argument {
  const { operand, span } = argument;
  const isCollection = operand.kind === "display" && operand.length !== undefined && isScalar(cx, other);
  return isCollection ? { operand: settle(cx, argument), span } : argument;
}

/** The left operand's method; the right one's reflected method; or the method of a type that the left converts to. */
function tryOperator(
  cx: Context,
  left: Argument,
  name: string,
  reflected: string | undefined,
  right: Argument,
  span: Span,
): Typed | undefined {
  const direct =
    tryMethod(cx, left, name, right, span) ??
    (reflected === undefined ? undefined : tryMethod(cx, right, reflected, left, span));
  if (direct) return direct;
  const types: Term[] = [];
  if (isTyped(right.operand) && !isFlexible(cx, right.operand)) types.push(right.operand.type);
  if (isTyped(left.operand)) types.push(materializedType(cx.checker, left.operand.type));
  if (isTyped(right.operand)) types.push(materializedType(cx.checker, right.operand.type));
  for (const type of types) {
    if (
      (isTyped(left.operand) && left.operand.type === type) ||
      methodsOf(cx, type, name).length === 0 ||
      !converts(cx, left, type)
    )
      continue;
    // A trial with a stand-in, so that nothing is emitted for a conversion that leads nowhere.
    const standIn = { operand: constant(cx.terms.variable("left", type, "")), span: left.span };
    if (
      !isMatch(
        resolveOverloads(cx, { kind: "functions", name, candidates: methodsOf(cx, type, name), receiver: standIn }, [
          right,
        ]),
      )
    )
      continue;
    return callMethod(cx, { operand: convert(cx, left, type), span: left.span }, name, [right], span);
  }
  return isTyped(left.operand)
    ? undefined
    : tryOperator(cx, { operand: settle(cx, left), span: left.span }, name, reflected, right, span);
}

function failOperator(cx: Context, symbol: string, name: string, left: Argument, right: Argument, span: Span): never {
  const methods = isTyped(left.operand) && !isFlexible(cx, left.operand) ? methodCall(cx, left, name) : undefined;
  const outcome = methods && resolveOverloads(cx, methods, [right]);
  // A method that is ruled out by a bound or a constraint has a better story to tell.
  if (
    methods &&
    outcome &&
    !isMatch(outcome) &&
    (outcome.tied || outcome.failures.some((failure) => failure.mismatch.isClose))
  )
    callFunctions(cx, methods, [right], span);
  const reason = methods || isFlexible(cx, left.operand) ? "" : `, which has no '${name}',`;
  const [first, second] =
    isTyped(right.operand) && !isFlexible(cx, right.operand)
      ? describeApart(cx, left.operand, right.operand.type)
      : [describeOperand(cx, left.operand), describeOperand(cx, right.operand)];
  return failWith(
    "no-operator",
    span,
    `cannot apply '${symbol}' to ${first}${reason} and ${second}`,
    adviceOnOperator(cx, symbol, name, left, right),
  );
}

function typeOrTrait(cx: Context, argument: Argument): Term | undefined {
  const term = closedTerm(cx, argument);
  return term && (isType(term) || isTrait(term)) ? term : undefined;
}

export function binaryOperation(
  cx: Context,
  operator: tree.BinaryOperator,
  left: Argument,
  right: Argument,
  span: Span,
  at: Span,
): Typed {
  const traits = operator === "&" ? [typeOrTrait(cx, left), typeOrTrait(cx, right)] : [undefined];
  if (traits.every((trait) => trait !== undefined) && traits.every(isTrait))
    return constant(composeTraits(cx.terms, traits));
  const stem = ARITHMETIC[operator];
  const [first, second] = [besideNumber(cx, left, right), besideNumber(cx, right, left)];
  return (
    tryOperator(cx, first, `__${stem}__`, `__r${stem}__`, second, span) ??
    failOperator(cx, operator, `__${stem}__`, first, second, at)
  );
}

export function evaluateBinary(cx: Context, node: tree.BinaryExpression): Operand {
  // A long sum is a tree that leans left, and is walked without recursion.
  const chain: tree.BinaryExpression[] = [];
  let first: tree.Expression = node;
  for (; first.kind === "binary"; first = first.left) chain.push(first);
  let left = evaluateOperand(cx, first);
  for (const { operator, operatorSpan, right, span } of chain.reverse()) {
    const operand = binaryOperation(cx, operator, left, evaluateArgument(cx, right), span, operatorSpan);
    left = positioned(cx, { operand, span });
  }
  return left.operand;
}

export function unaryOperation(cx: Context, operator: keyof typeof UNARY, operand: Argument, span: Span): Typed {
  const methods = methodCall(cx, operand, UNARY[operator]);
  if (methods === undefined)
    fail("no-operator", span, `cannot apply '${operator}' to ${describeOperand(cx, operand.operand)}`);
  return callFunctions(cx, methods, [], span);
}

export function compare(
  cx: Context,
  operator: tree.ComparisonOperator,
  left: Argument,
  right: Argument,
  span: Span,
): Typed {
  if (operator === "in" || operator === "not in") {
    const found = callMethod(cx, right, "__contains__", [left], span);
    return operator === "in" ? found : negate(cx, { operand: found, span });
  }
  const isNegative = operator === "!=" || operator === "is not";
  const first = typeOrTrait(cx, left);
  if (first && (isNegative || operator === "==" || operator === "is")) {
    const equal = identical(cx.terms, first, typeOrTrait(cx, right) ?? asType(cx, right.operand, right.span));
    return constant(cx.known.bool(isNegative ? negation(cx.terms, equal) : equal));
  }
  const name = `__${COMPARISON[operator]}__`;
  const [a, b] = [besideNumber(cx, left, right), besideNumber(cx, right, left)];
  const result = tryOperator(cx, a, name, undefined, b, span);
  if (result) return markLaneOrder(cx, a, result);
  const opposite = isNegative
    ? tryOperator(cx, a, operator === "!=" ? "__eq__" : "__is__", undefined, b, span)
    : undefined;
  if (opposite) return negate(cx, { operand: opposite, span });
  const mirror = MIRRORED[operator];
  const reflected = mirror && tryMethod(cx, b, `__${mirror}__`, a, span);
  return reflected ? markLaneOrder(cx, b, reflected) : failOperator(cx, operator, name, a, b, span);
}

/** An element that can only be read in place is changed in a copy, which goes back through the setter. */
function evaluateAugmented(cx: Context, node: tree.Expression): Argument {
  const target = evaluateArgument(cx, node);
  const { operand, span } = target;
  if (node.kind !== "subscript" || operand.kind !== "place" || !operand.augmentedBy) return target;
  return { operand: { ...toOwned(cx, operand, span), setter: operand.augmentedBy }, span };
}

export function augment(
  cx: Context,
  { target: targetNode, operator, operatorSpan, value: valueNode, span }: tree.AugmentedStatement,
): void {
  const [target, given] = evaluateSides(
    cx,
    targetNode.span,
    () => evaluateAugmented(cx, targetNode),
    () => evaluateArgument(cx, valueNode),
  );
  const value = besideNumber(cx, given, target);
  const { operand } = target;
  const canChange =
    (operand.kind === "place" && cx.known.isMutable(operand.origin) === true) ||
    ((operand.kind === "place" || operand.kind === "register") && operand.setter);
  if (canChange && tryMethod(cx, target, `__i${ARITHMETIC[operator]}__`, value, span)) return;
  // Let `assign` explain what is wrong with the target, before the operator is blamed.
  const result = canChange
    ? binaryOperation(cx, operator, { ...target, operand: borrowed(operand) }, value, span, operatorSpan)
    : materialize(cx, value);
  assign(cx, target, { operand: result, span });
}
