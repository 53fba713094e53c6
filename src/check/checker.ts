/**
 * The state of checking one program, and its answers to the questions that folding asks.
 *
 * The checker turns syntax into parametric IR, once for each function, whatever its parameters turn out to be.
 * It never runs the interpreter and knows nothing of the target.
 */

import type { Operation } from "../ir/operation.ts";
import type { Diagnostics } from "../support/diagnostics.ts";
import { hashText, mixHash } from "../support/hash.ts";
import { LocalOrigin, OriginErasure } from "../terms/origins.ts";
import type { Named, Term } from "../terms/term.ts";
import type { DeclarationContext, Field, Terms } from "../terms/terms.ts";
import { originType } from "../terms/types.ts";
import { adapterOf } from "./function-values/adapters.ts";
import { callWitnessOf } from "./function-values/callables.ts";
import { conformanceCondition } from "./infer/conformance.ts";
import { OverloadCache } from "./infer/overload-cache.ts";
import {
  type DeclaredField,
  FunctionDeclaration,
  type Signature,
  type StructDeclaration,
  structOf,
} from "./model/declarations.ts";
import type { Observer } from "./model/observer.ts";
import type { Portability } from "./model/portability.ts";
import { Repetitions } from "./model/repetitions.ts";
import { Known } from "./resolve/known.ts";
import { ModuleLoader, type Sources } from "./resolve/modules.ts";
import { fieldsOf } from "./resolve/structs.ts";
import { witnessOf } from "./resolve/witnesses.ts";
import type { LocalVariable } from "./statements/debug-variables.ts";

/** A local origin is named after the variable that it turns out to belong to. */
export interface LocalName extends Named {
  name: string;
}

export class Checker implements DeclarationContext {
  readonly known: Known = new Known(this);
  readonly modules: ModuleLoader;
  readonly overloads = new OverloadCache();
  readonly repetitions = new Repetitions();
  /** While a conformance is being worked out: what those of the types inside it have come to. */
  innerConformances: Map<string, Term> | undefined;
  readonly fieldsByType = new Map<Term, readonly DeclaredField[]>();
  /** Function types, opened. */
  readonly signatures = new Map<Term, Signature>();
  /** Adapters that call a function pointer as a closure, by the number of arguments. */
  readonly pointerAdapters = new Map<string, FunctionDeclaration>();
  /** Functions declared inside others, in the order they were met. */
  readonly nestedFunctions: FunctionDeclaration[] = [];
  /** The struct that stands for a function known at compile time, where a closure is expected. */
  functionItem: StructDeclaration | undefined;
  portability: Portability | undefined;
  /** How deep checking has recursed. */
  depth = 0;
  observer: Observer | undefined;
  /** If present, the variables of each function of the user's are gathered here. */
  variables: Map<Operation, LocalVariable[]> | undefined;
  /** For coverage. */
  marksStatements = false;
  /** C's `long` has 32 bits. It is the one fact about the target that changes what a name means. */
  hasShortLong = false;
  /** Tells local origins apart. Each body starts it from its own hash, so that others have no effect on it. */
  localOrigins = 0;
  private readonly erasure: OriginErasure;

  constructor(
    readonly terms: Terms,
    readonly diagnostics: Diagnostics,
    sources: Sources,
    searchPaths: readonly string[],
    libraryRoot: string,
  ) {
    terms.context = this;
    this.erasure = new OriginErasure(terms);
    this.modules = new ModuleLoader(this, sources, searchPaths, libraryRoot);
  }

  /** `term` without sugar or origins. */
  erase(term: Term): Term {
    return this.erasure.rewrite(term.canonical).canonical;
  }

  /** A new primitive origin. Origins are erased before anything is ordered or named by them. */
  localOrigin(name: string): Term {
    const local: LocalName = { name, hash: mixHash(hashText(name), this.localOrigins++) };
    return this.terms.intern(LocalOrigin, local, [], originType(this.terms));
  }

  conformance(type: Term, trait: Term): Term | undefined {
    this.portability?.askedConformance(type, trait);
    return conformanceCondition(this, type, trait);
  }

  witness(type: Term, requirement: Named, parameters: readonly Term[]): Term | undefined {
    return witnessOf(this, type, requirement, parameters);
  }

  callWitness(type: Term, trait: Term, parameters: readonly Term[]): Term | undefined {
    return callWitnessOf(this, type, trait, parameters);
  }

  uniformEntry(callee: Named): Named {
    return callee instanceof FunctionDeclaration ? adapterOf(this, callee, false) : callee;
  }

  fields(type: Term): readonly Field[] | undefined {
    return structOf(type) && fieldsOf(this, type);
  }
}
