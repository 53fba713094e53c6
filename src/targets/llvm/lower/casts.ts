/** Conversions between dtypes. Each rounds once, and none calls into a compiler's support library for wide integers. */

import { FLOAT_FORMATS } from "../../../numbers/formats.ts";
import type { DType } from "../../../terms/dtype.ts";
import { constant, F32, F64, I64, integerType, laneBits, type Type, type Value, withLanes } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import { isNativeFloat, laneTypeOf } from "./shapes.ts";
import { decodeFloat, encodeFloat } from "./small-floats.ts";

/** Floats of `dtype` in a type that LLVM can compute with. */
export function widenFloat(b: Emitter, dtype: DType, value: Value): Value {
  return isNativeFloat(dtype, b.system) ? value : decodeFloat(b, FLOAT_FORMATS[dtype.name], value);
}

/** Rounds floats of any type that LLVM has to `dtype`. */
export function narrowFloat(b: Emitter, dtype: DType, value: Value): Value {
  const lane = laneTypeOf(dtype, 0, b.system);
  const [from, to] = [laneBits(value.type), laneBits(lane)];
  // Few processors can go from `double` to `half` in one step.
  if (isNativeFloat(dtype, b.system) && from <= 2 * to) return b.convert(from < to ? "fpext" : "fptrunc", value, lane);
  return b.convert("bitcast", encodeFloat(b, FLOAT_FORMATS[dtype.name], value), lane);
}

/**
 * Integers as floats of type `wide`, by way of their first `digits` bits, the last of which is set if any after it is.
 * Rounding that again to at least two bits fewer is the same as rounding the integer.
 */
function roundToOdd(b: Emitter, value: Value, signed: boolean, digits: number, wide: Type = F64): Value {
  const { width, mantissaBits, minimumExponent } = FLOAT_FORMATS[`float${laneBits(wide)}`];
  const bits = laneBits(value.type);
  const zero = constant(value.type, 0);
  const negative = signed ? b.icmp("slt", value, 0) : undefined;
  const size = negative ? b.select(negative, b.binary("sub", zero, value), value) : value;
  const leading = b.intrinsic("ctlz", [size, constant(integerType(1), 0)]);
  const dropped = b.intrinsic("usub.sat", [constant(value.type, bits - digits), leading]);
  const kept = b.binary("lshr", size, dropped);
  const inexact = b.resize(b.icmp("ne", b.binary("shl", kept, dropped), size), width);
  const mantissa = b.convert("uitofp", b.binary("or", b.resize(kept, width), inexact), wide);
  const exponent = b.binary("add", b.resize(dropped, width), 1 - minimumExponent);
  const scale = b.convert("bitcast", b.binary("shl", exponent, mantissaBits), wide);
  const result = b.binary("fmul", mantissa, scale);
  return negative ? b.select(negative, b.emit({ kind: "fneg" }, [result], result.type), result) : result;
}

function integerToFloat(b: Emitter, value: Value, signed: boolean, to: DType): Value {
  const bits = laneBits(value.type);
  const op = signed ? "sitofp" : "uitofp";
  if (bits > 64) {
    const digits = to.width === 64 ? 64 : 53;
    return b.laneByLane([value], (lane) => narrowFloat(b, to, roundToOdd(b, lane, signed, digits)));
  }
  if (to.width === 64) return b.convert(op, value, F64);
  // An integer that a `float` has to round is too great for a `half` anyway.
  if (isNativeFloat(to, b.system) || bits <= 16) return narrowFloat(b, to, b.convert(op, value, F32));
  if (b.widestFloat !== F64) return narrowFloat(b, to, roundToOdd(b, value, signed, 24, F32));
  return narrowFloat(b, to, bits <= 32 ? b.convert(op, value, F64) : roundToOdd(b, value, signed, 53));
}

function doubleToWideInteger(b: Emitter, value: Value, signed: boolean, bits: number): Value {
  const size = b.intrinsic("fabs", [value]);
  const pattern = b.bitsOf(size);
  const mantissa = b.resize(b.binary("or", b.binary("and", pattern, 2 ** 52 - 1), 2 ** 52), bits);
  const exponent = b.binary("and", b.binary("sub", b.binary("lshr", pattern, 52), 1075), bits - 1);
  const great = b.binary("shl", mantissa, b.resize(exponent, bits));
  const whole = b.select(b.fcmp("oge", size, 2 ** 64), great, b.resize(b.intrinsic("fptoui.sat", [size], I64), bits));
  const exact = b.select(b.fcmp("olt", value, 0), b.binary("sub", constant(whole.type, 0), whole), whole);
  const limit = 1n << BigInt(signed ? bits - 1 : bits);
  const lowest = signed ? -limit : 0n;
  const bounded = b.select(b.fcmp("ole", value, Number(lowest)), lowest, exact);
  return b.select(b.fcmp("oge", value, Number(limit)), limit - 1n, bounded);
}

function floatToInteger(b: Emitter, value: Value, signed: boolean, bits: number): Value {
  if (bits > 64)
    return b.laneByLane([value], (lane) => doubleToWideInteger(b, b.cast("fpext", lane, F64), signed, bits));
  const source = laneBits(value.type) < 32 ? b.convert("fpext", value, F32) : value;
  return b.intrinsic(signed ? "fptosi.sat" : "fptoui.sat", [source], withLanes(value.type, integerType(bits)));
}

export function castLanes(b: Emitter, value: Value, from: DType, to: DType): Value {
  if (from === to) return value;
  const bits = to.width ?? laneBits(b.word);
  if (from.category === "float") {
    const wide = widenFloat(b, from, value);
    if (to.category === "bool") return b.fcmp("une", wide, 0);
    return to.category === "float" ? narrowFloat(b, to, wide) : floatToInteger(b, wide, to.category === "signed", bits);
  }
  const signed = from.category === "signed";
  if (to.category === "bool") return b.icmp("ne", value, 0);
  return to.category === "float" ? integerToFloat(b, value, signed, to) : b.resize(value, bits, signed);
}
