/** Errors: the edges that they take, and `raise`, `try` and `with`. An error is an alternative result, never unwinding. */

import { Break, Scope as ScopeOp } from "../../dialects/control.ts";
import { Raise } from "../../dialects/func.ts";
import { MarkUsed } from "../../dialects/memory.ts";
import { Builder } from "../../ir/builder.ts";
import type { Block, Operation } from "../../ir/operation.ts";
import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { findNode } from "../../syntax/search.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import { same, type Term } from "../../terms/term.ts";
import { spokenCall } from "../advice/calls.ts";
import { callFunctions, callMethod, construct, emitCall } from "../calls/calls.ts";
import { evaluateArgument } from "../expressions/expressions.ts";
import { conditionValue, truth } from "../expressions/logic.ts";
import { methodCall, methodsOf } from "../expressions/members.ts";
import { initialize, newSlot, toPlace, transferred } from "../expressions/places.ts";
import { convert, converts, defaultType, describeOperand, materialize } from "../infer/conversions.ts";
import { isMatch, resolveOverloads } from "../infer/overloads.ts";
import {
  type Cleanup,
  type Context,
  closeRegions,
  type Handler,
  inRegion,
  leaveBlock,
  locate,
  nested,
} from "../model/context.ts";
import { type Argument, borrowed, constant, type Functions, isTyped, type Place } from "../model/operands.ts";
import { declareTarget } from "./assignment.ts";
import { checkBlock, emitIf } from "./statements.ts";
import { catchTrace, noteError, resumeTrace } from "./tracing.ts";

/** The name under which the error being handled is kept, for a bare `raise`. No program can write it. */
const CURRENT_ERROR = " error";

function handlerOf(cx: Context, span: Span, callee: string | undefined): Handler {
  if (cx.handler) return cx.handler;
  const what =
    callee === undefined
      ? "cannot raise here"
      : `${spokenCall(callee) ? `this ${spokenCall(callee)}` : `'${callee}'`} may raise, but nothing here handles that`;
  const name = cx.frame?.declaration.name;
  return fail("unhandled-error", span, what, [
    { at: cx.frame?.declaration.span, message: `add 'raises' to '${name}', or use 'try'` },
  ]);
}

/** The first thing that raises in a `try` fixes the type of its errors. */
function slotOf(cx: Context, handler: Handler, type: Term, span: Span): Place {
  if (handler.slot === undefined) {
    const builder = handler.scope ? Builder.before(cx.terms, handler.scope) : cx.builder;
    handler.slot = newSlot(cx, type, span, { builder });
  }
  return handler.slot;
}

function jumpTo(cx: Context, handler: Handler): void {
  if (handler.scope) cx.builder.exit(Break, handler.scope);
  else cx.builder.create(Raise);
}

/** Puts an error into the handler's slot. Any printable error becomes an `Error`. */
function deliver(cx: Context, slot: Place, error: Argument): void {
  const { span, operand } = error;
  const isPrintable =
    cx.known.is(slot.type, "Error") && isTyped(operand) && methodsOf(cx, operand.type, "write_to").length > 0;
  if (converts(cx, error, slot.type)) initialize(cx, slot, convert(cx, error, slot.type), span);
  else if (isPrintable) initialize(cx, slot, construct(cx, slot.type, [error], span), span);
  else
    fail(
      "wrong-error-type",
      span,
      `this raises ${describeOperand(cx, operand)}, but errors here have the type '${showTerm(slot.type)}'`,
    );
}

export interface ErrorEdge {
  /** Where the callee puts its error. */
  readonly slot: Place;
  /** Writes the region that runs if it does. */
  readonly fill: (region: Block) => void;
}

export function errorEdge(cx: Context, type: Term, span: Span, callee: string = "this function"): ErrorEdge {
  const handler: Handler = cx.detached ? {} : handlerOf(cx, span, callee);
  const target = slotOf(cx, handler, type, span);
  const slot = same(target.type, type) ? target : newSlot(cx, type, span);
  const fill = (region: Block): void =>
    cx.builder.within(region, () => {
      if (slot !== target) deliver(cx, target, { operand: transferred(slot), span });
      if (!handler.endsError) noteError(cx, target.type, span);
      jumpTo(cx, handler);
    });
  return { slot, fill };
}

/** `beforeLeaving` is given the type that the error has by then. */
function raiseValue(cx: Context, error: Argument, span: Span, beforeLeaving?: (type: Term) => void): void {
  const handler = handlerOf(cx, span, undefined);
  const own = defaultType(cx, error);
  const type = own === undefined || cx.known.is(own, "String") ? cx.known.type("Error") : own;
  const slot = slotOf(cx, handler, type, span);
  deliver(cx, slot, error);
  beforeLeaving?.(slot.type);
  locate(cx, span);
  jumpTo(cx, handler);
  leaveBlock(cx);
}

export function raiseNew(cx: Context, error: Argument, span: Span): void {
  raiseValue(cx, error, span, (type) => noteError(cx, type, span));
}

export function checkRaise(cx: Context, value: tree.Expression | undefined, span: Span): void {
  const current = currentError(cx);
  const handled = (): Argument => ({
    operand: transferred(
      current ?? fail("misplaced-raise", span, "a bare 'raise' can stand only in an 'except' block"),
    ),
    span,
  });
  const error = value ? evaluateArgument(cx, value, cx.handler?.slot?.type) : handled();
  const { operand } = error;
  const isCurrent = operand.kind === "place" && operand.address === current?.address;
  // An error that is being handled may be raised again without `^`: nothing comes after.
  const raised = isCurrent && cx.cleanup === undefined ? { ...error, operand: transferred(operand) } : error;
  raiseValue(cx, raised, span, (type) => {
    if (isCurrent) resumeTrace(cx, cx.caught);
    noteError(cx, type, span);
  });
}

function currentError(cx: Context): Place | undefined {
  const scope = cx.scope.declaring(CURRENT_ERROR);
  const entity = scope?.frame === cx.frame ? scope?.names.get(CURRENT_ERROR)?.entity : undefined;
  return entity?.kind === "place" ? entity : undefined;
}

/** Runs `build` in a new `cf.scope`, and lets control fall out of it. */
export function emitScope(cx: Context, build: (op: Operation) => void): void {
  const op = cx.builder.create(ScopeOp);
  inRegion(cx, op.addRegion(), () => build(op));
  closeRegions(cx, op);
}

export function breakTo(cx: Context, target: Operation): void {
  cx.builder.exit(Break, target);
  leaveBlock(cx);
}

/** Runs `body` under a new handler, then `onSuccess`; or `onError` if it raises. With no error, nothing can raise. */
function emitCatch(
  cx: Context,
  body: (inner: Context) => void,
  onSuccess: () => void,
  onError: (error: Place | undefined, attempt: Operation) => void,
  endsError: boolean = false,
): void {
  emitScope(cx, (done) => {
    let handler: Handler = {};
    emitScope(cx, (scope) => {
      handler = { scope, endsError };
      body({ ...cx, handler });
      onSuccess();
      breakTo(cx, done);
    });
    onError(handler.slot, handler.scope ?? done);
  });
}

/** Runs the cleanups between `cx` and a place whose innermost cleanup is `until`. */
export function runCleanups(cx: Context, until: Cleanup | undefined): void {
  for (let cleanup = cx.cleanup; cleanup && cleanup !== until; cleanup = cleanup.outer) cleanup.emit();
}

/** Runs `body`, and `emit` on every way out of it. `onError` replaces `emit` where an error is the way out. */
function emitGuarded(
  cx: Context,
  body: (inner: Context) => void,
  emit: () => void,
  onError: (error: Place, attempt: Operation) => void,
): void {
  emitCatch(
    cx,
    (inner) => body({ ...inner, cleanup: { emit, outer: cx.cleanup } }),
    emit,
    (error, attempt) => error && onError(error, attempt),
  );
}

function checkTryExcept(cx: Context, { body, handler, otherwise = [], span }: tree.TryStatement): void {
  if (handler === undefined) {
    checkBlock(cx, [...body, ...otherwise]);
    return;
  }
  emitCatch(
    cx,
    (inner) => checkBlock(inner, body),
    () => checkBlock(cx, otherwise),
    (slot, attempt) => {
      const inner = {
        ...nested(cx),
        caught: slot && catchTrace(cx, attempt, slot.type, handler.body[0]?.span ?? span),
      };
      const error = slot ?? newSlot(cx, cx.known.type("Error"), span);
      inner.scope.define(CURRENT_ERROR, error);
      if (handler.name) {
        inner.scope.define(handler.name.text, error, handler.name.span);
        const op = error.address.definingOp;
        if (op) op.attributes = { ...op.attributes, name: handler.name.text };
      }
      checkBlock(inner, handler.body);
    },
    findNode<tree.Statement>(handler.body, ({ kind }) => kind === "raise") === undefined,
  );
}

export function checkTry(cx: Context, node: tree.TryStatement): void {
  const { finally: final, span } = node;
  if (final === undefined) {
    checkTryExcept(cx, node);
    return;
  }
  const emit = (): void => {
    cx.checker.repetitions.count(node, final[0]?.span ?? span, "'finally' blocks");
    checkBlock(cx, final);
  };
  emitGuarded(
    cx,
    (inner) => checkTryExcept(inner, node),
    emit,
    (error) => {
      emit();
      raiseValue(cx, { operand: transferred(error), span }, span);
    },
  );
}

/** An `__exit__` that takes the error may swallow it, by returning `True`. */
function exitWithError(cx: Context, exits: Functions, error: Place, attempt: Operation, span: Span): void {
  const reraise = (): void => raiseValue(cx, { operand: transferred(error), span }, span);
  let argument: Argument = { operand: error, span };
  let outcome = resolveOverloads(cx, exits, [argument]);
  const general = cx.known.type("Error");
  if (!isMatch(outcome) && !same(error.type, general) && methodsOf(cx, error.type, "write_to").length > 0) {
    const standIn = { operand: constant(cx.terms.variable("error", general, "")), span };
    if (isMatch(resolveOverloads(cx, exits, [standIn]))) {
      argument = { operand: construct(cx, general, [argument], span), span };
      outcome = resolveOverloads(cx, exits, [argument]);
    }
  }
  if (!isMatch(outcome)) {
    callFunctions(cx, exits, [], span);
    reraise();
    return;
  }
  const swallowed = truth(cx, { operand: emitCall(cx, outcome, span), span });
  emitIf(cx, conditionValue(cx, swallowed, span), () => void catchTrace(cx, attempt, error.type, span), reraise);
}

export function checkWith(outer: Context, { manager: managerNode, target, body }: tree.WithStatement): void {
  const cx = nested(outer);
  const { span } = managerNode;
  const manager = toPlace(cx, materialize(cx, evaluateArgument(cx, managerNode)), span);
  const owned = { operand: { ...manager, freshSlot: undefined }, span };
  const exits = methodCall(cx, owned, "__exit__");
  if (methodCall(cx, owned, "__enter__") === undefined)
    fail("not-a-manager", span, `'${showTerm(manager.type)}' has no '__enter__', so 'with' cannot use it`);
  const entered = callMethod(cx, exits ? { operand: borrowed(manager), span } : owned, "__enter__", [], span);
  if (target)
    declareTarget(cx, target, { operand: entered, span }, entered.kind === "place" && !entered.owned ? "ref" : "var");
  if (exits) {
    emitGuarded(
      cx,
      (inner) => checkBlock(inner, body),
      () => void callFunctions(cx, exits, [], span),
      (error, attempt) => exitWithError(cx, exits, error, attempt, span),
    );
    return;
  }
  // With no `__exit__`, the manager and what it gave simply live to the end of the block.
  const bound = target?.kind === "name" ? cx.scope.names.get(target.name)?.entity : entered;
  const keepAlive = (): void => {
    for (const kept of [bound, manager])
      if (kept?.kind === "place") locate(cx, span).create(MarkUsed, [kept.address], { optional: true });
  };
  checkBlock({ ...cx, cleanup: { emit: keepAlive, outer: cx.cleanup } }, body);
  keepAlive();
}
