/** Lowers all that some entries reach to one module of the `llvm` dialect: for a kernel, or for MLIR. */

import type { ConcreteModule, Explain } from "../../../elaborate/elaborator.ts";
import type { Resolver } from "../../../elaborate/resolver.ts";
import type { Operation } from "../../../ir/operation.ts";
import { invariant } from "../../../support/diagnostics.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import type { DeviceKernel } from "../../kernel.ts";
import { addressSize } from "../../systems.ts";
import type { LlvmFunction, LlvmModule } from "../ir/dialect.ts";
import { Symbols } from "../ir/symbols.ts";
import { addressFactsOf } from "./address-facts.ts";
import { Constants } from "./constants.ts";
import { defineMain } from "./cpu-check.ts";
import type { Callee } from "./lower-function.ts";
import type { LoweringOptions } from "./lowering.ts";
import { Lowering } from "./lowering.ts";
import type { AddressFacts } from "./sole-addresses.ts";
import { proveParameters } from "./sole-addresses.ts";

function functionFor(table: ReadonlyMap<Term, Operation>, reference: Term): Operation {
  const func = table.get(reference);
  if (func === undefined) invariant(false, `'${showTerm(reference)}' was not elaborated`);
  return func;
}

class ProgramLowering extends Lowering {
  readonly constants: Constants;
  protected readonly explain: Explain;
  /** Doubles as the worklist: a map's iterator reaches what is added on the way. */
  private readonly callees = new Map<Operation, Callee>();
  private readonly cEntries = new Map<Operation, LlvmFunction>();
  private readonly calledUnseen = new Set<string>();

  constructor(
    private readonly module: ConcreteModule,
    resolver: Resolver,
    options: LoweringOptions,
    protected readonly symbols: Symbols,
  ) {
    super(resolver, options);
    this.explain = module.explain;
    this.constants = new Constants(resolver, this.shapes, symbols, (value) => this.pointedTo(value));
  }

  lower(entry: Term | undefined): LlvmModule {
    const { module, symbols } = this;
    const start = entry && this.entered(functionFor(module.entries, entry));
    for (const func of module.functions) if (func.attributes.export) this.cEntryOf(func);
    const lowered = this.finish();
    const used = symbols.all.map(({ name }) => name);
    if (start)
      defineMain({ symbol: start.symbol, source: start.symbol.body?.source }, used, symbols, this.resolver.target);
    return lowered;
  }

  lowerKernel(entry: Term): Pick<DeviceKernel, "module" | "body"> {
    const { symbol } = this.entered(functionFor(this.module.entries, entry));
    const module = this.finish();
    const { body } = symbol;
    invariant(body, "a kernel was not lowered");
    return { module, body: Object.assign(symbol, { body }) };
  }

  calleeOf(call: Operation): Callee {
    return this.callee(functionFor(this.module.callees, call.term("callee")));
  }

  private finish(): LlvmModule {
    const facts = new Map<string, AddressFacts>();
    for (const [func, callee] of this.callees) {
      this.define(func, callee);
      if (this.isLeftOut(func, callee.symbol)) continue;
      facts.set(
        callee.symbol.name,
        addressFactsOf(func, callee.symbol.signature, this.shapes, (call) => this.calleeOf(call).symbol.name),
      );
    }
    const proofs = proveParameters(facts, this.calledUnseen);
    for (const { symbol } of this.callees.values()) {
      const parameters = symbol.signature.parameters.map((parameter, i) =>
        proofs.get(symbol.name)?.sole.includes(i)
          ? { ...parameter, attributes: ["noalias", ...(parameter.attributes ?? [])] }
          : parameter,
      );
      symbol.signature = { ...symbol.signature, parameters };
    }
    const { triple } = this.resolver.target;
    return { triple, pointerSize: addressSize(triple), symbols: this.symbols.all };
  }

  private callee(func: Operation): Callee {
    const callee = this.callees.get(func) ?? this.declare(func, `${func.attributes.name}`);
    this.callees.set(func, callee);
    return callee;
  }

  /** A function that is called other than by a `func.call`: through a pointer, by C or by a launch. */
  private entered(func: Operation): Callee {
    const callee = this.callee(func);
    this.calledUnseen.add(callee.symbol.name);
    return callee;
  }

  private pointedTo(value: Term): LlvmFunction {
    const func = functionFor(this.module.entries, this.resolver.entryOf(value).reference);
    return func.attributes.abi ? this.cEntryOf(func) : this.entered(func).symbol;
  }

  private cEntryOf(func: Operation): LlvmFunction {
    const entry = this.cEntries.get(func) ?? this.cEntry(func, this.entered(func), `${func.attributes.name}`);
    this.cEntries.set(func, entry);
    return entry;
  }
}

/** Throws `Abandoned`, with a place, if the program needs something that the target lacks. */
export function lowerProgram(
  module: ConcreteModule,
  resolver: Resolver,
  options: LoweringOptions & { readonly entry?: Term },
): LlvmModule {
  return new ProgramLowering(module, resolver, options, new Symbols()).lower(options.entry);
}

/** The same for what a kernel's entry reaches. */
export function lowerKernel(
  module: ConcreteModule,
  resolver: Resolver,
  options: { readonly entry: Term; readonly contract: boolean; readonly symbols: Symbols },
): Pick<DeviceKernel, "module" | "body"> {
  return new ProgramLowering(module, resolver, options, options.symbols).lowerKernel(options.entry);
}
