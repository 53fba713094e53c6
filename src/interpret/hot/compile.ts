/**
 * Compiles a routine, or a part of one, to WebAssembly.
 *
 * Only what has been translated is compiled. On reaching anything else, hot code puts its live registers into a
 * cold frame and the cold tier carries on, so no term is resolved for code that does not run.
 */

import {
  FIRST_ARGUMENT,
  type Frame,
  type HotFragment,
  type HotRoutine,
  type Instruction,
  Opcode,
  type Routine,
} from "../code.ts";
import { isNull, NULL, Pointer } from "../memory/allocation.ts";
import { follow, isWithin, Liveness } from "./flow.ts";
import { Uncompilable, wordTypesOf } from "./forms.ts";
import { EXCHANGE_SIZE, State } from "./memory.ts";
import { DEPTH, ENTRY, ROOM, type Runtime, SITE } from "./runtime.ts";
import { type Departure, StatementWriter, signatureOf } from "./statements.ts";
import { Region } from "./structure.ts";
import { type Passed, Unit } from "./unit.ts";
import { fromExchange, ORIGIN, type Pair, toExchange } from "./variables.ts";
import { call, FunctionWriter, get, I32, i32, set, UNREACHABLE } from "./wasm.ts";

/** Longer code takes longer to compile than it is likely to run. Its loops can still be compiled by themselves. */
const MOST_INSTRUCTIONS = 4000;
/** Both are well within what V8 takes. */
const MOST_LOCALS = 8000;
const MOST_PARAMETERS = 500;

/** Writes the body of a unit, up to where its departures meet with the slots in the exchange area. */
function writeBody(unit: Unit, liveness: Liveness): StatementWriter {
  const { writer, region } = unit;
  if (region.instructions.length > MOST_INSTRUCTIONS) throw new Uncompilable();
  const statements = new StatementWriter(unit, liveness, writer.begin("block"));
  region.write(writer, statements);
  writer.emit(UNREACHABLE);
  writer.end();
  writer.emit(unit.pass(statements.slots));
  return statements;
}

/** For when the unit has all its locals. */
function writePrologue({ writer, home }: Unit, { calleeRoom, firstBatch }: StatementWriter): void {
  if (writer.localCount > MOST_LOCALS) throw new Uncompilable();
  home.frameSize = 128 + writer.localBytes;
  writer.prepend([
    set(calleeRoom, i32.sub(get(ROOM), i32.constant(home.frameSize))),
    set(firstBatch, i32.load(ORIGIN, State.batches)),
  ]);
}

function livenessFrom(entry: Instruction, routine: Routine): Liveness {
  return new Liveness(entry, (register) => routine.types[register] !== undefined);
}

function arrive({ registers }: Frame, slots: readonly Passed[], { to, passed }: Departure): Instruction {
  for (const { register, form, at } of passed) registers[register] = form.read(at);
  for (const { register, form, at } of slots) {
    const slot = form.read(at);
    if (slot instanceof Pointer && !isNull(slot)) registers[register] = slot;
  }
  return to;
}

/** The function by which the cold tier calls the unit: arguments and result are in the exchange area. */
function writeColdEntry(unit: Unit, args: readonly Passed[]): void {
  const result = unit.runtime.formOf(unit.routine.resultType);
  const writer = new FunctionWriter(ENTRY);
  const raised = writer.addLocal(I32);
  const locals = result.cells.map((cell) => wordTypesOf(cell).map((type) => writer.addLocal(type)));
  const words = args.map(({ form, at }) => fromExchange(form, at));
  writer.emit(set(raised, call(1, get(DEPTH), get(ROOM), get(SITE), words)));
  writer.emit(
    locals
      .flat()
      .toReversed()
      .map((local) => set(local, [])),
  );
  const value = locals.map(([bits, shadow]): Pair => [get(bits), get(shadow)]);
  writer.emit(toExchange(result, 0, value), get(raised));
  unit.module.add(writer);
}

/** Throws `Uncompilable` if it must stay cold. */
export function compileRoutine(runtime: Runtime, routine: Routine): HotRoutine {
  const entry = follow(routine.entry);
  const region = new Region(entry, ({ opcode }) => opcode !== Opcode.Translate);
  const signature = signatureOf(runtime, routine);
  if (signature.parameters.length > MOST_PARAMETERS) throw new Uncompilable();
  const unit = new Unit(runtime, { routine, isFragment: false, frameSize: 0 }, region, signature);
  const args = unit.layOut(Array.from({ length: routine.argumentCount }, (_, i) => FIRST_ARGUMENT + i));
  let parameter = SITE + 1;
  for (const { register, form } of args) {
    unit.variables.bind(register, parameter);
    parameter += 2 * form.cells.length;
  }

  const statements = writeBody(unit, livenessFrom(entry, routine));
  const { slots, departures } = statements;
  const result = runtime.formOf(routine.resultType);
  // Places are numbered in order, so the index of a departure finds its own.
  const [firstPlace = ORIGIN] = departures.map((departure) =>
    unit.place(undefined, (machine, depth, room, site) => {
      const frame = machine.frameFor(routine, site);
      result.write(0, machine.resume(frame, arrive(frame, slots, departure), depth, room));
    }),
  );
  const raised = unit.hold(I32, unit.goOutside(i32.add(firstPlace, get(statements.departure))));
  unit.writer.emit(fromExchange(result, 0), raised);
  writePrologue(unit, statements);
  writeColdEntry(unit, args);

  const { entry: direct, need } = runtime.linkageOf(routine);
  const { frameSize } = unit.home;
  runtime.install(unit.module, direct);
  runtime.memory.view.setInt32(need, frameSize, true);
  return {
    frameSize,
    run(machine, depth, room, site, registers) {
      for (const { register, form, at } of args) form.write(at, registers[register]);
      machine.raised = runtime.enter(machine, direct + 1, depth, room, site) === 1;
      return machine.raised ? undefined : result.read(0);
    },
  };
}

/** The loop that `entry` starts, or else what it reaches in the current round. Throws like `compileRoutine`. */
export function compileFragment(runtime: Runtime, routine: Routine, entry: Instruction): HotFragment {
  const around = entry.opcode === Opcode.Loop ? entry : entry.loop;
  const needsColdFrame = [Opcode.Translate, Opcode.Return, Opcode.Raise];
  if (needsColdFrame.includes(entry.opcode)) throw new Uncompilable();
  const region = new Region(
    entry,
    (each) => !needsColdFrame.includes(each.opcode) && (each === entry || isWithin(each, around)),
  );
  const unit = new Unit(runtime, { routine, isFragment: true, frameSize: 0 }, region, ENTRY);
  const { variables, writer } = unit;
  const liveness = livenessFrom(entry, routine);
  const statements = writeBody(unit, liveness);
  writer.emit(get(statements.departure));

  const isSlot = (register: number): boolean => variables.slots.has(register);
  const inputs = unit.layOut(variables.mentioned.filter((each) => isSlot(each) || liveness.at(entry).has(each)));
  if (inputs.some(({ form, at }) => at + form.size > EXCHANGE_SIZE)) throw new Uncompilable();
  writer.prepend(inputs.map(({ register, form, at }) => variables.assignment(register, fromExchange(form, at))));
  writePrologue(unit, statements);

  const { slots, departures } = statements;
  const index = runtime.addEntries(1);
  runtime.install(unit.module, index);
  return {
    frameSize: unit.home.frameSize,
    run(machine, depth, room, frame) {
      for (const { register, form, at } of inputs)
        form.write(at, frame.registers[register] ?? (isSlot(register) ? NULL : undefined));
      return arrive(frame, slots, departures[runtime.enter(machine, index, depth, room, frame.site)]);
    },
  };
}
