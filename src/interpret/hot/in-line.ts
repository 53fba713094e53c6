/**
 * Finds the WebAssembly for an op on numbers, from the op's own `meaning`.
 *
 * An op that works lane by lane means some primitive of `src/numbers`, and that very function is looked up. One that
 * moves or reduces lanes has its meaning run on lanes that only stand for words. For any other op, and for operands
 * that fail a guard, hot code calls the meaning. Vectors are taken whole where WebAssembly has the op.
 */

import { lanesOf, type NumberOp, numericOf, type Shape } from "../../dialects/number-op.ts";
import * as simd from "../../dialects/simd.ts";
import { ANY_DTYPE, type Arithmetic } from "../../numbers/arithmetic.ts";
import type { Lane } from "../../terms/dtype.ts";
import type { Term } from "../../terms/term.ts";
import { conversionFor, floatType, GUARDED, type Primitive, primitivesFor, type Table, wrap } from "./primitives.ts";
import { fillsVectors, maskBits, packed, splat, unpacked, vectorPrimitivesFor } from "./vectors.ts";
import { type Code, i64, select, type Word } from "./wasm.ts";

export interface InLine {
  /** From the bits of whole operands, which are initialized, to those of the result. */
  readonly write: Primitive;
  /** Whether it may call `guard`. */
  readonly isGuarded: boolean;
}

/** Code for more, lane by lane, takes longer to compile than it saves. */
const MOST_LANES = 64;

const REDUCTIONS = new Map([
  [simd.ReduceAdd, "add"],
  [simd.ReduceMul, "mul"],
  [simd.ReduceMin, "min"],
  [simd.ReduceMax, "max"],
  [simd.ReduceAnd, "and"],
  [simd.ReduceOr, "or"],
  [simd.ReduceXor, "xor"],
] as const);

function oneLane({ arithmetic }: Shape): Shape {
  return { arithmetic, length: 1 };
}

function eachLane(length: number, { write, isGuarded }: InLine): InLine {
  const lane = (words: readonly Word[], i: number): Word[] =>
    words.slice((i * words.length) / length, ((i + 1) * words.length) / length);
  return {
    isGuarded,
    write: (writer, a, b, c) =>
      Array.from({ length }, (_, i) => write(writer, lane(a, i), lane(b, i), lane(c, i))).flat(),
  };
}

/** The first lane is the least significant. */
function sameBits(from: Arithmetic, { arithmetic: to, length }: Shape): Primitive {
  const unsigned = (word: Code): Code => wrap({ ...from, category: "unsigned" }, word);
  const perLane = to.width / from.width;
  return (_, words) =>
    Array.from({ length }, (_lane, i) => {
      const first = Math.floor(i * perLane);
      if (perLane <= 1) return wrap(to, i64.shrUnsigned(words[first], i64.constant((i * to.width) % from.width)));
      const parts = words.slice(first, first + perLane);
      const shifted = parts.map((word, k) => i64.shl(unsigned(word), i64.constant(k * from.width)));
      return wrap(
        to,
        shifted.reduce((all, part) => i64.or(all, part)),
      );
    });
}

function isAt(index: Word, position: number): Code {
  return i64.eq(index, i64.constant(position));
}

const extractLane: Primitive = ({ guard }, lanes, [index]) => {
  guard(i64.ltUnsigned(index, i64.constant(lanes.length)));
  return [lanes.reduce((other, lane, i) => select(isAt(index, i), lane, other))];
};

const insertLane: Primitive = ({ guard }, lanes, [value], [index]) => {
  guard(i64.ltUnsigned(index, i64.constant(lanes.length)));
  return lanes.map((lane, i) => select(isAt(index, i), value, lane));
};

function isInteger({ category }: Arithmetic): boolean {
  return category === "signed" || category === "unsigned";
}

/** Goes from a function of `src/numbers` to the entry of its name in a table. */
class Primitives {
  private readonly byArithmetic = new Map<Arithmetic, Map<unknown, InLine>>();

  constructor(private readonly tableFor: (arithmetic: Arithmetic) => Table) {}

  find(arithmetic: Arithmetic, lane: unknown): InLine | undefined {
    let byFunction = this.byArithmetic.get(arithmetic);
    if (byFunction === undefined) {
      byFunction = new Map();
      for (const [name, write] of Object.entries(this.tableFor(arithmetic))) {
        const isGuarded = GUARDED.includes(name);
        byFunction.set(Reflect.get(arithmetic, name) ?? Reflect.get(ANY_DTYPE, name), { write, isGuarded });
      }
      this.byArithmetic.set(arithmetic, byFunction);
    }
    return byFunction.get(lane);
  }
}

export class InLines {
  private readonly primitives = new Primitives(primitivesFor);
  private readonly vectorPrimitives = new Primitives(vectorPrimitivesFor);

  find(op: NumberOp, operands: readonly Shape[], result: Shape, attributes: readonly Term[]): InLine | undefined {
    if (operands.length === 0) return undefined;
    const whole = this.onVectors(op, operands, result, attributes);
    if (whole) return { write: whole, isGuarded: false };
    const isShort = [result, ...operands].every(({ length }) => length <= MOST_LANES);
    const byLanes = isShort ? this.onLanes(op, operands, result, attributes) : undefined;
    if (byLanes === undefined || ![result, ...operands].some(fillsVectors)) return byLanes;
    const write: Primitive = (writer, ...values) => {
      const [a, b = [], c = []] = operands.map((shape, i) => unpacked(shape, values[i]));
      return packed(result, byLanes.write(writer, a, b, c));
    };
    return { write, isGuarded: byLanes.isGuarded };
  }

  private onVectors(
    op: NumberOp,
    operands: readonly Shape[],
    result: Shape,
    attributes: readonly Term[],
  ): Primitive | undefined {
    if (op === simd.Splat) return fillsVectors(result) ? splat(result) : undefined;
    if (!operands.every(fillsVectors)) return undefined;
    const [from, to] = [operands[operands.length - 1].arithmetic, result.arithmetic];
    if (op === simd.Bitcast && from.category === "bool" && result.length === 1 && isInteger(to) && to.width <= 64)
      return (_, vectors) => [wrap(to, maskBits(vectors))];
    if (!fillsVectors(result)) return undefined;
    const keepsBits = op === simd.Bitcast || (op === simd.Cast && from.size === to.size);
    if (keepsBits && isInteger(from) && isInteger(to)) return (_, vectors) => vectors;
    if (operands.some(({ length }) => length !== result.length)) return undefined;
    return this.vectorPrimitives.find(from, op.meaning(operands.map(oneLane), oneLane(result), attributes))?.write;
  }

  private onLanes(
    op: NumberOp,
    operands: readonly Shape[],
    result: Shape,
    attributes: readonly Term[],
  ): InLine | undefined {
    const { length, arithmetic: to } = result;
    const from = operands[operands.length - 1].arithmetic;
    if (operands.every((shape) => shape.length === length)) {
      const lane = op.meaning(operands.map(oneLane), oneLane(result), attributes);
      const convert = conversionFor(lane, from, to);
      const primitive = convert ? { write: convert, isGuarded: false } : this.primitives.find(from, lane);
      if (primitive) return length === 1 ? primitive : eachLane(length, primitive);
    }
    const hasPlainBits = ({ arithmetic }: Shape): boolean =>
      arithmetic.category === "float" ? floatType(arithmetic) !== undefined : arithmetic.width <= 64;
    if (!hasPlainBits(result) || !operands.every(hasPlainBits)) return undefined;
    if (op === simd.Bitcast) return { write: sameBits(from, result), isGuarded: false };
    if (op === simd.ExtractLane || op === simd.InsertLane) {
      const write = op === simd.ExtractLane ? extractLane : insertLane;
      return operands[0].length > 1 && from.category !== "float" ? { write, isGuarded: true } : undefined;
    }
    const reduction = REDUCTIONS.get(op);
    const combine = reduction && this.primitives.find(from, from[reduction]);
    if (!combine && op !== simd.Splat && op !== simd.Shuffle) return undefined;
    const write: Primitive = (writer, a, b) => {
      const words = [...a, ...b];
      const standIn = (x: Lane, y: Lane): Lane =>
        words.push(writer.hold(combine?.write(writer, [words[Number(x)]], [words[Number(y)]], []) ?? [])) - 1;
      const shapes = reduction ? [{ ...operands[0], arithmetic: { ...from, [reduction]: standIn } }] : operands;
      const [first, second] = [a.map((_, i) => i), b.map((_, i) => a.length + i)].map(numericOf);
      return lanesOf(op.meaning(shapes, result, attributes)?.(first, second, 0) ?? []).map((i) => words[Number(i)]);
    };
    return { write, isGuarded: false };
  }
}
