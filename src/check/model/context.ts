/** Where an expression or statement is being checked, and where its ops go. */

import { Unreachable, Yield } from "../../dialects/control.ts";
import { Builder } from "../../ir/builder.ts";
import { Block, type Operation, type Value } from "../../ir/operation.ts";
import type { Span } from "../../support/source.ts";
import type { Term } from "../../terms/term.ts";
import type { Terms } from "../../terms/terms.ts";
import type { Checker } from "../checker.ts";
import type { Known } from "../resolve/known.ts";
import type { LocalVariable } from "../statements/debug-variables.ts";
import type { UndeclaredVariable } from "../versions/variables.ts";
import type { FunctionDeclaration, Signature } from "./declarations.ts";
import type { Generic, Place, Typed } from "./operands.ts";
import type { Scope } from "./scope.ts";

/** The function whose body is being checked. */
export interface Frame {
  readonly declaration: FunctionDeclaration;
  readonly signature: Signature;
  /** Where the result goes, if it is in memory or has a name. */
  result?: Place;
  /** The `comptime for` that initializes the result's fields by reflection. */
  builtByLoop?: Operation;
  /** Gives a nested function its view of a run-time value of the function around it. */
  capture?: (name: string, outer: Scope, span: Span) => Typed;
  /** Code that cannot be reached is checked into these, and thrown away at the end. */
  readonly deadBlocks: Block[];
  /** The variables that assignments have declared. */
  readonly undeclared: UndeclaredVariable[];
  /** The `if`s that choose between two places of a trivial type. */
  readonly conditionalPlaces: Operation[];
  /** Present if they are wanted for a debugger. */
  readonly variables?: LocalVariable[];
}

/** Where errors go: a `try`, or the function's caller. */
export interface Handler {
  /** Absent for the caller. */
  readonly scope?: Operation;
  /** An `except` that raises nothing. Nobody will ask which call has failed, so that is not noted. */
  readonly endsError?: boolean;
  /** A `try` has none until something in it raises. */
  slot?: Place;
}

/** Code that every way out of a `with`, or of a `try` with `finally`, must run. */
export interface Cleanup {
  readonly emit: () => void;
  readonly outer: Cleanup | undefined;
}

export interface LoopTargets {
  readonly leave: Operation;
  readonly repeat: Operation;
  readonly cleanup: Cleanup | undefined;
}

export interface Context {
  readonly checker: Checker;
  readonly terms: Terms;
  readonly known: Known;
  readonly scope: Scope;
  readonly builder: Builder;
  /** Calls on constants become terms, and not ops. */
  readonly comptime: boolean;
  /** The ops go nowhere: only types and constants matter. */
  readonly detached: boolean;
  readonly frame?: Frame;
  readonly handler?: Handler;
  readonly cleanup?: Cleanup;
  /** In an `except`: the token of the trace that it has cut. */
  readonly caught?: Value;
  readonly loop?: LoopTargets;
  /** In the type of an argument or a parameter: makes a hidden parameter of each hole, as in `List[Pointer[Int, _]]`. */
  readonly openNestedHoles?: (generic: Generic) => Term;
}

function detachedContext(checker: Checker, scope: Scope, comptime: boolean): Context {
  const { terms, known } = checker;
  return { checker, terms, known, scope, builder: new Builder(terms, new Block(undefined)), comptime, detached: true };
}

/** For compile-time expressions in `scope`. */
export function contextIn(checker: Checker, scope: Scope): Context {
  return detachedContext(checker, scope, true);
}

export function atCompileTime(cx: Context): Context {
  return cx.comptime ? cx : detachedContext(cx.checker, cx.scope, true);
}

/** For an expression that is never evaluated, such as the operand of `type_of`. */
export function unevaluated(cx: Context): Context {
  return detachedContext(cx.checker, cx.scope, false);
}

export function nested(cx: Context): Context {
  return { ...cx, scope: cx.scope.child() };
}

/** Makes `span` the place of the ops that follow. */
export function locate(cx: Context, span: Span): Builder {
  if (cx.builder.location?.span !== span) cx.builder.location = { span };
  return cx.builder;
}

function deadBlock(cx: Context): Block {
  const block = new Block(undefined);
  cx.frame?.deadBlocks.push(block);
  return block;
}

/** Call after emitting a terminator: what follows is still checked, but goes nowhere. */
export function leaveBlock(cx: Context): void {
  cx.builder.block = deadBlock(cx);
}

export function emitUnreachable(cx: Context): void {
  cx.builder.create(Unreachable);
  leaveBlock(cx);
}

/** Adds to the end of a region, unless that has ended already. */
export function inRegion<T>(cx: Context, region: Block, build: () => T): T {
  return cx.builder.within(region.terminator ? deadBlock(cx) : region, build);
}

/** Lets control fall out of a region, if it gets that far. */
export function fallThrough(cx: Context, region: Block, values: readonly Value[] = []): void {
  inRegion(cx, region, () => cx.builder.create(Yield, values));
}

/** Ends the regions of an `if` or a scope; if none falls through and nothing breaks out, what follows is dead. */
export function closeRegions(cx: Context, op: Operation): void {
  for (const region of op.regions) fallThrough(cx, region);
  if (!op.regions.some((region) => region.last?.definition === Yield || exitsTo(region, op))) emitUnreachable(cx);
}

/** Whether any exit inside `block` targets `op`. */
export function exitsTo(block: Block, op: Operation): boolean {
  for (let inner = block.last; inner; inner = inner.previous) {
    if (inner.target === op) return true;
    for (const region of inner.regions) if (exitsTo(region, op)) return true;
  }
  return false;
}
