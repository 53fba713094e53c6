/**
 * Clones one generator into a concrete function.
 *
 * Invariants:
 * - Ops are visited in order and only if they can be reached, so nothing is evaluated behind a failed assertion,
 *   in a region that was not picked, or after a terminator.
 * - A value that is known stays a term until an op needs it in a register.
 */

import * as control from "../dialects/control.ts";
import { CallKernel, GatherCaptures, ScatterCaptures } from "../dialects/device.ts";
import * as func from "../dialects/func.ts";
import * as memory from "../dialects/memory.ts";
import { textValue } from "../dialects/meta.ts";
import { Builder } from "../ir/builder.ts";
import { CompileTime, opTerm, Pure } from "../ir/definition.ts";
import { type Attributes, type Block, type Location, mapAttributes, Operation, Value } from "../ir/operation.ts";
import type { Lifecycle } from "../ir/program.ts";
import { fail, invariant } from "../support/diagnostics.ts";
import { exceed } from "../support/excess.ts";
import { agreeButForOrigins } from "../terms/agreement.ts";
import { showApart } from "../terms/contrast.ts";
import { FrozenPointer, FrozenValue, MemoryGraph } from "../terms/frozen.ts";
import { Generator } from "../terms/generators.ts";
import { HasMemory, isConcrete, same, Term } from "../terms/term.ts";
import type { Terms } from "../terms/terms.ts";
import {
  boolConstant,
  boolValue,
  indexConstant,
  indexValue,
  knownDType,
  pointerType,
  StructType,
} from "../terms/types.ts";
import * as values from "../terms/values.ts";
import { resolveDeferred } from "./deferred.ts";
import { Environments } from "./environments.ts";
import { showBriefly } from "./instance-names.ts";
import { kernelOperands } from "./kernel-call.ts";
import { KernelCaptures } from "./kernel-captures.ts";
import { describeLocation, placeOf } from "./places.ts";
import type { Instance, Resolver, Scope } from "./resolver.ts";

/** Asks for an instance: to call it or, as an entry, to point to it. */
export type Need = (instance: Instance, isEntry: boolean, location: Location | undefined) => void;

/** Nested loops multiply, so a whole function may have only as many rounds as this many loops. */
const LONGEST_LOOPS = 4;

type Operand = Value | Term;

/** What a region's `cf.yield` gives, or `undefined` if it leaves some other way. */
type Yielded = readonly Operand[] | undefined;

/** The clone of an op that exits name, and the exits that have reached it. */
interface ExitTarget {
  readonly op: Operation;
  readonly exits: { readonly op: Operation; readonly operands: readonly Operand[] }[];
}

export class Instantiator {
  /** Of the op being cloned: where a failure belongs. */
  location: Location | undefined = undefined;
  private readonly terms: Terms;
  private readonly clone: Operation;
  private readonly builder: Builder;
  private readonly environments: Environments;
  private readonly mapped = new Map<Value, Operand>();
  private readonly targets = new Map<Operation, ExitTarget>();
  private readonly searched = new Set<Term>();
  private rounds = 0;

  constructor(
    private readonly resolver: Resolver,
    private readonly instance: Instance,
    private readonly maximumRounds: number,
    private readonly need: Need,
  ) {
    this.terms = resolver.terms;
    this.clone = new Operation(func.Func, [], [], {}, undefined);
    this.builder = new Builder(this.terms, this.clone.addRegion());
    this.environments = new Environments(this.builder);
  }

  /** A `detached` function takes no environments, and has null for those that it does not restore. */
  run(name: string, detached: boolean): Operation {
    const { clone, terms } = this;
    const { generator, scope } = this.instance;
    const [body] = generator.regions;
    this.location = clone.location = generator.location;
    this.bindArguments(body, clone.regions[0], scope);
    const hidden = detached ? [] : this.instance.environments;
    for (const environment of hidden) {
      this.environments.bind(environment, clone.regions[0].addArgument(pointerType(terms)));
    }
    this.inline(body, scope);

    this.location = generator.location;
    const { parameters: _, ...attributes } = generator.attributes;
    clone.attributes = {
      ...mapAttributes(attributes, (term) => this.concreteType(term, scope)),
      name,
      parameters: values.list(terms, []),
    };
    if (hidden.length > 0) {
      const effects = effectsFor(clone.regions[0].arguments, func.effectsOf(generator));
      const names = generator.words("argumentNames");
      const argumentNames = effects.map((_, i) => names[i] ?? "");
      clone.attributes = { ...clone.attributes, effects, argumentNames };
    }
    return clone;
  }

  /** Laying the type out here gives a bad one an error with a place. */
  private concreteType(type: Term, scope: Scope): Term {
    const concrete = scope.resolve(type);
    this.resolver.layout(concrete);
    return concrete;
  }

  private bindArguments(source: Block, target: Block, scope: Scope): void {
    for (const argument of source.arguments) {
      this.mapped.set(argument, target.addArgument(this.concreteType(argument.type, scope)));
    }
  }

  private operandsOf(op: Operation): Operand[] {
    return op.operands.map((value) => {
      const operand = this.mapped.get(value);
      invariant(operand, `an operand of '${op.definition.name}' is used before it is defined`);
      return operand;
    });
  }

  private inRegisters(operands: readonly Operand[]): Value[] {
    return operands.map((operand) => (operand instanceof Value ? operand : this.emitConstant(operand)));
  }

  private emitConstant(value: Term): Value {
    this.needFunctionsIn(value);
    return this.builder.value(control.Constant, [], { value });
  }

  private define(results: readonly Value[], operands: readonly Operand[]): void {
    for (let i = 0; i < results.length; i++) this.mapped.set(results[i], operands[i]);
  }

  private defineConstant(op: Operation, value: Term): void {
    this.resolver.layout(value.type);
    // Each run of such a constant gives fresh memory, so it must stay where it is.
    this.mapped.set(op.result, value.flags & HasMemory ? this.emitConstant(value) : value);
  }

  private needFunctionsIn(value: Term): void {
    switch (value.kind) {
      case values.FunctionValue:
      case values.FunctionRef:
      case Generator:
        this.need(this.resolver.entryOf(value), true, this.location);
        break;
      case values.Aggregate:
      case values.Stored:
      case FrozenPointer:
      case FrozenValue:
      case MemoryGraph:
        if (this.searched.has(value)) return;
        this.searched.add(value);
        for (const part of value.args) this.needFunctionsIn(part);
    }
  }

  /** Clones the ops of `block` at the insertion point. */
  private inline(block: Block, scope: Scope): Yielded {
    for (let op = block.first; op; op = op.next) {
      this.builder.location = op.location;
      this.location = op.location ?? this.location;
      if (op.definition === control.Yield) return this.operandsOf(op);
      this.cloneOp(op, scope);
      if (this.builder.block.terminator) return undefined;
    }
    invariant(false, "a block has no terminator");
  }

  /** Clones `source` as the whole of `target`, and tells whether it yields. */
  private fill(target: Block, source: Block, scope: Scope): boolean {
    return this.nested(target, () => {
      this.bindArguments(source, target, scope);
      const yielded = this.inline(source, scope);
      if (yielded) this.builder.create(control.Yield, this.inRegisters(yielded));
      return yielded !== undefined;
    });
  }

  private nested<T>(block: Block, build: () => T): T {
    return this.environments.scoped(() => this.builder.within(block, build));
  }

  private cloneOp(op: Operation, scope: Scope): void {
    const { terms, environments } = this;
    const operands = this.operandsOf(op);
    const attribute = (name: string): Term => scope.resolve(op.term(name));
    switch (op.definition) {
      case control.Constant:
        this.defineConstant(op, attribute("value"));
        break;
      case control.InInterpreter:
        this.defineConstant(op, boolConstant(terms, false));
        break;
      case control.SourceLocation: {
        const depth = indexValue(attribute("depth")) ?? 0;
        // A place of the user's moves with each line that is added above it, so its text is left to the linker.
        if (placeOf(op.location, depth)?.file.isLibrary === false) this.clonePlain(op, operands, scope);
        else
          this.defineConstant(
            op,
            values.stringAddress(terms, values.stringConstant(terms, describeLocation(op.location, depth))),
          );
        break;
      }
      case control.StaticIf:
        this.pick(op, attribute("condition"), scope);
        break;
      case control.If:
        if (operands[0] instanceof Term && boolValue(operands[0]) !== undefined) this.pick(op, operands[0], scope);
        else this.cloneIf(op, operands, scope);
        break;
      case control.StaticFor:
        this.unroll(op, operands, scope);
        break;
      case control.Scope: {
        const results = this.exitable(op, scope, () => this.inline(op.regions[0], scope));
        if (results) this.define(op.results, results);
        break;
      }
      case control.Loop: {
        const loop = this.builder.create(control.Loop, this.inRegisters(operands), op.attributes);
        this.targets.set(op, { op: loop, exits: [] });
        this.fill(loop.addRegion(), op.regions[0], scope);
        break;
      }
      case control.Break:
      case control.Continue:
        this.cloneExit(op, operands);
        break;
      case control.StaticAssert:
        if (!boolValue(attribute("condition"))) {
          const message = textValue(attribute("message"));
          fail("constraint-failed", undefined, message ? `constraint failed: ${message}` : "constraint failed");
        }
        break;
      case control.AssertSame:
        requireSame(this.resolver.terms, attribute("from"), attribute("to"));
        break;
      case memory.Destroy:
        this.lifecycle("destroy", attribute("type"), operands);
        break;
      case memory.Copy:
        this.lifecycle("copy", attribute("type"), operands);
        break;
      case memory.Move:
        this.lifecycle("move", attribute("type"), operands);
        break;
      case func.Call: {
        const call = this.call(
          this.resolver.instance(attribute("callee")),
          operands,
          op.attributes,
          op.words("effects"),
        );
        this.cloneResultsAndRegions(op, call, scope);
        break;
      }
      case CallKernel: {
        const kernel = this.resolver.instance(attribute("kernel").args[0]);
        const [address] = this.inRegisters(operands);
        const call = this.call(
          kernel,
          kernelOperands(this.builder, kernel, address, attribute("type")),
          {},
          func.effectsOf(kernel.generator),
        );
        const { result } = kernel.generator.attributes;
        if (result instanceof Term) call.addResult(kernel.scope.resolve(result));
        break;
      }
      case GatherCaptures:
      case ScatterCaptures: {
        const captures = new KernelCaptures(
          this.builder,
          environments,
          this.resolver,
          attribute("kernel"),
          attribute("type"),
        );
        const [args, copies] = this.inRegisters(operands);
        if (op.definition === GatherCaptures) captures.gather(args, copies);
        else this.mapped.set(op.result, captures.scatter(args, copies));
        break;
      }
      case func.BindEnvironment:
        environments.bind(attribute("environment"), this.inRegisters(operands)[0]);
        break;
      case func.EnvironmentAddress:
        this.mapped.set(op.result, environments.address(attribute("environment")));
        break;
      case func.SaveEnvironments:
        this.mapped.set(op.result, environments.save(attribute("of")));
        break;
      case func.CountEnvironments:
        this.defineConstant(op, indexConstant(terms, values.environmentsIn(attribute("of")).length));
        break;
      case func.RestoreEnvironments:
        environments.restore(attribute("of"), this.inRegisters(operands)[0]);
        break;
      default:
        this.clonePlain(op, operands, scope);
    }
  }

  private clonePlain(op: Operation, operands: readonly Operand[], scope: Scope): void {
    const given = mapAttributes(op.attributes, (term) => scope.resolve(term));
    const type = op.results.length > 0 ? this.concreteType(op.result.type, scope) : undefined;
    const operandTypes = operands.map((operand) => operand.type);
    const { definition, attributes } =
      op.definition === control.Deferred
        ? resolveDeferred(this.terms, given, operandTypes, type)
        : { definition: op.definition, attributes: given };
    if (attributes.type instanceof Term) this.resolver.layout(attributes.type);
    if (definition === control.Reinterpret && operands[0].type === type) {
      this.define(op.results, operands);
      return;
    }
    const problem = definition.verifyTypes?.(operandTypes, type);
    if (problem) fail("invalid-operation", undefined, `'${definition.name}' ${problem}`);

    if (definition.traits & Pure && operands.every((operand) => operand instanceof Term)) {
      const termAttributes = definition.attributes.map((name) => scope.resolve(op.term(name)));
      const term = opTerm(this.terms, definition, [...operands, ...termAttributes], type);
      const known = definition.traits & CompileTime ? this.resolver.evaluate(term) : term;
      if (isConcrete(known) && known.type === type) {
        this.defineConstant(op, known);
        return;
      }
    }
    if (definition.traits & CompileTime) {
      fail("compile-time-only", undefined, `'${definition.name}' needs operands that are known at compile time`);
    }
    if (definition === control.Materialize || definition === control.ConstantAddress) {
      const value = scope.resolve(op.term("value"));
      this.resolver.layout(value.type);
      this.needFunctionsIn(value);
    }
    this.cloneResultsAndRegions(op, this.builder.create(definition, this.inRegisters(operands), attributes), scope);
  }

  private cloneResults(op: Operation, clone: Operation, scope: Scope): void {
    for (const result of op.results) this.mapped.set(result, clone.addResult(this.concreteType(result.type, scope)));
  }

  private cloneResultsAndRegions(op: Operation, clone: Operation, scope: Scope): void {
    this.cloneResults(op, clone, scope);
    for (const region of op.regions) this.fill(clone.addRegion(), region, scope);
  }

  private pick(op: Operation, condition: Term, scope: Scope): void {
    const holds = boolValue(condition);
    if (holds === undefined) fail("unknown-condition", undefined, "this condition has no value at compile time");
    const region = op.regions.at(holds ? 0 : 1);
    const yielded = region ? this.inline(region, scope) : [];
    if (yielded) this.define(op.results, yielded);
  }

  private cloneIf(op: Operation, operands: readonly Operand[], scope: Scope): void {
    const clone = this.builder.create(control.If, this.inRegisters(operands), op.attributes);
    this.cloneResults(op, clone, scope);
    const yields = op.regions.map((region) => this.fill(clone.addRegion(), region, scope));
    if (yields.length === 2 && !yields.includes(true)) this.builder.create(control.Unreachable);
  }

  /**
   * Builds a stretch of code that exits naming `op` leave, and gives the values that it ends with. It gets a
   * `cf.scope` only if it can be left from the middle.
   */
  private exitable(op: Operation, scope: Scope, build: () => Yielded): Yielded {
    const { builder } = this;
    const target: ExitTarget = { op: builder.create(control.Scope), exits: [] };
    const region = target.op.addRegion();
    this.targets.set(op, target);
    let yielded = this.nested(region, build);
    if (target.exits.length === 1 && target.exits[0].op === region.last) {
      yielded = target.exits.pop()?.operands;
      region.last.erase();
    }
    if (target.exits.length > 0) {
      const last = yielded;
      if (last) builder.within(region, () => builder.create(control.Yield, this.inRegisters(last)));
      const carried = op.definition === control.StaticFor ? op.regions[0].arguments : op.results;
      return carried.map((value) => target.op.addResult(this.concreteType(value.type, scope)));
    }
    target.op.detach();
    for (const inner of region.operations()) {
      inner.detach();
      builder.block.insert(inner);
    }
    return yielded;
  }

  private cloneExit(op: Operation, operands: readonly Operand[]): void {
    const target = op.target && this.targets.get(op.target);
    invariant(target, `'${op.definition.name}' has no target around it`);
    const definition = target.op.definition === control.Loop ? control.Continue : control.Break;
    target.exits.push({ op: this.builder.exit(definition, target.op, this.inRegisters(operands)), operands });
  }

  private unroll(op: Operation, initial: readonly Operand[], scope: Scope): void {
    const elements = scope.resolve(op.term("elements")).args;
    if (elements.length > this.maximumRounds) {
      const message = `this 'comptime for' has ${elements.length} rounds, and the limit is ${this.maximumRounds}`;
      fail("too-many-rounds", undefined, message);
    }
    this.rounds += elements.length;
    if (this.rounds > LONGEST_LOOPS * this.maximumRounds) {
      const limit = LONGEST_LOOPS * this.maximumRounds;
      exceed("too-many-rounds", `the 'comptime for' loops of this function have more than ${limit} rounds in all`);
    }
    const [body] = op.regions;
    let carried: Yielded = initial;
    for (const element of elements) {
      const round = scope.with(op.term("variable"), element);
      this.define(body.arguments, carried);
      carried = this.exitable(op, round, () => this.inline(body, round));
      if (carried === undefined) return;
    }
    this.define(op.results, carried);
  }

  private call(
    callee: Instance,
    operands: readonly Operand[],
    given: Attributes,
    effects: readonly string[],
  ): Operation {
    this.need(callee, false, this.location);
    const hidden = callee.environments.map((environment) => this.environments.address(environment));
    const passed = [...this.inRegisters(operands), ...hidden];
    return this.builder.create(func.Call, passed, {
      ...given,
      callee: callee.reference,
      effects: effectsFor(passed, effects),
    });
  }

  private lifecycle(operation: Lifecycle, type: Term, operands: readonly Operand[]): void {
    const callee = this.resolver.lifecycle(type, operation);
    if (callee) {
      const call = this.call(callee, operands, {}, func.effectsOf(callee.generator));
      const { result } = callee.generator.attributes;
      if (result instanceof Term) call.addResult(callee.scope.resolve(result));
    } else if (operation !== "destroy" && this.resolver.layout(type).size > 0) {
      const [source, destination] = this.inRegisters(operands);
      this.builder.create(memory.Store, [this.builder.value(memory.Load, [source], {}, type), destination]);
    }
  }
}

/** Hidden arguments are passed by value. */
function effectsFor(passed: readonly Value[], stated: readonly string[]): readonly string[] {
  return passed.length === stated.length ? stated : passed.map((_, i) => stated[i] ?? "value");
}

export function requireSame(terms: Terms, from: Term, to: Term): void {
  if (agreeButForOrigins(from, to)) return;
  // A primitive number counts as the struct that only wraps it.
  const fields = knownDType(from) && !from.is(StructType) ? terms.context?.fields(to) : undefined;
  if (fields?.length === 1 && same(fields[0].type, from)) return;
  fail(
    "bad-rebind",
    undefined,
    `cannot rebind ${showApart(from, to, showBriefly).join(" to ")}: they are different types`,
  );
}
