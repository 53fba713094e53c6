/** Which locals stand for the registers of a routine, in one compiled unit. */

import { type Instruction, Opcode, type Routine } from "../code.ts";
import { type Cell, type Form, isVector, Uncompilable, wordTypesOf } from "./forms.ts";
import { EXCHANGE, EXCHANGE_SIZE } from "./memory.ts";
import type { Runtime } from "./runtime.ts";
import { asBooleans, bitsOfFlags, flagsOfBits } from "./vectors.ts";
import { type Code, type FunctionWriter, get, i32, i64, set, v128, type Word, ZERO } from "./wasm.ts";

/** The two words of a cell. */
export type Pair = readonly [bits: Word, shadow: Word];

/** The address that those of the machine's own state count from. */
export const ORIGIN: Code = i32.constant(0);

/** The words of a cell that is no pointer, from where the two planes of its value start. */
export function loadCell(cell: Cell, bytes: Code, shadow: Code, past: readonly [number, number] = [0, 0]): Pair {
  const { kind, size } = cell;
  const [first, second] = past.map((start) => start + cell.offset);
  if (isVector(cell)) {
    const bits = v128.load(bytes, first);
    return [kind === "bool" ? asBooleans(bits) : bits, bitsOfFlags(v128.load(shadow, second))];
  }
  const bits = i64.loadPart(size, kind === "signed", bytes, first);
  return [kind === "bool" ? i64.and(bits, i64.constant(1)) : bits, i64.loadPart(size, false, shadow, second)];
}

export function storeCell(
  cell: Cell,
  [bits, missing]: Pair,
  bytes: Code,
  shadow: Code,
  past: readonly [number, number] = [0, 0],
): Code {
  const [first, second] = past.map((start) => start + cell.offset);
  return isVector(cell)
    ? [v128.store(bytes, first, bits), v128.store(shadow, second, flagsOfBits(missing))]
    : [i64.storePart(cell.size, bytes, first, bits), i64.storePart(cell.size, shadow, second, missing)];
}

function inExchange(at: number): [number, number] {
  return [EXCHANGE + at, EXCHANGE + EXCHANGE_SIZE + at];
}

export function fromExchange({ cells }: Form, at: number): Pair[] {
  return cells.map((cell) => loadCell(cell, ORIGIN, ORIGIN, inExchange(at)));
}

export function toExchange({ cells, size }: Form, at: number, value: readonly Pair[]): Code {
  if (at + size > EXCHANGE_SIZE) throw new Uncompilable();
  return cells.map((cell, i) => storeCell(cell, value[i], ORIGIN, ORIGIN, inExchange(at)));
}

export class Variables {
  /** The size of each slot, by its register. The tag of one that has not been made is zero. */
  readonly slots: ReadonlyMap<number, number>;
  /** The registers that the unit writes. */
  readonly written: ReadonlySet<number>;
  /** Written by `Move`, and so perhaps more than once. Every other register is written in one place. */
  private readonly moved: ReadonlySet<number>;
  /** For each register, by word; made when first needed. */
  private readonly locals = new Map<number, number[]>();
  private readonly values = new Map<number, readonly Pair[]>();

  constructor(
    private readonly runtime: Runtime,
    private readonly writer: FunctionWriter,
    private readonly routine: Routine,
    instructions: readonly Instruction[],
  ) {
    this.written = new Set(instructions.map(({ result }) => result));
    this.moved = new Set(instructions.filter(({ opcode }) => opcode === Opcode.Move).map(({ result }) => result));
    this.slots = new Map(routine.slots.map(({ result, size }) => [result, size]));
  }

  /** The registers that have locals. */
  get mentioned(): number[] {
    return [...this.locals.keys()];
  }

  isConstant(register: number): boolean {
    return this.routine.types[register] === undefined;
  }

  formOf(register: number): Form {
    return this.slots.has(register) ? this.runtime.forms.pointer : this.runtime.formOf(this.routine.types[register]);
  }

  fits(register: number, form: Form): boolean {
    return this.isConstant(register) || this.formOf(register).key === form.key;
  }

  /** Gives a register the parameters from `first` on. */
  bind(register: number, first: number): void {
    this.locals.set(
      register,
      Array.from({ length: 2 * this.formOf(register).cells.length }, (_, i) => first + i),
    );
  }

  read(register: number, form: Form = this.formOf(register)): readonly Pair[] {
    if (this.isConstant(register)) return this.runtime.constant(form, this.routine.initial[register]);
    if (!this.fits(register, form)) throw new Uncompilable();
    if (this.slots.has(register)) return [[ZERO, get(this.local(register, 1))]];
    const own = (_: Cell, i: number): Pair => [get(this.local(register, 2 * i)), get(this.local(register, 2 * i + 1))];
    return this.values.get(register) ?? form.cells.map(own);
  }

  assignment(register: number, value: readonly Pair[]): Code {
    if (register === 0) return [];
    return value.map((pair, i) => pair.map((word, k) => set(this.local(register, 2 * i + k), word)));
  }

  assign(register: number, value: readonly Pair[]): void {
    this.writer.emit(this.assignment(register, value));
  }

  /** Its words are on the stack, the last on top. */
  takeFromStack(register: number): void {
    const words = 2 * this.formOf(register).cells.length;
    for (let word = words - 1; word >= 0; word--) this.writer.emit(set(this.local(register, word), []));
  }

  /** Every path that writes the register must give it numbers that are initialized. */
  assignNumbers(register: number, bits: readonly Code[]): void {
    if (register === 0) return;
    const locals = bits.map((_, i) => this.local(register, 2 * i));
    this.writer.emit(bits.map((word, i) => set(locals[i], word)));
    this.values.set(
      register,
      locals.map((local) => [get(local), ZERO]),
    );
  }

  /** For a value that is made of the words of `sources`. It shares them, unless they may change. */
  share(register: number, value: readonly Pair[], sources: readonly number[]): void {
    if (sources.some((source) => this.moved.has(source))) this.assign(register, value);
    else this.values.set(register, value);
  }

  private local(register: number, word: number): number {
    const locals = this.locals.get(register) ?? [];
    this.locals.set(register, locals);
    locals[word] ??= this.writer.addLocal(wordTypesOf(this.formOf(register).cells[word >> 1])[word & 1]);
    return locals[word];
  }
}
