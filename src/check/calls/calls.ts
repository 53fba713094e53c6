/** Emitting a call once its overload is chosen: as a term, as an expanded builtin, or as an op. */

import { Constant as ConstantOp } from "../../dialects/control.ts";
import { Call, CallIndirect, type Effect } from "../../dialects/func.ts";
import { Load } from "../../dialects/memory.ts";
import type { Value } from "../../ir/operation.ts";
import { fail, invariant } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { bind, GeneratorType } from "../../terms/generators.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { HasEnvironment } from "../../terms/term.ts";
import type { Terms } from "../../terms/terms.ts";
import { isType, pointerType } from "../../terms/types.ts";
import * as values from "../../terms/values.ts";
import { convertInOrder } from "../expressions/evaluation-order.ts";
import { callIntrinsic } from "../expressions/intrinsics.ts";
import { checkLaneOrders } from "../expressions/lane-order.ts";
import { constructorsOf, knownParameters, methodCall, methodsOf } from "../expressions/members.ts";
import {
  newSlot,
  placeType,
  referenced,
  reinterpret,
  temporary,
  toOwned,
  toPlace,
  toRegister,
} from "../expressions/places.ts";
import { asFunctions, isFunctionType } from "../function-values/callables.ts";
import { convert, converts, describeOperand, settle } from "../infer/conversions.ts";
import type { Inference } from "../infer/inference.ts";
import { chooseOverload, consumes, isMatch, type Match, resolveOverloads } from "../infer/overloads.ts";
import { type Context, emitUnreachable, locate } from "../model/context.ts";
import { type Formal, type Signature, structOf, variablesOf } from "../model/declarations.ts";
import {
  type Argument,
  type Callee,
  constant,
  type Functions,
  freshConstant,
  isTyped,
  type Operand,
  type Place,
  register,
  type Typed,
} from "../model/operands.ts";
import { noteUse } from "../resolve/names.ts";
import { asTerm } from "../resolve/parameters.ts";
import { expandTemplate } from "../resolve/templates.ts";
import { errorEdge } from "../statements/raising.ts";
import { type Access, checkExclusivity, checkMutableViews, markExposed } from "./exclusivity.ts";
import { keepArguments } from "./kept-arguments.ts";
import { buildVariadic, lendsVariadic } from "./variadics.ts";

/** Whether `func.return` takes a value. `None` and `Never` need none. */
export function returnsInRegister(cx: Context, signature: Signature): boolean {
  if (signature.resultInMemory) return false;
  return (
    signature.reference !== undefined ||
    !(cx.known.is(signature.result, "NoneType") || cx.known.is(signature.result, "Never"))
  );
}

/** C passes every struct by value, also one that we pass by address. Only `mut` and `ref` arguments are pointers. */
export function cTypesOf(terms: Terms, { abi, formals }: Signature): Term | undefined {
  const isReference = ({ convention }: Formal): boolean => convention === "mut" || convention === "ref";
  if (abi === "" || formals.every((formal) => formal.effect === "value" || isReference(formal))) return undefined;
  const types = formals.map((formal) => (isReference(formal) ? pointerType(terms) : formal.type.canonical));
  return values.list(terms, types);
}

export function unusedAddress(terms: Terms): Term {
  return terms.intern(values.Undefined, undefined, [], pointerType(terms));
}

/** The function that `callee` is, for the parameters that `inference` has found; `undefined` if only run time tells. */
export function calleeTerm(cx: Context, callee: Callee, signature: Signature, inference: Inference): Term | undefined {
  const { terms } = cx;
  const args = variablesOf(signature.parameters).map((variable) => inference.resolve(variable));
  if (callee.kind === "closure")
    return terms.make(
      values.CallWitness,
      undefined,
      [callee.value.type, callee.trait, ...args],
      values.functionRefType(terms),
    );
  if (callee.kind === "declared") {
    return callee.viaWitness
      ? terms.make(values.Witness, callee.declaration, args, values.functionRefType(terms))
      : values.functionRef(terms, callee.declaration, args);
  }
  if (callee.value.kind !== "constant" || signature.abi) return undefined;
  const { term } = callee.value;
  return values.uniformEntry(terms, term.type.is(GeneratorType) ? bind(terms, term, args) : term);
}

interface Converted extends Argument {
  readonly operand: Typed;
  /** Of a variadic argument: those that are passed by address. */
  readonly elements?: readonly Access[];
}

function convertArgument(cx: Context, match: Match, index: number, args: readonly Argument[], span: Span): Converted {
  const { inference, signature } = match;
  const formal = signature.formals[index];
  const type = inference.resolve(formal.type);
  if (formal.variadic) {
    // A result that refers to the arguments must refer to their own places.
    const isKept = !consumes(formal) && lendsVariadic(signature, formal);
    const given = isKept ? args.map((argument) => ({ ...argument, position: undefined, isExposed: false })) : args;
    const elements: Access[] = [];
    return { operand: buildVariadic(cx, formal, type, given, span, elements), span, elements };
  }
  const [given] = args;
  if (given === undefined) {
    invariant(formal.defaultValue, "a missing argument was let through");
    const operand = convert(cx, { operand: freshConstant(inference.resolve(formal.defaultValue())), span }, type);
    return { operand, span };
  }
  const operand = convertInOrder(cx, given, type, formal);
  // The trial has promised the callee this origin for whatever was not in memory already.
  const isSamePlace =
    given.operand.kind === "place" &&
    structOf(given.operand.type) === structOf(type) &&
    operand.kind === "place" &&
    !operand.freshSlot;
  const needsOrigin = formal.origin !== undefined && operand !== given.operand && !isSamePlace;
  const promised =
    formal.origin !== undefined && (needsOrigin || given.operand.kind !== "place") ? given.temporaryOrigin : undefined;
  return { operand, span: given.span, temporaryOrigin: promised };
}

/** The operands of a call op, and what it does with each. */
class CallOperands {
  readonly values: Value[] = [];
  readonly effects: Effect[] = [];
  readonly accesses: Access[] = [];
  readonly writeBacks: (() => void)[] = [];

  constructor(private readonly cx: Context) {}

  add(value: Value, effect: Effect): void {
    this.values.push(value);
    this.effects.push(effect);
  }

  addArgument(formal: Formal, { operand, span, temporaryOrigin, elements = [] }: Converted): void {
    const { cx } = this;
    const { effect } = formal;
    this.accesses.push(...elements);
    if (effect === "value") {
      this.add(toRegister(cx, operand, span), effect);
      return;
    }
    const setter = effect === "mut" && operand.kind !== "constant" ? operand.setter : undefined;
    const owns = effect === "take" || effect === "deinit" || setter !== undefined;
    const place = owns ? toOwned(cx, operand, span) : toPlace(cx, operand, span, temporaryOrigin);
    if (setter) this.writeBacks.push(() => setter({ ...place, freshSlot: undefined }));
    this.accesses.push({ place, span, exclusive: effect !== "read" });
    this.add(place.address, effect);
  }
}

/** It holds nothing, whichever origins its signature names. */
function isBareFunction({ checker }: Context, type: Term): boolean {
  const isItem = checker.functionItem !== undefined && structOf(type) === checker.functionItem;
  return (isItem || isFunctionType(type)) && (type.flags & HasEnvironment) === 0;
}

function emitCallOp(cx: Context, match: Match, args: readonly Converted[], span: Span): Typed {
  const { callee, signature, inference } = match;
  const { terms, known } = cx;
  const target = calleeTerm(cx, callee, signature, inference);
  const operands = new CallOperands(cx);
  if (callee.kind === "closure") operands.add(toPlace(cx, callee.value, span).address, "read");
  else if (callee.kind === "pointer" && target === undefined) operands.add(toRegister(cx, callee.value, span), "value");
  for (const [i, formal] of signature.formals.entries()) operands.addArgument(formal, args[i]);
  if (!cx.detached) {
    const views = args.flatMap(({ operand, span: at }, i) =>
      signature.formals[i].variadic || isBareFunction(cx, operand.type) ? [] : [{ type: operand.type, span: at }],
    );
    const declaration = callee.kind === "declared" ? callee.declaration : undefined;
    const isUnchecked = declaration?.decorator("__unsafe_disable_nested_origin_exclusivity") !== undefined;
    checkExclusivity(cx, operands.accesses, isUnchecked ? [] : views);
    if (declaration && !declaration.span.file.isLibrary && !isUnchecked)
      checkMutableViews(cx, operands.accesses, views);
  }

  const type = inference.resolve(signature.result);
  const reference = signature.reference && {
    origin: inference.resolve(signature.reference.origin),
    addressSpace: inference.resolve(signature.reference.addressSpace),
  };
  const resultType = reference ? placeType(cx, type, reference.origin, reference.addressSpace) : type;
  let slot: Place | undefined;
  if (signature.resultInMemory) {
    slot = newSlot(cx, resultType, span);
    operands.add(slot.address, "result");
  }
  const error = signature.error && inference.resolve(signature.error);
  const edge =
    error && !known.is(error, "Never")
      ? errorEdge(cx, error, span, callee.kind === "declared" ? callee.declaration.name : undefined)
      : undefined;
  const builder = locate(cx, span);
  if (edge) operands.add(edge.slot.address, "error");
  else if (error || signature.uniform)
    operands.add(builder.value(ConstantOp, [], { value: unusedAddress(terms) }), "error");

  const { effects } = operands;
  const cTypes = target ? undefined : cTypesOf(terms, signature);
  const op = builder.create(
    target ? Call : CallIndirect,
    operands.values,
    target
      ? { callee: target, effects }
      : {
          effects,
          abi: signature.abi || undefined,
          resultType: slot && resultType,
          cTypes: cTypes && inference.resolve(cTypes),
        },
    returnsInRegister(cx, signature) ? [resultType] : [],
  );
  edge?.fill(op.addRegion());
  for (const writeBack of operands.writeBacks) writeBack();

  if (reference)
    return referenced(
      slot ? locate(cx, span).value(Load, [slot.address], undefined, resultType) : op.result,
      type,
      reference.origin,
      reference.addressSpace,
    );
  if (known.is(type, "Never")) emitUnreachable(cx);
  else if (slot && !known.is(type, "NoneType")) return temporary(slot);
  return op.results.length > 0 ? register(op.result, type) : freshConstant(known.unit(type));
}

function applyAtCompileTime(cx: Context, match: Match, args: readonly Typed[]): Typed | undefined {
  const { callee, signature, inference } = match;
  const all = callee.kind === "closure" ? [callee.value, ...args] : args;
  const target = calleeTerm(cx, callee, signature, inference);
  if (target === undefined || !all.every((arg) => arg.kind === "constant")) return undefined;
  const mode = signature.reference ? "dereference" : "value";
  return constant(
    cx.terms.make(values.Apply, mode, [target, ...all.map((arg) => arg.term)], inference.resolve(signature.result)),
  );
}

export function emitCall(cx: Context, match: Match, span: Span): Typed {
  const { callee, widenedResult } = match;
  cx.checker.observer?.call(span, match);
  if (callee.kind === "declared") noteUse(cx, callee.declaration, span);
  checkLaneOrders(cx, match);
  const args = markExposed(cx, match).map((given, i) => convertArgument(cx, match, i, given, span));
  const operands = args.map((argument) => argument.operand);
  const result =
    expandTemplate(cx, match, operands, span) ??
    (cx.comptime ? applyAtCompileTime(cx, match, operands) : undefined) ??
    emitCallOp(cx, match, args, span);
  if (callee.kind === "declared" && callee.declaration.decorator("__keeps_arguments"))
    keepArguments(cx, operands, span);
  return widenedResult ? reinterpret(cx, result, widenedResult) : result;
}

export function callFunctions(cx: Context, functions: Functions, args: readonly Argument[], span: Span): Typed {
  return emitCall(cx, chooseOverload(cx, functions, args, span), span);
}

/** `receiver.name(args)`. */
export function callMethod(
  cx: Context,
  receiver: Argument,
  name: string,
  args: readonly Argument[],
  span: Span,
): Typed {
  const methods = methodCall(cx, receiver, name);
  if (methods === undefined)
    fail("unknown-member", span, `${describeOperand(cx, receiver.operand)} has no method '${name}'`);
  return callFunctions(cx, methods, args, span);
}

export function construct(cx: Context, type: Term, args: readonly Argument[], span: Span): Typed {
  const candidates = methodsOf(cx, type, "__init__");
  if (candidates.length === 0) fail("no-constructor", span, `'${showTerm(type)}' has no constructor`);
  const constructors: Functions = {
    kind: "functions",
    name: type.sugar?.name ?? structOf(type)?.name ?? showTerm(type),
    candidates,
  };
  const [first] = args;
  // In `T([1, 2])`, a display that no constructor takes may itself be the `T`.
  const isDisplay = args.length === 1 && first.operand.kind === "display" && !first.keyword && !first.unpack;
  if (isDisplay && !isMatch(resolveOverloads(cx, constructors, args)) && converts(cx, first, type))
    return convert(cx, first, type);
  return callFunctions(cx, constructors, args, span);
}

/** `callee(args)`, whatever the callee is. */
export function call(cx: Context, callee: Argument, args: readonly Argument[], span: Span): Operand {
  const { operand } = callee;
  if (operand.kind === "intrinsic") return callIntrinsic(cx, operand, args, span);
  if (operand.kind === "contextual") {
    return {
      ...operand,
      resolve: (inner, type) => call(inner, { operand: operand.resolve(inner, type), span: callee.span }, args, span),
    };
  }
  if (operand.kind === "constant" && isType(operand.term)) return construct(cx, operand.term, args, span);
  if (operand.kind === "generic") {
    const struct = structOf(operand.body);
    if (struct)
      return callFunctions(
        cx,
        { ...constructorsOf(cx, struct, knownParameters(cx, operand), false), name: operand.name },
        args,
        span,
      );
    const term = asTerm(cx, operand, callee.span);
    if (!term.type.is(GeneratorType)) return call(cx, { operand: constant(term), span: callee.span }, args, span);
  }
  const value = operand.kind === "functions" || isTyped(operand) ? operand : settle(cx, callee);
  const functions = asFunctions(cx, value) ?? methodCall(cx, { operand: value, span: callee.span }, "__call__");
  if (functions === undefined) fail("not-callable", callee.span, `${describeOperand(cx, value)} cannot be called`);
  return callFunctions(cx, functions, args, span);
}
