/** Heap memory comes from the C library, in a way that `free` can always release. */

import type { HeapRole } from "../../../dialects/func.ts";
import { addressOf, constant, I1, PTR, type Signature, type Value, VOID } from "../ir/dialect.ts";
import { Emitter } from "../ir/emitter.ts";

/** What `malloc` gives without being asked. */
export const MALLOC_ALIGNMENT = 16;

const WORD = { alignment: 8 };
/** Mixed with a block's address, it marks the block as lying inside another. */
const MARK = 0x4b69_6c6e_2d41_6c69n;
/** Before such a block stand its size, the address of the other, and the mark. */
const [SIZE, OUTER, MARKED] = [-24, -16, -8];

/** On WebAssembly, a size that does not fit becomes one that cannot be had. */
function sizeForC(b: Emitter, size: Value): Value {
  return b.system === "wasi" ? b.resize(b.intrinsic("umin", [size, constant(size.type, 0xffff_fff0)]), 32) : size;
}

function markOf(b: Emitter, block: Value): Value {
  return b.binary("xor", b.cast("ptrtoint", block, b.word), constant(b.word, MARK));
}

function isNull(b: Emitter, block: Value): Value {
  return b.icmp("eq", block, addressOf(undefined));
}

function helper(b: Emitter, name: string, operands: readonly Value[], define: (inner: Emitter) => Value): Value {
  const signature = { result: { type: PTR }, parameters: operands.map(({ type }) => ({ type })) };
  const symbol = b.symbols.helper(name, signature, () => {
    const inner = new Emitter(b.symbols, signature, 64);
    inner.return([define(inner)], PTR);
    return inner.finish();
  });
  return b.call(addressOf(symbol), signature, operands);
}

/** The aligned blocks of Windows's C library need a `free` of their own, so ours lie inside plain ones. */
function allocateInside(b: Emitter): Value {
  const [size, alignment] = b.arguments;
  const outer = b.callLibrary("malloc", PTR, [b.intrinsic("uadd.sat", [size, b.binary("add", alignment, -SIZE)])]);
  return b.choose(
    isNull(b, outer),
    PTR,
    () => outer,
    () => {
      const last = b.binary("add", b.cast("ptrtoint", outer, b.word), b.binary("add", alignment, -SIZE));
      const block = b.cast("inttoptr", b.binary("and", last, b.binary("sub", constant(b.word, 0), alignment)), PTR);
      b.store(size, b.offset(block, SIZE), WORD);
      b.store(outer, b.offset(block, OUTER), WORD);
      b.store(markOf(b, block), b.offset(block, MARKED), WORD);
      return block;
    },
  );
}

/** Before a plain block stands the heap's own header, which can be read. */
function dependingOnMark(b: Emitter, inside: (block: Value) => Value, plain: () => Value): Value {
  // LLVM must not take this for a read outside the block.
  const block = b.assembly("", ["=r", "0"], [b.arguments[0]], PTR);
  const isMarked = (): Value => b.icmp("eq", b.load(b.word, b.offset(block, MARKED), WORD), markOf(b, block));
  return b.choose(
    b.choose(isNull(b, block), I1, () => constant(I1, 0), isMarked),
    PTR,
    () => inside(block),
    plain,
  );
}

function outerOf(b: Emitter, block: Value): Value {
  b.store(constant(b.word, 0), b.offset(block, MARKED), { ...WORD, volatile: true });
  return b.load(PTR, b.offset(block, OUTER), WORD);
}

function reallocateOnWindows(b: Emitter): Value {
  const [plain, size] = b.arguments;
  const move = (block: Value): Value => {
    const moved = b.callLibrary("malloc", PTR, [size]);
    return b.choose(
      isNull(b, moved),
      PTR,
      () => moved,
      () => {
        b.copy(moved, block, b.intrinsic("umin", [size, b.load(b.word, b.offset(block, SIZE), WORD)]), {
          alignment: 1,
        });
        b.callLibrary("free", VOID, [outerOf(b, block)]);
        return moved;
      },
    );
  };
  return dependingOnMark(b, move, () => b.callLibrary("realloc", PTR, [plain, size]));
}

export function allocate(b: Emitter, size: Value, alignment: Value): Value {
  const plain = (): Value => b.callLibrary("malloc", PTR, [sizeForC(b, size)]);
  const aligned = (): Value => {
    if (b.system === "windows") return helper(b, "#allocate", [size, alignment], allocateInside);
    // C wants a multiple of the alignment. Saturating keeps an absurd size from wrapping round to a small one.
    const slack = b.binary("sub", alignment, 1);
    const rounded = b.binary("and", b.intrinsic("uadd.sat", [size, slack]), b.binary("xor", slack, -1));
    return b.callLibrary(
      "aligned_alloc",
      PTR,
      [alignment, rounded].map((each) => sizeForC(b, each)),
    );
  };
  if (alignment.kind === "number") return alignment.value > MALLOC_ALIGNMENT ? aligned() : plain();
  return b.choose(b.icmp("ugt", alignment, MALLOC_ALIGNMENT), PTR, aligned, plain);
}

export function reallocate(b: Emitter, block: Value, size: Value): Value {
  // Given a size of zero, C would free the memory and give null, which here means failure.
  const operands = [block, sizeForC(b, b.intrinsic("umax", [size, constant(size.type, 1)]))];
  return b.system === "windows"
    ? helper(b, "#reallocate", operands, reallocateOnWindows)
    : b.callLibrary("realloc", PTR, operands);
}

export function release(b: Emitter, block: Value): Value {
  const plainOf = (inner: Emitter): Value =>
    dependingOnMark(
      inner,
      (own) => outerOf(inner, own),
      () => inner.arguments[0],
    );
  return b.callLibrary("free", VOID, [b.system === "windows" ? helper(b, "#plain", [block], plainOf) : block]);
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
