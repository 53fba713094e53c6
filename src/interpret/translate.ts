/**
 * Translates the control flow and the calls of parametric IR, for one instance, as they are first reached.
 *
 * Invariants:
 * - No term is resolved for code that never runs: each region, each round of a `param.for` and what follows each of
 *   them is translated on its own.
 * - An op that cannot be translated becomes an instruction that fails, so what comes before it still runs first.
 */

import * as control from "../dialects/control.ts";
import { GatherCaptures } from "../dialects/device.ts";
import * as func from "../dialects/func.ts";
import * as memory from "../dialects/memory.ts";
import { textValue } from "../dialects/meta.ts";
import * as trace from "../dialects/trace.ts";
import { resolveDeferred } from "../elaborate/deferred.ts";
import { Environments as BoundEnvironments } from "../elaborate/environments.ts";
import { requireSame } from "../elaborate/instantiate.ts";
import { KernelCaptures } from "../elaborate/kernel-captures.ts";
import { describeLocation } from "../elaborate/places.ts";
import { type Instance, Scope } from "../elaborate/resolver.ts";
import { Builder } from "../ir/builder.ts";
import type { OpDefinition } from "../ir/definition.ts";
import { type Attributes, Block, mapAttributes, type Operation } from "../ir/operation.ts";
import type { Lifecycle } from "../ir/program.ts";
import { Abandoned, fail, invariant } from "../support/diagnostics.ts";
import { Term } from "../terms/term.ts";
import { boolConstant, boolValue, indexConstant, indexValue, pointerType } from "../terms/types.ts";
import { environmentsIn } from "../terms/values.ts";
import {
  type Action,
  deferred,
  FIRST_ARGUMENT,
  Instruction,
  link,
  Opcode,
  type Reach,
  Routine,
  type Untranslated,
  Warmth,
} from "./code.ts";
import { translateDevice } from "./device/translate.ts";
import { COST_OF_SLOW_PATH, Context, Emitter, type Environments, inRegister } from "./emitter.ts";
import { NULL, POINTER_SIZE, textAt } from "./memory/allocation.ts";
import { asLane, asPointer } from "./memory/codecs.ts";
import type { World } from "./memory/thaw.ts";
import { reachOf } from "./reach.ts";
import { siteAt } from "./sites.ts";
import { emitCopy, translateData } from "./translate-data.ts";

/** How the library's reports begin. A diagnostic has a place of its own. */
const LEADING_PLACE = /^.*?:\d+:\d+(: |$)/;

export function routineFor(world: World, instance: Instance): Routine {
  const { regions, attributes } = instance.generator;
  return routineOfBody(world, instance, regions[0], attributes.result instanceof Term ? attributes.result : undefined);
}

/** The code of a single op has no instance. */
export function routineOfBody(
  world: World,
  instance: Instance | undefined,
  body: Block,
  result: Term | undefined,
): Routine {
  const scope = instance?.scope ?? new Scope(world.resolver, new Map());
  const hidden = instance?.environments ?? [];
  const visible = body.arguments.length;
  const types = [...body.arguments.map(({ type }) => type), ...hidden.map(() => pointerType(world.resolver.terms))];
  const argumentTypes = types.map((type) => ({ type, scope }));
  const routine = new Routine(instance, argumentTypes, result && { type: result, scope });
  const context = new Context(scope, undefined);
  for (const [i, argument] of body.arguments.entries()) context.operands.set(argument, inRegister(FIRST_ARGUMENT + i));
  const environments = new Map(hidden.map((environment, i) => [environment, FIRST_ARGUMENT + visible + i]));
  routine.entry = later(new Emitter(world, routine, context, environments, undefined), body.first);
  return routine;
}

/** The code of a function that is one concrete op. */
export function routineForOp(
  world: World,
  definition: OpDefinition,
  attributes: Attributes,
  operandTypes: readonly Term[],
  resultType: Term,
): Routine {
  const body = new Block(undefined);
  const builder = new Builder(world.resolver.terms, body);
  const args = operandTypes.map((type) => body.addArgument(type));
  builder.create(func.Return, [builder.value(definition, args, attributes, resultType)]);
  return routineOfBody(world, undefined, body, resultType);
}

/** The code from `op` on, with the environments that `from` has now. */
function later(
  from: Emitter,
  op: Operation | undefined,
  context: Context = from.context,
  loop: Instruction | undefined = from.loop,
): Instruction {
  const { world, routine, environments } = from;
  const location = op?.location ?? from.location;
  return deferred(location, loop, {
    translate() {
      const emitter = new Emitter(world, routine, context, environments, loop);
      emitter.location = location;
      return translateRun(emitter, op);
    },
    reach: () => reachOf(op, context, environments.values()),
  });
}

function translateRun(emitter: Emitter, first: Operation | undefined): Instruction {
  try {
    invariant(first, "a block has no terminator");
    for (let op: Operation | undefined = first; op; op = translateOp(emitter, op)) {
      emitter.location = op.location ?? emitter.location;
    }
  } catch (thrown) {
    if (!(thrown instanceof Abandoned)) throw thrown;
    emitter.emit(Opcode.Action, {
      action() {
        throw thrown;
      },
    });
  }
  invariant(emitter.first, "a block has no terminator");
  return emitter.first;
}

/** Gives the op that the same run goes on with, if there is one. */
function translateOp(emitter: Emitter, op: Operation): Operation | undefined {
  const { context } = emitter;
  switch (op.definition) {
    case control.StaticIf: {
      const holds = boolValue(emitter.attribute(op, "condition"));
      if (holds === undefined) fail("unknown-condition", undefined, "this condition has no value at compile time");
      return op.regions.at(holds ? 0 : 1)?.first ?? op.next;
    }
    case control.Scope:
      context.exits.set(op, { registers: emitter.defineAll(op.results), label: later(emitter, op.next) });
      return op.regions[0].first;
    case control.If:
      return translateIf(emitter, op);
    case control.Loop: {
      const [body] = op.regions;
      const label = Object.assign(new Instruction(Opcode.Loop, emitter.location, emitter.loop), {
        cost: 1,
        warmth: new Warmth(),
      });
      link(label, "next", later(emitter, body.first, context, label));
      context.exits.set(op, { registers: emitter.defineAll(body.arguments), label });
      return exit(emitter, op, op);
    }
    case control.StaticFor:
      return unroll(emitter, op);
    case control.Yield: {
      const { parent } = op;
      if (parent?.definition !== control.StaticIf) return exit(emitter, op, parent);
      for (const [i, result] of parent.results.entries()) emitter.define(result, context.operand(op.operands[i]));
      return parent.next;
    }
    case control.Break:
    case control.Continue:
      return exit(emitter, op, op.target);
    case func.Return:
      emitter.emit(Opcode.Return, { a: emitter.registers(op.operands).at(0) ?? 0 });
      return undefined;
    case func.Raise:
      emitter.emit(Opcode.Raise);
      return undefined;
    case control.Unreachable:
      return fail("unreachable", undefined, "reached code that must never run");
    case control.Abort:
      emitter.act(op, abort, op.operands);
      return undefined;
    default:
      return translateStep(emitter, op);
  }
}

const abort: Action = (machine, text, length) => {
  if (text !== undefined) machine.world.runner?.fail(text, length);
  // A running program has written its own report.
  const size = machine.atCompileTime ? Number(asLane(length)) : 0;
  const message = size === 0 ? "" : textAt(asPointer(text), size).trim().replace(LEADING_PLACE, "");
  const bounds = /^Assert Error: (index .* is out of bounds.*)/.exec(message)?.[1];
  if (bounds) fail("index-out-of-range", undefined, `at compile time, ${bounds}`);
  return fail("aborted", undefined, message ? `aborted: ${message}` : "aborted");
};

function exit(emitter: Emitter, op: Operation, target: Operation | undefined): undefined {
  const { registers, label } = emitter.context.exit(target);
  emitter.move(registers, emitter.registers(op.operands));
  emitter.goTo(label);
}

function translateIf(emitter: Emitter, op: Operation): Operation | undefined {
  const after = later(emitter, op.next);
  emitter.context.exits.set(op, { registers: emitter.defineAll(op.results), label: after });
  const [whenTrue, whenFalse = after] = op.regions.map((region) => later(emitter, region.first));
  const { register, term } = emitter.context.operand(op.operands[0]);
  const known = term && boolValue(term);
  if (known === undefined) emitter.branch(register, whenTrue, whenFalse);
  else emitter.goTo(known ? whenTrue : whenFalse);
  return undefined;
}

function unroll(emitter: Emitter, op: Operation): undefined {
  const { context } = emitter;
  const [body] = op.regions;
  const elements = emitter.attribute(op, "elements").args;
  const registers = body.arguments.map(({ type }) => emitter.newRegister(type));
  for (const [i, result] of op.results.entries()) emitter.define(result, inRegister(registers[i]));
  const round = (index: number): Instruction => {
    if (index === elements.length) return later(emitter, op.next);
    const translate = (): Instruction => {
      const inner = new Context(context.scope.with(op.term("variable"), elements[index]), context);
      for (const [i, argument] of body.arguments.entries()) inner.operands.set(argument, inRegister(registers[i]));
      inner.exits.set(op, { registers, label: round(index + 1) });
      return later(emitter, body.first, inner);
    };
    const reach = (): Reach => reachOf(op, context, [...registers, ...emitter.environments.values()]);
    return deferred(op.location, emitter.loop, { translate, reach });
  };
  emitter.move(registers, emitter.registers(op.operands));
  emitter.goTo(round(0));
}

/** Translates an op that falls through. */
function translateStep(emitter: Emitter, op: Operation): Operation | undefined {
  switch (op.definition) {
    case control.StaticAssert:
      if (!boolValue(emitter.attribute(op, "condition"))) {
        const message = textValue(emitter.attribute(op, "message"));
        fail("constraint-failed", undefined, message ? `constraint failed: ${message}` : "constraint failed");
      }
      break;
    case control.DebugVariable:
    case trace.NoteError:
    case trace.ReachStatement:
    case trace.ResumeTrace:
      break;
    case trace.MarkTrace:
    case trace.CatchTrace:
      emitter.define(op.result, inRegister(emitter.constantRegister(0)));
      break;
    case control.AssertSame:
      requireSame(emitter.resolver.terms, emitter.attribute(op, "from"), emitter.attribute(op, "to"));
      break;
    case control.IsNative:
      emitter.defineConstant(op, boolConstant(emitter.resolver.terms, false));
      break;
    case control.InInterpreter:
      emitter.act(op, (machine) => (machine.atCompileTime ? 1 : 0));
      break;
    case control.SourceLocation: {
      const text = describeLocation(op.location, indexValue(emitter.attribute(op, "depth")) ?? 0);
      emitter.define(op.result, inRegister(emitter.constantRegister(emitter.world.place(text))));
      break;
    }
    case func.Call:
      call(emitter, op, emitter.resolver.instance(emitter.attribute(op, "callee")));
      break;
    case func.CallIndirect: {
      const [a, ...list] = emitter.registers(op.operands);
      handleErrors(emitter, op, emitter.emitFor(op, Opcode.Call, { a, list, cost: 2 * COST_OF_SLOW_PATH }));
      break;
    }
    case control.Deferred:
      callDeferred(emitter, op);
      break;
    case memory.Destroy:
      lifecycle(emitter, op, "destroy");
      break;
    case memory.Copy:
      lifecycle(emitter, op, "copy");
      break;
    case memory.Move:
      lifecycle(emitter, op, "move");
      break;
    case func.BindEnvironment:
      bindEnvironment(emitter, emitter.attribute(op, "environment"), emitter.register(op.operands[0]));
      break;
    case func.EnvironmentAddress:
      emitter.define(op.result, inRegister(environmentRegister(emitter, emitter.attribute(op, "environment"))));
      break;
    case func.CountEnvironments: {
      const { length } = environmentsIn(emitter.attribute(op, "of"));
      emitter.defineConstant(op, indexConstant(emitter.resolver.terms, length));
      break;
    }
    case func.SaveEnvironments:
    case func.RestoreEnvironments:
      transferEnvironments(emitter, op);
      break;
    case GatherCaptures:
      gatherCaptures(emitter, op);
      break;
    default:
      if (!translateDevice(emitter, op)) return translateData(emitter, op);
  }
  return op.next;
}

function call(emitter: Emitter, op: Operation, callee: Instance): void {
  const site = siteAt(emitter.location, op.definition === memory.Destroy);
  const hidden = callee.environments.map((environment) => environmentRegister(emitter, environment));
  const list = [...emitter.registers(op.operands), ...hidden];
  handleErrors(emitter, op, emitter.emitFor(op, Opcode.Call, { callee, list, site }));
}

function callDeferred(emitter: Emitter, op: Operation): void {
  const operandTypes = op.operands.map((operand) => emitter.resolve(operand.type));
  const type = emitter.resolve(op.result.type);
  const given = mapAttributes(op.attributes, (term) => emitter.resolve(term));
  const { definition, attributes } = resolveDeferred(emitter.resolver.terms, given, operandTypes, type);
  const routine = routineForOp(emitter.world, definition, attributes, operandTypes, type);
  handleErrors(emitter, op, emitter.emitFor(op, Opcode.Call, { routine, list: emitter.registers(op.operands) }));
}

/** Calls a function made of what the elaborator would put in the op's place. */
function gatherCaptures(emitter: Emitter, op: Operation): void {
  const { resolver, world } = emitter;
  const kernel = emitter.attribute(op, "kernel");
  const body = new Block(undefined);
  const builder = new Builder(resolver.terms, body);
  const [args, copies] = op.operands.map(() => body.addArgument(pointerType(resolver.terms)));
  const bound = new BoundEnvironments(builder);
  for (const each of environmentsIn(kernel)) bound.bind(each, body.addArgument(pointerType(resolver.terms)));
  new KernelCaptures(builder, bound, resolver, kernel, emitter.attribute(op, "type")).gather(args, copies);
  builder.create(func.Return, []);
  const hidden = environmentsIn(kernel).map((environment) => environmentRegister(emitter, environment));
  const list = [...emitter.registers(op.operands), ...hidden];
  handleErrors(
    emitter,
    op,
    emitter.emit(Opcode.Call, { routine: routineOfBody(world, undefined, body, undefined), list }),
  );
}

const UNEXPECTED_ERROR: Untranslated = {
  translate: () => fail("unreachable", undefined, "a call that cannot raise has raised"),
  reach: () => ({ registers: [], exits: [] }),
};

function handleErrors(emitter: Emitter, op: Operation, instruction: Instruction): void {
  const handler = op.regions.at(0);
  instruction.hasHandler = handler !== undefined;
  const label = handler ? later(emitter, handler.first) : deferred(op.location, emitter.loop, UNEXPECTED_ERROR);
  link(instruction, "other", label);
}

function lifecycle(emitter: Emitter, op: Operation, operation: Lifecycle): void {
  const type = emitter.attribute(op, "type");
  const callee = emitter.resolver.lifecycle(type, operation);
  if (callee) call(emitter, op, callee);
  else if (operation !== "destroy") emitCopy(emitter, op.operands[1], op.operands[0], type);
}

function bindEnvironment(emitter: Emitter, environment: Term, register: number): void {
  const extended: Environments = new Map(emitter.environments).set(environment, register);
  emitter.environments = extended;
}

/** Null if it is not bound: a type may mention an environment where no code uses it. */
function environmentRegister(emitter: Emitter, environment: Term): number {
  return emitter.environments.get(environment) ?? emitter.constantRegister(NULL);
}

/** Saves environments to an array, or restores them from one. */
function transferEnvironments(emitter: Emitter, op: Operation): void {
  const environments = environmentsIn(emitter.attribute(op, "of"));
  const codec = emitter.world.codecs.of(pointerType(emitter.resolver.terms));
  const saving = op.definition === func.SaveEnvironments;
  const a = saving
    ? emitter.emitFor(op, Opcode.Slot, { size: environments.length * POINTER_SIZE, amount: POINTER_SIZE }).result
    : emitter.register(op.operands[0]);
  for (const [i, environment] of environments.entries()) {
    const place = { a, amount: i * POINTER_SIZE, codec };
    if (saving) emitter.emit(Opcode.Store, { ...place, b: environmentRegister(emitter, environment) });
    else
      bindEnvironment(
        emitter,
        environment,
        emitter.emit(Opcode.Load, { ...place, result: emitter.addressRegister() }).result,
      );
  }
}
