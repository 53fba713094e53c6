/** Format specifiers give Python's text, and are refused where Python refuses them. `PAIRS` sets how many are tried. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { Project } from "./harness/kiln.ts";

const PAIRS = Number(process.env.PAIRS ?? 20_000);

const MOJO = `from std.memory import bitcast

def formatted(kind: String, value: String, pattern: String) raises -> String:
    if kind == "int":
        return pattern.format(Int(value))
    if kind == "float":
        return pattern.format(bitcast[DType.float64](Int64(Int(value))))
    if kind == "bool":
        return pattern.format(value == "1")
    return pattern.format(value)

def main() raises:
    for line in open("pairs", "r").read().split("\\n"):
        var parts = line.split("|")
        try:
            print(formatted(String(parts[0]), String(parts[1]), String("{:", parts[2], "}")).as_bytes())
        except:
            print("refused")
`;

const PYTHON = `import struct
for line in open("pairs", encoding="utf-8").read().split("\\n"):
    kind, value, specifier = line.split("|")
    if kind != "text":
        value = int(value)
        value = {"int": value, "bool": value == 1, "float": struct.unpack("d", struct.pack("q", value))[0]}[kind]
    try:
        print(list(format(value, specifier).encode()))
    except (ValueError, OverflowError):
        print("refused")
`;

const maybe = (...choices) => fc.oneof(fc.constant(""), fc.constantFrom(...choices));
const rarely = (...choices) => fc.oneof({ weight: 4, arbitrary: fc.constant("") }, fc.constantFrom(...choices));
const specifier = (types: string, precision) =>
  fc
    .tuple(
      maybe(...["", "*", "0", "é", "<"].flatMap((fill) => [..."<>^="].map((align) => fill + align))),
      rarely(..."+- "),
      rarely("z", "#", "#", "z#"),
      rarely("0"),
      maybe(...Array.from({ length: 30 }, (_, width) => `${width}`)),
      rarely(",", "_"),
      precision(".", ".330", ...Array.from({ length: 20 }, (_, digits) => `.${digits}`)),
      fc.constantFrom("", ...types),
    )
    .map((parts) => parts.join(""));

const bitsOf = (value: number) => new BigInt64Array(Float64Array.of(value).buffer)[0];
const floats = fc.oneof(
  fc.double(),
  fc
    .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.integer({ min: -9, max: 17 }))
    .map(([a, b]) => Number(`${a}e${b}`)),
  fc.integer({ min: -4000, max: 4000 }).map((eighths) => eighths / 8),
  fc.constantFrom(0, -0, Number.NaN, Infinity, -Infinity, 9.9999995, 999999.5, 0.00009999999),
);
const integers = fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-2000n, 200_000n));
const pair = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant("float"), floats.map(bitsOf), specifier("eEfFgG%nd", maybe)) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("int"), integers, specifier("bcdoxXnefg%s", rarely)) },
  fc.tuple(fc.constant("text"), fc.constantFrom("", "a", "pear", "día de sol", "🔥🔥"), specifier("ssd", maybe)),
  fc.tuple(fc.constant("bool"), fc.constantFrom(0, 1), specifier("dxf", rarely)),
);

test("specifiers agree with Python's", async () => {
  const pairs = fc.sample(pair, { seed: 19, numRuns: PAIRS }).map((parts) => parts.join("|"));
  const project = new Project({ pairs: pairs.join("\n"), "ours.mojo": MOJO, "theirs.py": PYTHON });
  const [ours, theirs] = await Promise.all([project.kiln("run -O1 ours.mojo"), project.run("python3", ["theirs.py"])]);
  expect(ours.stderr + theirs.stderr).toBe("");
  const [given, wanted] = [ours, theirs].map(({ stdout }) => stdout.trimEnd().split("\n"));
  const text = (line) => (line?.startsWith("[") ? Buffer.from(JSON.parse(line)).toString() : line);
  const differences = pairs.flatMap((each, i) =>
    given[i] === wanted[i] ? [] : `${each}: ${text(given[i])} for ${text(wanted[i])}`,
  );
  expect(differences.slice(0, 20)).toEqual([]);
  expect(wanted.filter((line) => line !== "refused").length).toBeGreaterThan(PAIRS / 2);
});
