/**
 * Masks that a loop carries, as in `active &= x.le(limit)`.
 *
 * Without registers for masks, LLVM packs one into 128 bits wherever it passes between blocks, and unpacks it for each
 * use. It does repeat a comparison where that is used, so the result is made to look like one, of lanes as wide as `x`.
 */

import type { Value as Operand, Operation } from "../../../ir/operation.ts";
import { F32, F64, I32, integerType, laneBits, laneCount, type Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import type { OpContext } from "./context.ts";

const COMPARISONS = ["simd.eq", "simd.ne", "simd.lt", "simd.le"];

/** The width of the lanes that were compared to give `mask`, if they fill more than 128 bits. */
function comparedWidth({ shapes }: OpContext, { definingOp }: Operand): number | undefined {
  if (definingOp === undefined || !COMPARISONS.includes(definingOp.definition.name)) return undefined;
  const [type] = shapes.of(definingOp.operands[0].type).registers;
  const bits = laneBits(type);
  return (bits === 32 || bits === 64) && bits * laneCount(type) > 128 ? bits : undefined;
}

/** Gives nothing unless `op` joins a carried mask with such a comparison. */
export function joinedWidely(
  context: OpContext,
  name: "and" | "or",
  op: Operation,
  masks: readonly Value[],
): Value | undefined {
  const { b, resolver } = context;
  const carried = op.operands.findIndex(({ definingOp }) => definingOp === undefined);
  const bits = carried < 0 ? undefined : comparedWidth(context, op.operands[1 - carried]);
  if (bits === undefined || ["avx512f", "kernel"].some((feature) => resolver.target.features.has(feature)))
    return undefined;
  // A fence costs nothing, and keeps LLVM from making the lanes narrow again.
  const fenced = (lanes: Value): Value => {
    const floats = b.intrinsic("arithmetic.fence", [b.convert("bitcast", lanes, bits === 32 ? F32 : F64)]);
    return b.convert("bitcast", floats, integerType(bits));
  };
  const [left, right] = masks.map((mask) => fenced(b.resize(mask, bits, true)));
  return b.icmp("slt", fenced(b.binary(name, left, right)), 0);
}

/** For WebAssembly, sixteen lanes at a time. Given more, LLVM goes lane by lane, and version 22 can get it wrong. */
export function bitsOfWideMask(b: Emitter, mask: Value): Value {
  const length = laneCount(mask.type);
  const bytes = b.resize(mask, 8, true);
  const parts = Array.from({ length: length / 16 }, (_, part) => {
    const lanes = b.shuffle(
      bytes,
      bytes,
      Array.from({ length: 16 }, (_, i) => 16 * part + i),
    );
    return b.binary("shl", b.resize(b.intrinsic("wasm.bitmask", [lanes], I32), length), 16 * part);
  });
  return parts.reduce((all, part) => b.binary("or", all, part));
}
