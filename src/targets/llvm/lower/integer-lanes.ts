/** Integer and boolean arithmetic. Every case that LLVM leaves undefined is guarded, so no result is poison. */

import { type BinaryOp, constant, I1, laneBits, type Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";

export type IntegerLowering = (b: Emitter, operands: readonly Value[], signed: boolean) => Value;

function positiveConstant(value: Value): bigint | undefined {
  return value.kind === "number" && value.value > 0 ? BigInt(value.value) : undefined;
}

/** The exponent of a constant that is a power of two. */
function exactLog(value: Value): number | undefined {
  const known = positiveConstant(value);
  return known !== undefined && (known & (known - 1n)) === 0n ? known.toString(2).length - 1 : undefined;
}

/** Divisors that the hardware may trap on: zero, and minus one, which overflows for the least integer. */
function isAwkward(b: Emitter, divisor: Value, signed: boolean): Value {
  return signed ? b.icmp("ult", b.binary("add", divisor, 1), 2) : b.icmp("eq", divisor, 0);
}

/** LLVM leaves a signed division of over 128 bits by a power of two to the target, and WebAssembly's cannot do it. */
function byMagnitudes(b: Emitter, wanted: "div" | "rem", dividend: Value, divisor: Value): Value {
  const [left, right] = [dividend, divisor].map((value) => b.intrinsic("abs", [value, NO_POISON]));
  const magnitude = b.binary(`u${wanted}`, left, right);
  const isNegative = b.icmp("slt", wanted === "rem" ? dividend : b.binary("xor", dividend, divisor), 0);
  return b.select(isNegative, b.binary("sub", constant(magnitude.type, 0), magnitude), magnitude);
}

function divide(b: Emitter, [dividend, divisor]: readonly Value[], signed: boolean, wanted: "div" | "rem"): Value {
  const op: BinaryOp = `${signed ? "s" : "u"}${wanted}`;
  const bits = laneBits(dividend.type);
  const ofScalars = (left: Value, right: Value): Value =>
    signed && bits > 128 ? byMagnitudes(b, wanted, left, right) : b.binary(op, left, right);
  // LLVM expands the division of very wide integers only for scalars.
  const by = (safe: Value): Value =>
    bits > 64 ? b.laneByLane([dividend, safe], ofScalars) : b.binary(op, dividend, safe);
  if (positiveConstant(divisor)) return by(divisor);
  const awkward = isAwkward(b, divisor, signed);
  const result = by(b.select(awkward, 1, divisor));
  // For both awkward divisors the remainder is that by one, and the quotient is the product.
  return wanted === "rem" ? result : b.select(awkward, signed ? b.binary("mul", dividend, divisor) : 0, result);
}

/** Whether a truncated division came out above the floor. */
function overshoots(b: Emitter, remainder: Value, divisor: Value): Value {
  const negative = b.icmp("slt", remainder, 0);
  if (positiveConstant(divisor)) return negative;
  return b.select(b.icmp("slt", divisor, 0), b.icmp("sgt", remainder, 0), negative);
}

const floorDivide: IntegerLowering = (b, operands, signed) => {
  const [dividend, divisor] = operands;
  const places = exactLog(divisor);
  if (places !== undefined) return b.binary(signed ? "ashr" : "lshr", dividend, places);
  const quotient = divide(b, operands, signed, "div");
  if (!signed) return quotient;
  const correction = overshoots(b, divide(b, operands, signed, "rem"), divisor);
  return b.binary("add", quotient, b.resize(correction, laneBits(quotient.type), true));
};

const modulo: IntegerLowering = (b, operands, signed) => {
  const [dividend, divisor] = operands;
  const places = exactLog(divisor);
  if (places !== undefined) return b.binary("and", dividend, (1n << BigInt(places)) - 1n);
  const remainder = divide(b, operands, signed, "rem");
  if (!signed) return remainder;
  return b.select(overshoots(b, remainder, divisor), b.binary("add", remainder, divisor), remainder);
};

function shift(b: Emitter, op: BinaryOp, [value, count]: readonly Value[]): Value {
  const bits = laneBits(value.type);
  if (count.kind === "number" && count.value >= 0 && count.value < bits) return b.binary(op, value, count);
  if (op === "ashr") return b.binary(op, value, b.intrinsic("umin", [count, constant(count.type, bits - 1)]));
  return b.select(b.icmp("ult", count, bits), b.binary(op, value, count), constant(value.type, 0));
}

function binary(op: BinaryOp): IntegerLowering {
  return (b, [left, right]) => b.binary(op, left, right);
}

const unchanged: IntegerLowering = (_, [value]) => value;
/** Tells an intrinsic that its awkward input must have a defined result. */
const NO_POISON = constant(I1, 0);

/** Keyed on the name of the op, without its dialect. */
export const INTEGER_LANES: Readonly<Record<string, IntegerLowering>> = {
  add: binary("add"),
  sub: binary("sub"),
  mul: binary("mul"),
  and: binary("and"),
  or: binary("or"),
  xor: binary("xor"),
  div: (b, operands, signed) => divide(b, operands, signed, "div"),
  rem: (b, operands, signed) => divide(b, operands, signed, "rem"),
  floordiv: floorDivide,
  mod: modulo,
  neg: (b, [value]) => b.binary("sub", constant(value.type, 0), value),
  not: (b, [value]) => b.binary("xor", value, -1),
  abs: (b, [value], signed) => (signed ? b.intrinsic("abs", [value, NO_POISON]) : value),
  min: (b, operands, signed) => b.intrinsic(signed ? "smin" : "umin", operands),
  max: (b, operands, signed) => b.intrinsic(signed ? "smax" : "umax", operands),
  shl: (b, operands) => shift(b, "shl", operands),
  shr: (b, operands, signed) => shift(b, signed ? "ashr" : "lshr", operands),
  fma: (b, [left, right, addend]) => b.binary("add", b.binary("mul", left, right), addend),
  floor: unchanged,
  ceil: unchanged,
  trunc: unchanged,
  round: unchanged,
  popcount: (b, operands) => b.intrinsic("ctpop", operands),
  clz: (b, [value]) => b.intrinsic("ctlz", [value, NO_POISON]),
  ctz: (b, [value]) => b.intrinsic("cttz", [value, NO_POISON]),
  bswap: (b, [value]) => (laneBits(value.type) > 8 ? b.intrinsic("bswap", [value]) : value),
  bitreverse: (b, operands) => b.intrinsic("bitreverse", operands),
  eq: (b, [left, right]) => b.icmp("eq", left, right),
  ne: (b, [left, right]) => b.icmp("ne", left, right),
  lt: (b, [left, right], signed) => b.icmp(signed ? "slt" : "ult", left, right),
  le: (b, [left, right], signed) => b.icmp(signed ? "sle" : "ule", left, right),
};
