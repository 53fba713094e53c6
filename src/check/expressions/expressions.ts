/** The one expression checker. On constants at compile time it builds terms; otherwise it emits ops. */

import { Abandoned, fail } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import type { Term } from "../../terms/term.ts";
import { ClosureTrait, traitType } from "../../terms/types.ts";
import { floatLiteral, intLiteral } from "../../terms/values.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnMutability } from "../advice/mutability.ts";
import { call } from "../calls/calls.ts";
import { declaredFunctionType, isFunctionType } from "../function-values/callables.ts";
import { evaluateLambda } from "../function-values/closures.ts";
import { evaluateAwait } from "../function-values/coroutines.ts";
import { isPlainData } from "../infer/conformance.ts";
import { provablyConforms } from "../infer/constraints.ts";
import { settle } from "../infer/conversions.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import { type Argument, constant, freshConstant, type Operand } from "../model/operands.ts";
import { lookUp } from "../resolve/names.ts";
import { asTerm } from "../resolve/parameters.ts";
import { resolveSignature } from "../resolve/signatures.ts";
import { assignTo } from "../statements/assignment.ts";
import { readFormerField } from "../versions/spellings.ts";
import { evaluateWritten, noteDeclaringWalrus } from "../versions/variables.ts";
import { evaluateComprehension, evaluateDisplay, evaluateTemplate, stringLiteral } from "./displays.ts";
import { positioned, unlessChanged } from "./evaluation-order.ts";
import { callUnevaluated, takesUnevaluatedOperands } from "./intrinsics.ts";
import { evaluateComparison, evaluateConditional, evaluateLogical, negate } from "./logic.ts";
import { memberOf, memberOfType } from "./members.ts";
import { evaluateBinary, unaryOperation } from "./operators.ts";
import { transferred } from "./places.ts";
import { evaluateSubscript } from "./subscripts.ts";

/** Far above what real code needs, and below what the JavaScript stack holds. */
const MAXIMUM_DEPTH = 400;

export function evaluateArgument(cx: Context, node: tree.Expression, expected?: Term): Argument {
  return { operand: evaluate(cx, node, expected), span: node.span };
}

/** One of several operands, which are read in order. */
export function evaluateOperand(cx: Context, node: tree.Expression): Argument {
  return positioned(cx, evaluateArgument(cx, node));
}

export function evaluateArguments(cx: Context, nodes: readonly tree.Argument[]): Argument[] {
  return nodes.map(({ value, keyword, unpack }) =>
    positioned(cx, { operand: evaluate(cx, value), span: value.span, keyword: keyword?.text, unpack }),
  );
}

function checkKeywords(nodes: readonly tree.Argument[]): void {
  const seen: string[] = [];
  for (const { keyword, unpack, value } of nodes) {
    if (keyword === undefined && unpack === undefined && seen.length > 0)
      fail("argument-order", value.span, "a positional argument cannot follow a keyword argument");
    if (keyword === undefined) continue;
    if (seen.includes(keyword.text)) fail("argument-order", keyword.span, `argument '${keyword.text}' is given twice`);
    seen.push(keyword.text);
  }
}

function evaluateCall(cx: Context, node: tree.CallExpression): Operand {
  checkKeywords(node.arguments);
  const { callee: target, span } = node;
  const operand =
    target.kind === "subscript" ? evaluateSubscript(cx, target, true) : evaluate(cx, target, undefined, true);
  if (operand.kind === "intrinsic" && takesUnevaluatedOperands(operand)) return callUnevaluated(cx, operand, node);
  const callee = positioned(cx, { operand, span: target.span });
  const args = evaluateArguments(cx, node.arguments);
  const isPointer = operand.kind === "place" && isFunctionType(operand.type);
  return call(cx, isPointer ? unlessChanged(cx, callee, "read") : callee, args, span);
}

function evaluateTransfer(cx: Context, node: tree.Expression): Operand {
  const operand = evaluate(cx, node);
  if ((operand.kind === "place" || operand.kind === "register") && isPlainData(cx.checker, operand.type)) {
    const message = `'^' has no effect on '${textOf(node.span)}', which is trivial`;
    cx.checker.diagnostics.deprecated({ code: "needless-transfer", at: node.span, message });
  }
  if (operand.kind !== "place" || operand.owned || isPlainData(cx.checker, operand.type)) return operand;
  const isMutable = cx.known.isMutable(operand.origin) === true;
  if ((operand.tracked && isMutable) || cx.detached) return transferred(operand);
  if (provablyConforms(cx, operand.type, "TrivialRegisterPassable")) return operand;
  const reason = isMutable ? "it is reached through a reference" : "it is not mutable";
  const advice = isMutable
    ? { ending: "copy it, or have its owner give it up, as 'pop' does" }
    : adviceOnMutability(cx, node.span, true);
  return failWith("cannot-transfer", node.span, `cannot transfer out of '${textOf(node.span)}': ${reason}`, advice);
}

function evaluateFunctionType(cx: Context, { signature: node }: tree.FunctionTypeExpression): Operand {
  const { checker, terms } = cx;
  const type = declaredFunctionType(checker, resolveSignature(checker, cx.scope.child(), node, "def"));
  const isTrait = !node.thin && !node.capturing && node.abi === undefined;
  return constant(isTrait ? terms.intern(ClosureTrait, undefined, [type], traitType(terms)) : type);
}

function evaluateNode(cx: Context, node: tree.Expression, expected: Term | undefined, beforeCall: boolean): Operand {
  const { terms, known } = cx;
  const { span } = node;
  switch (node.kind) {
    case "name":
      return lookUp(cx, node.name, span);
    case "integer":
      return freshConstant(known.unit(known.instance("IntLiteral", [intLiteral(terms, node.value)])));
    case "float":
      return freshConstant(
        known.unit(known.instance("FloatLiteral", [floatLiteral(terms, node.numerator, node.denominator)])),
      );
    case "string":
      return stringLiteral(cx, node.value);
    case "template":
      return evaluateTemplate(cx, node);
    case "bool":
      return constant(known.bool(node.value));
    case "none":
      return constant(known.none());
    case "ellipsis":
      return { kind: "hole", rest: true };
    case "attribute": {
      const member = memberOf(cx, evaluateOperand(cx, node.base), node.name, span);
      return beforeCall ? member : readFormerField(cx, member, span);
    }
    case "contextual": {
      const { text } = node.name;
      const resolve = (inner: Context, type: Term): Operand => {
        cx.checker.observer?.expectedType(span, type);
        return (
          memberOfType(inner, type, text, span) ??
          fail("unknown-member", span, `the expected type has no member '${text}'`)
        );
      };
      return { kind: "contextual", name: text, resolve };
    }
    case "call":
      return evaluateCall(cx, node);
    case "subscript":
      return evaluateSubscript(cx, node, false);
    case "unary":
      return node.operator === "not"
        ? negate(cx, evaluateArgument(cx, node.operand))
        : unaryOperation(cx, node.operator, evaluateArgument(cx, node.operand), span);
    case "binary":
      return evaluateBinary(cx, node);
    case "comparison":
      return evaluateComparison(cx, node);
    case "logical":
      return evaluateLogical(cx, node, false);
    case "conditional":
      return evaluateConditional(cx, node, expected);
    case "transfer":
      return evaluateTransfer(cx, node.operand);
    case "tuple":
    case "list":
    case "dictionary":
    case "braces":
    case "slice":
      return evaluateDisplay(cx, node);
    case "comprehension":
      return evaluateComprehension(cx, node, expected);
    case "lambda":
      return evaluateLambda(cx, node);
    case "functionType":
      return evaluateFunctionType(cx, node);
    case "walrus":
      if (node.target.kind === "binding") noteDeclaringWalrus(cx, node.target);
      assignTo(cx, node.target, evaluateArgument(cx, node.value));
      return evaluateWritten(cx, node.target.kind === "binding" ? node.target.target : node.target);
    case "comptime": {
      const inner = atCompileTime(cx);
      return freshConstant(asTerm(inner, settle(inner, evaluateArgument(inner, node.operand, expected)), span));
    }
    case "await":
      return evaluateAwait(cx, node.operand, span);
    case "starred":
    case "binding":
      return fail("misplaced-target", span, `'${textOf(span)}' can only be the target of an assignment`);
    case "invalid":
      throw new Abandoned();
  }
}

/** `expected` is a hint for forms whose parts need it before the whole can be converted. */
export function evaluate(cx: Context, node: tree.Expression, expected?: Term, beforeCall: boolean = false): Operand {
  const { checker } = cx;
  if (checker.depth >= MAXIMUM_DEPTH)
    fail(
      "too-deep",
      node.span,
      `this is nested more than ${MAXIMUM_DEPTH} deep, counting the declarations that it depends on`,
    );
  checker.depth++;
  let operand: Operand | undefined;
  try {
    operand = evaluateNode(cx, node, expected, beforeCall);
    return operand;
  } finally {
    checker.depth--;
    checker.observer?.expression(cx, node, operand);
  }
}
