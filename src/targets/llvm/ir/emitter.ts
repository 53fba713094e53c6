/** Builds the body of one function of the `llvm` dialect. */

import type { Location } from "../../../ir/operation.ts";
import type { System } from "../../systems.ts";
import {
  type Access,
  addressOf,
  type BasicBlock,
  type BinaryOp,
  byteSize,
  type CastOp,
  constant,
  F64,
  type Form,
  type FunctionBody,
  I1,
  I32,
  type Instruction,
  integerType,
  type Local,
  laneBits,
  laneCount,
  laneType,
  PTR,
  pointerIn,
  type Signature,
  type Type,
  undef,
  type Value,
  VOID,
  vectorOf,
  withLanes,
} from "./dialect.ts";
import type { Symbols } from "./symbols.ts";

/** A number stands for the constant of the other operand's type. */
type Operand = Value | number | bigint;

function like(model: Value, operand: Operand): Value {
  return typeof operand === "object" ? operand : constant(model.type, operand);
}

export function signatureOf(result: Type, operands: readonly Value[]): Signature {
  return { result: { type: result }, parameters: operands.map(({ type }) => ({ type })) };
}

export class Emitter {
  location: Location | undefined = undefined;
  block: BasicBlock;
  readonly arguments: readonly Local[];
  /** The integer as wide as an address. */
  readonly word: Type;
  /** What narrow floats are rounded by way of. A target that has no `double` converts `bfloat` itself. */
  readonly widestFloat: Type;
  private count = 0;
  private readonly blocks: BasicBlock[] = [];
  private readonly allocas: Instruction[] = [];

  constructor(
    readonly symbols: Symbols,
    signature: Signature,
    pointerWidth: number,
    /** Needed where the code uses the heap or `float16`. */
    readonly system?: System,
  ) {
    this.word = integerType(pointerWidth);
    this.widestFloat = symbols.rules?.widestFloat ?? F64;
    this.arguments = signature.parameters.map(({ type }) => this.local(type));
    this.block = this.newBlock();
    this.enter(this.block);
  }

  finish(source?: FunctionBody["source"]): FunctionBody {
    const [entry] = this.blocks;
    for (const instruction of entry.instructions.splice(0)) this.allocas.push(instruction);
    for (const instruction of this.allocas) entry.instructions.push(instruction);
    return { arguments: this.arguments, blocks: this.blocks, source };
  }

  /** It joins the function when it is entered. */
  newBlock(types: readonly Type[] = [], isLoopHead: boolean = false): BasicBlock {
    const locals = types.map((type) => this.local(type));
    return { id: this.count++, arguments: locals, isLoopHead, incoming: [], instructions: [] };
  }

  enter(block: BasicBlock): void {
    this.blocks.push(block);
    this.block = block;
  }

  /** A jump that is `unlikely` repeats a loop that is not worth unrolling or vectorizing. */
  jump(target: BasicBlock, values: readonly Value[] = [], unlikely: boolean = false): void {
    target.incoming.push({ from: this.block, values });
    this.emit({ kind: "br", targets: [target], unlikely }, []);
  }

  /** Gives its two targets, which have no arguments: for true, which may be `unlikely`, and for false. */
  branch(
    condition: Value,
    unlikely: boolean = false,
    targets: readonly BasicBlock[] = [this.newBlock(), this.newBlock()],
  ): readonly BasicBlock[] {
    for (const target of targets) target.incoming.push({ from: this.block, values: [] });
    this.emit({ kind: "br", targets, unlikely }, [condition]);
    return targets;
  }

  /** Computes only the value that `condition` picks. */
  choose(condition: Value, type: Type, whenTrue: () => Value, whenFalse: () => Value): Value {
    const join = this.newBlock([type]);
    for (const [i, block] of this.branch(condition).entries()) {
      this.enter(block);
      this.jump(join, [i === 0 ? whenTrue() : whenFalse()]);
    }
    this.enter(join);
    return join.arguments[0];
  }

  /** A loop that runs `body` for each index below `count`. */
  repeat(count: Value | number, body: (index: Value) => void): void {
    const head = this.newBlock([this.word], true);
    const [index] = head.arguments;
    this.jump(head, [constant(this.word, 0)]);
    this.enter(head);
    const [round, done] = this.branch(this.icmp("ult", index, count));
    this.enter(round);
    body(index);
    this.jump(head, [this.binary("add", index, 1)]);
    this.enter(done);
  }

  emit(form: Form, operands: readonly Value[], type: Type = VOID, list = this.block.instructions): Value {
    const result = type.kind === "void" ? undefined : this.local(type);
    const instruction = { form, operands, result, location: this.location };
    list.push(instruction);
    if (result === undefined) return undef(VOID);
    result.definition = instruction;
    return result;
  }

  binary(op: BinaryOp, left: Value, right: Operand, contract: boolean = false): Value {
    return this.emit({ kind: "binary", op, contract }, [left, like(left, right)], left.type);
  }

  icmp(predicate: string, left: Value, right: Operand): Value {
    return this.emit({ kind: "icmp", predicate }, [left, like(left, right)], withLanes(left.type, I1));
  }

  fcmp(predicate: string, left: Value, right: Operand): Value {
    return this.emit({ kind: "fcmp", predicate }, [left, like(left, right)], withLanes(left.type, I1));
  }

  select(condition: Value, whenTrue: Operand, whenFalse: Value): Value {
    return this.emit({ kind: "select" }, [condition, like(whenFalse, whenTrue), whenFalse], whenFalse.type);
  }

  cast(op: CastOp, value: Value, type: Type): Value {
    return value.type.text === type.text ? value : this.emit({ kind: "cast", op }, [value], type);
  }

  /** A scalar or a pointer, as an integer of its size. */
  toBits(value: Value): Value {
    const { type } = value;
    return this.cast(type.kind === "pointer" ? "ptrtoint" : "bitcast", value, integerType(8 * byteSize(type)));
  }

  fromBits(bits: Value, type: Type): Value {
    return this.cast(type.kind === "pointer" ? "inttoptr" : "bitcast", bits, type);
  }

  /** Casts each lane. */
  convert(op: CastOp, value: Value, lane: Type): Value {
    return this.cast(op, value, withLanes(value.type, lane));
  }

  /** Integer lanes of another width. */
  resize(value: Value, bits: number, signed: boolean = false): Value {
    return this.convert(bits < laneBits(value.type) ? "trunc" : signed ? "sext" : "zext", value, integerType(bits));
  }

  /** The bits of float lanes. */
  bitsOf(value: Value): Value {
    return this.convert("bitcast", value, integerType(laneBits(value.type)));
  }

  lane(vector: Value, index: Value | number): Value {
    if (vector.type.kind !== "vector") return vector;
    const position = typeof index === "number" ? constant(I32, index) : index;
    return this.emit({ kind: "extractelement" }, [vector, position], vector.type.element);
  }

  withLane(vector: Value, scalar: Value, index: Value | number): Value {
    if (vector.type.kind !== "vector") return scalar;
    const position = typeof index === "number" ? constant(I32, index) : index;
    return this.emit({ kind: "insertelement" }, [vector, scalar, position], vector.type);
  }

  fromLanes(lanes: readonly Value[]): Value {
    const empty: Value = undef(vectorOf(lanes[0].type, lanes.length));
    return lanes.reduce((vector, lane, i) => this.withLane(vector, lane, i), empty);
  }

  /** Does to one lane at a time what LLVM cannot do to a vector. */
  laneByLane(operands: readonly Value[], compute: (...lanes: Value[]) => Value): Value {
    const length = laneCount(operands[0].type);
    return this.fromLanes(Array.from({ length }, (_, i) => compute(...operands.map((value) => this.lane(value, i)))));
  }

  shuffle(first: Value, second: Value, mask: readonly number[]): Value {
    const length = laneCount(first.type);
    if (length === 1 || mask.length === 1) {
      return this.fromLanes(mask.map((i) => this.lane(i < length ? first : second, i % length)));
    }
    const indices: Value = { kind: "lanes", type: vectorOf(I32, mask.length), values: mask };
    return this.emit({ kind: "shufflevector" }, [first, second, indices], vectorOf(laneType(first.type), mask.length));
  }

  splat(scalar: Value, length: number): Value {
    const type = vectorOf(scalar.type, length);
    if (length === 1) return scalar;
    if (scalar.kind === "number") return constant(type, scalar.value);
    return this.shuffle(this.withLane(undef(type), scalar, 0), undef(type), new Array(length).fill(0));
  }

  /** Packs `values` into `type`, which is their `bundleOf`. */
  bundle(values: readonly Value[], type: Type): Value {
    if (values.length === 1) return values[0];
    const insert = (whole: Value, part: Value, index: number): Value =>
      part.kind === "undef" ? whole : this.emit({ kind: "insertvalue", index }, [whole, part], type);
    return values.reduce(insert, undef(type));
  }

  unbundle(value: Value): Value[] {
    const { type } = value;
    if (type.kind !== "struct") return type.kind === "void" ? [] : [value];
    return type.fields.map((field, index) => this.emit({ kind: "extractvalue", index }, [value], field));
  }

  return(values: readonly Value[], type: Type): void {
    this.emit({ kind: "ret" }, values.length === 0 ? [] : [this.bundle(values, type)]);
  }

  /** An `alloca`, in the address space that the target keeps them in. */
  room(size: number, alignment: number): Value {
    const type = pointerIn(this.symbols.rules?.stackSpace ?? 0);
    return this.emit({ kind: "alloca", size, alignment }, [], type, this.allocas);
  }

  alloca(size: number, alignment: number): Value {
    const room = this.room(size, alignment);
    return room.type.text === PTR.text
      ? room
      : this.emit({ kind: "cast", op: "addrspacecast" }, [room], PTR, this.allocas);
  }

  load(type: Type, address: Value, access: Access): Value {
    return this.emit({ kind: "load", ...access }, [address], type);
  }

  store(value: Value, address: Value, access: Access): void {
    this.emit({ kind: "store", ...access }, [value, address]);
  }

  /** The address that is `bytes` further on. */
  offset(address: Value, bytes: number): Value {
    if (bytes === 0) return address;
    if (address.kind === "address") {
      return addressOf(address.symbol, BigInt(address.offset) + BigInt(bytes), address.type);
    }
    return this.element(address, constant(this.word, bytes), 1);
  }

  element(address: Value, index: Value, stride: number): Value {
    return stride === 0 ? address : this.emit({ kind: "getelementptr", stride }, [address, index], address.type);
  }

  call(callee: Value, signature: Signature, operands: readonly Value[], isThroughPointer = false): Value {
    return this.emit({ kind: "call", signature, isThroughPointer }, [callee, ...operands], signature.result.type);
  }

  /** Calls a function of the C library whose arguments need no ABI treatment. */
  callLibrary(name: string, result: Type, operands: readonly Value[], attributes: readonly string[] = []): Value {
    const signature = signatureOf(result, operands);
    return this.call(addressOf(this.symbols.library(name, signature, attributes)), signature, operands);
  }

  /** Inline assembly that may touch any memory. */
  assembly(text: string, constraints: readonly string[], operands: readonly Value[], result: Type = VOID): Value {
    const all = [...constraints, "~{memory}"].join();
    return this.emit({ kind: "asm", text, constraints: all, sideEffects: true }, operands, result);
  }

  abort(): Value {
    if (this.symbols.rules) return this.intrinsic("trap", [], VOID);
    return this.callLibrary("abort", VOID, [], ["noreturn", "cold"]);
  }

  /** `name` goes without the `llvm.` before it and the types after it. */
  intrinsic(name: string, operands: readonly Value[], result: Type = operands[0].type): Value {
    const signature = signatureOf(result, operands);
    return this.call(addressOf(this.symbols.intrinsic(`llvm.${name}`, signature)), signature, operands);
  }

  /** The two ranges are the same or do not overlap. */
  copy(destination: Value, source: Value, size: Value | number, access: Access): void {
    if (size === 0) return;
    const length = typeof size === "number" ? constant(this.word, size) : size;
    const operands = [destination, source, length, constant(I1, access.volatile ? 1 : 0)];
    const attributes = [`align ${access.alignment}`];
    const parameters = operands.map(({ type }, i) => (i < 2 ? { type, attributes } : { type }));
    const signature = { result: { type: VOID }, parameters };
    this.call(addressOf(this.symbols.intrinsic("llvm.memcpy", signature)), signature, operands);
  }

  private local(type: Type): Local {
    return { kind: "local", type, id: this.count++, definition: undefined };
  }
}
