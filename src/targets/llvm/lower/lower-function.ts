/** Lowers the body of one concrete function: structured control flow to basic blocks, and calls. */

import * as control from "../../../dialects/control.ts";
import * as func from "../../../dialects/func.ts";
import { placeOf } from "../../../elaborate/places.ts";
import type { Resolver } from "../../../elaborate/resolver.ts";
import type { Block, Value as IrValue, Operation } from "../../../ir/operation.ts";
import { fail, invariant } from "../../../support/diagnostics.ts";
import type { Span } from "../../../support/source.ts";
import { indexValue } from "../../../terms/types.ts";
import { cConvention } from "../abi/c-abi.ts";
import { callC } from "../abi/c-calls.ts";
import { givenToC, takenFromC } from "../abi/callbacks.ts";
import {
  type Convention,
  callWith,
  conventionFor,
  type Outcome,
  termAttribute,
  toReturned,
} from "../abi/convention.ts";
import type { LlvmVariable } from "../ir/dialect.ts";
import { addressOf, type BasicBlock, constant, I1, type LlvmFunction, undef, type Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import { ATOMIC_OPS } from "./atomic-ops.ts";
import type { Constants } from "./constants.ts";
import type { OpContext, OpLowering } from "./context.ts";
import { type DebugTypes, VariableTable } from "./debug-variables.ts";
import { DEVICE_OPS } from "./device-ops.ts";
import { FOREIGN_OPS } from "./foreign-ops.ts";
import { MEMORY_OPS } from "./memory-ops.ts";
import { loadValue, type Registers, type Shape, type Shapes, storeValue } from "./shapes.ts";
import { SIMD_OPS } from "./simd-ops.ts";
import { TRACE_OPS } from "./trace-ops.ts";

const LOWERINGS: ReadonlyMap<string, OpLowering> = new Map(
  [MEMORY_OPS, ATOMIC_OPS, FOREIGN_OPS, DEVICE_OPS, SIMD_OPS, TRACE_OPS].flatMap((table) => Object.entries(table)),
);

export interface Callee {
  readonly symbol: LlvmFunction;
  readonly convention: Convention;
}

/** What is shared by all the functions of a program. */
export interface ProgramContext {
  readonly resolver: Resolver;
  readonly shapes: Shapes;
  readonly constants: Constants;
  readonly contract: boolean;
  readonly debugTypes: DebugTypes;
  calleeOf(call: Operation): Callee;
  codeTable(op: Operation): Value;
  /** The text that names a place in the user's source. */
  place(span: Span): LlvmVariable;
  frame(span: Span): LlvmVariable;
  /** What tells a place from all others, for as long as its code is kept. */
  nameOfPlace(span: Span): string;
}

/** Where control flow meets. An indirect value is copied into a home of its own, and needs no block argument. */
interface Join {
  readonly block: BasicBlock;
  readonly homes: readonly ({ readonly shape: Shape; readonly address: Value } | undefined)[];
}

export class FunctionLowering implements OpContext {
  readonly resolver: Resolver;
  readonly shapes: Shapes;
  readonly constants: Constants;
  readonly contract: boolean;
  readonly variables: VariableTable;
  private readonly lowered = new Map<IrValue, Registers>();
  private readonly joins = new Map<Operation | undefined, Join>();

  constructor(
    private readonly program: ProgramContext,
    readonly b: Emitter,
    private readonly convention: Convention,
  ) {
    this.resolver = program.resolver;
    this.shapes = program.shapes;
    this.constants = program.constants;
    this.contract = program.contract;
    this.variables = new VariableTable(program.debugTypes);
  }

  lower(body: Block): void {
    const remaining = this.b.arguments.slice(this.convention.indirectResult ? 1 : 0);
    for (const argument of body.arguments) {
      this.lowered.set(argument, remaining.splice(0, this.shapes.of(argument.type).registers.length));
    }
    this.block(body);
  }

  registers(value: IrValue): Registers {
    const registers = this.lowered.get(value);
    invariant(registers, "a value is used before it is defined");
    return registers;
  }

  codeTable(op: Operation): Value {
    return this.program.codeTable(op);
  }

  frame(span: Span): LlvmVariable {
    return this.program.frame(span);
  }

  statement(span: Span): readonly [LlvmVariable, LlvmVariable] {
    return [this.b.symbols.global(`reached.${this.program.nameOfPlace(span)}`, 1, 1), this.program.place(span)];
  }

  private block(block: Block): void {
    for (let op = block.first; op; op = op.next) {
      this.b.location = op.location ?? this.b.location;
      if (!this.operation(op)) return;
    }
    invariant(false, "a block has no terminator");
  }

  /** Tells whether control can go on to the next op. */
  private operation(op: Operation): boolean {
    const { b } = this;
    switch (op.definition) {
      case control.Scope:
      case control.If:
        return this.regions(op);
      case control.Loop: {
        const head = this.join(op, op.regions[0].arguments);
        this.leave(op, op.operands);
        b.enter(head.block);
        this.block(op.regions[0]);
        return false;
      }
      case control.Yield:
        this.leave(op.parent, op.operands);
        return false;
      case control.Break:
      case control.Continue:
        this.leave(op.target, op.operands);
        return false;
      case control.Unreachable:
        b.emit({ kind: "unreachable" }, []);
        return false;
      case control.DebugVariable:
        this.variables.name(this, op);
        return true;
      case control.SourceLocation: {
        const place = placeOf(op.location, indexValue(op.term("depth")) ?? 0);
        invariant(place, "an op has lost the place that it names");
        this.lowered.set(op.result, [addressOf(this.program.place(place))]);
        return true;
      }
      case func.Return:
      case func.Raise:
        this.return(op);
        return false;
      case func.Call: {
        const { symbol, convention } = this.program.calleeOf(op);
        this.afterCall(op, callWith(b, convention, addressOf(symbol), this.allRegisters(op.operands)));
        return true;
      }
      case func.CallIndirect:
        this.afterCall(op, op.attributes.abi ? this.callCPointer(op) : this.callPointer(op));
        return true;
      default:
        this.plain(op);
        return true;
    }
  }

  private plain(op: Operation): void {
    const { name } = op.definition;
    const lower = LOWERINGS.get(name) ?? fail("unsupported-op", undefined, `'${name}' cannot run as native code`);
    const operands = op.operands.map((operand) => this.registers(operand)[0]);
    const result = lower(this, op, operands);
    if (result && op.results.length > 0) this.lowered.set(op.result, "kind" in result ? [result] : result);
  }

  private allRegisters(values: readonly IrValue[]): Registers {
    return values.flatMap((value) => this.registers(value));
  }

  private regions(op: Operation): boolean {
    const { b } = this;
    const { block } = this.join(op, op.results);
    const [condition] = op.definition === control.If ? this.registers(op.operands[0]) : [constant(I1, 1)];
    // What only the interpreter runs may name functions that the target lacks.
    if (condition.kind === "number") {
      this.block(op.regions[Number(condition.value) === 0 ? 1 : 0]);
    } else {
      const isEmpty = (region: Block): boolean => op.results.length === 0 && region.first?.definition === control.Yield;
      const targets = op.regions.map((region) => (isEmpty(region) ? block : b.newBlock()));
      for (const [i, branch] of b.branch(condition, op.attributes.unlikely === true, targets).entries()) {
        if (branch === block) continue;
        b.enter(branch);
        this.block(op.regions[i]);
      }
    }
    if (block.incoming.length > 0) b.enter(block);
    return block.incoming.length > 0;
  }

  /** Prepares the place that exits from `op` lead to, and where they define `values`. */
  private join(op: Operation, values: readonly IrValue[]): Join {
    const { b } = this;
    const shapes = values.map((value) => this.shapes.of(value.type));
    const types = shapes.flatMap((shape) => (shape.leaves ? shape.registers : []));
    const block = b.newBlock(types, op.definition === control.Loop);
    const remaining = [...block.arguments];
    const homes = shapes.map((shape, i) => {
      const home = shape.leaves ? undefined : { shape, address: b.alloca(shape.size, shape.alignment) };
      this.lowered.set(values[i], home ? [home.address] : remaining.splice(0, shape.registers.length));
      return home;
    });
    const join = { block, homes };
    this.joins.set(op, join);
    return join;
  }

  private leave(target: Operation | undefined, operands: readonly IrValue[]): void {
    const { b } = this;
    const join = this.joins.get(target);
    invariant(join, "an exit has no target around it");
    const { block, homes } = join;
    // Round a loop, one value may come from the home that another is going to, so all are read before any is written.
    const mayOverlap = block.isLoopHead && homes.filter((home) => home).length > 1;
    const values = operands.map((operand, i) => {
      const registers = this.registers(operand);
      return homes[i] && mayOverlap ? loadValue(b, homes[i].shape, registers[0]) : registers;
    });
    for (const [i, home] of homes.entries()) if (home) storeValue(b, home.shape, values[i], home.address);
    const repeatsColdLoop = target?.attributes.unlikely === true && block.isLoopHead && block.incoming.length > 0;
    b.jump(block, values.filter((_, i) => !homes[i]).flat(), repeatsColdLoop);
  }

  private return(op: Operation): void {
    const { b } = this;
    const { raises, indirectResult, signature } = this.convention;
    const { type } = signature.result;
    if (op.definition === func.Raise) {
      const unused = type.kind === "struct" ? type.fields.slice(1).map(undef) : [];
      b.return([constant(I1, 1), ...unused], type);
      return;
    }
    const result = this.allRegisters(op.operands);
    if (indirectResult) storeValue(b, indirectResult, result, b.arguments[0]);
    b.return([...(raises ? [constant(I1, 0)] : []), ...(indirectResult ? [] : toReturned(b, result))], type);
  }

  private callPointer(op: Operation): Outcome {
    const [callee, ...operands] = this.allRegisters(op.operands);
    const convention = conventionFor(this.shapes, operands, func.effectsOf(op), op.results[0]?.type);
    return callWith(this.b, convention, callee, operands, true);
  }

  /** A result in memory comes back as C returns it, if the attribute `resultType` tells what it is. */
  private callCPointer(op: Operation): Outcome {
    const effects = func.effectsOf(op);
    const [callee, ...passed] = op.operands.filter((_, i) => effects[i] !== "result" && effects[i] !== "error");
    const slot = op.operands[effects.indexOf("result")];
    const resultType = slot ? termAttribute(op, "resultType") : op.results[0]?.type;
    if (slot && resultType === undefined) {
      fail("unsupported-abi", undefined, "a C function called through a pointer must return a register-passable type");
    }
    const types = termAttribute(op, "cTypes")?.args ?? passed.map((value) => value.type);
    const convention = cConvention(this.shapes, this.resolver.target, types, resultType);
    const values = passed.map((value, i) =>
      func.isCopiedByC(effects[i + 1], types[i])
        ? loadValue(this.b, this.shapes.of(types[i]), this.registers(value)[0])
        : this.registers(value),
    );
    const given = values.map((value, i) => givenToC(this, types[i], value));
    const returned = callC(this.b, convention, () => this.registers(callee)[0], given);
    const result = takenFromC(this, resultType, returned);
    if (slot) storeValue(this.b, convention.result.shape, result, this.registers(slot)[0]);
    return { raised: undefined, result: slot ? [] : result };
  }

  private afterCall(op: Operation, { raised, result }: Outcome): void {
    const { b } = this;
    if (op.results.length > 0) this.lowered.set(op.result, result);
    if (raised === undefined || op.regions.length === 0) return;
    const [failed, succeeded] = b.branch(raised, true);
    b.enter(failed);
    this.block(op.regions[0]);
    b.enter(succeeded);
  }
}
