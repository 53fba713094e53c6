/**
 * The `llvm` dialect: the part of LLVM's IR that lowering needs, as plain data.
 *
 * Memory has no types here, only sizes and byte offsets. A block has arguments where LLVM has phi nodes.
 * Nothing in this file knows Mojo.
 */

import { strongerOf, type ThreadScope } from "../../../dialects/memory-order.ts";
import type { Location } from "../../../ir/operation.ts";

/** `text` is LLVM's spelling, and two types are equal if their texts are. */
export type Type = { readonly text: string } & (
  | { readonly kind: "void" }
  | { readonly kind: "integer" | "float"; readonly bits: number }
  | { readonly kind: "pointer"; readonly space: number }
  | { readonly kind: "vector" | "array"; readonly element: Type; readonly length: number }
  | { readonly kind: "struct"; readonly fields: readonly Type[] }
);

export function integerType(bits: number): Type {
  return { kind: "integer", bits, text: `i${bits}` };
}

export function floatType(bits: number): Type {
  return { kind: "float", bits, text: bits === 16 ? "half" : bits === 32 ? "float" : "double" };
}

export function pointerIn(space: number): Type {
  return { kind: "pointer", space, text: space === 0 ? "ptr" : `ptr addrspace(${space})` };
}

/** One lane gives the element itself. */
export function vectorOf(element: Type, length: number): Type {
  return length === 1 ? element : { kind: "vector", element, length, text: `<${length} x ${element.text}>` };
}

export function arrayOf(element: Type, length: number): Type {
  return { kind: "array", element, length, text: `[${length} x ${element.text}]` };
}

export const VOID: Type = { kind: "void", text: "void" };
export const I1 = integerType(1);
export const I8 = integerType(8);
export const I32 = integerType(32);
export const I64 = integerType(64);
export const F32 = floatType(32);
export const F64 = floatType(64);
/** Only to convert to and from, on a target that does so itself. */
export const BF16: Type = { kind: "float", bits: 16, text: "bfloat" };
export const PTR = pointerIn(0);

/** The type that returns all of `fields` at once: `void`, the only one, or a literal struct. */
export function bundleOf(fields: readonly Type[]): Type {
  if (fields.length <= 1) return fields[0] ?? VOID;
  return { kind: "struct", fields, text: `{ ${fields.map((field) => field.text).join(", ")} }` };
}

export function laneCount(type: Type): number {
  return type.kind === "vector" ? type.length : 1;
}

export function laneType(type: Type): Type {
  return type.kind === "vector" ? type.element : type;
}

export function laneBits(type: Type): number {
  const lane = laneType(type);
  return lane.kind === "integer" || lane.kind === "float" ? lane.bits : 0;
}

/** The bytes that a scalar or a vector takes in memory, where an address has eight. */
export function byteSize(type: Type): number {
  return laneCount(type) * (laneType(type).kind === "pointer" ? 8 : Math.ceil(laneBits(type) / 8));
}

/** As many lanes as `shape` has, of another type. */
export function withLanes(shape: Type, lane: Type): Type {
  return vectorOf(lane, laneCount(shape));
}

export interface Local {
  readonly kind: "local";
  readonly type: Type;
  readonly id: number;
  /** Absent for an argument of a function or block. */
  definition: Instruction | undefined;
}

/** A `number` has the same value in every lane. */
export type Constant = { readonly type: Type } & (
  | { readonly kind: "number"; readonly value: number | bigint }
  | { readonly kind: "lanes"; readonly values: readonly (number | bigint)[] }
  | { readonly kind: "undef" }
  | { readonly kind: "address"; readonly symbol: GlobalSymbol | undefined; readonly offset: number | bigint }
);

export type Value = Local | Constant;

export function constant(type: Type, value: number | bigint): Constant {
  return { kind: "number", type, value };
}

export function undef(type: Type): Constant {
  return { kind: "undef", type };
}

/** Without a symbol, the address is the offset itself. */
export function addressOf(symbol: GlobalSymbol | undefined, offset: number | bigint = 0, type: Type = PTR): Constant {
  return { kind: "address", type, symbol, offset };
}

export type BinaryOp =
  | "add"
  | "sub"
  | "mul"
  | "sdiv"
  | "udiv"
  | "srem"
  | "urem"
  | "and"
  | "or"
  | "xor"
  | "shl"
  | "lshr"
  | "ashr"
  | "fadd"
  | "fsub"
  | "fmul"
  | "fdiv"
  | "frem";

export type CastOp =
  | "trunc"
  | "zext"
  | "sext"
  | "fptrunc"
  | "fpext"
  | "sitofp"
  | "uitofp"
  | "fptosi"
  | "fptoui"
  | "bitcast"
  | "ptrtoint"
  | "inttoptr"
  | "addrspacecast";

interface Scoped {
  /** The threads that an atomic instruction is for; all of them if absent. */
  readonly scope?: ThreadScope;
}

export interface Access extends Scoped {
  readonly alignment: number;
  readonly volatile?: boolean;
  /** The data will not be used again soon, so it need not be cached. */
  readonly nonTemporal?: boolean;
  /** It clears the bytes that follow a narrow address. */
  readonly isPadding?: boolean;
  /** Makes it atomic. */
  readonly ordering?: string;
}

/** Attributes are in LLVM's spelling, such as `noalias` or `align 8`. */
export interface Parameter {
  readonly type: Type;
  readonly attributes?: readonly string[];
}

export interface Signature {
  readonly result: Parameter;
  /** At a call, this covers the variadic arguments too. */
  readonly parameters: readonly Parameter[];
  /** How many of the parameters are declared, if the function is variadic. */
  readonly fixed?: number;
}

/** What an instruction does with its operands, which are in LLVM's order, save that a callee comes first. */
export type Form =
  | { readonly kind: "binary"; readonly op: BinaryOp; readonly contract?: boolean }
  | { readonly kind: "cast"; readonly op: CastOp }
  | { readonly kind: "icmp" | "fcmp"; readonly predicate: string }
  | { readonly kind: "fneg" | "select" | "extractelement" | "insertelement" | "shufflevector" }
  | { readonly kind: "extractvalue" | "insertvalue"; readonly index: number }
  | { readonly kind: "alloca"; readonly size: number; readonly alignment: number }
  | ({ readonly kind: "load" | "store" } & Access)
  | { readonly kind: "getelementptr"; readonly stride: number }
  | ({ readonly kind: "atomicrmw"; readonly operation: string; readonly ordering: string } & Scoped)
  | ({ readonly kind: "cmpxchg"; readonly success: string; readonly failure: string } & Scoped)
  | ({ readonly kind: "fence"; readonly ordering: string } & Scoped)
  /** `isThroughPointer`: the program made it so, even if the pointer has turned out to be a constant. */
  | {
      readonly kind: "call";
      readonly signature: Signature;
      readonly isThroughPointer?: boolean;
      /** One of LLVM's fast-math flags. */
      readonly fastMath?: string;
    }
  | { readonly kind: "asm"; readonly text: string; readonly constraints: string; readonly sideEffects: boolean }
  | { readonly kind: "br"; readonly targets: readonly BasicBlock[]; readonly unlikely?: boolean }
  | { readonly kind: "ret" | "unreachable" };

export interface Instruction {
  readonly form: Form;
  readonly operands: readonly Value[];
  readonly result: Local | undefined;
  readonly location: Location | undefined;
}

/** The ordering of an atomic instruction or a fence. */
export function orderingOf(form: Form): string | undefined {
  if (form.kind === "cmpxchg") return strongerOf(form.success, form.failure);
  return "ordering" in form ? form.ordering : undefined;
}

export function scopeOf(form: Form): ThreadScope {
  return ("scope" in form && form.scope) || "system";
}

export interface BasicBlock {
  readonly id: number;
  arguments: readonly Local[];
  /** Edges may lead here from further on. */
  readonly isLoopHead: boolean;
  /** Every edge that leads here, with a value for each argument. */
  readonly incoming: { readonly from: BasicBlock; values: readonly Value[] }[];
  readonly instructions: Instruction[];
}

/** `hidden` stands for a symbol of the program that is lowered apart. */
export type Linkage = "internal" | "hidden" | "external";

/** A type as a debugger sees it. Its parts are given on demand, since they may lead back to it. */
export type DebugType = { readonly size: number } & (
  | { readonly kind: "number"; readonly name: string; readonly encoding: "boolean" | "signed" | "unsigned" | "float" }
  | { readonly kind: "pointer"; readonly pointee: (() => DebugType) | undefined }
  | { readonly kind: "array"; readonly count: number; readonly element: () => DebugType }
  | {
      readonly kind: "record";
      readonly name: string;
      readonly members: () => readonly { readonly name: string; readonly offset: number; readonly type: DebugType }[];
      readonly parameters: () => readonly DebugType[];
    }
);

export interface NamedVariable {
  readonly name: string;
  readonly type: DebugType;
  /** Spans its scope. */
  readonly location: Location;
  /** Its position among the arguments, from 1; otherwise 0. */
  readonly argument: number;
  /** An `alloca` that holds it or, if it is indirect, its address. */
  readonly address: Value;
  readonly isIndirect: boolean;
}

export interface FunctionBody {
  readonly arguments: readonly Local[];
  /** The first is the entry, and holds every `alloca`. */
  readonly blocks: readonly BasicBlock[];
  /** For debuggers. */
  readonly source: { readonly name: string; readonly location: Location } | undefined;
  readonly variables?: readonly NamedVariable[];
}

export interface LlvmFunction {
  readonly kind: "function";
  name: string;
  linkage: Linkage;
  /** In LLVM's spelling, if it is not C's. */
  readonly convention?: string;
  signature: Signature;
  attributes: readonly string[];
  /** For an intrinsic: its name without what tells its overloads apart. */
  family?: string;
  /** Its declaration is the C library's own, and not just what some call passes. */
  isKnown?: boolean;
  /** Absent if it is only declared. */
  body: FunctionBody | undefined;
}

/** Bytes, with constant addresses laid over some of them in order of offset. Bytes past the end are zero. */
export interface Image {
  readonly bytes: Uint8Array;
  readonly addresses: { readonly offset: number; readonly value: Constant }[];
}

export interface LlvmVariable {
  readonly kind: "variable";
  name: string;
  linkage: Linkage;
  /** Its address space, if not the generic one. Shared memory, in space 3, starts undefined. */
  readonly space?: number;
  readonly size: number;
  readonly alignment: number;
  /** `data` is read-only and its address means nothing, so copies of it may be merged or made. `thread` is writable. */
  readonly use: "data" | "constant" | "writable" | "thread";
  readonly image: Image;
  /** Where shared memory was asked for. */
  location?: Location;
  /** Whether a GPU's driver may find it by name and write it. */
  isSetByHost?: boolean;
}

export type GlobalSymbol = LlvmFunction | LlvmVariable;

export interface LlvmModule {
  readonly triple: string;
  readonly pointerSize: number;
  readonly symbols: readonly GlobalSymbol[];
  /** Whether threads may meet in any call, so that LLVM must not make one depend on more conditions. */
  readonly convergent?: boolean;
  /** LLVM's names for the scopes that the target tells apart. */
  readonly scopeNames?: Readonly<Partial<Record<ThreadScope, string>>>;
}
