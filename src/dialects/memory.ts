/** Memory, aggregates and the lifecycle of values. An address is a pointer or, until origins are erased, a reference. */

import { defineOp, type OpSpec, Pure, Removable } from "../ir/definition.ts";
import { IntegerAddress } from "../terms/frozen.ts";
import { same } from "../terms/term.ts";
import { boolType, indexType, indexValue, pointerType, SimdConstant } from "../terms/types.ts";
import { aggregate, extract } from "../terms/values.ts";
import * as rules from "./structure-rules.ts";

const typeOfFirst: OpSpec["result"] = (_terms, [type]) => type;

/** The attribute `name` is that of the variable, if it is one. Running it again in a loop gives the same slot. */
export const Slot = defineOp({
  name: "memory.slot",
  summary: "Uninitialized room for one `type` in this frame.",
  attributes: ["type"],
  traits: Removable,
  result: "given",
  verify: rules.givesAddress,
});

/** With the attribute `holdsArguments`, it is the array of a variadic argument. */
export const StackAllocate = defineOp({
  name: "memory.stack",
  summary: "Room for `count` of `type` in this frame, with no owner. The result's type tells the address space.",
  attributes: ["type", "count", "alignment"],
  traits: Removable,
  result: "given",
  verify: rules.givesAddress,
});

/** With the attribute `per_thread`, each thread of the operating system has its own. */
export const Global = defineOp({
  name: "memory.global",
  summary: "The address of the program's one variable called `name`, a `type` whose bytes start as zero.",
  attributes: ["name", "type"],
  traits: Removable,
  result: pointerType,
});

/**
 * Loads and stores take any type, and copy its bytes. They may have the term attributes `alignment` (the type's
 * own if absent), `volatile` and `non_temporal`. A vector of booleans is one byte to a lane in memory.
 */
export const Load = defineOp({
  name: "memory.load",
  summary: "Reads a value.",
  operands: ["address"],
  result: "given",
  verify: rules.addresses("address"),
});

export const Store = defineOp({
  name: "memory.store",
  summary: "Writes a value.",
  operands: ["value", "address"],
  verify: rules.addresses("address"),
});

export const FieldAddress = defineOp({
  name: "memory.field",
  summary: "The address of field `index` of the struct or pack `type`.",
  operands: ["address"],
  attributes: ["type", "index"],
  traits: Pure,
  result: typeOfFirst,
  verify: rules.allOf(rules.addresses("address"), rules.givesAddress),
});

/** The attribute `owned` promises that the result is a whole `type` in an allocation that holds only those. */
export const Offset = defineOp({
  name: "memory.offset",
  summary: "The address that is `count`, a `scalar<int>`, elements of `type` further on.",
  operands: ["address", "count"],
  attributes: ["type"],
  traits: Pure,
  result: typeOfFirst,
  fold: (_terms, [address, count]) => (indexValue(count) === 0 ? address : undefined),
  verify: rules.allOf(rules.addresses("address"), rules.indices("count")),
});

export const CastAddress = defineOp({
  name: "memory.cast",
  summary: "The same address as another kind of pointer, perhaps in another address space.",
  operands: ["address"],
  traits: Pure,
  result: "given",
  fold: (_terms, [address], type) => (same(address.type, type) ? address : undefined),
  verify: rules.allOf(rules.addresses("address"), rules.givesAddress),
});

export const ToInteger = defineOp({
  name: "memory.to_integer",
  summary: "An address as a `scalar<int>`.",
  operands: ["address"],
  traits: Pure,
  result: indexType,
  fold: (_terms, [address]) => (address.is(IntegerAddress) ? address.args[0] : undefined),
  verify: rules.addresses("address"),
});

export const FromInteger = defineOp({
  name: "memory.from_integer",
  summary: "A `scalar<int>` as an address.",
  operands: ["integer"],
  traits: Pure,
  result: "given",
  fold: (terms, args, type) =>
    args[0].is(SimdConstant) ? terms.intern(IntegerAddress, undefined, args, type) : undefined,
});

export const Allocate = defineOp({
  name: "memory.allocate",
  summary: "Heap memory that `memory.free` releases, or null if there is none to be had.",
  operands: ["size", "alignment"],
  result: pointerType,
  verify: rules.indices("size", "alignment"),
});

export const Reallocate = defineOp({
  name: "memory.reallocate",
  summary: "Resizes heap memory (or null) whose alignment is at most 16, keeping its bytes. Null on failure.",
  operands: ["address", "size"],
  result: pointerType,
});

export const Free = defineOp({
  name: "memory.free",
  summary: "Releases heap memory. Null is left alone.",
  operands: ["address"],
  verify: rules.addresses("address"),
});

export const CopyBytes = defineOp({
  name: "memory.copy",
  summary: "Copies bytes between ranges that may overlap.",
  operands: ["destination", "source", "size"],
  verify: rules.allOf(rules.addresses("source", "destination"), rules.indices("size")),
});

export const FillBytes = defineOp({
  name: "memory.fill",
  summary: "Sets bytes to one `scalar<uint8>`.",
  operands: ["destination", "byte", "size"],
});

/** `ordering` is a string in LLVM's spelling, such as `seq_cst`. Each atomic op may also have a string `scope`. */
export const AtomicLoad = defineOp({
  name: "atomic.load",
  summary: "Reads a scalar atomically.",
  operands: ["address"],
  attributes: ["ordering"],
  result: "given",
  verify: rules.addresses("address"),
});

export const AtomicStore = defineOp({
  name: "atomic.store",
  summary: "Writes a scalar atomically.",
  operands: ["value", "address"],
  attributes: ["ordering"],
  verify: rules.addresses("address"),
});

export const AtomicUpdate = defineOp({
  name: "atomic.update",
  summary: "Applies `operation` (add, sub, and, or, xor, min, max or xchg) to a scalar, giving its old value.",
  operands: ["value", "address"],
  attributes: ["operation", "ordering"],
  result: typeOfFirst,
  verify: rules.addresses("address"),
});

export const AtomicCompareExchange = defineOp({
  name: "atomic.compare_exchange",
  summary: "Stores `desired` if memory equals what `expected` points to, and otherwise stores what it found there.",
  operands: ["address", "expected", "desired"],
  attributes: ["success", "failure"],
  result: boolType,
});

export const Fence = defineOp({ name: "atomic.fence", summary: "Orders memory accesses.", attributes: ["ordering"] });

export const MakeStruct = defineOp({
  name: "struct.make",
  summary: "A struct value from its fields.",
  operands: ["fields"],
  variadic: true,
  traits: Pure,
  result: "given",
  fold: (terms, fields, type) => aggregate(terms, type, fields),
});

export const ExtractField = defineOp({
  name: "struct.extract",
  summary: "Field `index` of a struct value.",
  operands: ["value"],
  attributes: ["index"],
  traits: Pure,
  result: "given",
  fold(terms, [value, index], type) {
    const position = indexValue(index);
    return position === undefined ? undefined : extract(terms, value, position, type);
  },
});

/** The lifecycle ops become a call, a copy of bytes or nothing, once `type` is known. */
export const Destroy = defineOp({
  name: "value.destroy",
  summary: "Runs the destructor.",
  operands: ["address"],
  attributes: ["type"],
  verify: rules.addresses("address"),
});

/** With the attribute `implicit`, the compiler asked for it and may move instead at a last use. */
export const Copy = defineOp({
  name: "value.copy",
  summary: "Initializes memory with the copy constructor.",
  operands: ["source", "destination"],
  attributes: ["type"],
  verify: rules.addresses("source", "destination"),
});

export const Move = defineOp({
  name: "value.move",
  summary: "Initializes memory with the move constructor, leaving the source uninitialized.",
  operands: ["source", "destination"],
  attributes: ["type"],
  verify: rules.addresses("source", "destination"),
});

/** The marks speak to the ownership pass, which removes them. */
export const MarkInitialized = defineOp({
  name: "ownership.initialized",
  summary: "The place now holds a value, put there by unchecked means.",
  operands: ["address"],
});

export const MarkConsumed = defineOp({
  name: "ownership.consumed",
  summary: "The place no longer holds a value, and no destructor is to run.",
  operands: ["address"],
});

export const MarkUsed = defineOp({
  name: "ownership.used",
  summary:
    "Keeps a place, or the owners that a value's type mentions, alive up to here. The owners in 'keeps' live as long as it does.",
  operands: ["value"],
});
