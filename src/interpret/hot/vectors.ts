/**
 * Numbers that fill WebAssembly's vectors, and the primitives of `src/numbers` on whole ones.
 *
 * Such a value is a list of `v128`s that holds its bytes as they lie in memory, so a boolean lane is a byte of 0 or 1.
 */

import type { Shape } from "../../dialects/number-op.ts";
import type { Arithmetic } from "../../numbers/arithmetic.ts";
import { floatType, type Primitive, type Table } from "./primitives.ts";
import { type Code, floatLanes, i64, integerLanes, VECTOR_SIZE, v128, type Word, ZERO } from "./wasm.ts";

const BYTES = integerLanes(1, false);
const ONES = v128.constant(() => 1);
const ZEROS = v128.constant(() => 0);

export function fillsVectors({ arithmetic, length }: Shape): boolean {
  return arithmetic.size <= 8 && (arithmetic.size * length) % VECTOR_SIZE === 0;
}

/** Turns bytes into booleans by their lowest bits. */
export function asBooleans(bytes: Code): Code {
  return v128.and(bytes, ONES);
}

/** An `i64` with a bit for each byte, which is 0 or 1. */
export function bitsOfFlags(flags: Code): Code {
  return i64.extend(v128.topBits(BYTES.neg(flags)));
}

export function flagsOfBits(bits: Word): Code {
  if (bits === ZERO) return ZEROS;
  const spread = v128.swizzle(
    integerLanes(8, false).splat(bits),
    v128.constant((i) => i >> 3),
  );
  return BYTES.min(
    v128.and(
      spread,
      v128.constant((i) => 1 << (i & 7)),
    ),
    ONES,
  );
}

function lanesFor({ size, category }: Arithmetic): ReturnType<typeof integerLanes> {
  return integerLanes(size, category === "signed");
}

/** From the words of a value to those of its lanes. */
export function unpacked(shape: Shape, words: readonly Word[]): readonly Word[] {
  if (!fillsVectors(shape)) return words;
  const { extract } = lanesFor(shape.arithmetic);
  return words.flatMap((vector) => Array.from({ length: shape.length / words.length }, (_, i) => extract(vector, i)));
}

export function packed(shape: Shape, lanes: readonly Code[]): readonly Code[] {
  if (!fillsVectors(shape)) return lanes;
  const count = VECTOR_SIZE / shape.arithmetic.size;
  const { replace } = lanesFor(shape.arithmetic);
  return Array.from({ length: shape.length / count }, (_, i) =>
    lanes.slice(i * count, (i + 1) * count).reduce(replace, ZEROS),
  );
}

export function splat(shape: Shape): Primitive {
  const { size } = shape.arithmetic;
  return (_, [lane]) => new Array((size * shape.length) / VECTOR_SIZE).fill(lanesFor(shape.arithmetic).splat(lane));
}

/** Up to 64 booleans as the bits of an unsigned word. */
export function maskBits(vectors: readonly Word[]): Code {
  return vectors
    .map((flags, i) => i64.shl(bitsOfFlags(flags), i64.constant(i * VECTOR_SIZE)))
    .reduce((all, bits) => i64.or(all, bits));
}

function each(code: (a: Code, b: Code, c: Code) => Code): Primitive {
  return (_, a, b, c) => a.map((vector, i) => code(vector, b[i], c[i]));
}

function tableOf(codes: Readonly<Record<string, (a: Code, b: Code, c: Code) => Code>>): Table {
  return Object.fromEntries(Object.entries(codes).map(([name, code]) => [name, each(code)]));
}

/** Only lanes of one byte line up with the booleans that they give or are chosen by. */
function byteTable(isSigned: boolean): Table {
  const test = (compare: (a: Code, b: Code) => Code) => (a: Code, b: Code) => asBooleans(compare(a, b));
  return tableOf({
    eq: test(v128.eq),
    ne: test(v128.ne),
    lt: test(isSigned ? v128.lt : v128.ltUnsigned),
    le: test(isSigned ? v128.le : v128.leUnsigned),
    select: (mask, a, b) => v128.select(BYTES.neg(mask), a, b),
  });
}

/** Each takes and gives values of one shape, or booleans that are as many. What is missing goes lane by lane. */
export function vectorPrimitivesFor(arithmetic: Arithmetic): Table {
  const { size, category } = arithmetic;
  if (category === "float") return floatType(arithmetic) ? tableOf(floatLanes(size)) : {};
  const { and, or, xor } = v128;
  if (category === "bool") return { ...byteTable(false), ...tableOf({ and, or, xor, not: (a) => xor(a, ONES) }) };
  const { add, sub, mul, neg, min, max } = lanesFor(arithmetic);
  return {
    ...tableOf({ and, or, xor, not: v128.not, add, sub, neg }),
    ...(size === 1 ? byteTable(category === "signed") : tableOf({ mul })),
    ...(size < 8 && tableOf({ min, max })),
  };
}
