/** Lowers one concrete function at a time. It looks at no other function, so what it gives can be kept and shared. */

import { effectsOf } from "../../../dialects/func.ts";
import type { Explain } from "../../../elaborate/elaborator.ts";
import type { Request } from "../../../elaborate/requests.ts";
import { requestFor } from "../../../elaborate/requests.ts";
import type { Resolver } from "../../../elaborate/resolver.ts";
import type { Operation } from "../../../ir/operation.ts";
import { fail } from "../../../support/diagnostics.ts";
import type { Span } from "../../../support/source.ts";
import type { Term } from "../../../terms/term.ts";
import { addressSize } from "../../systems.ts";
import { conventionFor } from "../abi/convention.ts";
import type { LlvmFunction, LlvmVariable } from "../ir/dialect.ts";
import { Symbols, symbolName } from "../ir/symbols.ts";
import { addressFactsOf } from "../lower/address-facts.ts";
import { Constants } from "../lower/constants.ts";
import { defineMain, MAIN_SIGNATURE } from "../lower/cpu-check.ts";
import type { Callee } from "../lower/lower-function.ts";
import type { LoweringOptions } from "../lower/lowering.ts";
import { cEntryName, Lowering } from "../lower/lowering.ts";
import type { Fragment, PackingOptions } from "./pieces.ts";
import { OVERLOAD_MARK, Packer } from "./pieces.ts";

/** Names that are the same in every program, and that an edit to something else does not change. */
export interface Naming {
  ofInstance(request: Pick<Request, "instance" | "detached">): string;
  ofTerm(term: Term): string;
  ofPlace(span: Span): string;
  /** The same, for a text that names the function too. */
  ofFrame(span: Span): string;
  /** Whether it has any declaration of the user's in it, so that the user's code may be inlined into it. */
  isOfUser(term: Term): boolean;
}

export interface FragmentOptions extends LoweringOptions, PackingOptions {
  readonly naming: Naming;
  /** Whether to gather the facts from which `noalias` is proved. */
  readonly provesAliasing: boolean;
}

/** Stands for a function of another fragment. A call states its own signature. */
function elsewhere(name: string): LlvmFunction {
  return { kind: "function", name, linkage: "hidden", signature: MAIN_SIGNATURE, attributes: [], body: undefined };
}

export class FragmentLowering extends Lowering {
  readonly constants: Constants;
  /** Each function has its own, so that what it declares does not depend on what was lowered before it. */
  protected symbols = new Symbols();
  protected explain: Explain = (problem) => problem;
  private readonly packer: Packer;
  private readonly exported = new Set<string>();
  private readonly stubs = new Map<Term, LlvmFunction>();

  constructor(
    resolver: Resolver,
    private readonly options: FragmentOptions,
  ) {
    super(resolver, options);
    const { triple } = resolver.target;
    this.packer = new Packer({ triple, pointerSize: addressSize(triple) }, options);
    const nameOf = (value: Term): string => options.naming.ofTerm(value);
    this.constants = new Constants(resolver, this.shapes, new Symbols(), (value) => this.pointedTo(value), nameOf);
  }

  symbolOf(request: Pick<Request, "instance" | "detached">): string {
    return symbolName(this.options.naming.ofInstance(request));
  }

  /** Throws `Abandoned`, with a place, if the function needs something that the target lacks. */
  lower(func: Operation, request: Pick<Request, "instance" | "detached">, explain: Explain): Fragment {
    this.symbols = new Symbols();
    this.explain = explain;
    const name = this.options.naming.ofInstance(request);
    const callee = this.placing(func, func, () => this.declare(func, name));
    const { symbol } = callee;
    this.define(func, callee);
    if (this.options.provesAliasing)
      this.packer.addresses.set(
        symbol,
        addressFactsOf(func, symbol.signature, this.shapes, (call) => this.stubFor(call).name),
      );
    if (func.attributes.export) this.placing(func, func, () => this.claimExport(`${func.attributes.export}`));
    const entries = func.attributes.abi || func.attributes.export ? [this.cEntry(func, callee, name)] : [];
    return this.packer.pack([symbol, ...entries], this.options.naming.isOfUser(request.instance.reference));
  }

  /** A name that C sees must have one definition. */
  claimExport(name: string): void {
    if (this.exported.has(name)) fail("duplicate-export", undefined, `two functions are exported as '${name}'`);
    this.exported.add(name);
  }

  /** C's `main`, for a program that starts in the function `entry` and has these declarations. */
  lowerMain(entry: Term, declared: readonly string[], hasNext: boolean): Fragment {
    const used = declared.map((name) => name.split(OVERLOAD_MARK)[0]);
    const request = requestFor(this.resolver.instance(entry), true);
    const { name, span } = request.instance.symbol;
    const start = { symbol: elsewhere(this.symbolOf(request)), source: { name, location: { span } }, hasNext };
    return this.packer.pack([defineMain(start, used, new Symbols(), this.resolver.target)], true);
  }

  calleeOf(call: Operation): Callee {
    const parameters = call.operands.flatMap((operand) =>
      this.shapes.of(operand.type).registers.map((type) => ({ type })),
    );
    return {
      symbol: this.stubFor(call),
      convention: conventionFor(this.shapes, parameters, effectsOf(call), call.results[0]?.type),
    };
  }

  override nameOfPlace(span: Span): string {
    return this.options.naming.ofPlace(span);
  }

  override place(span: Span): LlvmVariable {
    return this.laterText(this.nameOfPlace(span));
  }

  override frame(span: Span): LlvmVariable {
    return this.laterText(this.options.naming.ofFrame(span));
  }

  private laterText(name: string): LlvmVariable {
    const variable = this.symbols.variable("data", 0, 1, { bytes: new Uint8Array(), addresses: [] });
    this.packer.places.set(variable, name);
    return variable;
  }

  private stubFor(call: Operation): LlvmFunction {
    const reference = call.term("callee");
    const stub =
      this.stubs.get(reference) ??
      elsewhere(this.symbolOf({ instance: this.resolver.instance(reference), detached: false }));
    this.stubs.set(reference, stub);
    return stub;
  }

  private pointedTo(value: Term): LlvmFunction {
    const request = requestFor(this.resolver.entryOf(value), true);
    const { abi, export: exportedAs } = request.instance.generator.attributes;
    if (!abi) return elsewhere(this.symbolOf(request));
    return elsewhere(exportedAs ? `${exportedAs}` : cEntryName(this.symbolOf(request)));
  }
}
