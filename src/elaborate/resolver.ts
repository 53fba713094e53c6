/**
 * Makes terms concrete for one target: substitutes parameters, answers questions about layout and the build, and
 * has calls run. The elaborator and the interpreter both stand on it.
 *
 * Failures are thrown as `Abandoned` without a place; whoever holds the op adds one.
 */

import { OpTerm } from "../ir/definition.ts";
import type { Operation } from "../ir/operation.ts";
import type { FunctionSymbol, Layout, Lifecycle, Program, Queries, Target } from "../ir/program.ts";
import { fail, invariant } from "../support/diagnostics.ts";
import { exceed } from "../support/excess.ts";
import { Bind, Generator } from "../terms/generators.ts";
import { showTerm } from "../terms/print.ts";
import { type Bindings, bindAll, substitute } from "../terms/substitute.ts";
import { HasVariable, type Named, NeedsEvaluation, type Term } from "../terms/term.ts";
import { mapField, type Terms, Variable } from "../terms/terms.ts";
import { boolConstant, boolValue, indexValue, StructType } from "../terms/types.ts";
import * as values from "../terms/values.ts";
import { Layouts } from "./layout.ts";

const DEFAULT_MAXIMUM_INSTANCES = 100_000;

/** Runs what folding cannot. Every term that it is given has concrete operands. */
export interface Engine {
  /** Whether it remembers what calls gave, if it says. Scopes then leave remembering calls to it. */
  readonly cachesCalls?: boolean;
  /** The value of an `Apply`, an `Iterate`, an `Extract` from frozen bytes, or an op that did not fold. */
  run(term: Term): Term;
  readText(pointer: Term, length: number): string;
}

/** Values for parameters, and what terms have come to under them. */
export class Scope {
  private readonly resolved = new Map<Term, Term>();

  constructor(
    private readonly resolver: Resolver,
    readonly bindings: Bindings,
  ) {}

  /** This scope with one more variable bound: a round of a `param.for`. */
  with(variable: Term, value: Term): Scope {
    return new Scope(this.resolver, new Map(this.bindings).set(variable, value));
  }

  resolve(term: Term): Term {
    if ((term.flags & (HasVariable | NeedsEvaluation)) === 0) return term;
    if ((term.flags & HasVariable) === 0 && this.bindings.size > 0) return this.resolver.evaluate(term);
    let result = this.resolved.get(term);
    if (result === undefined) {
      result = this.compute(term);
      if (this.mayRemember(term)) this.resolved.set(term, result);
    }
    return result;
  }

  /** With the call cache off, nothing that may hold a call is remembered. */
  private mayRemember(term: Term): boolean {
    const { cachesCalls } = this.resolver.engine;
    if (cachesCalls === undefined) return true;
    return cachesCalls ? !term.is(values.Apply) : (term.flags & NeedsEvaluation) === 0;
  }

  private compute(term: Term): Term {
    const { terms } = this.resolver;
    if (term.is(Variable)) {
      const value = this.bindings.get(term);
      if (value === undefined) invariant(false, `parameter '${showTerm(term)}' has no value`);
      return value;
    }
    // What lies under a binder is evaluated when that is bound.
    if (term.kind.spec.binder) return this.resolver.erase(substitute(terms, term, this.bindings));
    if (term.is(values.Select)) return this.resolve(term.args[boolValue(this.resolve(term.args[0])) ? 1 : 2]);

    const args = term.args.map((arg) => this.resolve(arg));
    const type = this.resolve(term.type);
    const built = terms.rebuild(term, args, type);
    const folded = built.kind !== term.kind || built.data !== term.data || built.args.some((arg, i) => arg !== args[i]);
    if (folded) return this.resolver.evaluate(this.resolver.erase(built));
    return this.resolver.finish(built);
  }
}

/** A function with a concrete value for each parameter. There is one object for each distinct `FunctionRef`. */
export class Instance {
  readonly symbol: FunctionSymbol;
  /** The environments whose addresses it takes as hidden arguments, after the others. */
  readonly environments: readonly Term[];
  private boundScope: Scope | undefined;

  constructor(
    private readonly resolver: Resolver,
    readonly reference: Term,
    symbol: FunctionSymbol,
  ) {
    this.symbol = symbol;
    this.environments = values.environmentsIn(reference);
  }

  /** Its parametric IR, which is shared with every other instance and must not be changed. */
  get generator(): Operation {
    return this.resolver.program.generator(this.symbol);
  }

  get scope(): Scope {
    this.boundScope ??= new Scope(this.resolver, bindAll(this.generator.term("parameters").args, this.reference.args));
    return this.boundScope;
  }
}

export class Resolver implements Queries {
  readonly terms: Terms;
  readonly engine: Engine;
  private readonly closed: Scope = new Scope(this, new Map());
  private readonly instances = new Map<Term, Instance>();
  private readonly instanceCounts = new Map<Named, number>();
  private readonly layouts: Layouts;
  private readonly lifecycles: Record<Lifecycle, Map<Term, boolean>> = {
    destroy: new Map(),
    copy: new Map(),
    move: new Map(),
  };

  constructor(
    readonly program: Program,
    readonly target: Target,
    readonly defines: ReadonlyMap<string, string>,
    createEngine: (resolver: Resolver) => Engine,
    /** Of one function. */
    private readonly maximumInstances: number = DEFAULT_MAXIMUM_INSTANCES,
  ) {
    this.terms = program.terms;
    this.layouts = new Layouts(target, {
      fields: (type) => program.fields(type).map((field) => mapField(field, (each) => this.evaluate(each))),
      minimumAlignment: (type) => {
        const alignment = program.minimumAlignment(type);
        return (alignment && indexValue(this.evaluate(alignment))) ?? 1;
      },
    });
    this.engine = createEngine(this);
  }

  /** The value of a term that has no variables. */
  evaluate(term: Term): Term {
    return this.closed.resolve(term);
  }

  /** Folding may bring in terms from declarations, which have sugar and origins. */
  erase(term: Term): Term {
    return this.program.erase(term);
  }

  /** The instance that a concrete `FunctionRef` names. */
  instance(reference: Term): Instance {
    let instance = this.instances.get(reference);
    if (instance === undefined) {
      const named = reference.as(values.FunctionRef)?.data;
      if (named === undefined) invariant(false, `'${showTerm(reference)}' is not a function`);
      const count = (this.instanceCounts.get(named) ?? 0) + 1;
      if (count > this.maximumInstances)
        exceed("too-many-instances", `'${named.name}' has more than the limit of ${this.maximumInstances} instances`);
      this.instanceCounts.set(named, count);
      instance = new Instance(this, reference, this.program.symbol(named));
      this.instances.set(reference, instance);
    }
    return instance;
  }

  /** The instance that a pointer to a concrete function value points to. */
  entryOf(value: Term): Instance {
    if (value.is(Generator)) {
      fail("generic-function-value", undefined, `'${showTerm(value)}' has unbound parameters, so it has no address`);
    }
    if (value.is(values.FunctionRef)) return this.instance(value);
    const direct = this.instance(value.args[0]);
    return direct.generator.attributes.abi ? direct : this.instance(values.uniformEntry(this.terms, value));
  }

  layout(type: Term): Layout {
    return this.layouts.of(type);
  }

  isTrivial(type: Term, operation: Lifecycle): boolean {
    if (!type.is(StructType)) return true;
    let trivial = this.lifecycles[operation].get(type);
    if (trivial === undefined) {
      // A type that contains itself is reported here, before the rule below would go round for ever.
      this.layout(type);
      trivial = boolValue(this.evaluate(this.program.lifecycle(type, operation).trivial)) === true;
      this.lifecycles[operation].set(type, trivial);
    }
    return trivial;
  }

  /** What to call for a lifecycle op; `undefined` if it is trivial. */
  lifecycle(type: Term, operation: Lifecycle): Instance | undefined {
    if (this.isTrivial(type, operation)) return undefined;
    return this.instance(this.evaluate(this.program.lifecycle(type, operation).callee()));
  }

  readText(pointer: Term, length: number): string {
    return length === 0 ? "" : this.engine.readText(pointer, length);
  }

  /** The value of a term whose operands are concrete, and which did not fold. */
  finish(term: Term): Term {
    const [first, second] = term.args;
    const definition = term.as(OpTerm)?.data;
    if (definition?.resolve) return this.evaluate(definition.resolve(this, term.args, term.type));
    if (definition || term.is(values.Apply) || term.is(values.Iterate) || term.is(values.Extract)) {
      return this.engine.run(term);
    }
    switch (term.kind) {
      case values.Identical:
        // Only generators, whose bodies are not evaluated, get here; the same ones have folded already.
        return boolConstant(this.terms, false);
      case values.ListElement:
        return fail(
          "index-out-of-range",
          undefined,
          `index ${showTerm(second)} is out of bounds for length ${first.args.length}`,
        );
      case values.Downcast:
        return fail("bad-downcast", undefined, `'${showTerm(first)}' does not conform to '${showTerm(term.type)}'`);
      case values.Witness:
      case values.CallWitness:
      case Bind:
        return fail("missing-witness", undefined, `'${showTerm(term)}' does not exist`);
      default:
        return term;
    }
  }
}
