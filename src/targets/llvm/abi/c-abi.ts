/** Decides how C passes each value: LLVM does so for scalars, but leaves structs to its front ends. */

import type { Target } from "../../../ir/program.ts";
import { fail } from "../../../support/diagnostics.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import { knownDType } from "../../../terms/types.ts";
import { addressSize, systemOf } from "../../systems.ts";
import { I32 } from "../ir/dialect.ts";
import type { Shapes } from "../lower/shapes.ts";
import { aarch64 } from "./c-abi-aarch64.ts";
import { win64 } from "./c-abi-windows.ts";
import { systemV } from "./c-abi-x86.ts";
import { asScalar, type Classifier, type Passing, pieces, type Role } from "./c-passing.ts";

export interface CConvention {
  readonly arguments: readonly Passing[];
  readonly result: Passing;
  /** How many arguments come before the variadic ones, if the function has those. */
  readonly fixed?: number;
}

const NOTHING: Passing = {
  kind: "direct",
  shape: { size: 0, alignment: 1, leaves: [], registers: [] },
  parameters: [],
};

function classifierFor(shapes: Shapes, target: Target): Classifier {
  const { triple } = target;
  if (systemOf(triple) === "windows") return win64(shapes);
  if (triple.startsWith("x86_64")) return systemV(shapes, target);
  if (/^(aarch64|arm64)-/.test(triple)) return aarch64(shapes, triple.includes("apple"));
  return (type) => {
    const shape = shapes.of(type);
    const only = shape.leaves?.length === 1 ? shape.leaves[0] : undefined;
    // `Int` and `UInt` stand for C's types that are as wide as an address.
    const isWord = only && shape.size === 8 && /^u?int$/.test(knownDType(only.source)?.name ?? "");
    if (isWord && addressSize(triple) === 4) return pieces(shape, [I32]);
    if (only && shapes.of(only.source).size === shape.size) return asScalar(shape, only, true);
    const message = `passing '${showTerm(type)}' to or from C by value is not supported on ${triple}; pass a pointer`;
    return fail("unsupported-abi", undefined, message);
  };
}

export function cConvention(
  shapes: Shapes,
  target: Target,
  argumentTypes: readonly Term[],
  resultType?: Term,
  fixed?: number,
): CConvention {
  const classifier = classifierFor(shapes, target);
  const classify = (type: Term | undefined, role: Role): Passing =>
    type && shapes.of(type).size > 0 ? classifier(type, role) : NOTHING;
  const result = classify(resultType, "result");
  const passed = argumentTypes.map((type, i) => classify(type, i < (fixed ?? Infinity) ? "argument" : "variadic"));
  return { result, arguments: passed, fixed };
}
