/** What lowering a whole module and lowering a function apart have in common: bodies, and entries for C. */

import { Loop } from "../../../dialects/control.ts";
import { effectsOf, HEAP_ROLES, isCopiedByC, Raise, Return } from "../../../dialects/func.ts";
import type { Explain } from "../../../elaborate/elaborator.ts";
import type { Resolver } from "../../../elaborate/resolver.ts";
import type { OpDefinition } from "../../../ir/definition.ts";
import type { Block, Location, Operation } from "../../../ir/operation.ts";
import { Abandoned, fail } from "../../../support/diagnostics.ts";
import type { Span } from "../../../support/source.ts";
import { describeSpan } from "../../../support/source.ts";
import type { DeviceCode } from "../../kernel.ts";
import { systemOf } from "../../systems.ts";
import { cConvention } from "../abi/c-abi.ts";
import { answerC, cSignature } from "../abi/c-calls.ts";
import { givenToC, takenFromC } from "../abi/callbacks.ts";
import { callWith, conventionOf, termAttribute } from "../abi/convention.ts";
import {
  addressOf,
  type FunctionBody,
  type LlvmFunction,
  type LlvmVariable,
  type Signature,
  type Value,
} from "../ir/dialect.ts";
import { Emitter } from "../ir/emitter.ts";
import type { Symbols } from "../ir/symbols.ts";
import type { Constants } from "./constants.ts";
import { DebugTypes } from "./debug-variables.ts";
import { codeTable } from "./device-ops.ts";
import { heapAttributes, heapSignature } from "./heap.ts";
import { type Callee, FunctionLowering, type ProgramContext } from "./lower-function.ts";
import { Shapes, storeValue, viewValue } from "./shapes.ts";

function contains(block: Block, definitions: readonly OpDefinition[]): boolean {
  for (let op = block.last; op; op = op.previous) {
    if (definitions.includes(op.definition) || op.regions.some((region) => contains(region, definitions))) return true;
  }
  return false;
}

function attributesOf(func: Operation): string[] {
  const attributes = ["nounwind"];
  const [body] = func.regions;
  if (func.attributes.inline === "always") attributes.push("alwaysinline");
  if (func.attributes.inline === "hint") attributes.push("inlinehint");
  // Each call has its own place in a trace.
  if (func.attributes.inline === "never") attributes.push("noinline", "nomerge");
  if (contains(body, [Return, Raise])) return attributes;
  // One with a loop may be where the program spends its life.
  if (contains(body, [Loop])) return [...attributes, "noreturn"];
  // A check should not keep the function that it is in from being inlined.
  return [...new Set([...attributes, "noreturn", "cold", "nomerge", '"call-inline-cost"="0"'])];
}

function sourceOf({ attributes, location }: Operation): FunctionBody["source"] {
  return location && { name: `${attributes.name}`, location };
}

export function cEntryName(name: string): string {
  return `${name},#C`;
}

/** Gives the code behind a `device.code` op. That of the CPU device joins the `host`'s symbols. */
export type KernelSource = (op: Operation, host: Symbols) => readonly DeviceCode[];

export interface LoweringOptions {
  /** Whether a multiplication and an addition may be fused. */
  readonly contract: boolean;
  readonly kernels?: KernelSource;
}

export abstract class Lowering implements ProgramContext {
  readonly shapes: Shapes;
  readonly debugTypes: DebugTypes;
  readonly contract: boolean;
  abstract readonly constants: Constants;
  protected abstract readonly symbols: Symbols;
  protected abstract readonly explain: Explain;
  private readonly kernels: KernelSource | undefined;

  constructor(
    readonly resolver: Resolver,
    { contract, kernels }: LoweringOptions,
  ) {
    this.contract = contract;
    this.kernels = kernels;
    this.shapes = new Shapes(resolver);
    this.debugTypes = new DebugTypes(resolver);
  }

  abstract calleeOf(call: Operation): Callee;

  place(span: Span): LlvmVariable {
    return this.constants.text(describeSpan(span));
  }

  frame(span: Span): LlvmVariable {
    return this.constants.text(describeSpan(span));
  }

  nameOfPlace(span: Span): string {
    return describeSpan(span);
  }

  codeTable(op: Operation): Value {
    const rows =
      this.kernels?.(op, this.symbols) ?? fail("unsupported-op", undefined, "a kernel cannot be launched from here");
    return codeTable(this.symbols, this.constants, rows);
  }

  protected declare(func: Operation, name: string): Callee {
    const convention = conventionOf(this.shapes, func);
    const role = HEAP_ROLES.find((each) => each === func.attributes.heap);
    const signature = role ? heapSignature(role, convention.signature) : convention.signature;
    const attributes = [...attributesOf(func), ...(role ? heapAttributes(role) : [])];
    return { symbol: this.symbols.internal(name, signature, attributes), convention };
  }

  /** A GPU has nowhere to write why the library stops a program, so the code that would word it is left out. */
  protected isLeftOut(func: Operation, { attributes }: LlvmFunction): boolean {
    return Boolean(this.symbols.rules && attributes.includes("noreturn") && func.location?.span.file.isLibrary);
  }

  protected define(func: Operation, { symbol, convention }: Callee): void {
    const b = this.emitter(symbol.signature, func.location);
    const lowering = new FunctionLowering(this, b, convention);
    if (this.isLeftOut(func, symbol)) {
      b.abort();
      b.emit({ kind: "unreachable" }, []);
    } else {
      this.placing(func, b, () => lowering.lower(func.regions[0]));
    }
    symbol.body = { ...b.finish(sourceOf(func)), variables: lowering.variables.all };
  }

  /** A function that C can call, and that calls `func`. */
  protected cEntry(func: Operation, callee: Callee, name: string): LlvmFunction {
    return this.placing(func, func, () => {
      const { symbols } = this;
      const effects = effectsOf(func);
      if (effects.includes("error")) fail("unsupported-abi", undefined, "a function that C calls cannot raise");
      const types =
        termAttribute(func, "cTypes")?.args ??
        func.regions[0].arguments.filter((_, i) => effects[i] !== "result").map(({ type }) => type);
      const inMemory = effects.includes("result");
      const resultType = termAttribute(func, inMemory ? "resultType" : "result");
      const convention = cConvention(this.shapes, this.resolver.target, types, resultType);
      const signature = cSignature(convention);
      const exportedAs = func.attributes.export;
      const entry = exportedAs
        ? symbols.export(`${exportedAs}`, signature)
        : symbols.internal(cEntryName(name), signature, ["nounwind"]);

      const b = this.emitter(signature, func.location);
      const { shape } = convention.result;
      const context = { b, resolver: this.resolver, shapes: this.shapes, constants: this.constants };
      answerC(b, convention, (values) => {
        const slot = inMemory ? [b.alloca(shape.size, shape.alignment)] : [];
        const operands = values.flatMap((given, i) => {
          const value = takenFromC(context, types[i], given);
          if (!isCopiedByC(effects[i], types[i])) return value;
          const copied = this.shapes.of(types[i]);
          const place = b.alloca(copied.size, copied.alignment);
          storeValue(b, copied, value, place);
          return [place];
        });
        const { result } = callWith(b, callee.convention, addressOf(callee.symbol), [...operands, ...slot]);
        return givenToC(context, resultType, inMemory ? viewValue(b, shape, slot[0]) : result);
      });
      entry.body = b.finish(sourceOf(func));
      return entry;
    });
  }

  private emitter(signature: Signature, location: Location | undefined): Emitter {
    const { target } = this.resolver;
    const b = new Emitter(this.symbols, signature, target.pointerWidth, systemOf(target.triple));
    b.location = location;
    return b;
  }

  /** Runs `step`, giving a failure the place that `cursor` has reached. */
  protected placing<T>(func: Operation, cursor: { readonly location: Location | undefined }, step: () => T): T {
    try {
      return step();
    } catch (thrown) {
      if (!(thrown instanceof Abandoned) || !thrown.problem || thrown.problem.at) throw thrown;
      throw new Abandoned(this.explain(thrown.problem, func, cursor.location));
    }
  }
}
