/** Lowers the ops on memory, aggregates and constants. */

import { Load, Store } from "../../../dialects/memory.ts";
import { textValue } from "../../../dialects/meta.ts";
import type { Operation } from "../../../ir/operation.ts";
import { fail } from "../../../support/diagnostics.ts";
import { Term } from "../../../terms/term.ts";
import { boolValue, indexValue } from "../../../terms/types.ts";
import { SHARED_SPACE } from "../../kernel.ts";
import {
  type Access,
  addressOf,
  constant,
  I1,
  type LlvmVariable,
  PTR,
  type Type,
  type Value,
  VOID,
} from "../ir/dialect.ts";
import type { OpContext, OpLowerings } from "./context.ts";
import { allocate, MALLOC_ALIGNMENT, reallocate, release } from "./heap.ts";
import { loadValue, type Registers, storeValue, viewValue } from "./shapes.ts";

/** Past this many registers, copying a value as bytes is less work for LLVM. */
const MAXIMUM_COPIED_LEAVES = 4;

/** The value of an attribute that is an integer, bare or wrapped. */
export function integerOf(term: Term): number {
  return indexValue(term) ?? integerOf(term.args[0]);
}

function alignmentOf(term: Term, otherwise: number): number {
  const alignment = integerOf(term);
  if (alignment === 0) return otherwise;
  if (alignment < 0 || alignment > 1 << 30 || (alignment & (alignment - 1)) !== 0) {
    fail("bad-alignment", undefined, `an alignment must be a power of two up to 2^30, not ${alignment}`);
  }
  return alignment;
}

function accessOf({ b, shapes }: OpContext, op: Operation, type: Term): Access {
  const { alignment, volatile, non_temporal: nonTemporal } = op.attributes;
  const own = shapes.of(type).alignment;
  const stated = alignment instanceof Term ? alignmentOf(alignment, own) : own;
  return {
    // Programs cast buffers to wide vectors, trusting an allocator that aligns more than ours. On a CPU, that is free to allow.
    alignment: b.symbols.rules ? stated : Math.min(stated, MALLOC_ALIGNMENT),
    volatile: volatile instanceof Term && boolValue(volatile),
    nonTemporal: nonTemporal instanceof Term && boolValue(nonTemporal),
  };
}

function resultType({ shapes }: OpContext, op: Operation): Type {
  return shapes.of(op.result.type).registers[0];
}

/** Whether `load` only feeds the store right after it, so that the two are one copy of bytes. */
function startsCopy({ shapes }: OpContext, load: Operation | undefined): load is Operation {
  if (load?.definition !== Load || load.result.users.length !== 1) return false;
  const store = load.next;
  if (store?.definition !== Store || store.operands[0] !== load.result) return false;
  return (shapes.of(load.result.type).leaves?.length ?? Infinity) > MAXIMUM_COPIED_LEAVES;
}

function fieldOf(context: OpContext, type: Term, index: Term): { readonly offset: number; readonly type: Term } {
  const field = context.resolver.layout(type).fields[integerOf(index)];
  return field ?? fail("no-such-field", undefined, `there is no field ${integerOf(index)}`);
}

function makeStruct(context: OpContext, op: Operation): Registers {
  const { b, shapes } = context;
  const shape = shapes.of(op.result.type);
  if (shape.leaves) return op.operands.flatMap((field) => context.registers(field));
  const whole = b.alloca(shape.size, shape.alignment);
  for (const [i, { type, offset }] of (shapes.members(op.result.type) ?? []).entries()) {
    storeValue(b, shapes.of(type), context.registers(op.operands[i]), b.offset(whole, offset));
  }
  return [whole];
}

function extractField(context: OpContext, op: Operation): Registers {
  const { b, shapes } = context;
  const [whole] = op.operands;
  const registers = context.registers(whole);
  const { offset, type } = fieldOf(context, whole.type, op.term("index"));
  const field = shapes.of(type);
  const { leaves } = shapes.of(whole.type);
  if (leaves === undefined) return viewValue(b, field, b.offset(registers[0], offset));
  return registers.filter((_, i) => leaves[i].offset >= offset && leaves[i].offset < offset + field.size);
}

function rebind(context: OpContext, op: Operation): Registers {
  const [value] = op.operands;
  const [from, to] = [value.type, op.result.type].map((type) => context.shapes.of(type));
  const spell = (types: readonly Type[]): string => types.map((type) => type.text).join();
  if (from.size !== to.size || spell(from.registers) !== spell(to.registers)) {
    fail("bad-rebind", undefined, "cannot rebind a value to a type that is laid out differently");
  }
  return context.registers(value);
}

function stackRoom(context: OpContext, op: Operation, size: number, alignment: number): Value {
  return context.b.cast("addrspacecast", context.b.alloca(size, alignment), resultType(context, op));
}

export function sharedMemory({ b }: OpContext, size: number, alignment: number): LlvmVariable {
  const image = { bytes: new Uint8Array(), addresses: [] };
  return Object.assign(b.symbols.variable("writable", size, alignment, image, SHARED_SPACE), { location: b.location });
}

export const MEMORY_OPS: OpLowerings = {
  "param.constant": ({ b, constants }, op) => constants.inRegisters(b, op.term("value")),
  "param.address": ({ constants }, op) => constants.address(op.term("value")),
  "param.materialize": ({ b, constants }, op, [destination]) => void constants.write(b, op.term("value"), destination),
  "param.rebind": rebind,
  "struct.make": makeStruct,
  "struct.extract": extractField,

  "memory.slot"(context, op) {
    const { size, alignment } = context.shapes.of(op.term("type"));
    return stackRoom(context, op, size, alignment);
  },
  "memory.stack"(context, op) {
    const { size, alignment } = context.shapes.of(op.term("type"));
    const count = integerOf(op.term("count"));
    if (count < 0) fail("array-length", undefined, `cannot make room for ${count} elements`);
    const aligned = Math.max(alignment, alignmentOf(op.term("alignment"), alignment));
    const type = resultType(context, op);
    const isShared =
      type.kind === "pointer" && type.space === SHARED_SPACE && context.resolver.target.features.has("kernel");
    if (isShared) return addressOf(sharedMemory(context, size * count, aligned), 0, type);
    return stackRoom(context, op, size * count, aligned);
  },
  "memory.global": ({ constants }, op) =>
    constants.global(
      textValue(op.term("name")),
      op.term("type"),
      "per_thread" in op.attributes ? "thread" : "writable",
    ),

  "memory.load"(context, op, [address]) {
    const { type } = op.result;
    // The store does the work, from this address.
    if (startsCopy(context, op)) return address;
    return loadValue(context.b, context.shapes.of(type), address, accessOf(context, op, type));
  },
  "memory.store"(context, op, [first, address]) {
    const [value] = op.operands;
    const shape = context.shapes.of(value.type);
    const access = accessOf(context, op, value.type);
    const load = op.previous;
    if (startsCopy(context, load)) {
      const source = accessOf(context, load, value.type);
      const alignment = Math.min(access.alignment, source.alignment);
      context.b.copy(address, first, shape.size, { alignment, volatile: access.volatile || source.volatile });
    } else {
      storeValue(context.b, shape, context.registers(value), address, access);
    }
    return undefined;
  },

  "memory.field": (context, op, [address]) =>
    context.b.offset(address, fieldOf(context, op.term("type"), op.term("index")).offset),
  "memory.offset": ({ b, shapes }, op, [address, count]) => b.element(address, count, shapes.of(op.term("type")).size),
  "memory.cast": (context, op, [address]) => context.b.cast("addrspacecast", address, resultType(context, op)),
  "memory.to_integer": ({ b }, _, [address]) => b.cast("ptrtoint", address, b.word),
  "memory.from_integer": (context, op, [integer]) => context.b.cast("inttoptr", integer, resultType(context, op)),

  "memory.allocate": ({ b }, _, [size, alignment]) => allocate(b, size, alignment),
  "memory.reallocate": ({ b }, _, [address, size]) => reallocate(b, address, size),
  "memory.free": ({ b }, _, [address]) => release(b, b.cast("addrspacecast", address, PTR)),
  "memory.copy": ({ b }, _, operands) => b.intrinsic("memmove", [...operands, constant(I1, 0)], VOID),
  "memory.fill": ({ b }, _, operands) => b.intrinsic("memset", [...operands, constant(I1, 0)], VOID),
};
