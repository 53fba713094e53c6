/** Hot code for addresses and memory. It does the plain case in line, and has the cold tier do any other. */

import type { Instruction } from "../code.ts";
import { copyRange } from "../machine.ts";
import { FIRST_CONSTANT_ADDRESS } from "../memory/addresses.ts";
import { copyBytes, POINTER_SIZE, Pointer } from "../memory/allocation.ts";
import { asLane, asPointer, type Codec, type Datum, load, store } from "../memory/codecs.ts";
import { type Form, Uncompilable } from "./forms.ts";
import { Descriptor, type HotMemory, State } from "./memory.ts";
import { spending, type Unit } from "./unit.ts";
import { fromExchange, loadCell, ORIGIN, type Pair, storeCell } from "./variables.ts";
import {
  type Code,
  copyMemory,
  DROP,
  get,
  I32,
  I64,
  i32,
  i64,
  type Label,
  set,
  type Word,
  when,
  ZERO,
} from "./wasm.ts";

/** Larger slots are made and released by the cold tier. */
const LARGEST_QUICK_SLOT = 256;
/** Longer copies are one instruction to each plane. */
const LONGEST_UNROLLED_COPY = 32;
const ALL_MISSING = i64.constant(0x0101_0101_0101_0101n);

/** Bytes that have been checked. */
interface Range {
  readonly descriptor: Code;
  readonly bytes: Code;
  readonly shadow: Code;
}

function field(descriptor: Code, name: "readable" | "writable" | "size"): Code {
  return i64.loadPart(4, false, descriptor, Descriptor[name]);
}

function isCurrent(descriptor: Code, tag: Word): Code {
  return i64.eq(i64.load(descriptor, Descriptor.tag), tag);
}

function hintOf({ bytes, shadow }: Range, offset: number): Code {
  return i32.and(i32.add(i32.sub(i32.add(shadow, shadow), bytes), i32.constant(offset)), i32.constant(~7));
}

function pointerIn({ variables, runtime }: Unit, register: number): Pair {
  return variables.read(register, runtime.forms.pointer)[0];
}

/** A `size` that is code must be less than 2 ** 32. */
function check(
  unit: Unit,
  otherwise: Label,
  [register, displacement]: readonly [number, number],
  size: number | { readonly code: Code },
  right: "readable" | "writable",
): Range {
  const [start, tag] = pointerIn(unit, register);
  const descriptor = unit.hold(I32, i32.wrap(tag));
  const offset = displacement === 0 ? start : unit.hold(I64, i64.add(start, i64.constant(displacement)));
  const slotSize = unit.variables.slots.get(register) ?? Number.POSITIVE_INFINITY;
  // A slot lives as long as its frame.
  const isSafe = typeof size === "number" && displacement >= 0 && displacement + size <= slotSize;
  if (!isSafe || slotSize > LARGEST_QUICK_SLOT) {
    const limit = unit.hold(I64, field(descriptor, right));
    unit.require(otherwise, isCurrent(descriptor, tag));
    unit.require(otherwise, i64.ltUnsigned(offset, limit));
    const length = typeof size === "number" ? i64.constant(size) : size.code;
    if (size !== 1) unit.require(otherwise, i64.leUnsigned(i64.add(offset, length), limit));
  }
  const bytes = unit.hold(I32, i32.add(i32.load(descriptor, Descriptor.bytes), i32.wrap(offset)));
  return { descriptor, bytes, shadow: unit.hold(I32, i32.add(bytes, i32.load(descriptor, Descriptor.plane))) };
}

function loadPointer(unit: Unit, otherwise: Label, range: Range, offset: number): Pair {
  unit.require(otherwise, i64.isZero(i64.load(range.shadow, offset)));
  const address = unit.hold(I64, i64.load(range.bytes, offset));
  const [within, tag] = [unit.temporary(I64), unit.temporary(I64)];
  const { writer } = unit;
  unit.either(
    (wild) => {
      writer.branch(wild, i64.lt(address, i64.constant(FIRST_CONSTANT_ADDRESS)));
      const target = unit.hold(I32, i32.load(hintOf(range, offset), 0));
      writer.emit(set(within, i64.sub(address, i64.load(target, Descriptor.address))));
      unit.require(otherwise, i64.leUnsigned(get(within), field(target, "size")));
      const owner = unit.hold(I32, i32.load(target, Descriptor.owner));
      writer.beginIf(owner);
      unit.require(otherwise, i32.eq(owner, i32.load(ORIGIN, State.owner)));
      writer.end();
      writer.emit(set(tag, i64.load(target, Descriptor.tag)));
    },
    () => writer.emit(set(within, address), set(tag, ZERO)),
  );
  return [get(within), get(tag)];
}

/** One that points out of bounds is left to the cold tier, which remembers where it belongs. */
function addressOf(unit: Unit, otherwise: Label, [offset, tag]: Pair): Word {
  const target = i32.wrap(tag);
  const start = unit.hold(I64, i64.load(target, Descriptor.address));
  unit.require(otherwise, isCurrent(target, tag));
  const isPlaced = i32.and(i64.ne(start, ZERO), i64.leUnsigned(offset, field(target, "size")));
  unit.require(otherwise, i32.or(i64.isZero(tag), isPlaced));
  return unit.hold(I64, i64.add(start, offset));
}

/** After the cold tier has loaded or stored `value`, so that hot code can load its pointers itself. */
function leaveHints(memory: HotMemory, codec: Codec, { base, offset }: Pointer, past: number, value: Datum): void {
  if (value instanceof Pointer) {
    if (value.base.address !== 0) memory.hint(base, offset + past, memory.describe(value.base));
  } else if (Array.isArray(value) && codec.fields) {
    for (const [i, part] of codec.fields.entries())
      leaveHints(memory, part.codec, new Pointer(base, offset), past + part.offset, value[i]);
  }
}

export function writeLoad(unit: Unit, instruction: Instruction, codec: Codec): void {
  const { a, amount, result } = instruction;
  const { forms, memory } = unit.runtime;
  const form = forms.of(codec);
  if (!unit.variables.fits(result, form)) throw new Uncompilable();
  unit.either(
    (otherwise) => {
      const range = check(unit, otherwise, [a, amount], codec.size, "readable");
      const value = form.cells.map((cell): Pair => {
        if (cell.kind === "pointer") return loadPointer(unit, otherwise, range, cell.offset);
        return loadCell(cell, range.bytes, range.shadow);
      });
      unit.variables.assign(result, value);
    },
    () =>
      unit.runCold(instruction, [a], (_, [address]) => {
        const value = load(codec, asPointer(address), amount);
        leaveHints(memory, codec, asPointer(address), amount, value);
        return value;
      }),
  );
}

export function writeStore(unit: Unit, instruction: Instruction, codec: Codec): void {
  const { a, b, amount } = instruction;
  const { writer, runtime } = unit;
  const { cells } = runtime.forms.of(codec);
  const value = unit.variables.read(b, runtime.forms.of(codec));
  unit.either(
    (otherwise) => {
      const range = check(unit, otherwise, [a, amount], codec.size, "writable");
      const bits = cells.map(({ kind }, i) =>
        kind === "pointer" ? addressOf(unit, otherwise, value[i]) : value[i][0],
      );
      for (const [i, cell] of cells.entries()) {
        const { kind, offset } = cell;
        const [, second] = value[i];
        writer.emit(storeCell(cell, [bits[i], kind === "pointer" ? ZERO : second], range.bytes, range.shadow));
        if (kind !== "pointer") continue;
        writer.emit(i32.store(hintOf(range, offset), 0, i32.wrap(second)));
        writer.emit(i32.store(range.descriptor, Descriptor.hasHints, i32.constant(1)));
      }
    },
    () =>
      unit.runCold(instruction, [a, b], (_, [address, datum]) => {
        store(codec, asPointer(address), datum, amount);
        return void leaveHints(runtime.memory, codec, asPointer(address), amount, datum);
      }),
  );
}

/** Hints are copied only whole. */
function copyPlanes(to: Range, from: Range, size: Code): Code {
  const areAligned = i32.isZero(i32.and(i32.or(to.bytes, from.bytes), i32.constant(7)));
  return [
    copyMemory(to.bytes, from.bytes, size),
    copyMemory(to.shadow, from.shadow, size),
    when(
      i32.and(areAligned, i32.load(from.descriptor, Descriptor.hasHints)),
      copyMemory(hintOf(to, 0), hintOf(from, 0), i32.and(size, i32.constant(~7))),
      i32.store(to.descriptor, Descriptor.hasHints, i32.constant(1)),
    ),
  ];
}

function copyUnrolled(unit: Unit, to: Range, from: Range, size: number): Code {
  const part = Math.min(size & -size, 8);
  const offsets = Array.from({ length: size / part }, (_, i) => i * part);
  // The ranges may overlap, so all is read first.
  const stores = [to.bytes, to.shadow].flatMap((target, plane) =>
    offsets.map((offset) => {
      const bits = unit.hold(I64, i64.loadPart(part, false, plane === 0 ? from.bytes : from.shadow, offset));
      return i64.storePart(part, target, offset, bits);
    }),
  );
  if (part < POINTER_SIZE) return stores;
  const hints = offsets.map((offset) => i32.store(hintOf(to, offset), 0, i32.load(hintOf(from, offset), 0)));
  const mark = i32.store(to.descriptor, Descriptor.hasHints, i32.constant(1));
  return [stores, when(i32.load(from.descriptor, Descriptor.hasHints), hints, mark)];
}

export function writeCopy(unit: Unit, instruction: Instruction): void {
  const { a, amount, b, sourceAmount, size } = instruction;
  unit.either(
    (otherwise) => {
      const from = check(unit, otherwise, [b, sourceAmount], size, "readable");
      const to = check(unit, otherwise, [a, amount], size, "writable");
      const isShort = size <= LONGEST_UNROLLED_COPY && size <= 4 * (size & -size);
      unit.writer.emit(isShort ? copyUnrolled(unit, to, from, size) : copyPlanes(to, from, i32.constant(size)));
    },
    () =>
      unit.runCold(instruction, [a, b], (_, [to, from]) => {
        return void copyBytes(asPointer(to), amount, asPointer(from), sourceAmount, size);
      }),
  );
}

/** The count in a register, which must be initialized. */
function countIn(unit: Unit, otherwise: Label, register: number, int: Form): Word {
  const [[count, shadow]] = unit.variables.read(register, int);
  if (shadow !== ZERO) unit.require(otherwise, i64.isZero(shadow));
  return count;
}

export function writeCopyRange(unit: Unit, instruction: Instruction, int: Form): void {
  const { a, b, c } = instruction;
  unit.paySteps();
  unit.either(
    (otherwise) => {
      const size = countIn(unit, otherwise, c, int);
      unit.require(otherwise, i64.ltUnsigned(size, i64.constant(2 ** 31)));
      const steps = unit.hold(I32, i32.shr(i32.wrap(size), i32.constant(4)));
      unit.writer.branch(otherwise, i32.lt(i32.load(ORIGIN, State.fuel), steps));
      unit.writer.beginIf(i64.ne(size, ZERO));
      const from = check(unit, otherwise, [b, 0], { code: size }, "readable");
      const to = check(unit, otherwise, [a, 0], { code: size }, "writable");
      unit.writer.emit(copyPlanes(to, from, i32.wrap(size)));
      unit.writer.emit(spending(steps));
      unit.writer.end();
    },
    () => unit.runCold(instruction, [a, b, c], (machine, [to, from, size]) => void copyRange(machine, to, from, size)),
  );
}

/** `count` is the register of a number of strides, or nothing for one stride. */
export function writeOffset(unit: Unit, instruction: Instruction, count: number | undefined, int: Form): void {
  const { a, amount, result } = instruction;
  const { addresses } = unit.runtime.world;
  const [offset, tag] = pointerIn(unit, a);
  unit.either(
    (otherwise) => {
      unit.require(otherwise, i32.wrap(tag));
      const strides = count === undefined ? i64.constant(1) : countIn(unit, otherwise, count, int);
      unit.require(otherwise, i64.eq(strides, i64.extendSigned(i32.wrap(strides))));
      unit.variables.assign(result, [[i64.add(offset, i64.mul(strides, i64.constant(amount))), tag]]);
    },
    () =>
      unit.runCold(instruction, count === undefined ? [a] : [a, count], (_, [pointer, strides]) =>
        addresses.advance(asPointer(pointer), count === undefined ? 1 : asLane(strides), amount),
      ),
  );
}

export function writeAddress(unit: Unit, instruction: Instruction): void {
  const { a, result } = instruction;
  const { variables, runtime } = unit;
  unit.either(
    (otherwise) => variables.assign(result, [[addressOf(unit, otherwise, pointerIn(unit, a)), ZERO]]),
    () => unit.runCold(instruction, [a], (_, [pointer]) => runtime.world.addresses.of(asPointer(pointer))),
  );
}

/** `idle` is the address of a list of the slots that this instruction has made and that nothing points to. */
export function writeSlot(unit: Unit, instruction: Instruction, idle: number): void {
  const { writer, variables } = unit;
  const { result, size, amount } = instruction;
  writer.beginIf(i64.isZero(pointerIn(unit, result)[1]));
  unit.either(
    (otherwise) => {
      const tag = unit.hold(I64, i64.load(ORIGIN, idle));
      const descriptor = unit.hold(I32, i32.wrap(tag));
      unit.require(otherwise, isCurrent(descriptor, tag));
      unit.require(otherwise, i32.eq(i32.load(descriptor, Descriptor.owner), i32.load(ORIGIN, State.owner)));
      writer.emit(i64.store(ORIGIN, idle, i64.load(descriptor, Descriptor.nextIdle)));
      const shadow = unit.hold(
        I32,
        i32.add(i32.load(descriptor, Descriptor.bytes), i32.load(descriptor, Descriptor.plane)),
      );
      // The arena's blocks are whole words.
      for (let offset = 0; offset < Math.min(size, LARGEST_QUICK_SLOT); offset += 8)
        writer.emit(i64.store(shadow, offset, ALL_MISSING));
      variables.assign(result, [[ZERO, tag]]);
    },
    () => {
      const { pointer } = unit.runtime.forms;
      writer.emit(
        unit.coldStep(instruction, [], pointer, ({ arena }) => new Pointer(arena.slot(size, amount), 0)),
        DROP,
      );
      variables.assign(result, fromExchange(pointer, 0));
    },
  );
  writer.end();
}

/** `resultTags` are those of the pointers that the routine returns. */
export function releaseSlot(unit: Unit, slot: Instruction, idle: number, resultTags: readonly Word[]): void {
  const { writer } = unit;
  const [, tag] = pointerIn(unit, slot.result);
  const descriptor = i32.wrap(tag);
  writer.beginIf(i64.ne(tag, ZERO));
  unit.either(
    (otherwise) => {
      if (slot.size > LARGEST_QUICK_SLOT) writer.branch(otherwise);
      unit.require(otherwise, i64.isZero(i64.load(descriptor, Descriptor.address)));
      for (const other of resultTags) writer.branch(otherwise, i64.eq(tag, other));
      writer.emit(i64.store(descriptor, Descriptor.nextIdle, i64.load(ORIGIN, idle)), i64.store(ORIGIN, idle, tag));
    },
    () => {
      const release = unit.coldStep(slot, [slot.result], unit.runtime.forms.empty, ({ arena }, [pointer]) => {
        return void arena.releaseSlot(asPointer(pointer).base, true);
      });
      writer.emit(release, DROP);
    },
  );
  writer.end();
}
