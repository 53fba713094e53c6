/** The convention of 64-bit Windows: what is not 1, 2, 4 or 8 bytes large goes by address. */

import { I64, integerType, vectorOf } from "../ir/dialect.ts";
import type { Shapes } from "../lower/shapes.ts";
import { asScalar, type Classifier, inMemory, pieces, scalarOf } from "./c-passing.ts";

export function win64(shapes: Shapes): Classifier {
  return (type, role) => {
    const shape = shapes.of(type);
    const scalar = scalarOf(shapes, type);
    const isWide = scalar?.type.kind === "integer" && shape.size > 8;
    // `va_arg` goes by size alone, while LLVM would widen a short vector and split a long one.
    const goesBySize = isWide || (role === "variadic" && scalar?.type.kind === "vector");
    if (scalar && !goesBySize) return asScalar(shape, scalar, shape.size === 1 && scalar.type.text === "i1");
    if (isWide && shape.size === 16 && role === "result") return pieces(shape, [vectorOf(I64, 2)]);
    if ([1, 2, 4, 8].includes(shape.size)) return pieces(shape, [integerType(8 * shape.size)]);
    return inMemory(shape, role === "result" ? "sret" : undefined);
  };
}
