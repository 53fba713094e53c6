/** Lowers the `simd` and `dtype` ops. */

import { shuffleIndices } from "../../../dialects/vector.ts";
import type { Operation } from "../../../ir/operation.ts";
import { arithmeticOf } from "../../../numbers/arithmetic.ts";
import { fail, invariant } from "../../../support/diagnostics.ts";
import type { DType } from "../../../terms/dtype.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import { knownDType } from "../../../terms/types.ts";
import {
  addressOf,
  integerType,
  laneBits,
  laneCount,
  laneType,
  type Type,
  undef,
  type Value,
  withLanes,
} from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import { signatureOf } from "../ir/emitter.ts";
import { castLanes } from "./casts.ts";
import { lanesConstant } from "./constants.ts";
import type { OpContext, OpLowering, OpLowerings } from "./context.ts";
import { FLOAT_LANES } from "./float-lanes.ts";
import { INTEGER_LANES } from "./integer-lanes.ts";
import { bitsOfWideMask, joinedWidely } from "./masks.ts";
import { integerOf } from "./memory-ops.ts";

function dtypeOf(type: Term): DType {
  const dtype = knownDType(type);
  invariant(dtype, "a number op has an operand that is no number");
  return dtype;
}

function resultType({ shapes }: OpContext, op: Operation): Type {
  return shapes.of(op.result.type).registers[0];
}

function compute(context: OpContext, name: string, dtype: DType, operands: readonly Value[]): Value {
  const { b } = context;
  return dtype.category === "float"
    ? FLOAT_LANES[name](b, operands, dtype, context)
    : INTEGER_LANES[name](b, operands, dtype.category === "signed");
}

function lanewise(name: string): OpLowering {
  return (context, op, operands) => compute(context, name, dtypeOf(op.operands[0].type), operands);
}

function joining(name: "and" | "or"): OpLowering {
  return (context, op, operands) =>
    joinedWidely(context, name, op, operands) ?? compute(context, name, dtypeOf(op.result.type), operands);
}

/** By the number of each `FastMathFlag`. */
const FAST_MATH_FLAGS = [undefined, "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "fast"];

/** Narrow floats take several instructions, whose tricks the flags would undo. */
function fastFma(context: OpContext, op: Operation, operands: readonly Value[]): Value {
  const { b } = context;
  const dtype = dtypeOf(op.result.type);
  if (dtype.category !== "float" || (dtype.width ?? 0) < 32) return compute(context, "fma", dtype, operands);
  const signature = signatureOf(operands[0].type, operands);
  const callee = addressOf(b.symbols.intrinsic("llvm.fma", signature));
  const fastMath = FAST_MATH_FLAGS[integerOf(op.term("flag"))];
  return b.emit({ kind: "call", signature, fastMath }, [callee, ...operands], operands[0].type);
}

function reduction(name: string): OpLowering {
  return (context, op, [vector]) => {
    const { b } = context;
    const dtype = dtypeOf(op.result.type);
    if (dtype.category !== "float" && vector.type.kind === "vector" && laneBits(vector.type) <= 64) {
      const order = name !== "min" && name !== "max" ? "" : dtype.category === "signed" ? "s" : "u";
      return b.intrinsic(`vector.reduce.${order}${name}`, [vector], laneType(vector.type));
    }
    let rest = vector;
    for (let length = laneCount(vector.type) >> 1; length >= 1; length >>= 1) {
      const indices = (start: number): number[] => Array.from({ length }, (_, i) => start + i);
      const halves = [0, length].map((start) => b.shuffle(rest, undef(rest.type), indices(start)));
      rest = compute(context, name, dtype, halves);
    }
    return rest;
  };
}

/** An index out of range would give poison, so it wraps. */
function laneIndex(b: Emitter, vector: Value, index: Value): Value | number {
  const length = laneCount(vector.type);
  if (length === 1) return 0;
  return index.kind === "number"
    ? Number(BigInt(index.value) & BigInt(length - 1))
    : b.binary("and", index, length - 1);
}

function bitcast(context: OpContext, op: Operation, [value]: readonly Value[]): Value {
  const { b } = context;
  const type = resultType(context, op);
  // A float of four bits has a byte to itself.
  const packed = (dtype: DType, held: Type): Type => (dtype.width === 4 ? withLanes(held, integerType(4)) : held);
  const from = packed(dtypeOf(op.operands[0].type), value.type);
  const to = packed(dtypeOf(op.result.type), type);
  if (laneBits(from) * laneCount(from) !== laneBits(to) * laneCount(to)) {
    const [before, after] = [op.operands[0].type, op.result.type].map(showTerm);
    fail("invalid-operation", undefined, `cannot bitcast '${before}' to '${after}', which has another size`);
  }
  const isWideMask = from.kind === "vector" && laneBits(from) === 1 && from.length > 16;
  if (isWideMask && b.system === "wasi") return b.cast("bitcast", bitsOfWideMask(b, value), type);
  return b.cast("zext", b.cast("bitcast", b.cast("trunc", value, from), to), type);
}

function shuffle(context: OpContext, op: Operation, [first, second]: readonly Value[]): Value {
  const mask = shuffleIndices(op.term("mask"));
  const length = laneCount(resultType(context, op));
  const limit = 2 * laneCount(first.type);
  if (mask?.length !== length || mask.some((index) => index < 0 || index >= limit)) {
    fail("bad-shuffle", undefined, `this shuffle needs ${length} indices from 0 to ${limit - 1}`);
  }
  return context.b.shuffle(first, second, mask);
}

function iota(context: OpContext, op: Operation): Value {
  const type = resultType(context, op);
  const dtype = dtypeOf(op.result.type);
  const arithmetic = arithmeticOf(dtype, context.resolver.target.pointerWidth);
  const lanes = Array.from({ length: laneCount(type) }, (_, i) => arithmetic.fromInteger(i));
  return lanesConstant(type, dtype, lanes);
}

const LANEWISE = Object.keys({ ...INTEGER_LANES, ...FLOAT_LANES });
const REDUCTIONS = ["add", "mul", "min", "max", "and", "or", "xor"];

export const SIMD_OPS: OpLowerings = {
  ...Object.fromEntries(LANEWISE.map((name) => [`simd.${name}`, lanewise(name)])),
  ...Object.fromEntries(REDUCTIONS.map((name) => [`simd.reduce_${name}`, reduction(name)])),
  "simd.and": joining("and"),
  "simd.or": joining("or"),
  "simd.fast_fma": fastFma,
  "simd.select": ({ b }, _, [mask, whenTrue, whenFalse]) => b.select(mask, whenTrue, whenFalse),
  "simd.cast": ({ b }, op, [value]) => castLanes(b, value, dtypeOf(op.operands[0].type), dtypeOf(op.result.type)),
  "simd.bitcast": bitcast,
  "simd.splat": (context, op, [scalar]) => context.b.splat(scalar, laneCount(resultType(context, op))),
  "simd.extract": ({ b }, _, [vector, index]) => b.lane(vector, laneIndex(b, vector, index)),
  "simd.insert": ({ b }, _, [vector, scalar, index]) => b.withLane(vector, scalar, laneIndex(b, vector, index)),
  "simd.shuffle": shuffle,
  "simd.iota": iota,
  "dtype.code": (_context, _op, [code]) => code,
  "dtype.from_code": (_context, _op, [code]) => code,
};
