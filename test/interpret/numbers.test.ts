/** The interpreter's shortcuts agree with folding, for every lane-wise op and dtype. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { isNumberOp } from "../../src/dialects/number-op.ts";
import { BUILTIN_OPS } from "../../src/dialects/registry.ts";
import { opTerm } from "../../src/ir/definition.ts";
import { arithmeticOf } from "../../src/numbers/arithmetic.ts";
import { DTYPES } from "../../src/terms/dtype.ts";
import { substitute } from "../../src/terms/substitute.ts";
import { simdConstant } from "../../src/terms/types.ts";
import { lanesFor } from "../numbers/lanes.ts";
import { Bench } from "./bench.ts";

const OPS = [...BUILTIN_OPS.values()].filter(
  (op) => isNumberOp(op) && op.result !== "given" && !/select|extract|insert/.test(op.name),
);

const IS_HOT = Bench.defaults.hotThreshold === 0;
/** The hot tier treats all the small floats alike, and both 256-bit integers. */
const TESTED = DTYPES.filter(({ name }) => !IS_HOT || !/float[48]|bfloat|^uint256|^u?int64/.test(name));

test.each(TESTED)("$name", (dtype) => {
  const w = new Bench();
  const pool = fc.sample(lanesFor(arithmeticOf(dtype, 64)), { seed: dtype.code, numRuns: 499 });
  let drawn = 0;
  for (const [length, rounds] of [
    [1, dtype.name === "int" ? 400 : 25],
    [4, 3],
    // So many fill WebAssembly's vectors, whatever their width.
    ...(IS_HOT ? [[16, 2]] : []),
  ]) {
    const type = w.vector(dtype.name, length);
    const draw = () =>
      simdConstant(
        w.terms,
        type,
        Array.from({ length }, () => pool[drawn++ % pool.length]),
      );
    for (const op of OPS.filter((each) => !each.verifyTypes(each.operands.map(() => type)))) {
      const attributes = op.name === "simd.fast_fma" ? { flag: w.index(0) } : {};
      const callee = w.define(`${op.name}${length}`, { takes: op.operands.map(() => type) }, (b, ...operands) =>
        b.value(
          op,
          operands.map((operand) => b.load(b.slot(type, operand), type)),
          attributes,
        ),
      );
      for (let round = 0; round < rounds; round++) {
        const operands = op.operands.map(draw);
        const folded = opTerm(w.terms, op, [...operands, ...Object.values(attributes)]);
        const label = `${op.name} of ${operands.map((operand) => operand.identity).join(" and ")}`;
        expect(w.apply(callee, operands, folded.type).identity, label).toBe(folded.identity);
      }
    }
  }
});

test.each(TESTED)("chains of casts from $name, simplified before or after the value is known", (dtype) => {
  const w = new Bench();
  const cast = BUILTIN_OPS.get("simd.cast");
  const type = w.scalar(dtype.name);
  const unknown = w.terms.variable("x", type, "");
  const values = fc
    .sample(lanesFor(arithmeticOf(dtype, 64)), { seed: dtype.code, numRuns: 12 })
    .map((lane) => simdConstant(w.terms, type, [lane]));
  const longer = fc.sample(fc.array(fc.constantFrom(...DTYPES), { minLength: 3, maxLength: 5 }), { seed: dtype.code });
  const pairs = DTYPES.flatMap((first) => DTYPES.map((second) => [first, second]));
  // The hot tier sees one cast at a time.
  const chains = IS_HOT ? TESTED.map((only) => [only]) : [...pairs, ...longer];
  for (const [i, chain] of chains.entries()) {
    const types = chain.map(({ name }) => w.scalar(name));
    const through = (start) => types.reduce((term, to) => opTerm(w.terms, cast, [term], to), start);
    const callee = w.define(`chain${i}`, { takes: [type] }, (b, operand) =>
      types.reduce((value, to) => b.value(cast, [value], {}, to), operand),
    );
    for (const value of values) {
      const folded = through(value);
      const simplified = substitute(w.terms, through(unknown), new Map([[unknown, value]]));
      const interpreted = w.apply(callee, [value], folded.type);
      if (simplified !== folded || interpreted !== folded) {
        const label = `${value.identity} through ${chain.map(({ name }) => name)}`;
        expect([simplified.identity, interpreted.identity], label).toEqual([folded.identity, folded.identity]);
      }
    }
  }
});

const REGROUPED = TESTED.flatMap((dtype) => (IS_HOT ? [8, 32] : [8]).map((count) => ({ dtype, count })));

test.each(REGROUPED)("ops that move or regroup $count lanes of $dtype.name", ({ dtype, count }) => {
  const w = new Bench();
  const arithmetic = arithmeticOf(dtype, 64);
  // A NaN that is made from bits may have a payload, and then no constant.
  const pool = fc
    .sample(lanesFor(arithmetic), { seed: dtype.code, numRuns: 25 * count })
    .filter((lane) => !Number.isNaN(lane));
  const draw = (length) =>
    simdConstant(
      w.terms,
      w.vector(dtype.name, length),
      Array.from({ length }, () => pool.pop()),
    );
  const mask = w.list(...[9, 0, 15, 7].map(w.index));
  const flags = simdConstant(
    w.terms,
    w.vector("bool", count),
    Array.from({ length: count }, (_, i) => Number((i * i) % 7 < 2)),
  );
  const bits = count * arithmetic.width;
  const regrouped = ["bool", "int8", "uint16", "int32", "uint64"].flatMap((name) => {
    const length = bits / DTYPES.find((each) => each.name === name).width;
    return length >= 1 && length <= 64 ? [w.vector(name, length)] : [];
  });
  const cases = [
    ["splat", [draw(1)], w.vector(dtype.name, count)],
    ["extract", [draw(count), w.index(5)]],
    ["insert", [draw(count), draw(1), w.index(7)]],
    ["select", [flags, draw(count), draw(count)]],
    ...["int8", "uint32"].map((name) => ["cast", [draw(count)], w.vector(name, count)]),
    ["shuffle", [draw(count), draw(count)], w.vector(dtype.name, 4), { mask }],
    ...regrouped.map((type) => ["bitcast", [draw(count)], type]),
  ];
  for (const [i, [name, operands, type, attributes = {}]] of cases.entries()) {
    const op = BUILTIN_OPS.get(`simd.${name}`);
    const folded = opTerm(w.terms, op, [...operands, ...Object.values(attributes)], type);
    const takes = operands.map((operand) => operand.type);
    const callee = w.define(`op${i}`, { takes }, (b, ...values) => b.value(op, values, attributes, folded.type));
    expect(w.apply(callee, operands, folded.type).identity, `${name} ${i}`).toBe(folded.identity);
  }
});
