/** Heap memory comes from the C library, in a way that `free` can always release. */

import type { HeapRole } from "../../../dialects/func.ts";
import { PTR, type Signature, type Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";

/** What `malloc` gives without being asked. */
export const MALLOC_ALIGNMENT = 16;

export function allocate(b: Emitter, size: Value, alignment: Value): Value {
  const plain = (): Value => b.callLibrary("malloc", PTR, [size]);
  const aligned = (): Value => {
    // C wants a multiple of the alignment. Saturating keeps an absurd size from wrapping round to a small one.
    const slack = b.binary("sub", alignment, 1);
    const rounded = b.binary("and", b.intrinsic("uadd.sat", [size, slack]), b.binary("xor", slack, -1));
    return b.callLibrary("aligned_alloc", PTR, [alignment, rounded]);
  };
  if (alignment.kind === "number") return alignment.value > MALLOC_ALIGNMENT ? aligned() : plain();
  return b.choose(b.icmp("ugt", alignment, MALLOC_ALIGNMENT), PTR, aligned, plain);
}

const EFFECTS: Readonly<Record<HeapRole, readonly string[]>> = {
  allocate: ['allockind("alloc,uninitialized")', "allocsize(0)", "memory(inaccessiblemem: readwrite)"],
  zeroed: ['allockind("alloc,zeroed")', "allocsize(0)", "memory(inaccessiblemem: readwrite)"],
  release: ['allockind("free")', "memory(argmem: readwrite, inaccessiblemem: readwrite)"],
};

/** What LLVM knows of C's own allocator, and so removes an allocation that nothing reads. Inlining would undo it. */
export function heapAttributes(role: HeapRole): string[] {
  return ["noinline", "willreturn", '"alloc-family"="malloc"', ...EFFECTS[role]];
}

export function heapSignature(role: HeapRole, signature: Signature): Signature {
  const [first, ...others] = signature.parameters;
  return role === "release"
    ? { ...signature, parameters: [{ ...first, attributes: ["allocptr", "nocapture"] }, ...others] }
    : { ...signature, result: { ...signature.result, attributes: ["noalias"] } };
}
