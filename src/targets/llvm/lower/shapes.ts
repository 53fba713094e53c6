/**
 * How a value of a concrete type is held in registers.
 *
 * Most are *flat*: one register for each scalar, vector or pointer inside, and none if there is none. A union or
 * something big is *indirect*: one pointer to a copy that nothing writes to while the value is live.
 */

import type { Resolver } from "../../../elaborate/resolver.ts";
import { bitWidth, type DType } from "../../../terms/dtype.ts";
import type { Term } from "../../../terms/term.ts";
import * as types from "../../../terms/types.ts";
import { addressSize, type System, systemOf } from "../../systems.ts";
import {
  type Access,
  constant,
  floatType,
  I1,
  I8,
  I32,
  integerType,
  laneType,
  PTR,
  pointerIn,
  type Type,
  type Value,
  vectorOf,
  withLanes,
} from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";

const MAXIMUM_LEAVES = 16;

/** The registers that hold one value. */
export type Registers = readonly Value[];

export interface Leaf {
  readonly offset: number;
  readonly type: Type;
  readonly source: Term;
  /** It is an address of four bytes, after which come four of zero. */
  readonly isNarrow?: boolean;
}

export interface Member {
  readonly offset: number;
  readonly type: Term;
}

export interface Shape {
  readonly size: number;
  readonly alignment: number;
  /** Absent if it is indirect. */
  readonly leaves: readonly Leaf[] | undefined;
  readonly registers: readonly Type[];
}

/** The float formats that LLVM computes with. The others are held as their bits. */
export function isNativeFloat(dtype: DType, system: System | undefined): boolean {
  // For WebAssembly, LLVM 22 never finishes on a comparison of vectors of `half`, which it also makes of scalar ones.
  return dtype.name === "float16" ? system !== "wasi" : dtype.name === "float32" || dtype.name === "float64";
}

export function laneTypeOf(dtype: DType, pointerWidth: number, system: System | undefined): Type {
  const bits = bitWidth(dtype, pointerWidth);
  if (dtype.category !== "float") return integerType(bits);
  return isNativeFloat(dtype, system) ? floatType(bits) : integerType(Math.max(bits, 8));
}

/** What is left of `access` at some bytes further on. */
export function accessAt(access: Access, offset: number): Access {
  return offset % access.alignment === 0 ? access : { ...access, alignment: offset & -offset };
}

export function loadLeaf(b: Emitter, type: Type, address: Value, access: Access): Value {
  if (laneType(type).text !== I1.text) return b.load(type, address, access);
  return b.cast("trunc", b.load(withLanes(type, I8), address, access), type);
}

export function storeLeaf(b: Emitter, value: Value, address: Value, access: Access): void {
  b.store(laneType(value.type).text === I1.text ? b.convert("zext", value, I8) : value, address, access);
}

/** Reads a value from memory that may change afterwards. */
export function loadValue(b: Emitter, shape: Shape, address: Value, access: Access = shape): Registers {
  const { alignment, volatile, nonTemporal } = access;
  if (shape.leaves) {
    const each = { alignment, volatile, nonTemporal };
    return shape.leaves.map(({ type, offset }) => loadLeaf(b, type, b.offset(address, offset), accessAt(each, offset)));
  }
  const copy = b.alloca(shape.size, shape.alignment);
  b.copy(copy, address, shape.size, { alignment: Math.min(alignment, shape.alignment), volatile });
  return [copy];
}

/** Reads a value from memory that stays as it is. */
export function viewValue(b: Emitter, shape: Shape, address: Value): Registers {
  return shape.leaves ? loadValue(b, shape, address) : [address];
}

export function storeValue(b: Emitter, shape: Shape, value: Registers, address: Value, access: Access = shape): void {
  const { alignment, volatile, nonTemporal } = access;
  if (shape.leaves === undefined) {
    b.copy(address, value[0], shape.size, { alignment: Math.min(alignment, shape.alignment), volatile });
    return;
  }
  const store = (part: Value, offset: number, isPadding?: boolean): void =>
    storeLeaf(b, part, b.offset(address, offset), accessAt({ alignment, volatile, nonTemporal, isPadding }, offset));
  for (const [i, { offset, isNarrow }] of shape.leaves.entries()) {
    if (value[i].kind === "undef") continue;
    store(value[i], offset);
    if (isNarrow) store(constant(I32, 0), offset + 4, true);
  }
}

export class Shapes {
  private readonly known = new Map<Term, Shape>();

  constructor(private readonly resolver: Resolver) {}

  of(type: Term): Shape {
    let shape = this.known.get(type);
    if (shape === undefined) {
      const { size, alignment } = this.resolver.layout(type);
      const leaves = size === 0 ? [] : this.flatten(type);
      shape = { size, alignment, leaves, registers: leaves?.map((leaf) => leaf.type) ?? [PTR] };
      this.known.set(type, shape);
    }
    return shape;
  }

  /** The fields or elements of an aggregate type that takes up space; `undefined` for any other. */
  members(type: Term): readonly Member[] | undefined {
    if (type.is(types.StructType) || type.is(types.PackType)) return this.resolver.layout(type).fields;
    if (type.is(types.UnionType)) return type.args[0].args.map((member) => ({ offset: 0, type: member }));
    if (!type.is(types.ArrayType)) return undefined;
    const [element, count] = type.args;
    const { size } = this.resolver.layout(element);
    return Array.from({ length: types.indexValue(count) ?? 0 }, (_, i) => ({ offset: i * size, type: element }));
  }

  private flatten(type: Term): readonly Leaf[] | undefined {
    if (type.is(types.UnionType)) return undefined;
    if (type.is(types.ArrayType) && (types.indexValue(type.args[1]) ?? 0) > MAXIMUM_LEAVES) return undefined;
    const members = this.members(type);
    if (members === undefined) {
      const own = this.primitive(type);
      const isNarrow = own.kind === "pointer" && addressSize(this.resolver.target.triple) === 4;
      return [{ offset: 0, type: own, source: type, isNarrow }];
    }
    const leaves: Leaf[] = [];
    for (const member of members) {
      const inner = this.of(member.type).leaves;
      if (inner === undefined || leaves.length + inner.length > MAXIMUM_LEAVES) return undefined;
      for (const leaf of inner) leaves.push({ ...leaf, offset: member.offset + leaf.offset });
    }
    return leaves;
  }

  private primitive(type: Term): Type {
    const dtype = types.knownDType(type);
    const { target } = this.resolver;
    if (dtype)
      return vectorOf(laneTypeOf(dtype, target.pointerWidth, systemOf(target.triple)), types.knownLength(type) ?? 1);
    if (type.is(types.PointerType)) return pointerIn(types.indexValue(type.args[0]) ?? 0);
    // All that is left to take up space is a dtype or a function.
    return type.is(types.DTypeType) ? I8 : PTR;
  }
}
