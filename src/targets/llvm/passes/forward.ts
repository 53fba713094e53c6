/**
 * Finds the constants behind values that were stored to the stack and loaded again.
 *
 * Some intrinsics need constant operands before LLVM has optimized anything, yet foreign calls get their arguments
 * through memory. So we replay the straight-line code that leads up to the call.
 */

import {
  type BasicBlock,
  type Constant,
  constant,
  type Instruction,
  type LlvmVariable,
  laneBits,
  laneCount,
  type Type,
  type Value,
} from "../ir/dialect.ts";

/** Arguments are packed just before their call, so a short look back finds them. */
const WINDOW = 1000;

interface Place {
  readonly base: Value;
  readonly offset: number;
}

function leadingUpTo(block: BasicBlock): Instruction[] {
  let instructions = block.instructions.slice(-WINDOW);
  let at = block;
  while (at.incoming.length === 1 && !at.isLoopHead && instructions.length < WINDOW) {
    at = at.incoming[0].from;
    instructions = [...at.instructions.slice(-WINDOW), ...instructions];
  }
  return instructions;
}

/** No less than its size. */
function extentOf(type: Type): number {
  return type.kind === "array" ? Infinity : Math.ceil((laneBits(type) || 64) / 8) * laneCount(type);
}

function readImage({ image, use }: LlvmVariable, offset: number, type: Type): Constant | undefined {
  if (use === "writable" || use === "thread") return undefined;
  const address = image.addresses.find((entry) => entry.offset === offset)?.value;
  if (address || type.kind !== "integer") return address?.type.text === type.text ? address : undefined;
  const bytes = image.bytes.subarray(offset, offset + type.bits / 8);
  return constant(
    type,
    bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
}

class Replay {
  private readonly values = new Map<Value, Value>();
  private stored: (Place & { readonly value: Value })[] = [];

  valueOf(value: Value): Value {
    return this.values.get(value) ?? value;
  }

  step({ form, operands, result }: Instruction): void {
    switch (form.kind) {
      case "store":
        if (!form.isPadding) this.store(this.valueOf(operands[0]), this.placeOf(operands[1]));
        break;
      case "load": {
        const value = result && !form.volatile && !form.ordering && this.load(result.type, this.placeOf(operands[0]));
        if (value) this.values.set(result, value);
        break;
      }
      case "cast": {
        const source = this.valueOf(operands[0]);
        if (result && source.kind === "number" && (form.op === "zext" || form.op === "trunc")) {
          const bits = Math.min(laneBits(source.type), laneBits(result.type));
          this.values.set(result, constant(result.type, BigInt.asUintN(bits, BigInt(source.value))));
        }
        break;
      }
      case "call":
      case "asm":
      case "atomicrmw":
      case "cmpxchg":
        this.stored = [];
    }
  }

  private placeOf(address: Value): Place {
    const base = this.valueOf(address);
    const definition = base.kind === "local" ? base.definition : undefined;
    if (definition?.form.kind === "cast" && definition.form.op === "addrspacecast")
      return this.placeOf(definition.operands[0]);
    if (definition?.form.kind !== "getelementptr") return { base, offset: 0 };
    const index = this.valueOf(definition.operands[1]);
    if (index.kind !== "number") return { base, offset: 0 };
    const inner = this.placeOf(definition.operands[0]);
    return { base: inner.base, offset: inner.offset + Number(index.value) * definition.form.stride };
  }

  private store(value: Value, { base, offset }: Place): void {
    if (base.kind !== "local" || base.definition?.form.kind !== "alloca") {
      this.stored = [];
      return;
    }
    const end = offset + extentOf(value.type);
    this.stored = this.stored.filter(
      (old) => old.base !== base || old.offset >= end || old.offset + extentOf(old.value.type) <= offset,
    );
    this.stored.push({ base, offset, value });
  }

  private load(type: Type, { base, offset }: Place): Value | undefined {
    if (base.kind === "address" && base.symbol?.kind === "variable") {
      return readImage(base.symbol, Number(base.offset) + offset, type);
    }
    const value = this.stored.find((entry) => entry.base === base && entry.offset === offset)?.value;
    return value?.type.text === type.text ? value : undefined;
  }
}

/** `values` as they are at the end of `block`, each replaced by its constant if it has one. */
export function forwardConstants(block: BasicBlock, values: readonly Value[]): Value[] {
  const replay = new Replay();
  for (const instruction of leadingUpTo(block)) replay.step(instruction);
  return values.map((value) => (replay.valueOf(value).kind === "local" ? value : replay.valueOf(value)));
}
