/** The primitives of `src/numbers` as WebAssembly, on one lane. Property tests hold the two to the same answers. */

import type { ANY_DTYPE, Arithmetic } from "../../numbers/arithmetic.ts";
import { type Code, f32, f64, i32, i64, select, type Word, ZERO } from "./wasm.ts";

/** The bits of one lane, the least significant word first. One that is narrower than its word is kept extended. */
type Lane = readonly Word[];

export interface LaneWriter {
  /** Computes `code` once. */
  hold(code: Code): Word;
  /** What follows is right only if this holds. */
  guard(condition: Code): void;
}

export type Primitive = (writer: LaneWriter, a: Lane, b: Lane, c: Lane) => readonly Code[];

type Name = keyof Arithmetic | keyof typeof ANY_DTYPE;
export type Table = { readonly [name in Name]?: Primitive };

const { add, sub, mul, and, or, xor, shl, shr, shrUnsigned, extend, constant } = i64;

export function wrap({ width, category }: Arithmetic, value: Code): Code {
  if (width >= 64) return value;
  const spare = constant(64 - width);
  return category === "signed" ? shr(shl(value, spare), spare) : and(value, constant(2 ** width - 1));
}

const choose: Primitive = (_, [mask], a, b) => a.map((word, i) => select(i32.wrap(mask), word, b[i]));

/** For up to 64 bits. */
function integerPrimitives(arithmetic: Arithmetic): Table {
  const { width } = arithmetic;
  const signed = arithmetic.category === "signed";
  const [lt, le] = signed ? [i64.lt, i64.le] : [i64.ltUnsigned, i64.leUnsigned];
  const bits = (a: Code): Code => wrap({ ...arithmetic, category: "unsigned" }, a);
  const plain =
    (code: (a: Code, b: Code, c: Code) => Code): Primitive =>
    (_, [a], [b], [c]) => [code(a, b, c)];
  const wrapping = (code: (a: Code, b: Code, c: Code) => Code): Primitive =>
    plain((a, b, c) => wrap(arithmetic, code(a, b, c)));
  const dividing =
    (ifSigned: (a: Code, b: Code) => Code, ifUnsigned: (a: Code, b: Code) => Code): Primitive =>
    (writer, [a], [b]) => {
      writer.guard(lt(ZERO, b));
      return [signed ? ifSigned(a, b) : ifUnsigned(a, b)];
    };
  const shifting =
    (code: (a: Code, count: Code) => Code): Primitive =>
    (writer, [a], [count]) => {
      writer.guard(i64.ltUnsigned(count, constant(width)));
      return [wrap(arithmetic, code(a, count))];
    };
  const isRestNegative = (a: Code, b: Code): Code => shr(i64.rem(a, b), constant(63));
  return {
    add: wrapping(add),
    sub: wrapping(sub),
    mul: wrapping(mul),
    fma: wrapping((a, b, c) => add(mul(a, b), c)),
    neg: wrapping((a) => sub(ZERO, a)),
    abs: wrapping((a) => select(lt(a, ZERO), sub(ZERO, a), a)),
    not: wrapping((a) => xor(a, constant(-1))),
    div: dividing(i64.div, i64.divUnsigned),
    rem: dividing(i64.rem, i64.remUnsigned),
    floordiv: dividing((a, b) => add(i64.div(a, b), isRestNegative(a, b)), i64.divUnsigned),
    mod: dividing((a, b) => add(i64.rem(a, b), and(b, isRestNegative(a, b))), i64.remUnsigned),
    min: plain((a, b) => select(lt(a, b), a, b)),
    max: plain((a, b) => select(lt(b, a), a, b)),
    and: plain(and),
    or: plain(or),
    xor: plain(xor),
    shl: shifting(shl),
    shr: shifting(signed ? shr : shrUnsigned),
    popcount: wrapping((a) => i64.popcount(bits(a))),
    clz: wrapping((a) => sub(i64.clz(bits(a)), constant(64 - width))),
    ctz: wrapping((a) => i64.ctz(or(a, constant(2 ** width)))),
    eq: plain((a, b) => extend(i64.eq(a, b))),
    ne: plain((a, b) => extend(i64.ne(a, b))),
    lt: plain((a, b) => extend(lt(a, b))),
    le: plain((a, b) => extend(le(a, b))),
    isNonzero: plain((a) => extend(i64.ne(a, ZERO))),
    select: choose,
  };
}

/** The upper 64 bits of an unsigned product. */
function productHigh({ hold }: LaneWriter, a: Word, b: Word): Code {
  const low = (word: Code): Code => and(word, constant(0xffff_ffff));
  const high = (word: Code): Code => shrUnsigned(word, constant(32));
  const first = hold(add(mul(high(a), low(b)), high(mul(low(a), low(b)))));
  const second = add(mul(low(a), high(b)), low(first));
  return add(add(mul(high(a), high(b)), high(first)), high(second));
}

/** For 128 bits: what hashes and wide products need. */
function widePrimitives({ category }: Arithmetic): Table {
  const each =
    (code: (a: Code, b: Code) => Code): Primitive =>
    (_, a, b) =>
      a.map((word, i) => code(word, b[i]));
  const down = category === "signed" ? shr : shrUnsigned;
  const shifting =
    (near: (a: Lane, count: Word, rest: Code) => Code[], far: (a: Lane, count: Word) => Code[]): Primitive =>
    (writer, a, [count, countHigh]) => {
      writer.guard(i32.and(i64.isZero(countHigh), i64.ltUnsigned(count, constant(128))));
      // WebAssembly takes a count modulo 64.
      const beyond = far(a, count);
      const isNear = i64.ltUnsigned(count, constant(64));
      return near(a, count, sub(constant(63), count)).map((word, i) => select(isNear, word, beyond[i]));
    };
  const one = constant(1);
  return {
    add: (_, a, b) => [add(a[0], b[0]), add(add(a[1], b[1]), extend(i64.ltUnsigned(add(a[0], b[0]), a[0])))],
    sub: (_, a, b) => [sub(a[0], b[0]), sub(sub(a[1], b[1]), extend(i64.ltUnsigned(a[0], b[0])))],
    mul: (writer, a, b) => [
      mul(a[0], b[0]),
      add(productHigh(writer, a[0], b[0]), add(mul(a[0], b[1]), mul(a[1], b[0]))),
    ],
    and: each(and),
    or: each(or),
    xor: each(xor),
    shl: shifting(
      ([low, high], count, rest) => [shl(low, count), or(shl(high, count), shrUnsigned(shrUnsigned(low, one), rest))],
      ([low], count) => [ZERO, shl(low, count)],
    ),
    shr: shifting(
      ([low, high], count, rest) => [or(shrUnsigned(low, count), shl(shl(high, one), rest)), down(high, count)],
      ([, high], count) => [down(high, count), down(down(high, constant(63)), one)],
    ),
    eq: (_, a, b) => [extend(i32.and(i64.eq(a[0], b[0]), i64.eq(a[1], b[1])))],
    select: choose,
  };
}

export function floatType({ category, width }: Arithmetic): typeof f64 | undefined {
  return category !== "float" ? undefined : width === 64 ? f64 : width === 32 ? f32 : undefined;
}

function floatPrimitives(type: typeof f64): Table {
  const { fromBits, toBits } = type;
  const computing =
    (code: (a: Code, b: Code) => Code, finish: (result: Code) => Code = toBits): Primitive =>
    (_, [a], [b = a]) => [finish(code(fromBits(a), fromBits(b)))];
  const ignoringNaN =
    (pick: (a: Code, b: Code) => Code) =>
    (a: Code, b: Code): Code =>
      select(type.ne(a, a), b, select(type.ne(b, b), a, pick(a, b)));
  return {
    add: computing(type.add),
    sub: computing(type.sub),
    mul: computing(type.mul),
    div: computing(type.div),
    min: computing(ignoringNaN(type.min)),
    max: computing(ignoringNaN(type.max)),
    neg: computing(type.neg),
    abs: computing(type.abs),
    sqrt: computing(type.sqrt),
    floor: computing(type.floor),
    ceil: computing(type.ceil),
    trunc: computing(type.trunc),
    round: computing(type.nearest),
    eq: computing(type.eq, extend),
    ne: computing(type.ne, extend),
    lt: computing(type.lt, extend),
    le: computing(type.le, extend),
    select: choose,
  };
}

function fromInteger(from: Arithmetic, to: Arithmetic): Primitive | undefined {
  const signed = from.category === "signed";
  if (to.category === "float") {
    const type = from.width <= 64 ? floatType(to) : undefined;
    return type && ((_, [a]) => [type.toBits(signed ? type.fromSigned(a) : type.fromUnsigned(a))]);
  }
  return (_, a) => {
    const extension = signed ? shr(a[a.length - 1], constant(63)) : ZERO;
    return Array.from({ length: Math.ceil(to.width / 64) }, (_word, i) => wrap(to, a[i] ?? extension));
  };
}

function fromFloat(from: Arithmetic, to: Arithmetic): Primitive | undefined {
  const [source, target] = [floatType(from), floatType(to)];
  if (source === undefined || source === target) return undefined;
  if (target) return (_, [a]) => [target.toBits(target.fromOtherFloat(source.fromBits(a)))];
  const saturate = to.category === "signed" ? source.toSigned : source.toUnsigned;
  return to.width === 64 ? (_, [a]) => [saturate(source.fromBits(a))] : undefined;
}

export function primitivesFor(arithmetic: Arithmetic): Table {
  const type = floatType(arithmetic);
  if (arithmetic.category === "float") return type ? floatPrimitives(type) : {};
  return arithmetic.width <= 64
    ? integerPrimitives(arithmetic)
    : arithmetic.width === 128
      ? widePrimitives(arithmetic)
      : {};
}

/** The primitives that may call `guard`. */
export const GUARDED: readonly string[] = ["div", "rem", "floordiv", "mod", "shl", "shr"];

/** If `lane` is what converts to a dtype. */
export function conversionFor(lane: unknown, from: Arithmetic, to: Arithmetic): Primitive | undefined {
  return lane === to.fromInteger ? fromInteger(from, to) : lane === to.fromFloat ? fromFloat(from, to) : undefined;
}
