/** What each kind of term that needs the interpreter comes to: arguments are thawed, code runs, the result is frozen. */

import { effectsOf } from "../dialects/func.ts";
import { showBriefly } from "../elaborate/instance-names.ts";
import type { Instance } from "../elaborate/resolver.ts";
import { CompileTime, type OpDefinition, OpTerm } from "../ir/definition.ts";
import { Abandoned, fail, unlessAbandoned } from "../support/diagnostics.ts";
import { Term } from "../terms/term.ts";
import { indexType, PointerType, pointerType, StructType } from "../terms/types.ts";
import { Extract, FunctionValue, Iterate, list } from "../terms/values.ts";
import { explainFault } from "./call-stack.ts";
import type { Machine, Surroundings } from "./machine.ts";
import { bytesAt, POINTER_SIZE, Pointer, textAt } from "./memory/allocation.ts";
import { asLane, asPointer, type Datum, load } from "./memory/codecs.ts";
import { freeze } from "./memory/freeze.ts";
import { needsFreshMemory, type World } from "./memory/thaw.ts";
import { routineForOp } from "./translate.ts";

/** A borrowed argument of this many bytes is thawed once, as a constant, for all the calls that read it. */
const SHARED_ARGUMENT_SIZE = 256;
/** Freezing an element takes about as long as this many steps. */
const STEPS_PER_ELEMENT = 1000;

export function evaluate(machine: Machine, surroundings: Surroundings, term: Term): Term {
  const { world } = machine;
  const definition = term.as(OpTerm)?.data;
  if (definition) return evaluateOp(machine, term, definition);
  const [first, ...rest] = term.args;
  const index = term.as(Extract)?.data;
  if (index !== undefined) {
    const { offset } = world.resolver.layout(first.type).fields[index];
    return freeze(world, term.type, load(world.codecs.of(term.type), machine.thawing().stored(first), offset));
  }
  const callee = world.resolver.instance(first.is(FunctionValue) ? first.args[0] : first);
  const iterating = term.is(Iterate);
  const type = iterating ? rest[1] : term.type;
  const call = new Invocation(
    machine,
    surroundings,
    callee,
    iterating ? [rest[0]] : rest,
    type,
    term.data === "dereference",
  );
  if (!iterating) return call.run() ?? call.failWithError();
  const elements: Term[] = [];
  for (let element = call.run(); element; element = call.run()) {
    machine.spend(STEPS_PER_ELEMENT);
    elements.push(element);
  }
  return list(world.resolver.terms, elements);
}

/** Runs an op that did not fold, as the whole of a function. */
function evaluateOp(machine: Machine, term: Term, definition: OpDefinition): Term {
  const { world } = machine;
  const count = term.args.length - definition.attributes.length;
  const operands = term.args.slice(0, count);
  const attributes = Object.fromEntries(definition.attributes.map((name, i) => [name, term.args[count + i]]));
  if (definition.traits & CompileTime) fail("unknown-value", undefined, `'${showBriefly(term)}' has no value`);
  const types = operands.map((operand) => operand.type);
  const routine = routineForOp(world, definition, attributes, types, term.type);
  const thawing = machine.thawing();
  const values = operands.map((operand) => thawing.datum(operand));
  return freeze(world, term.type, machine.call(routine, values).value);
}

/** A call with its arguments and slots in place. An iterator's `__next__` is run again and again. */
class Invocation {
  private readonly args: Datum[];
  private result: Pointer | undefined;
  private error: Pointer | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly surroundings: Surroundings,
    private readonly callee: Instance,
    given: readonly Term[],
    private readonly type: Term,
    private readonly dereference: boolean,
  ) {
    const { world } = machine;
    const effects = effectsOf(callee.generator);
    const remaining = [...given];
    this.args = callee.generator.regions[0].arguments.map((formal, i) => {
      const effect = effects[i] ?? "value";
      if (effect === "result") {
        this.result = this.slot(this.returnedType);
        return this.result;
      }
      if (effect === "error") {
        this.error = this.slot(this.errorType);
        return this.error;
      }
      const value = remaining.shift() ?? fail("bad-call", undefined, `'${callee.symbol.name}' lacks an argument`);
      const isReference = formal.type.is(PointerType) && !value.type.is(PointerType);
      if (effect === "value" && !isReference) return machine.thawing().datum(value);
      const isLarge = world.resolver.layout(value.type).size >= SHARED_ARGUMENT_SIZE;
      if (effect === "read" && isLarge && !needsFreshMemory(value)) return world.addressOf(value);
      return machine.thawing().stored(value);
    });
  }

  private get returnedType(): Term {
    return this.dereference ? pointerType(this.machine.world.resolver.terms) : this.type;
  }

  private get errorType(): Term | undefined {
    const { errorType } = this.callee.generator.attributes;
    return errorType instanceof Term ? this.callee.scope.resolve(errorType) : undefined;
  }

  /** The frozen result, or `undefined` if the callee raised. */
  run(): Term | undefined {
    const { world } = this.machine;
    const outcome = this.machine.call(this.surroundings.routineOf(this.callee), this.args);
    if (outcome.raised) return undefined;
    const returned = this.result ? load(world.codecs.of(this.returnedType), this.result) : outcome.value;
    return freeze(
      world,
      this.type,
      this.dereference ? load(world.codecs.of(this.type), asPointer(returned)) : returned,
    );
  }

  failWithError(): never {
    const { error, errorType, machine } = this;
    const text =
      error && errorType?.as(StructType)?.data.name === "Error" ? messageAt(machine.world, error) : undefined;
    const what = text === undefined && errorType ? `'${showBriefly(errorType)}'` : "error";
    const message = `uncaught ${what} at compile time${text ? `: ${text}` : ""}`;
    throw new Abandoned(explainFault({ code: "uncaught-error", message }, machine.raisedFrom));
  }

  private slot(type: Term | undefined): Pointer {
    const { size, alignment } = type ? this.machine.world.resolver.layout(type) : { size: 0, alignment: 1 };
    return new Pointer(this.machine.arena.allocate("stack", size, alignment), 0);
  }
}

/** The text of an `Error`, laid out as `docs/internals/library-interface.md` says. Another struct of that name has none. */
function messageAt(world: World, error: Pointer): string | undefined {
  const { terms } = world.resolver;
  return unlessAbandoned(() => {
    const [last] = bytesAt(new Pointer(error.base, 3 * POINTER_SIZE - 1), 1);
    if (last >= 0x80) return textAt(error, last - 0x80);
    const length = asLane(load(world.codecs.of(indexType(terms)), error, POINTER_SIZE));
    return textAt(asPointer(load(world.codecs.of(pointerType(terms)), error)), Number(length));
  });
}
