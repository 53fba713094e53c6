/** Statements. A mistake abandons only its own statement, so checking goes on with the next. */

import { If, StaticAssert, StaticIf } from "../../dialects/control.ts";
import { ReachStatement } from "../../dialects/trace.ts";
import type { Value } from "../../ir/operation.ts";
import { Abandoned, fail } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import { isExecutable } from "../../syntax/search.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { boolValue } from "../../terms/types.ts";
import { stringConstant } from "../../terms/values.ts";
import { call, construct } from "../calls/calls.ts";
import { evaluateArgument } from "../expressions/expressions.ts";
import { conditionValue, evaluateProposition, evaluateTruth } from "../expressions/logic.ts";
import { augment } from "../expressions/operators.ts";
import { checkNestedFunction } from "../function-values/closures.ts";
import { addFact, assuming, negation } from "../infer/constraints.ts";
import {
  atCompileTime,
  type Context,
  closeRegions,
  emitUnreachable,
  inRegion,
  locate,
  nested,
} from "../model/context.ts";
import { AliasDeclaration } from "../model/declarations.ts";
import { isTyped } from "../model/operands.ts";
import { definitionOf } from "../resolve/aliases.ts";
import { bindGeneric } from "../resolve/generics.ts";
import { redefinition } from "../resolve/modules.ts";
import { asTerm } from "../resolve/parameters.ts";
import { checkDecorators } from "../rules/decorators.ts";
import { checkAssignment, declareBroken, discard, discardConstant } from "./assignment.ts";
import { checkFor, checkLoopExit, checkWhile } from "./loops.ts";
import { checkMatch, emitIfCase } from "./match.ts";
import { breakTo, checkRaise, checkTry, checkWith, emitScope } from "./raising.ts";
import { emitReturn } from "./returns.ts";

export function emitIf(cx: Context, condition: Value, whenTrue: () => void, whenFalse?: () => void): void {
  const op = cx.builder.create(If, [condition]);
  const regions = [op.addRegion(), op.addRegion()];
  inRegion(cx, regions[0], whenTrue);
  if (whenFalse) inRegion(cx, regions[1], whenFalse);
  closeRegions(cx, op);
}

/** Runs `body` if the condition holds. If that is itself wrong, the body is still checked. */
function emitConditional(cx: Context, { value }: tree.Condition, body: () => void, otherwise?: () => void): void {
  const bool = cx.checker.diagnostics.attempt(() => evaluateTruth(cx, value)) ?? {
    kind: "constant",
    term: cx.known.bool(true),
    type: cx.known.type("Bool"),
  };
  emitIf(cx, conditionValue(cx, bool, value.span), body, otherwise);
}

/** A chain of `elif`s is a flat row of tests, each of which leaves the whole when its body has run. */
function checkIf(outer: Context, { branches, otherwise }: tree.IfStatement): void {
  const cx = nested(outer);
  const [first] = branches;
  if (branches.length === 1 && first.condition.pattern === undefined) {
    emitConditional(
      cx,
      first.condition,
      () => checkBlock(cx, first.body),
      otherwise && (() => checkBlock(cx, otherwise)),
    );
    return;
  }
  emitScope(cx, (done) => {
    for (const { condition, body } of branches) {
      const taken = (inner: Context): void => {
        checkBlock(inner, body);
        breakTo(cx, done);
      };
      const { pattern, value } = condition;
      if (pattern === undefined) emitConditional(cx, condition, () => taken(cx));
      else emitIfCase(cx, pattern, value, taken);
    }
    checkBlock(cx, otherwise ?? []);
  });
}

/** Runs one of two pieces of code by a proposition, each knowing which way that went. */
export function emitStaticIf(
  cx: Context,
  condition: Term,
  whenTrue: (inner: Context) => void,
  whenFalse: (inner: Context) => void,
): void {
  const op = cx.builder.create(StaticIf, [], { condition });
  inRegion(cx, op.addRegion(), () => whenTrue(assuming(cx, condition)));
  inRegion(cx, op.addRegion(), () => whenFalse(assuming(cx, negation(cx.terms, condition))));
  closeRegions(cx, op);
}

function checkStaticIf(cx: Context, node: tree.IfStatement, index: number): void {
  if (index === node.branches.length) {
    checkBlock(cx, node.otherwise ?? []);
    return;
  }
  const { condition, body } = node.branches[index];
  if (condition.pattern)
    fail("unsupported", condition.pattern.span, "'comptime if' cannot take a pattern; use 'comptime match'");
  const proposition = evaluateProposition(cx, condition.value);
  locate(cx, condition.value.span);
  emitStaticIf(
    cx,
    proposition,
    (inner) => checkBlock(inner, body),
    (inner) => checkStaticIf(inner, node, index + 1),
  );
}

/** The message of a `comptime assert`, as a primitive string. It is evaluated only if the assertion fails. */
export function assertionMessage(outer: Context, { condition, message }: tree.AssertStatement): Term {
  const { terms, known } = outer;
  if (message === undefined) return stringConstant(terms, textOf(condition.span).replace(/\s+/g, " "));
  if (message.kind === "string") return stringConstant(terms, message.value);
  const cx = atCompileTime(outer);
  const { span } = message;
  const text = construct(cx, known.type("String"), [evaluateArgument(cx, message)], span);
  const generic = known.operand("_static_text");
  return asTerm(
    cx,
    generic.kind === "generic" ? bindGeneric(cx, generic, [{ operand: text, span }], span, false) : generic,
    span,
  );
}

function checkAssert(cx: Context, node: tree.AssertStatement): void {
  const { span } = node;
  if (!node.comptime) {
    const condition = { operand: evaluateTruth(cx, node.condition), span: node.condition.span };
    call(
      cx,
      { operand: cx.known.operand("debug_assert"), span },
      node.message ? [condition, evaluateArgument(cx, node.message)] : [condition],
      span,
    );
    return;
  }
  const condition = evaluateProposition(cx, node.condition);
  const message = assertionMessage(cx, node);
  if (boolValue(condition) !== true) locate(cx, span).create(StaticAssert, [], { condition, message });
  if (boolValue(condition) === false) emitUnreachable(cx);
  else addFact(cx.terms, cx.scope.facts, condition);
}

function checkExpressionStatement(cx: Context, node: tree.Expression): void {
  if (node.kind === "string" || node.kind === "ellipsis") return;
  const value = evaluateArgument(cx, node);
  const { operand } = value;
  const isNothing = isTyped(operand) && (cx.known.is(operand.type, "NoneType") || cx.known.is(operand.type, "Never"));
  if (isNothing && operand.kind === "constant") discardConstant(cx, operand.term, node.span);
  if (isNothing || node.kind === "walrus") return;
  const what = isTyped(operand) ? `this '${showTerm(operand.type)}' is not used` : "this has no effect";
  const at = node.span;
  cx.checker.diagnostics.warning({
    code: "unused-result",
    at,
    message: `${what}; write '_ = ' first to discard it`,
    fixes: [{ at, replacement: `_ = ${textOf(at)}` }],
  });
  if (isTyped(operand)) discard(cx, value);
}

function checkLocalAlias(cx: Context, node: tree.AliasDeclaration): void {
  const { name } = node;
  const earlier = cx.scope.names.get(name.text);
  if (earlier) redefinition(name, earlier.span);
  const alias = new AliasDeclaration(cx.scope.localKey(name.text, name.span), cx.scope, node);
  try {
    const { value } = definitionOf(cx.checker, alias);
    if (name.text === "_" && value?.kind === "constant" && node.parameters.length === 0)
      discardConstant(cx, value.term, node.span);
  } finally {
    cx.scope.define(name.text, alias, name.span);
  }
}

function checkLocalImport(cx: Context, node: tree.ImportStatement | tree.FromImportStatement): void {
  const { checker, scope } = cx;
  checker.modules.declareImport(scope.module, node, (name, entity) => {
    const resolved =
      entity.kind === "deferred" && !scope.module.isLibrary ? checker.diagnostics.attempt(entity.resolve) : entity;
    scope.define(name.text, resolved ?? { kind: "broken" }, name.span);
  });
}

function checkStatement(cx: Context, node: tree.Statement): unknown {
  const { span } = node;
  locate(cx, span);
  cx.checker.observer?.statement(cx, node);
  if (cx.checker.marksStatements && !span.file.isLibrary && isExecutable(node)) cx.builder.create(ReachStatement);
  if ("decorators" in node) checkDecorators(cx.checker.diagnostics, node, "nested function");
  switch (node.kind) {
    case "expression":
      return checkExpressionStatement(cx, node.value);
    case "assign":
      return checkAssignment(cx, node);
    case "augmented":
      return augment(cx, node);
    case "return":
      return emitReturn(cx, node.value && evaluateArgument(cx, node.value, cx.frame?.signature.result), span);
    case "raise":
      return checkRaise(cx, node.value, span);
    case "break":
    case "continue":
      return checkLoopExit(cx, node.kind, span);
    case "if":
      return node.comptime ? checkStaticIf(cx, node, 0) : checkIf(cx, node);
    case "while":
      return checkWhile(cx, node);
    case "for":
      return checkFor(cx, node);
    case "try":
      return checkTry(cx, node);
    case "with":
      return checkWith(cx, node);
    case "match":
      return checkMatch(cx, node);
    case "assert":
      return checkAssert(cx, node);
    case "alias":
      return checkLocalAlias(cx, node);
    case "function":
      return checkNestedFunction(cx, node);
    case "import":
    case "from":
      return checkLocalImport(cx, node);
    case "struct":
    case "trait":
    case "extension":
      return fail(
        "misplaced-declaration",
        node.name.span,
        `a ${node.kind} can be declared only at the top of a module`,
      );
    case "pass":
      return;
    case "invalid":
      throw new Abandoned();
  }
}

/** Checks statements in `cx.scope` itself. */
export function checkStatements(cx: Context, statements: readonly tree.Statement[]): void {
  const { diagnostics } = cx.checker;
  for (const statement of statements) {
    const succeeded = diagnostics.attempt(() => {
      checkStatement(cx, statement);
      return true;
    }, statement.span);
    if (succeeded) continue;
    if (statement.kind === "assign") for (const target of statement.targets) declareBroken(cx.scope, target, false);
    else if (statement.kind === "function" && !cx.scope.names.has(statement.name.text))
      cx.scope.define(statement.name.text, { kind: "broken" });
  }
}

export function checkBlock(cx: Context, statements: readonly tree.Statement[]): void {
  if (statements.length > 0) checkStatements(nested(cx), statements);
}
