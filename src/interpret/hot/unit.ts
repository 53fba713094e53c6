/** What the writers of one compiled unit share. */

import { alignUp } from "../../elaborate/layout.ts";
import type { Instruction, Routine } from "../code.ts";
import type { Machine } from "../machine.ts";
import type { Datum } from "../memory/codecs.ts";
import type { Site } from "../sites.ts";
import type { Form } from "./forms.ts";
import { State } from "./memory.ts";
import { CROSSING, DEPTH, type Home, type Place, ROOM, type Runtime, SITE } from "./runtime.ts";
import type { Region } from "./structure.ts";
import { fromExchange, ORIGIN, toExchange, Variables } from "./variables.ts";
import type * as wasm from "./wasm.ts";
import { type Code, call, DROP, FunctionWriter, get, i32, type Label, ModuleWriter, set } from "./wasm.ts";

/** A register's place in the exchange area. */
export interface Passed {
  readonly register: number;
  readonly form: Form;
  readonly at: number;
}

/** What the cold tier does for an instruction, given the values of some registers. */
export type Step = (machine: Machine, operands: readonly Datum[], depth: number, room: number, site: Site) => Datum;

export function spending(steps: Code): Code {
  return i32.store(ORIGIN, State.fuel, i32.sub(i32.load(ORIGIN, State.fuel), steps));
}

export class Unit {
  readonly module: ModuleWriter = new ModuleWriter(CROSSING);
  readonly writer: FunctionWriter;
  readonly variables: Variables;
  readonly routine: Routine;
  unpaidSteps = 0;
  private readonly temporaries = new Map<wasm.ValueType, { readonly locals: number[]; used: number }>();

  constructor(
    readonly runtime: Runtime,
    readonly home: Home,
    readonly region: Region,
    signature: wasm.Signature,
  ) {
    this.routine = home.routine;
    this.writer = new FunctionWriter(signature);
    this.variables = new Variables(runtime, this.writer, home.routine, region.instructions);
    this.module.add(this.writer);
  }

  /** A local that is good until `forgetTemporaries`. */
  temporary(type: wasm.ValueType): number {
    const pool = this.temporaries.get(type) ?? { locals: [], used: 0 };
    this.temporaries.set(type, pool);
    pool.locals[pool.used] ??= this.writer.addLocal(type);
    return pool.locals[pool.used++];
  }

  /** Computes `code` once, into a temporary. */
  hold(type: wasm.ValueType, code: Code): Code {
    const local = this.temporary(type);
    this.writer.emit(set(local, code));
    return get(local);
  }

  forgetTemporaries(): void {
    for (const pool of this.temporaries.values()) pool.used = 0;
  }

  owe(steps: number): void {
    this.unpaidSteps += steps;
  }

  /** Brings the machine's count up to date, so that whatever looks at it sees what it would in the cold tier. */
  paySteps(): void {
    if (this.unpaidSteps > 0) this.writer.emit(spending(i32.constant(this.unpaidSteps)));
    this.unpaidSteps = 0;
  }

  /** Lays registers out in the exchange area, one after another. */
  layOut(registers: readonly number[], start: number = 0): Passed[] {
    let end = start;
    return registers.map((register) => {
      const form = this.variables.formOf(register);
      const at = end;
      end += alignUp(form.size, 8);
      return { register, form, at };
    });
  }

  pass(passed: readonly Passed[]): Code {
    const { variables } = this;
    return passed.map(({ register, form, at }) =>
      variables.isConstant(register) ? [] : toExchange(form, at, variables.read(register)),
    );
  }

  place(instruction: Instruction | undefined, run: Place["run"]): Code {
    return i32.constant(this.runtime.addPlace({ home: this.home, instruction, run }));
  }

  /** Gives whether that raised. */
  goOutside(place: Code): Code {
    return call(0, get(DEPTH), get(ROOM), get(SITE), place);
  }

  /** Has the cold tier run `step`, and gives whether that raised. Its result is left in the exchange area. */
  coldStep(instruction: Instruction, registers: readonly number[], result: Form, step: Step): Code {
    const { initial, types } = this.routine;
    const passed = this.layOut(registers);
    const readers = passed.map(({ register, form, at }): (() => Datum) => {
      const constant = initial[register];
      return types[register] ? () => form.read(at) : () => constant;
    });
    const place = this.place(instruction, (machine, depth, room, site) => {
      const operands: Datum[] = new Array(readers.length);
      for (let i = 0; i < readers.length; i++) operands[i] = readers[i]();
      result.write(0, step(machine, operands, depth, room, site));
    });
    return [this.pass(passed), this.goOutside(place)];
  }

  /** Has the cold tier run `step`, and takes the instruction's result from it. */
  runCold(instruction: Instruction, registers: readonly number[], step: Step): void {
    const form = this.variables.formOf(instruction.result);
    this.writer.emit(this.coldStep(instruction, registers, form, step), DROP);
    this.variables.assign(instruction.result, fromExchange(form, 0));
  }

  /** `quick` branches to the label that it is given wherever `slow` is to do the whole of the work instead. */
  either(quick: (otherwise: Label) => void, slow: () => void): void {
    const { writer } = this;
    const done = writer.begin("block");
    quick(writer.begin("block"));
    writer.branch(done);
    writer.end();
    slow();
    writer.end();
  }

  require(otherwise: Label, condition: Code): void {
    this.writer.branch(otherwise, i32.isZero(condition));
  }
}
