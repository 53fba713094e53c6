/**
 * How hot code holds a value: as cells, each in two words.
 *
 * A plain cell is its bits, extended, and their shadow. So what is not initialized can be loaded, passed and stored,
 * and only computing with it fails, as in the cold tier. A pointer's cell is its offset and its tag. A wild pointer has
 * its address and the tag 0; one that is not initialized has a bit for each missing byte in the tag's upper half.
 * Those words have 64 bits. A vector's cell is sixteen bytes in a `v128`, and a word with a bit for each missing one.
 *
 * Between the tiers, values pass through the exchange area as they would lie in memory, second words in the shadow.
 */

import type { Shape } from "../../dialects/number-op.ts";
import { readInt64, writeInt64 } from "../../numbers/integers.ts";
import type { Addresses } from "../memory/addresses.ts";
import { Allocation, NOWHERE, POINTER_SIZE, Pointer, WildPointer } from "../memory/allocation.ts";
import { asFields, type Codec, type Datum, numberCodec } from "../memory/codecs.ts";
import { EXCHANGE_SIZE, type HotMemory } from "./memory.ts";
import { fillsVectors } from "./vectors.ts";
import { I64, V128, type ValueType, VECTOR_SIZE } from "./wasm.ts";

export interface Cell {
  readonly kind: "pointer" | "signed" | "unsigned" | "bool" | "float" | "raw";
  readonly offset: number;
  readonly size: number;
}

export function isVector({ size }: Cell): boolean {
  return size === VECTOR_SIZE;
}

export function wordTypesOf(cell: Cell): readonly [ValueType, ValueType] {
  return [isVector(cell) ? V128 : I64, I64];
}

export interface Form {
  /** Equal for forms that hold values alike. */
  readonly key: string;
  readonly size: number;
  readonly cells: readonly Cell[];
  /** Of a record. */
  readonly fields: readonly Form[];
  /** The value at an offset in the exchange area. */
  read(offset: number): Datum;
  write(offset: number, value: Datum): void;
}

/** The code in hand stays in the cold tier. */
export class Uncompilable {}

const LARGEST_VALUE = 512;
const MOST_CELLS = 64;
const ALL_MISSING = 0xff;

function cellsOf(kind: Cell["kind"], size: number, largest: number): Cell[] {
  const cells: Cell[] = [];
  for (let offset = 0; offset < size; offset += cells[cells.length - 1].size) {
    cells.push({ kind, offset, size: Math.min(largest, 2 ** Math.floor(Math.log2(size - offset))) });
  }
  return cells;
}

function formFrom(size: number, cells: readonly Cell[], rest: Pick<Form, "fields" | "read" | "write">): Form {
  if (cells.length > MOST_CELLS) throw new Uncompilable();
  return { key: cells.map(({ kind, offset, size }) => `${kind} ${offset} ${size}`).join(), size, cells, ...rest };
}

export class Forms {
  readonly pointer: Form;
  readonly empty: Form = formFrom(0, [], { fields: [], read: () => undefined, write: () => {} });
  private readonly known = new Map<Codec, Form>();
  private readonly numbers = new Map<Shape["arithmetic"], Form[]>();
  private readonly area: Allocation;

  constructor(
    private readonly memory: HotMemory,
    private readonly addresses: Addresses,
  ) {
    this.area = new Allocation("stack", EXCHANGE_SIZE, 8, memory.exchange, 0, undefined);
    this.pointer = formFrom(POINTER_SIZE, cellsOf("pointer", POINTER_SIZE, POINTER_SIZE), {
      fields: [],
      read: (offset) => this.readPointer(offset),
      write: (offset, value) => this.writePointer(offset, value),
    });
  }

  of(codec: Codec): Form {
    const form = this.known.get(codec) ?? this.build(codec);
    this.known.set(codec, form);
    return form;
  }

  ofShape(shape: Shape): Form {
    const byLength = this.numbers.get(shape.arithmetic) ?? [];
    this.numbers.set(shape.arithmetic, byLength);
    byLength[shape.length] ??= this.build(numberCodec(shape));
    return byLength[shape.length];
  }

  private build(codec: Codec): Form {
    const { size, shape } = codec;
    if (size === 0) return this.empty;
    if (size > LARGEST_VALUE) throw new Uncompilable();
    if (codec.form === "pointer") return this.pointer;
    if (codec.fields) return this.record(size, codec.fields);
    const { area } = this;
    const largest = shape && fillsVectors(shape) ? VECTOR_SIZE : Math.min(shape?.arithmetic.size ?? size, 8);
    const cells = cellsOf(shape?.arithmetic.category ?? "raw", size, largest);
    return formFrom(size, cells, {
      fields: [],
      read: (offset) => codec.read(area, offset),
      write: (offset, value) => codec.write(area, offset, value),
    });
  }

  private record(size: number, parts: NonNullable<Codec["fields"]>): Form {
    const fields = parts.map(({ codec }) => this.of(codec));
    const cells = fields.flatMap((field, i) =>
      field.cells.map((cell) => ({ ...cell, offset: cell.offset + parts[i].offset })),
    );
    return formFrom(size, cells, {
      fields,
      read: (offset) => fields.map((field, i) => field.read(offset + parts[i].offset)),
      write(offset, value) {
        for (let i = 0; i < fields.length; i++) fields[i].write(offset + parts[i].offset, asFields(value)[i]);
      },
    });
  }

  private readPointer(at: number): Datum {
    const { view, missingView, bytes } = this.memory.exchange;
    const descriptor = missingView.getUint32(at, true);
    const upper = missingView.getInt32(at + 4, true);
    const offset = readInt64(view, at);
    if (descriptor !== 0) {
      const base = this.memory.allocationOf(descriptor, upper);
      return base ? new Pointer(base, Number(offset)) : new WildPointer(1, true);
    }
    if (upper === 0) return this.addresses.pointerTo(offset);
    if (upper === ALL_MISSING) return undefined;
    const part = bytes.subarray(at, at + POINTER_SIZE);
    return Uint8Array.of(...part, ...part.map((_, i) => (upper >> i) & 1));
  }

  private writePointer(at: number, value: Datum): void {
    const { memory } = this;
    const { view, missingView, bytes } = memory.exchange;
    let descriptor = 0;
    let upper = 0;
    if (value instanceof Uint8Array) {
      bytes.set(value.subarray(0, POINTER_SIZE), at);
      upper = value.subarray(POINTER_SIZE).reduce((bits, flag, i) => bits | (flag << i), 0);
    } else if (!(value instanceof Pointer) || value.base.arena?.closed) upper = ALL_MISSING;
    else if (value.base === NOWHERE) writeInt64(view, at, this.addresses.of(value));
    else {
      descriptor = memory.describe(value.base);
      upper = memory.serialOf(descriptor);
      writeInt64(view, at, value.offset);
    }
    missingView.setUint32(at, descriptor, true);
    missingView.setInt32(at + 4, upper, true);
  }
}
