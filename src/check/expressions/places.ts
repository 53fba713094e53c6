/** Moving values between constants, registers and memory: loading, copying, initializing and assigning. */

import { Constant as ConstantOp, Materialize, Reinterpret, StaticAssert } from "../../dialects/control.ts";
import {
  Copy,
  Destroy,
  ExtractField,
  FieldAddress,
  Load,
  MakeStruct,
  Move,
  Slot,
  Store,
} from "../../dialects/memory.ts";
import { HoldsNoMemory } from "../../dialects/meta.ts";
import type { Builder } from "../../ir/builder.ts";
import { OpTerm, opTerm } from "../../ir/definition.ts";
import type { Value } from "../../ir/operation.ts";
import { fail, invariant } from "../../support/diagnostics.ts";
import { type Span, textOf } from "../../support/source.ts";
import { fieldOrigin, LocalOrigin } from "../../terms/origins.ts";
import { showTerm } from "../../terms/print.ts";
import { same, type Term } from "../../terms/term.ts";
import { boolValue, genericAddressSpace, indexConstant, isTrait, isType, referenceType } from "../../terms/types.ts";
import { Aggregate, extract, stringConstant, Undefined } from "../../terms/values.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnMutability } from "../advice/mutability.ts";
import type { LocalName } from "../checker.ts";
import { addressable } from "../function-values/callables.ts";
import { destructionHint, isPlainData, isRegisterType } from "../infer/conformance.ts";
import { provablyConforms } from "../infer/constraints.ts";
import { convert } from "../infer/conversions.ts";
import { type Context, locate } from "../model/context.ts";
import {
  type Argument,
  type Constant,
  constant,
  type Operand,
  type Place,
  type Register,
  register,
  type Setter,
  type Typed,
} from "../model/operands.ts";
import { fieldsOf } from "../resolve/structs.ts";
import { requireImplicitArrayCopy, requireMaterializableArray } from "../versions/arrays.ts";

export function placeType(cx: Context, type: Term, origin: Term, addressSpace: Term): Term {
  return referenceType(cx.terms, type.canonical, origin.canonical, addressSpace);
}

/** A place that is reached through a reference, and so is not the ownership pass's to follow. */
export function referenced(address: Value, type: Term, origin: Term, addressSpace: Term): Place {
  return { kind: "place", address, type, origin, addressSpace, owned: false, tracked: false };
}

export interface SlotOptions {
  /** That of the variable; a temporary has none. */
  readonly name?: string;
  /** A primitive origin chosen beforehand. */
  readonly origin?: Term;
  readonly builder?: Builder;
}

/** Uninitialized room in the frame. */
export function newSlot(
  cx: Context,
  type: Term,
  span: Span,
  { name, origin: chosen, builder = cx.builder }: SlotOptions = {},
): Place {
  const origin = cx.known.origin(chosen ?? cx.checker.localOrigin(name ?? "temporary"), true);
  const addressSpace = genericAddressSpace(cx.terms);
  builder.location = { span };
  const address = builder.value(Slot, [], { type, name }, placeType(cx, type, origin, addressSpace));
  return { kind: "place", address, type, origin, addressSpace, owned: false, tracked: true };
}

/** A slot that has just been initialized, as the value of an expression. */
export function temporary(slot: Place): Place {
  return { ...slot, owned: true, freshSlot: slot.address.definingOp };
}

export function transferred<T extends Operand>(operand: T): T {
  return operand.kind === "place" ? { ...operand, owned: true } : operand;
}

export function immutable(cx: Context, place: Place): Place {
  return { ...place, origin: cx.known.immutable(place.origin), owned: false, freshSlot: undefined };
}

/** The origin that `argument` has once it is in memory. */
export function originOfArgument(cx: Context, argument: Argument, isConverted: boolean): Term {
  const { operand } = argument;
  if (operand.kind === "place" && !isConverted) return operand.origin;
  if (cx.comptime) return cx.known.untracked(false);
  argument.temporaryOrigin ??= cx.checker.localOrigin("temporary");
  return cx.known.origin(argument.temporaryOrigin, false);
}

/** The term for a constant that run-time code is about to use. */
function materializable(cx: Context, operand: Constant, span: Span): Term {
  const { term, type } = operand;
  if (cx.detached || cx.frame?.declaration.synthesis?.copiesConstants) return term;
  if (isType(term) || isTrait(term))
    fail("type-as-value", span, `'${showTerm(term)}' is a type, and cannot be used as a run-time value`);
  if (cx.checker.diagnostics.strict && !span.file.isLibrary && isPlainData(cx.checker, type)) {
    // A trivial value owns nothing, so any memory that it reaches stays behind in the compiler.
    const condition = opTerm(cx.terms, HoldsNoMemory, [term]);
    const message = stringConstant(cx.terms, "Mojo 1.2 cannot use a pointer into compile-time memory at run time");
    if (boolValue(condition) !== true) locate(cx, span).create(StaticAssert, [], { condition, message });
  }
  if (operand.fresh || isPlainData(cx.checker, type) || provablyConforms(cx, type, "ImplicitlyCopyable"))
    return addressable(cx, term, span);
  const text = textOf(span);
  const problem = {
    code: "implicit-materialization" as const,
    at: span,
    message: `cannot use the compile-time value '${text}' at run time: '${showTerm(type)}' is not 'ImplicitlyCopyable'`,
    fixes: [{ at: span, replacement: `materialize[${text}]()` }],
  };
  requireMaterializableArray(cx, type, problem);
  return term;
}

export function toRegister(cx: Context, operand: Typed, span: Span): Value {
  if (operand.kind === "register") return operand.value;
  if (operand.kind === "place") return locate(cx, span).value(Load, [operand.address], undefined, operand.type);
  const value = materializable(cx, operand, span);
  // A function that is generic in origins alone has one address, whose type is that of an instance.
  if (value === operand.term) return locate(cx, span).value(ConstantOp, [], { value }, operand.type);
  return cx.builder.value(Reinterpret, [locate(cx, span).value(ConstantOp, [], { value })], undefined, operand.type);
}

/** A trivial value as it is now, so that later changes to its place do not show. */
export function snapshot(cx: Context, operand: Typed, span: Span): Typed {
  return operand.kind === "place" && isRegisterType(cx.checker, operand.type)
    ? register(toRegister(cx, operand, span), operand.type)
    : operand;
}

/** The operand in memory: its own place, or a temporary, which gets the primitive `origin` if one is given. */
export function toPlace(cx: Context, operand: Typed, span: Span, origin?: Term): Place {
  if (operand.kind === "place" && origin === undefined) return operand;
  const slot = newSlot(cx, operand.type, span, { origin });
  initialize(cx, slot, operand, span);
  return temporary(slot);
}

/** The operand as a value that its user may consume: a copy, unless it is that already. */
export function toOwned(cx: Context, operand: Typed, span: Span): Place {
  if (operand.kind === "place" && operand.owned && !(isPlainData(cx.checker, operand.type) && !operand.freshSlot))
    return operand;
  const slot = newSlot(cx, operand.type, span);
  initialize(cx, slot, operand, span);
  return temporary(slot);
}

function rejectCopy(cx: Context, source: Place, span: Span): void {
  const text = textOf(span);
  const canTransfer = source.tracked && cx.known.isMutable(source.origin) === true;
  const options = [
    ...(canTransfer ? [`${text}^`] : []),
    ...(provablyConforms(cx, source.type, "Copyable") ? [`${text}.copy()`] : []),
  ];
  const problem = {
    code: "implicit-copy" as const,
    at: span,
    message: `cannot implicitly copy '${text}': '${showTerm(source.type)}' is not 'ImplicitlyCopyable'`,
    fixes: options.map((replacement) => ({ at: span, replacement })),
  };
  requireImplicitArrayCopy(cx, source.type, problem);
}

/** Makes the op that initialized a temporary initialize `destination` instead. */
export function redirect(source: Place, destination: Place): void {
  invariant(source.freshSlot, "only a fresh temporary can be redirected");
  source.address.replaceAllUsesWith(destination.address);
  source.freshSlot.erase();
}

/** Puts a value of the place's own type into a place that holds none. */
export function initialize(cx: Context, destination: Place, source: Typed, span: Span): void {
  const { type, address } = destination;
  const builder = locate(cx, span);
  if (source.kind === "register" || isRegisterType(cx.checker, type))
    builder.create(Store, [toRegister(cx, source, span), address]);
  else if (source.kind === "constant")
    builder.create(Materialize, [address], { value: materializable(cx, source, span) });
  else if (isPlainData(cx.checker, type)) builder.create(Copy, [source.address, address], { type });
  else if (!source.owned) {
    if (!cx.detached && !provablyConforms(cx, type, "ImplicitlyCopyable")) rejectCopy(cx, source, span);
    builder.create(Copy, [source.address, address], { type, implicit: true });
  } else if (cx.detached || provablyConforms(cx, type, "Movable"))
    builder.create(Move, [source.address, address], { type });
  else if (source.freshSlot && (destination.tracked || destination.uninitialized) && precedes(destination, source))
    redirect(source, destination);
  else fail("not-movable", span, `cannot move '${textOf(span)}': '${showTerm(type)}' is not known to be 'Movable'`);
}

/** Whether the address of `destination` exists by the time that `source` is initialized. */
function precedes(destination: Place, source: Place): boolean {
  for (let op = source.freshSlot; op; op = op.next) if (op === destination.address.definingOp) return false;
  return true;
}

export function destroy(cx: Context, place: Place, span: Span): void {
  const { type } = place;
  if (isPlainData(cx.checker, type)) return;
  if (!provablyConforms(cx, type, "Deinitable")) {
    const hint = destructionHint(cx.checker, type);
    fail(
      "not-deinitable",
      span,
      `cannot destroy '${textOf(span)}': '${showTerm(type)}' is not known to be 'Deinitable'${hint ? `: ${hint}` : ""}`,
    );
  }
  locate(cx, span).create(Destroy, [place.address], { type });
}

/** Replaces the value in a place. In a tracked one, the ownership pass destroys the old value. */
export function assign(cx: Context, target: Argument, value: Argument): void {
  const { operand: place, span } = target;
  if ((place.kind === "place" || place.kind === "register") && place.setter) {
    place.setter(convert(cx, value, place.type));
    return;
  }
  if (place.kind === "place" && place.owned)
    fail("not-assignable", span, `cannot assign to '${textOf(span)}': it is a temporary`);
  if (place.kind !== "place" || cx.known.isMutable(place.origin) !== true)
    failWith(
      "not-mutable",
      span,
      `cannot assign to '${textOf(span)}': it is not mutable`,
      adviceOnMutability(cx, span),
    );
  const converted = convert(cx, value, place.type);
  if (isPlainData(cx.checker, place.type) || place.uninitialized) {
    initialize(cx, place, converted, value.span);
    return;
  }
  // The new value may be made from the old one, so it is complete before that is destroyed.
  const owned = converted.kind === "constant" && converted.fresh ? converted : toOwned(cx, converted, value.span);
  if (!place.tracked) destroy(cx, place, span);
  if (owned.kind === "place" && owned.freshSlot && isUntouched(cx, place) && precedes(place, owned))
    redirect(owned, place);
  else initialize(cx, place, owned, value.span);
}

/**
 * What is first put in an `out` argument, in a field of one or in a variable that the assignment declares is built
 * there. A move constructor that delegates depends on that.
 */
function isUntouched({ frame, loop, detached }: Context, { address, isJustDeclared }: Place): boolean {
  const result = frame?.result?.address;
  if (address.users.length > 0 || loop !== undefined || detached) return false;
  const field = address.definingOp;
  if (field?.definition !== FieldAddress || field.operands[0] !== result)
    return address === result || isJustDeclared === true;
  return result.users.every(
    (op) => op === field || (op.definition === FieldAddress && op.term("index") !== field.term("index")),
  );
}

/** A variable that starts with `value`. A temporary simply becomes the variable. */
export function newVariable(cx: Context, name: string, value: Typed, span: Span, valueSpan: Span): Place {
  const slot = value.kind === "place" ? value.freshSlot : undefined;
  const local = value.kind === "place" && cx.known.primitiveOrigin(value.origin).as(LocalOrigin);
  if (value.kind === "place" && slot && local) {
    slot.attributes = { ...slot.attributes, name };
    slot.location = { span };
    // Only the checker makes local origins, and always with this data.
    (local.data as LocalName).name = name;
    return { ...value, owned: false, freshSlot: undefined, setter: undefined };
  }
  const variable = newSlot(cx, value.type, span, { name });
  initialize(cx, variable, value, valueSpan);
  return variable;
}

function retype(cx: Context, term: Term, type: Term): Term {
  const { terms, checker } = cx;
  if (same(term.type, type)) return term;
  if (cx.known.is(term.type, "Never")) return terms.intern(Undefined, undefined, [], type);
  const fields = term.is(Aggregate) ? fieldsOf(checker, type) : [];
  if (term.is(Aggregate) && term.type.data === type.data && fields.length === term.args.length) {
    return terms.make(
      Aggregate,
      undefined,
      term.args.map((field, i) => retype(cx, field, fields[i].type)),
      type,
    );
  }
  return terms.make(OpTerm, Reinterpret, [term], type);
}

/** The same value or place under a type that has the same representation. */
export function reinterpret(cx: Context, operand: Typed, type: Term): Typed {
  if (same(operand.type, type)) return operand;
  if (operand.kind === "constant") return { ...operand, term: retype(cx, operand.term, type), type };
  if (operand.kind === "register")
    return register(cx.builder.value(Reinterpret, [operand.value], undefined, type), type);
  const address = cx.builder.value(
    Reinterpret,
    [operand.address],
    undefined,
    placeType(cx, type, operand.origin, operand.addressSpace),
  );
  return { ...operand, address, type, freshSlot: undefined };
}

/** Field `index` of a value in a register. */
export function extractField(cx: Context, value: Value, index: number, type: Term): Value {
  const source = value.definingOp;
  if (source?.definition === MakeStruct) return source.operands[index];
  return cx.builder.value(ExtractField, [value], { index: indexConstant(cx.terms, index) }, type);
}

/** Changing a field of a value that a getter returned sets the whole value again. */
function fieldSetter(cx: Context, whole: Register | Place, index: number, span: Span): Setter | undefined {
  const { setter } = whole;
  return (
    setter &&
    ((value) => {
      const copy = toOwned(cx, whole, span);
      assign(cx, { operand: fieldOf(cx, { ...copy, setter: undefined }, index, span), span }, { operand: value, span });
      setter({ ...copy, freshSlot: undefined });
    })
  );
}

export function fieldOf(cx: Context, whole: Typed, index: number, span: Span): Typed {
  const { terms, known, checker } = cx;
  const { name, type } = fieldsOf(checker, whole.type)[index];
  checker.portability?.askedField(cx, whole.type, name, whole.kind === "constant");
  if (whole.kind === "constant")
    return { ...constant(extract(terms, whole.term, index, type)), type, fresh: whole.fresh };
  const setter = fieldSetter(cx, whole, index, span);
  locate(cx, span);
  if (whole.kind === "register" && isRegisterType(checker, type))
    return { ...register(extractField(cx, whole.value, index, type), type), setter };
  const base = whole.kind === "place" ? whole : immutable(cx, toPlace(cx, whole, span));
  const origin = known.origin(
    fieldOrigin(terms, known.primitiveOrigin(base.origin), name),
    known.mutability(base.origin),
  );
  const attributes = { type: base.type, index: indexConstant(terms, index) };
  const address = cx.builder.value(
    FieldAddress,
    [base.address],
    attributes,
    placeType(cx, type, origin, base.addressSpace),
  );
  return {
    kind: "place",
    address,
    type,
    origin,
    addressSpace: base.addressSpace,
    owned: false,
    tracked: base.tracked,
    setter,
  };
}
