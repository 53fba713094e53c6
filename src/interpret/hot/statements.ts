/** Hot code for each instruction, and for the ways out of a unit. */

import { integerArithmetic } from "../../numbers/integers.ts";
import { invariant } from "../../support/diagnostics.ts";
import { FIRST_ARGUMENT, type Instruction, Opcode, type Routine } from "../code.ts";
import { compute } from "../machine.ts";
import { failUninitialized, NULL } from "../memory/allocation.ts";
import { siteWithin } from "../sites.ts";
import * as access from "./access.ts";
import type { Liveness } from "./flow.ts";
import { type Form, Uncompilable, wordTypesOf } from "./forms.ts";
import { State, TRACE } from "./memory.ts";
import type { LaneWriter } from "./primitives.ts";
import { DEPTH, ROOM, type Runtime, SITE } from "./runtime.ts";
import type { Statements } from "./structure.ts";
import { type Passed, type Step, spending, type Unit } from "./unit.ts";
import { fromExchange, ORIGIN, type Pair } from "./variables.ts";
import * as wasm from "./wasm.ts";
import { type Code, DROP, get, I32, I64, i32, i64, type Label, rarely, set, when, ZERO } from "./wasm.ts";

const INT = { arithmetic: integerArithmetic("signed", 64), length: 1 };
const BOOLEAN = { arithmetic: integerArithmetic("bool", 1), length: 1 };

export function argumentForms(runtime: Runtime, { types, argumentCount }: Routine): Form[] {
  return types.slice(FIRST_ARGUMENT, FIRST_ARGUMENT + argumentCount).map((type) => runtime.formOf(type));
}

/** A routine takes the depth, room and site and then words. It gives words, and then whether it raised. */
export function signatureOf(runtime: Runtime, routine: Routine): wasm.Signature {
  const wordsOf = ({ cells }: Form): wasm.ValueType[] => cells.flatMap(wordTypesOf);
  return {
    parameters: [I32, I32, I32, ...argumentForms(runtime, routine).flatMap(wordsOf)],
    results: [...wordsOf(runtime.formOf(routine.resultType)), I32],
  };
}

/** A way out of a unit: where the cold tier goes on, and the registers that it is handed. */
export interface Departure {
  readonly to: Instruction;
  readonly passed: readonly Passed[];
}

export class StatementWriter implements Statements {
  readonly departures: Departure[] = [];
  /** They are passed at every departure, before the other registers. */
  readonly slots: readonly Passed[];
  /** Locals: the index of the departure that was taken, the room for callees, and the batch that the unit began in. */
  readonly departure: number;
  readonly calleeRoom: number;
  readonly firstBatch: number;
  private readonly raised: number;
  private readonly idleSlots: ReadonlyMap<Instruction, number>;
  private readonly handlesErrors: boolean;

  constructor(
    private readonly unit: Unit,
    private readonly liveness: Liveness,
    /** What a departure branches to. */
    private readonly out: Label,
  ) {
    const { region, writer, runtime } = unit;
    const slots = region.instructions.filter(({ opcode }) => opcode === Opcode.Slot);
    this.slots = unit.layOut(slots.map(({ result }) => result));
    this.idleSlots = new Map(slots.map((slot) => [slot, runtime.memory.reserve(8)]));
    this.handlesErrors = region.instructions.some(({ hasHandler }) => hasHandler);
    [this.departure, this.calleeRoom, this.firstBatch, this.raised] = [0, 1, 2, 3].map(() => writer.addLocal(I32));
  }

  endOfRun(): void {
    this.unit.paySteps();
  }

  arm(write: () => void): void {
    // An arm does not fall through, so whatever it pays is still owed after it.
    const debt = this.unit.unpaidSteps;
    write();
    this.unit.unpaidSteps = debt;
  }

  exit(to: Instruction): void {
    const { unit } = this;
    const { variables, writer, home } = unit;
    const handed = [...this.liveness.at(to)].filter(
      (register) => !variables.slots.has(register) && (!home.isFragment || variables.written.has(register)),
    );
    const passed = unit.layOut(handed, 8 * this.slots.length);
    writer.emit(unit.pass(passed), set(this.departure, i32.constant(this.departures.push({ to, passed }) - 1)));
    writer.branch(this.out);
  }

  instruction(instruction: Instruction): Code | undefined {
    const { unit } = this;
    const { variables, runtime } = unit;
    const { opcode, a, b, result, codec } = instruction;
    unit.forgetTemporaries();
    if (instruction === unit.region.entry && opcode === Opcode.Loop && unit.home.isFragment) this.pause(instruction);
    unit.owe(instruction.cost);
    switch (opcode) {
      case Opcode.Loop:
        this.refuelIfDue(instruction);
        break;
      case Opcode.Branch: {
        const [[condition, shadow]] = variables.read(a, runtime.forms.ofShape(BOOLEAN));
        if (shadow !== ZERO) unit.writer.emit(rarely(i32.wrap(shadow), this.aside(instruction, failUninitialized)));
        return i32.wrap(condition);
      }
      case Opcode.Move:
        variables.assign(result, variables.read(a, variables.formOf(result)));
        break;
      case Opcode.Equal:
      case Opcode.Less:
      case Opcode.LessOrEqual:
        this.computation(instruction);
        return i32.wrap(variables.read(result)[0][0]);
      case Opcode.Unary:
      case Opcode.Binary:
      case Opcode.Ternary:
      case Opcode.AddInt:
      case Opcode.SubInt:
      case Opcode.MulInt:
        this.computation(instruction);
        break;
      case Opcode.Displace:
      case Opcode.Offset:
        access.writeOffset(unit, instruction, opcode === Opcode.Offset ? b : undefined, runtime.forms.ofShape(INT));
        break;
      case Opcode.Address:
        access.writeAddress(unit, instruction);
        break;
      case Opcode.Load:
      case Opcode.LoadInt:
        invariant(codec, "a load has no codec");
        access.writeLoad(unit, instruction, codec);
        break;
      case Opcode.Store:
      case Opcode.StoreInt:
        invariant(codec, "a store has no codec");
        access.writeStore(unit, instruction, codec);
        break;
      case Opcode.Copy:
        access.writeCopy(unit, instruction);
        break;
      case Opcode.CopyRange:
        access.writeCopyRange(unit, instruction, runtime.forms.ofShape(INT));
        break;
      case Opcode.Slot:
        access.writeSlot(unit, instruction, this.idleSlots.get(instruction) ?? 0);
        break;
      case Opcode.MakeRecord:
        this.makeRecord(instruction);
        break;
      case Opcode.Field:
        this.field(instruction);
        break;
      case Opcode.Call:
        this.call(instruction);
        return i32.isZero(get(this.raised));
      case Opcode.Return:
      case Opcode.Raise:
        this.leave(instruction);
        break;
      case Opcode.Action:
        this.action(instruction);
        break;
      case Opcode.Translate:
      case Opcode.Jump:
      case Opcode.Suspend:
        invariant(false, "a stub or a wait is part of a region");
    }
    return undefined;
  }

  /** V8 puts in its optimized code only at a call, so a loop is left and entered again once in each batch. */
  private pause(loop: Instruction): void {
    const { writer } = this.unit;
    writer.beginIf(i32.ne(get(this.firstBatch), i32.load(ORIGIN, State.batches)));
    this.exit(loop);
    writer.end();
  }

  /** A round pays once, at its end: each payment has to wait for the one before it. */
  private refuelIfDue(loop: Instruction): void {
    const { unit } = this;
    const debt = unit.unpaidSteps;
    const refuel = this.aside(loop, (machine) => void machine.refuel());
    const isDue = i32.lt(i32.load(ORIGIN, State.fuel), i32.constant(debt));
    unit.writer.emit(rarely(isDue, spending(i32.constant(debt)), refuel, spending(i32.constant(-debt))));
  }

  private isOutOfFuel(): Code {
    return i32.lt(i32.load(ORIGIN, State.fuel), i32.constant(0));
  }

  /** The statement that has the cold tier do something that takes no operands and gives nothing. */
  private aside(instruction: Instruction, step: Step): Code {
    return [this.unit.coldStep(instruction, [], this.unit.runtime.forms.empty, step), DROP];
  }

  private computation(instruction: Instruction): void {
    const { unit } = this;
    const { variables, writer } = unit;
    const { a, b, c, result, shapes, inLine } = instruction;
    const [form, ...forms] = shapes.map((shape) => unit.runtime.forms.ofShape(shape));
    if (!variables.fits(result, form)) throw new Uncompilable();
    const registers = [a, b, c].slice(0, forms.length);
    const slow = (): void => {
      const step: Step = (_, values) => {
        const operand = (i: number) => (i < values.length ? values[i] : 0);
        return compute(instruction, operand(0), operand(1), operand(2));
      };
      writer.emit(unit.coldStep(instruction, registers, form, step), DROP);
      variables.assignNumbers(
        result,
        fromExchange(form, 0).map(([bits]) => bits),
      );
    };
    if (inLine === undefined) {
      slow();
      return;
    }
    const operands = registers.map((register, i) => variables.read(register, forms[i]));
    const shadows = operands.flat().flatMap(([, shadow]) => (shadow === ZERO ? [] : [shadow]));
    if (shadows.length > 0) {
      const anyMissing = i64.ne(
        shadows.reduce((all, shadow) => i64.or(all, shadow)),
        ZERO,
      );
      writer.emit(rarely(anyMissing, this.aside(instruction, failUninitialized)));
    }
    const quick = (guard: LaneWriter["guard"]): void => {
      const [x, y = [], z = []] = operands.map((cells) => cells.map(([bits]) => bits));
      variables.assignNumbers(result, inLine.write({ hold: (code) => unit.hold(I64, code), guard }, x, y, z));
    };
    if (inLine.isGuarded) unit.either((otherwise) => quick((holds) => unit.require(otherwise, holds)), slow);
    else quick(() => invariant(false, "a primitive has a guard that it did not declare"));
  }

  private makeRecord({ list, result }: Instruction): void {
    const { variables } = this.unit;
    const { fields, cells } = variables.formOf(result);
    if (cells.length > 0 && fields.length !== list.length) throw new Uncompilable();
    variables.share(
      result,
      fields.flatMap((field, i) => variables.read(list[i], field)),
      list,
    );
  }

  private field({ a, amount, result, codec }: Instruction): void {
    const { variables, runtime } = this.unit;
    invariant(codec, "a field has no codec");
    const form = runtime.forms.of(codec);
    const { cells } = form.fields[amount] ?? runtime.forms.empty;
    if (!variables.fits(result, form.fields[amount] ?? runtime.forms.empty)) throw new Uncompilable();
    const first = form.fields.slice(0, amount).reduce((sum, field) => sum + field.cells.length, 0);
    variables.share(result, variables.read(a, form).slice(first, first + cells.length), [a]);
  }

  private action(instruction: Instruction): void {
    const { action, a, b, c } = instruction;
    this.unit.paySteps();
    this.unit.runCold(instruction, [a, b, c], (machine, operands, _depth, _room, site) => {
      machine.site = siteWithin(site, instruction.site);
      return action?.(machine, operands[0], operands[1], operands[2]);
    });
  }

  private call(instruction: Instruction): void {
    const { unit } = this;
    const { writer, variables } = unit;
    const { a, list, result, routine } = instruction;
    const form = variables.formOf(result);
    unit.paySteps();
    const slow = (): void => {
      const step: Step = (machine, operands, depth, room, site) => {
        machine.admitCall(instruction, depth);
        const callee = machine.calleeOf(instruction, operands[list.length]);
        const args = operands.slice(0, list.length);
        return machine.invoke(callee, depth + 1, room, siteWithin(site, instruction.site), args);
      };
      writer.emit(set(this.raised, unit.coldStep(instruction, [...list, a], form, step)));
      variables.assign(result, fromExchange(form, 0));
    };
    const args = routine && this.argumentsFor(instruction, routine);
    if (routine && args) unit.either((otherwise) => this.callDirectly(instruction, routine, args, otherwise), slow);
    else slow();
    const takeError: Step = (machine) => void machine.takeError(instruction);
    writer.emit(rarely(get(this.raised), this.aside(instruction, takeError)));
  }

  /** Nothing, unless both sides hold the arguments and the result alike. */
  private argumentsFor({ list, result }: Instruction, callee: Routine): Pair[] | undefined {
    const { variables, runtime } = this.unit;
    try {
      if (!variables.fits(result, runtime.formOf(callee.resultType))) return undefined;
      return argumentForms(runtime, callee).flatMap((form, i) =>
        i < list.length ? variables.read(list[i], form) : runtime.constant(form, NULL),
      );
    } catch (thrown) {
      if (thrown instanceof Uncompilable) return undefined;
      throw thrown;
    }
  }

  private callDirectly(instruction: Instruction, callee: Routine, args: readonly Pair[], otherwise: Label): void {
    const { unit } = this;
    const { writer, variables, runtime } = unit;
    const { entry, need } = runtime.linkageOf(callee);
    const room = get(this.calleeRoom);
    writer.branch(otherwise, this.isOutOfFuel());
    unit.require(otherwise, i32.lt(get(DEPTH), i32.load(ORIGIN, State.depthLimit)));
    unit.require(otherwise, i32.ltUnsigned(i32.sub(i32.load(ORIGIN, need), i32.constant(1)), room));
    if (instruction.hasHandler) {
      const forget: Step = (machine, _, depth) => void machine.admitCall(instruction, depth);
      writer.emit(
        rarely(i32.lt(i32.constant(-1), i32.load(ORIGIN, State.handlerDepth)), this.aside(instruction, forget)),
      );
    }
    writer.emit(
      i32.store(
        get(ROOM),
        TRACE,
        unit.place(instruction, () => {}),
      ),
    );
    const own = instruction.site && i32.constant(runtime.numberOf(instruction.site));
    const site = own === undefined ? get(SITE) : wasm.select(i32.and(get(SITE), i32.constant(1)), get(SITE), own);
    const frame = [i32.add(get(DEPTH), i32.constant(1)), room, site];
    const signature = signatureOf(runtime, callee);
    writer.emit(set(this.raised, unit.module.callIndirect(signature, i32.constant(entry), [frame, args])));
    if (instruction.result === 0) writer.emit(signature.results.slice(1).map(() => DROP));
    else variables.takeFromStack(instruction.result);
  }

  private leave(instruction: Instruction): void {
    const { unit } = this;
    const { writer, variables, runtime, routine } = unit;
    const raises = instruction.opcode === Opcode.Raise;
    unit.paySteps();
    if (raises) {
      writer.emit(this.aside(instruction, (machine, _, depth) => void machine.noteRaise(routine, instruction, depth)));
    } else if (this.handlesErrors) {
      const isOurs = i32.eq(i32.load(ORIGIN, State.handlerDepth), get(DEPTH));
      writer.emit(when(isOurs, i32.store(ORIGIN, State.handlerDepth, i32.constant(-1))));
    }
    const form = runtime.formOf(routine.resultType);
    const value = variables.read(instruction.a, form);
    const tags = value.flatMap(([, tag], i) => (form.cells[i].kind === "pointer" ? [tag] : []));
    for (const [slot, idle] of this.idleSlots) access.releaseSlot(unit, slot, idle, tags);
    writer.emit(value, i32.constant(raises ? 1 : 0), wasm.RETURN);
  }
}
