/** Arithmetic, bitwise ops and comparisons, lane by lane, on scalars and vectors of one type. */

import { Commutative, type OpSpec, OpTerm, operandsOf, opTerm } from "../ir/definition.ts";
import { ANY_DTYPE, type Arithmetic, arithmeticOf } from "../numbers/arithmetic.ts";
import type { Lane } from "../terms/dtype.ts";
import { dtypeWithCode } from "../terms/dtype.ts";
import { ATOM, type ShowPart } from "../terms/print.ts";
import { compareTerms, same, type Term } from "../terms/term.ts";
import type { Terms } from "../terms/terms.ts";
import { boolType, knownDType, lengthTerm, SimdConstant, simdType } from "../terms/types.ts";
import { arithmeticFor, defineNumberOp, type LaneFunction, lanewise, mismatch, type NumberOp } from "./number-op.ts";
import { plus, type Ring, type Sum, scaled, sumOf, termOf, times } from "./polynomial.ts";
import { Cast, DTypeCode, uniformConstant, uniformValue } from "./vector.ts";

export * from "./vector.ts";

/** How tightly operators bind, as in source. */
const PRECEDENCE = {
  or: 2,
  and: 3,
  not: 4,
  comparison: 5,
  "|": 6,
  "^": 7,
  "&": 8,
  shift: 9,
  sum: 10,
  product: 11,
  sign: 12,
};

type Fold = NonNullable<OpSpec["fold"]>;
type Show = NonNullable<OpSpec["show"]>;

const ONE = ["value"];
const TWO = ["left", "right"];

function laneOp(
  name: string,
  summary: string,
  operands: readonly string[],
  lane: (arithmetic: Arithmetic) => LaneFunction | undefined,
  rest: Partial<OpSpec> = {},
): NumberOp {
  return defineNumberOp({
    name: `simd.${name}`,
    summary,
    operands,
    result: (_terms, [type]) => type,
    meaning: ([{ arithmetic, length }]) => lanewise(length, lane(arithmetic)),
    verifyTypes([first, ...others]) {
      const dtype = knownDType(first);
      if (dtype && !lane(arithmeticOf(dtype, 64))) return `does not apply to lanes of '${dtype.name}'`;
      return others.map((other) => mismatch(first, other)).find(Boolean);
    },
    show: (args, show) => (rest.infix ? undefined : `${name}(${args.map((arg) => show(arg, 0)).join(", ")})`),
    ...rest,
  });
}

function infix(symbol: string, precedence: number): Pick<OpSpec, "infix"> {
  return { infix: { symbol, precedence } };
}

function parenthesized(text: string, own: number, outer: number): string {
  return own < outer ? `(${text})` : text;
}

/** The arithmetic of a type whose lanes are known not to be floats. */
function exactArithmetic(terms: Terms, type: Term): Arithmetic | undefined {
  const arithmetic = arithmeticFor(terms, type);
  return arithmetic?.category === "float" ? undefined : arithmetic;
}

/** A folder that puts an op on integers in normal form. */
function polynomial(combine: (ring: Ring, sums: readonly Sum[], args: readonly Term[]) => Sum): Fold {
  return (terms, args, type) => {
    const arithmetic = exactArithmetic(terms, type);
    if (arithmetic === undefined || arithmetic.category === "bool") return undefined;
    const constant = (value: Lane): Term => uniformConstant(terms, type, value);
    const ring: Ring = { terms, type, arithmetic, add: Add, mul: Mul, valueOf: uniformValue, constant };
    const sums = args.map((arg) => sumOf(ring, arg));
    return termOf(ring, combine(ring, sums, args));
  };
}

function negated(ring: Ring, sum: Sum): Sum {
  return scaled(ring, sum, ring.arithmetic.neg(1));
}

/** What is subtracted, if `product` leads with a negative coefficient. */
function showSubtracted(product: Term, show: ShowPart): string | undefined {
  const factors: string[] = [];
  let first = product;
  for (let parts = operandsOf(first, Mul); parts; parts = operandsOf(first, Mul)) {
    factors.unshift(show(parts[1], PRECEDENCE.sign));
    first = parts[0];
  }
  const coefficient = uniformValue(first);
  if (coefficient === undefined || coefficient >= 0 || knownDType(product.type)?.category !== "signed")
    return undefined;
  return (coefficient === -1 && factors.length > 0 ? factors : [`${-coefficient}`, ...factors]).join(" * ");
}

const showSum: Show = ([left, right], show, outer) => {
  for (const [kept, taken] of [
    [left, right],
    [right, left],
  ]) {
    const subtracted = showSubtracted(taken, show);
    if (subtracted) return parenthesized(`${show(kept, PRECEDENCE.sum)} - ${subtracted}`, PRECEDENCE.sum, outer);
  }
  return undefined;
};

export const Add: NumberOp = laneOp("add", "Sum. Integers wrap.", TWO, (lanes) => lanes.add, {
  ...infix("+", PRECEDENCE.sum),
  traits: Commutative,
  show: showSum,
  fold: polynomial((ring, [a, b]) => plus(ring, a, b)),
});

export const Sub = laneOp("sub", "Difference. Integers wrap.", TWO, (lanes) => lanes.sub, {
  ...infix("-", PRECEDENCE.sum),
  fold: polynomial((ring, [a, b]) => plus(ring, a, negated(ring, b))),
});

export const Mul: NumberOp = laneOp("mul", "Product. Integers wrap.", TWO, (lanes) => lanes.mul, {
  traits: Commutative,
  show([left, right], show, outer) {
    // A product on the right would be regrouped, and so would a quotient, which changes the value.
    const second = show(right, PRECEDENCE.sign);
    const text = uniformValue(left) === -1 ? `-${second}` : `${show(left, PRECEDENCE.product)} * ${second}`;
    return parenthesized(text, PRECEDENCE.product, outer);
  },
  fold: polynomial((ring, [a, b]) => times(ring, a, b)),
});

export const Neg = laneOp("neg", "Negation. Integers wrap.", ONE, (lanes) => lanes.neg, {
  show: ([value], show, outer) => parenthesized(`-${show(value, PRECEDENCE.sign)}`, PRECEDENCE.sign, outer),
  fold: polynomial((ring, [a]) => negated(ring, a)),
});

const quotientByOne: Fold = (terms, [a, b], type) =>
  exactArithmetic(terms, type) && uniformValue(b) === 1 ? a : undefined;
const remainderByOne: Fold = (terms, [, b], type) =>
  exactArithmetic(terms, type) && uniformValue(b) === 1 ? uniformConstant(terms, type, 0) : undefined;

export const Div = laneOp("div", "Quotient. Integers truncate, and give 0 for a divisor of 0.", TWO, (l) => l.div, {
  ...infix("/", PRECEDENCE.product),
  fold: quotientByOne,
});

export const Rem = laneOp("rem", "Remainder with the sign of the dividend.", TWO, (lanes) => lanes.rem, {
  fold: remainderByOne,
});

export const FloorDiv = laneOp("floordiv", "Quotient, rounded down.", TWO, (lanes) => lanes.floordiv, {
  ...infix("//", PRECEDENCE.product),
  fold: quotientByOne,
});

export const Mod = laneOp("mod", "Remainder with the sign of the divisor.", TWO, (lanes) => lanes.mod, {
  ...infix("%", PRECEDENCE.product),
  fold: remainderByOne,
});

/** `op` with its operands swapped, if they are out of order. A constant goes on the right. */
function reordered(terms: Terms, op: NumberOp, [a, b]: readonly Term[], type: Term): Term | undefined {
  const rank = (term: Term): number => (term.is(SimdConstant) || uniformValue(term) !== undefined ? 1 : 0);
  return (rank(a) - rank(b) || compareTerms(a, b)) > 0 ? terms.make(OpTerm, op, [b, a], type) : undefined;
}

export const Min: NumberOp = laneOp("min", "The lesser, ignoring a NaN; -0 is below +0.", TWO, (lanes) => lanes.min, {
  traits: Commutative,
  fold: (terms, args, type) => (same(args[0], args[1]) ? args[0] : reordered(terms, Min, args, type)),
});

export const Max: NumberOp = laneOp("max", "The greater, ignoring a NaN; +0 is above -0.", TWO, (lanes) => lanes.max, {
  traits: Commutative,
  fold: (terms, args, type) => (same(args[0], args[1]) ? args[0] : reordered(terms, Max, args, type)),
});

export const Abs = laneOp("abs", "Magnitude. The least integer is its own.", ONE, (lanes) => lanes.abs);
export const Fma = laneOp("fma", "`a * b + c`, rounded once.", ["a", "b", "c"], (lanes) => lanes.fma);
/** Being exact is always allowed, and so folding and the interpreter are. */
export const FastFma = laneOp(
  "fast_fma",
  "`fma`, with the liberties of the library's `FastMathFlag` whose number is `flag`.",
  ["a", "b", "c"],
  (lanes) => lanes.fma,
  { attributes: ["flag"] },
);
export const Sqrt = laneOp("sqrt", "Square root of floats.", ONE, (lanes) => lanes.sqrt);
export const Floor = laneOp("floor", "Rounds down to a whole number.", ONE, (lanes) => lanes.floor);
export const Ceil = laneOp("ceil", "Rounds up to a whole number.", ONE, (lanes) => lanes.ceil);
export const Trunc = laneOp("trunc", "Rounds towards zero to a whole number.", ONE, (lanes) => lanes.trunc);
export const Round = laneOp("round", "The nearest whole number, ties to even.", ONE, (lanes) => lanes.round);
export const CopySign = laneOp("copysign", "A float with the sign of another.", TWO, (lanes) => lanes.copysign);

function isBoolean(term: Term): boolean {
  return knownDType(term.type)?.category === "bool";
}

function hasAllBits(terms: Terms, term: Term): boolean {
  const value = uniformValue(term);
  return value !== undefined && value === arithmeticFor(terms, term.type)?.not?.(0);
}

/** Booleans are joined by the word, and integers by the symbol. */
function logical(word: "and" | "or", symbol: "&" | "|"): Partial<OpSpec> {
  const own = PRECEDENCE[word];
  return {
    ...infix(symbol, PRECEDENCE[symbol]),
    traits: Commutative,
    show: ([a, b], show, outer) =>
      isBoolean(a) ? parenthesized(`${show(a, own)} ${word} ${show(b, own)}`, own, outer) : undefined,
  };
}

export const And: NumberOp = laneOp("and", "Bitwise and.", TWO, (lanes) => lanes.and, {
  ...logical("and", "&"),
  fold(terms, [a, b], type) {
    if (same(a, b) || hasAllBits(terms, b)) return a;
    return uniformValue(b) === 0 ? b : reordered(terms, And, [a, b], type);
  },
});

export const Or: NumberOp = laneOp("or", "Bitwise or.", TWO, (lanes) => lanes.or, {
  ...logical("or", "|"),
  fold(terms, [a, b], type) {
    if (same(a, b) || uniformValue(b) === 0) return a;
    return hasAllBits(terms, b) ? b : reordered(terms, Or, [a, b], type);
  },
});

export const Xor: NumberOp = laneOp("xor", "Bitwise exclusive or.", TWO, (lanes) => lanes.xor, {
  ...infix("^", PRECEDENCE["^"]),
  traits: Commutative,
  fold(terms, [a, b], type) {
    if (uniformValue(b) === 0) return a;
    if (hasAllBits(terms, b)) return opTerm(terms, Not, [a]);
    if (same(a, b) && exactArithmetic(terms, type)) return uniformConstant(terms, type, 0);
    return reordered(terms, Xor, [a, b], type);
  },
});

export const Not: NumberOp = laneOp("not", "Flips every bit.", ONE, (lanes) => lanes.not, {
  show([value], show, outer) {
    const compared = operandsOf(value, Eq);
    const question = compared && showDTypeTest(compared, false, show, outer);
    if (question) return question;
    if (compared) return showComparison(compared[0], "!=", show(compared[1], PRECEDENCE["|"]), show, outer);
    const [symbol, own] = isBoolean(value) ? ["not ", PRECEDENCE.not] : ["~", PRECEDENCE.sign];
    return parenthesized(symbol + show(value, own), own, outer);
  },
  fold(terms, [value]) {
    const ordered = operandsOf(value, Lt) ?? operandsOf(value, Le);
    if (ordered === undefined || !exactArithmetic(terms, ordered[0].type)) return operandsOf(value, Not)?.[0];
    return opTerm(terms, value.data === Lt ? Le : Lt, [ordered[1], ordered[0]]);
  },
});

export const Shl = laneOp("shl", "Shifts left. A count outside the width gives 0.", TWO, (lanes) => lanes.shl, {
  ...infix("<<", PRECEDENCE.shift),
  fold: polynomial((ring, [value], [, count]) => {
    const places = uniformValue(count);
    return places === undefined ? undefined : scaled(ring, value, ring.arithmetic.shl?.(1, places) ?? 0);
  }),
});

export const Shr = laneOp("shr", "Shifts right, keeping the sign of a signed integer.", TWO, (lanes) => lanes.shr, {
  ...infix(">>", PRECEDENCE.shift),
  fold: (_terms, [value, count]) => (uniformValue(count) === 0 ? value : undefined),
});

export const PopCount = laneOp("popcount", "How many bits are set.", ONE, (lanes) => lanes.popcount);
export const Clz = laneOp("clz", "How many zero bits lead; the width for 0.", ONE, (lanes) => lanes.clz);
export const Ctz = laneOp("ctz", "How many zero bits trail; the width for 0.", ONE, (lanes) => lanes.ctz);
export const ByteSwap = laneOp("bswap", "The bytes in reverse order.", ONE, (lanes) => lanes.bswap);
export const BitReverse = laneOp("bitreverse", "The bits in reverse order.", ONE, (lanes) => lanes.bitreverse);

function showComparison(left: Term, symbol: string, right: string, show: ShowPart, outer: number): string {
  return parenthesized(`${show(left, PRECEDENCE["|"])} ${symbol} ${right}`, PRECEDENCE.comparison, outer);
}

function comparison(name: string, symbol: string, lane: LaneFunction, rest: Partial<OpSpec>): NumberOp {
  return laneOp(name, `Whether \`left ${symbol} right\`.`, TWO, () => lane, {
    ...infix(symbol, PRECEDENCE.comparison),
    result: (terms, [type]) => simdType(terms, boolType(terms).args[0], lengthTerm(terms, type)),
    ...rest,
  });
}

/** The library's questions about a dtype, by the bits of its code that they look at and what they compare those with. */
const DTYPE_TESTS: Readonly<Record<string, readonly [method: string, whenEqual: boolean]>> = {
  "64 0": ["is_floating_point", false],
  "128 0": ["is_integral", false],
  "129 128": ["is_unsigned", true],
};

/** Shows a comparison of a dtype's code as it was written. */
function showDTypeTest(
  [left, right]: readonly Term[],
  isEqual: boolean,
  show: ShowPart,
  outer: number,
): string | undefined {
  const [number, mask] = operandsOf(left, And) ?? [left];
  const code = operandsOf(operandsOf(number, Cast)?.[0] ?? number, DTypeCode)?.[0];
  if (code === undefined) return undefined;
  const dtype = mask ? undefined : dtypeWithCode(Number(uniformValue(right)));
  if (dtype) return showComparison(code, isEqual ? "==" : "!=", `DType.${dtype.name}`, show, outer);
  const [method, whenEqual] = (mask && DTYPE_TESTS[`${uniformValue(mask)} ${uniformValue(right)}`]) ?? [];
  if (method === undefined) return undefined;
  const question = `${show(code, ATOM)}.${method}()`;
  return whenEqual === isEqual ? question : parenthesized(`not ${question}`, PRECEDENCE.not, outer);
}

export const Eq: NumberOp = comparison("eq", "==", ANY_DTYPE.eq, {
  show: (args, show, outer) => showDTypeTest(args, true, show, outer),
  traits: Commutative,
  fold(terms, [a, b], type) {
    if (same(a, b) && exactArithmetic(terms, a.type)) return uniformConstant(terms, type, 1);
    const truth = isBoolean(a) ? uniformValue(b) : undefined;
    if (truth !== undefined) return truth ? a : opTerm(terms, Not, [a]);
    return reordered(terms, Eq, [a, b], type);
  },
});

export const Ne: NumberOp = comparison("ne", "!=", ANY_DTYPE.ne, {
  traits: Commutative,
  fold: (terms, args, type) =>
    exactArithmetic(terms, args[0].type)
      ? opTerm(terms, Not, [opTerm(terms, Eq, args)])
      : reordered(terms, Ne, args, type),
});

/** Against an integer constant it becomes `Le`, so that `n > 0` and `n >= 1` are one proposition. */
export const Lt: NumberOp = comparison("lt", "<", ANY_DTYPE.lt, {
  fold(terms, [a, b], type) {
    const arithmetic = exactArithmetic(terms, a.type);
    if (arithmetic === undefined) return undefined;
    const [low, high] = [uniformValue(a), uniformValue(b)];
    if (same(a, b) || low === arithmetic.highest || high === arithmetic.lowest) return uniformConstant(terms, type, 0);
    if (low !== undefined) return opTerm(terms, Le, [uniformConstant(terms, a.type, arithmetic.add(low, 1)), b]);
    if (high !== undefined) return opTerm(terms, Le, [a, uniformConstant(terms, b.type, arithmetic.sub(high, 1))]);
    return undefined;
  },
});

export const Le: NumberOp = comparison("le", "<=", ANY_DTYPE.le, {
  show([a, b], show, outer) {
    const isInteger = knownDType(a.type)?.category !== "float";
    if (isInteger && uniformValue(a) === 1) return showComparison(b, ">", "0", show, outer);
    if (isInteger && uniformValue(b) === -1) return showComparison(a, "<", "0", show, outer);
    return uniformValue(a) === undefined ? undefined : showComparison(b, ">=", show(a, ATOM), show, outer);
  },
  fold(terms, [a, b], type) {
    const arithmetic = exactArithmetic(terms, a.type);
    if (arithmetic === undefined) return undefined;
    const always = same(a, b) || uniformValue(a) === arithmetic.lowest || uniformValue(b) === arithmetic.highest;
    return always ? uniformConstant(terms, type, 1) : undefined;
  },
});
