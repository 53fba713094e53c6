/**
 * Writes _tables.mojo and _rows.mojo in library/std/math: its constants, polynomials and tables, from power series.
 *
 * Each polynomial interpolates its function at Chebyshev nodes, with the lowest degree that meets the target. Numbers
 * are bigints in fixed point, wide enough for the cancellation in erfc(28).
 */

import { writeFileSync } from "node:fs";

const BITS = 1600n;
const ONE = 1n << BITS;
/** The error that a polynomial may add, relative to the result, for Float64 and for the narrower types. */
const TARGETS = { double: 2 ** -60, narrow: 2 ** -33 };

const mul = (a, b) => (a * b) / ONE;
const div = (a, b) => (a * ONE) / b;
const abs = (a) => (a < 0n ? -a : a);
const fixed = (double) => BigInt(Math.round(double * 2 ** 300)) << (BITS - 300n);
const toDouble = (a) => Number(a >> (BITS - 300n)) / 2 ** 300;

/** The sum over n of `t(n) / divisor(n)`, where `t(0)` is 1 and `t(n)` is `t(n - 1) * x / step(n)`. */
function series(x, step, divisor = () => 1) {
  let sum = 0n;
  for (let n = 0, term = ONE; term !== 0n; term = mul(term, x) / BigInt(step(++n))) sum += term / BigInt(divisor(n));
  return sum;
}

function root(x, degree) {
  let y = fixed(toDouble(x) ** (1 / degree));
  for (let round = 0; round < 6; round++) y += (div(x, degree === 2 ? y : mul(y, y)) - y) / BigInt(degree);
  return y;
}

/** `1 / first + z / (first + 2) + z^2 / (first + 4)...`, of which atan and atanh are made. */
const oddSeries = (z, first) =>
  series(
    z,
    () => 1,
    (n) => first + 2 * n,
  );
/** `1 / first - x / (first + 1) + x^2 / (first + 2)...` */
const logSeries = (x, first) =>
  series(
    -x,
    () => 1,
    (n) => first + n,
  );
const atan = (x) => mul(x, oddSeries(-mul(x, x), 1));
const atanh = (x) => mul(x, oddSeries(mul(x, x), 1));

const PI = 4n * (atan(ONE / 2n) + atan(ONE / 3n));
const LN2 = 2n * atanh(ONE / 3n);
const LN10 = 3n * LN2 + 2n * atanh(ONE / 9n);
const ERF_SLOPE = div(2n * ONE, root(PI, 2));

/** `exp(x^2) * erfc(x)` */
function scaledErfc(x) {
  const square = mul(x, x);
  const scaledErf = mul(
    mul(ERF_SLOPE, x),
    series(2n * square, (n) => 2 * n + 1),
  );
  return series(square, (n) => n) - scaledErf;
}

const log = (x) => 2n * atanh(div(x - ONE, x + ONE));
/** Keeps so many bits after the point. */
const cut = (a, bits) => (a >> (BITS - BigInt(bits))) << (BITS - BigInt(bits));

/** The tables have a row for each of so many steps in a doubling. */
const ROWS = 128;
/** A logarithm's head has so few bits that adding any exponent times that of 2 is exact. */
const LOG_HEAD_BITS = 42;
/** The start of the first row of logarithms. It puts 1 in the middle of a row. */
const LOWEST_FRACTION = 361 / 512;
const LOG_REACH = 0.0059;

/** Each has a value, how many floats stand for it, and perhaps how many bits after the point the first of them keeps. */
const CONSTANTS = {
  LN2: [LN2, 2],
  SHORT_LN2: [LN2, 2, LOG_HEAD_BITS],
  LN2_STEP: [LN2 / BigInt(ROWS), 2, 42],
  TURN_STEP: [(2n * PI) / BigInt(ROWS), 2, 36],
  LOWEST_FRACTION: [fixed(LOWEST_FRACTION), 1],
  LOG2_E: [div(ONE, LN2), 2],
  LOG10_E: [div(ONE, LN10), 2],
  HALF_PI: [PI / 2n, 3],
  TWO_OVER_PI: [div(2n * ONE, PI), 1],
  ATAN_HALF: [atan(ONE / 2n), 2],
  SIXTH: [ONE / 6n, 2],
  ERF_SLOPE: [ERF_SLOPE, 2],
  CBRT2: [root(2n * ONE, 3), 1],
};

/** `weight` is the most that the polynomial is multiplied by, relative to the result that it is part of. */
const POLYNOMIALS = {
  exp_tail: {
    meaning: "(exp(x) - 1 - x - x^2 / 2) / x^3",
    range: [-0.3467, 0.3466],
    weight: 0.06,
    value: (x) => series(x, (n) => n + 3) / 6n,
  },
  exp_step: {
    meaning: "(exp(x) - 1 - x) / x^2",
    range: [-0.00271, 0.00271],
    weight: 0.0000074,
    targets: { double: 2 ** -59 },
    form: "small_polynomial",
    value: (x) => series(x, (n) => n + 2) / 2n,
  },
  log_tail: {
    meaning: "(2 atanh(s) - 2 s) / s^3 at x = s^2",
    range: [0, 0.0295],
    weight: 0.015,
    // `pow` multiplies the error by as much as 104.
    targets: { ...TARGETS, narrow: 2 ** -37 },
    value: (z) => 2n * oddSeries(z, 3),
  },
  log_step: {
    meaning: "(log(1 + x) - x) / x^2",
    range: [-LOG_REACH, LOG_REACH],
    weight: 0.012,
    targets: { double: 2 ** -58 },
    form: "small_polynomial",
    value: (x) => -logSeries(x, 2),
  },
  fine_log_step: {
    meaning: "(log(1 + x) - x + x^2 / 2) / x^3",
    range: [-LOG_REACH, LOG_REACH],
    weight: 0.00007,
    targets: { double: 2 ** -66 },
    form: "small_polynomial",
    value: (x) => logSeries(x, 3),
  },
  sin_tail: {
    meaning: "(sin(r) - r + r^3 / 6) / r^5 at x = r^2",
    range: [0, 0.617],
    weight: 0.43,
    value: (z) => series(-z, (n) => (2 * n + 4) * (2 * n + 5)) / 120n,
  },
  cos_tail: {
    meaning: "(cos(r) - 1 + r^2 / 2) / r^4 at x = r^2",
    range: [0, 0.617],
    weight: 0.54,
    value: (z) => series(-z, (n) => (2 * n + 3) * (2 * n + 4)) / 24n,
  },
  sin_step: {
    meaning: "(sin(r) - r) / r^3 at x = r^2",
    range: [0, 0.000603],
    weight: 0.0006,
    targets: { double: 2 ** -59 },
    form: "small_polynomial",
    value: (z) => -series(-z, (n) => (2 * n + 2) * (2 * n + 3)) / 6n,
  },
  cos_step: {
    meaning: "(cos(r) - 1) / r^2 at x = r^2",
    range: [0, 0.000603],
    weight: 0.0012,
    targets: { double: 2 ** -59 },
    form: "small_polynomial",
    value: (z) => -series(-z, (n) => (2 * n + 1) * (2 * n + 2)) / 2n,
  },
  atan_tail: {
    meaning: "(atan(u) - u) / u^3 at x = u^2",
    range: [0, 0.0626],
    weight: 0.064,
    value: (z) => -oddSeries(-z, 3),
  },
  asin_tail: {
    meaning: "(asin(a) - a) / a^3 at x = a^2",
    range: [0, 0.25],
    weight: 0.25,
    value(z) {
      let sum = 0n;
      for (let n = 1n, term = ONE / 2n; term !== 0n; n++) {
        sum += term / (2n * n + 1n);
        term = (mul(term, z) * (2n * n + 1n)) / (2n * n + 2n);
      }
      return sum;
    },
  },
  erf_tail: {
    meaning: "(erf(a) - ERF_SLOPE a) / a^3 at x = a^2",
    range: [0, 0.25],
    weight: 0.25,
    value: (z) =>
      -mul(
        ERF_SLOPE,
        series(
          -z,
          (n) => n + 1,
          (n) => 2 * n + 3,
        ),
      ),
  },
  erfc_tail: {
    meaning: "(1 + 2 a) exp(a^2) erfc(a) - 1.25 at x = (a - 4) / (a + 4)",
    range: [-0.778, 0.751],
    weight: 0.2,
    value(t) {
      const a = div(4n * (ONE + t), ONE - t);
      return mul(ONE + 2n * a, scaledErfc(a)) - fixed(1.25);
    },
  },
  rough_cbrt: { meaning: "cbrt(x)", range: [1, 2], weight: 1, targets: { double: 2 ** -18 }, value: (x) => root(x, 3) },
};

const pointIn = ([low, high], angle) => fixed((low + high + (high - low) * Math.cos(angle)) / 2);

/** Coefficients from the constant up, by Newton's divided differences. */
function interpolate({ range, value }, count) {
  const nodes = Array.from({ length: count }, (_, i) => pointIn(range, (Math.PI * (i + 0.5)) / count));
  const differences = nodes.map(value);
  for (let order = 1; order < count; order++) {
    for (let i = count - 1; i >= order; i--)
      differences[i] = div(differences[i] - differences[i - 1], nodes[i] - nodes[i - order]);
  }
  let polynomial = [];
  for (let i = count - 1; i >= 0; i--) {
    const inner = polynomial;
    polynomial = [differences[i], ...inner].map((shifted, power) => shifted - mul(nodes[i], inner[power] ?? 0n));
  }
  return polynomial;
}

function fitted(polynomial, target) {
  const samples = Array.from({ length: 101 }, (_, i) => pointIn(polynomial.range, (Math.PI * i) / 100));
  const values = samples.map(polynomial.value);
  const tolerance = fixed(target / polynomial.weight);
  for (let count = 3; ; count++) {
    const coefficients = interpolate(polynomial, count);
    const at = (x) => coefficients.reduceRight((sum, coefficient) => mul(sum, x) + coefficient);
    if (samples.every((x, i) => abs(at(x) - values[i]) < tolerance)) return coefficients.map(toDouble);
  }
}

function rows(items, perRow, indent) {
  const count = Math.ceil(items.length / perRow);
  return Array.from({ length: count }, (_, i) => `${indent}${items.slice(i * perRow, (i + 1) * perRow).join(", ")},`);
}

function constantLines([name, [value, parts, headBits]]) {
  let rest = value;
  return ["", "_REST", "_REST2"].slice(0, parts).map((suffix) => {
    const part = toDouble(headBits && !suffix ? cut(rest, headBits) : rest);
    rest -= fixed(part);
    return `comptime ${name}${suffix} = ${part}`;
  });
}

function polynomialLines([name, polynomial]) {
  const { meaning, range, targets = TARGETS, form = "polynomial" } = polynomial;
  const evaluation = (target, indent) => [
    `${indent}return ${form}[`,
    ...rows(fitted(polynomial, target), 4, `${indent}    `),
    `${indent}](x)`,
  ];
  const indent = " ".repeat(8);
  const body = targets.narrow
    ? [
        "    comptime if dtype == DType.float64:",
        ...evaluation(targets.double, indent),
        "    else:",
        ...evaluation(targets.narrow, indent),
      ]
    : evaluation(targets.double, "    ");
  return [
    "\n\n@always_inline",
    `def ${name}[length: SIMDLength, //${targets.narrow ? ", dtype: DType" : ""}](x: Doubles[length]) -> Doubles[length]:`,
    `    """${meaning}, for x from ${range[0]} to ${range[1]}."""`,
    ...body,
  ];
}

const WORDS = 21;
const words = Array.from({ length: WORDS }, (_, i) => {
  const word = BigInt.asUintN(64, div(2n * ONE, PI) >> (BITS - BigInt(64 * i)));
  return `0x${word.toString(16).toUpperCase().padStart(16, "0")}`;
});

const lines = [
  '"""Generated by scripts/generate-math-tables.mjs. `X_REST` is what `X` leaves out of the true number."""\n',
  "from ._precise import Doubles, polynomial, small_polynomial\n",
  ...Object.entries(CONSTANTS).flatMap(constantLines),
  `\ncomptime TWO_OVER_PI_BITS: Array[UInt64, ${WORDS}] = [`,
  ...rows(words, 5, "    "),
  "]",
  '"""The binary point follows the first word."""',
  ...Object.entries(POLYNOMIALS).flatMap(polynomialLines),
];
writeFileSync(new URL("../library/std/math/_tables.mojo", import.meta.url), `${lines.join("\n")}\n`);

function powerRow(step) {
  const power = series((LN2 * BigInt(step)) / BigInt(ROWS), (n) => n);
  const rounded = fixed(toDouble(power));
  return [rounded, div(power - rounded, rounded)];
}

/** The rows are evenly spaced in the bits of a float, so those above 1 are twice as wide. */
function logarithmRow(row) {
  const edge = (i) => {
    const below = LOWEST_FRACTION + i / (2 * ROWS);
    return below <= 1 ? below : 2 * below - 1;
  };
  const [low, high] = [edge(row), edge(row + 1)];
  // With so few bits, `fraction * inverse - 1` is a float.
  const grain = low < 1 ? ROWS : 2 * ROWS;
  const inverse = Math.round((2 * grain) / (low + high)) / grain;
  if (Math.max(1 - low * inverse, high * inverse - 1) > LOG_REACH) throw new Error(`row ${row} reaches too far`);
  const logarithm = -log(fixed(inverse));
  return [fixed(inverse), cut(logarithm, LOG_HEAD_BITS), logarithm - cut(logarithm, LOG_HEAD_BITS)];
}

function sineOfStep(step) {
  const angle = (2n * PI * BigInt(step)) / BigInt(ROWS);
  const sine = mul(
    angle,
    series(-mul(angle, angle), (n) => 2 * n * (2 * n + 1)),
  );
  // Rounding makes the zeros and the ones exact.
  return cut(sine + (ONE >> 201n), 200);
}

function sineRow(step) {
  const [sine, cosine] = [step, step + ROWS / 4].map(sineOfStep);
  const slope = fixed(Math.sign(toDouble(cosine)) * 2 ** Math.round(Math.log2(toDouble(abs(cosine)))));
  return [sine, sine - fixed(toDouble(sine)), slope, cosine - slope];
}

function tableLines(name, rowAt, perLine, meaning) {
  const numbers = Array.from({ length: ROWS }, (_, i) => rowAt(i).map(toDouble)).flat();
  return [
    `\ncomptime ${name}: Array[Float64, ${numbers.length}] = [`,
    ...rows(numbers, perLine, "    "),
    "]",
    `"""${meaning}"""`,
  ];
}

const tables = [
  '"""Generated by scripts/generate-math-tables.mjs."""\n',
  `comptime ROWS = ${ROWS}`,
  ...tableLines(
    "POWERS",
    powerRow,
    4,
    "Row `i` has `2 ** (i / ROWS)`, and the relative error that is to be added to it.",
  ),
  ...tableLines(
    "LOGARITHMS",
    logarithmRow,
    3,
    "A row has the rough inverse of its fractions, and minus the logarithm of that in two parts.",
  ),
  ...tableLines(
    "SINES",
    sineRow,
    4,
    "For each step of a turn: the sine in two parts, and the cosine as a power of two and the rest.",
  ),
];
writeFileSync(new URL("../library/std/math/_rows.mojo", import.meta.url), `${tables.join("\n")}\n`);
