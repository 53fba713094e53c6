/** The front half of the compiler, put together: checking, then ownership and simplification, a function at a time. */

import { Checker } from "../check/checker.ts";
import { FunctionDeclaration, structOf } from "../check/model/declarations.ts";
import { storedPart } from "../check/model/storage.ts";
import { entryPointOf } from "../check/program.ts";
import { Reach, type Reachable } from "../check/reach.ts";
import type { Module, Sources } from "../check/resolve/modules.ts";
import { signatureOf } from "../check/resolve/signatures.ts";
import { fieldsOf, membersOf, minimumAlignmentOf } from "../check/resolve/structs.ts";
import { lifecycleRule } from "../check/resolve/synthesis.ts";
import { typeRulesFor } from "../check/rules/type-rules.ts";
import { viewRulesFor } from "../check/rules/view-rules.ts";
import { bodyOf } from "../check/statements/bodies.ts";
import { nameVariables } from "../check/statements/debug-variables.ts";
import type { Operation } from "../ir/operation.ts";
import type { Lifecycle, LifecycleRule, Program } from "../ir/program.ts";
import { verify } from "../ir/verify.ts";
import type { Callee } from "../ir/view-rules.ts";
import { checkOwnership, eraseOrigins } from "../ownership/ownership.ts";
import { ViewChecker } from "../ownership/views/views.ts";
import { simplifyGenerator } from "../passes/simplify.ts";
import { LibraryShelf } from "../stored/library.ts";
import type { Units } from "../stored/shelf.ts";
import { type PackageFiles, Shelves } from "../stored/storage.ts";
import { Abandoned, type Diagnostics, invariant } from "../support/diagnostics.ts";
import { placed } from "../support/excess.ts";
import { unionOf } from "../support/sets.ts";
import { describeSpan } from "../support/source.ts";
import { forgetBody } from "../syntax/declarations.ts";
import type { Unit } from "../syntax/units.ts";
import type { Named, Term } from "../terms/term.ts";
import { type Field, mapField, Terms } from "../terms/terms.ts";
import { FunctionRef, functionRef } from "../terms/values.ts";
import type { CheckingOptions, CheckRecord } from "./checking.ts";
import { Checking, isExport } from "./checking.ts";
import { Dependencies } from "./records/dependencies.ts";
import type { Memory } from "./records/memory.ts";
import type { Records } from "./records/records.ts";
import { Warnings } from "./warnings.ts";

export interface FrontendOptions {
  readonly diagnostics: Diagnostics;
  readonly sources: Sources & PackageFiles;
  readonly libraryRoot: string;
  /** What has been checked of the library before. */
  readonly libraryCache?: Units;
  /** Runs the verifier on each function that is finished. */
  readonly verify?: boolean;
  /** Names the user's variables in the IR. */
  readonly debug?: boolean;
  readonly coverage?: boolean;
  readonly hasShortLong?: boolean;
  readonly digest: (text: string) => string;
}

/** What holds for one revision of the user's modules. */
export interface Round extends Partial<Omit<CheckingOptions, "records">> {
  readonly searchPaths: readonly string[];
  readonly memory?: Memory;
  readonly records?: (dependencies: Dependencies) => Records<CheckRecord>;
}

export class Frontend implements Program {
  readonly terms = new Terms();
  readonly checker: Checker;
  readonly shelves: Shelves;
  dependencies!: Dependencies;
  checking!: Checking;
  /** Those that have been checked, and not found in a record. */
  readonly userFunctions = new Set<FunctionDeclaration>();
  private readonly reach: Reach;
  private readonly views: ViewChecker;
  /** Functions whose destructors are placed; `undefined` for one that has errors. */
  private readonly owned = new Map<FunctionDeclaration, Operation | undefined>();
  /** What each of the user's reaches, which is told before later stages change its body. */
  private readonly reached = new Map<FunctionDeclaration, readonly Reachable[]>();
  /** Checking one of these again gives the same IR, since it declares no other function. */
  private readonly releasable = new Set<FunctionDeclaration>();
  private readonly simplified = new Map<FunctionDeclaration, Operation | undefined>();

  constructor(
    readonly options: FrontendOptions,
    round: Round,
  ) {
    const { diagnostics, sources, libraryRoot, libraryCache } = options;
    this.checker = new Checker(this.terms, diagnostics, sources, round.searchPaths, libraryRoot);
    this.reach = new Reach(this.checker);
    this.views = new ViewChecker(this.terms, viewRulesFor(this.checker));
    this.shelves = new Shelves(
      this,
      sources,
      libraryCache && new LibraryShelf(this, libraryRoot, sources, libraryCache),
    );
    this.checker.modules.storage = this.shelves;
    if (options.debug) this.checker.variables = new Map();
    this.checker.marksStatements = options.coverage === true;
    this.checker.hasShortLong = options.hasShortLong === true;
    this.startOver(round);
  }

  /** Drops the user's modules, so that they are read again. The library stays. */
  startOver({ searchPaths, given = new Set(), records, helpers, onProgress, onLarge, warnings, memory }: Round): void {
    const { diagnostics, sources, digest } = this.options;
    this.checker.modules.startOver(searchPaths);
    this.userFunctions.clear();
    this.dependencies = new Dependencies(this.checker, digest, memory);
    this.checking = new Checking(this, {
      ...{ given, helpers, onProgress, onLarge, records: records?.(this.dependencies) },
      warnings: warnings ?? new Warnings(diagnostics, (path) => sources.read(path)),
    });
  }

  /** Checks all of the file, and what it reaches of the user's other modules. */
  check(path: string, name?: string): void {
    const { diagnostics, modules } = this.checker;
    this.checking.check(diagnostics.attempt(() => modules.entry(path, name)));
  }

  /** Absent if its declaration has failed. */
  functionOf(module: Module, { node, owner }: Unit): FunctionDeclaration | undefined {
    const declared = module.declared.get((owner ?? { node }).node);
    if (declared === undefined || declared.kind === "alias") return undefined;
    if (declared.kind === "function") return declared;
    const overloads = [membersOf(this.checker, declared).get(node.name.text) ?? []].flat();
    return overloads.find((member): member is FunctionDeclaration => member.outline === node);
  }

  /** Holds an imported declaration to its rules, now that it is reached. */
  admit(declaration: Reachable | undefined): void {
    if (declaration && this.checking.waits(declaration.scope.module)) this.reach.admit(declaration);
  }

  /** Checks a function and those nested in it, and gives what they reach of the user's. */
  checkBody(declaration: FunctionDeclaration): readonly Reachable[] {
    const { nestedFunctions, diagnostics } = this.checker;
    this.checker.repetitions.clear();
    const nestedBefore = nestedFunctions.length;
    const check = (each: FunctionDeclaration): readonly Reachable[] => {
      diagnostics.attempt(() => this.withOwnership(each), each.span);
      if (each.node) this.userFunctions.add(each);
      return this.reached.get(each) ?? [];
    };
    return unionOf([check(declaration), ...nestedFunctions.slice(nestedBefore).map(check)]);
  }

  /** Frees the IR and the tree of a function that has one instance. Whoever asks for it later has the body checked again. */
  release(declaration: FunctionDeclaration): void {
    if (!this.releasable.delete(declaration)) return;
    this.owned.delete(declaration);
    this.simplified.delete(declaration);
    declaration.body.forget();
    if (declaration.node && !declaration.scope.module.hasSyntaxErrors) forgetBody(declaration.node);
  }

  entryPoint(path: string, name?: string): Term | undefined {
    const { checker } = this;
    return checker.diagnostics.attempt(() => this.erase(entryPointOf(checker, checker.modules.entry(path), name)));
  }

  /** The functions marked `@export`, in every module of the user's. */
  exports(): Term[] {
    const { checker, dependencies } = this;
    const written = this.checking.functions.filter(isExport).flatMap((unit) => {
      const module = dependencies.moduleAt(unit.span.file.path);
      return (module && this.functionOf(module, unit)) ?? [];
    });
    const precompiled = [...checker.modules.loaded.values()]
      .flatMap((module) => (module.stored?.isPrecompiled ? module.declarations : []))
      .flatMap((declaration) =>
        declaration.kind === "function" && declaration.decorator("export") ? [declaration] : [],
      );
    return [...written, ...precompiled].flatMap((declaration) => {
      if (signatureOf(checker, declaration).parameters.length === 0) return [functionRef(this.terms, declaration, [])];
      const message = `'${declaration.name}' has parameters, so it cannot be exported`;
      checker.diagnostics.error({ code: "generic-export", at: declaration.span, message });
      return [];
    });
  }

  /** It has them all only if it has had no records to go by. */
  userGenerators(): Operation[] {
    return Array.from(this.userFunctions, (declaration) => this.generator(declaration));
  }

  private withOwnership(declaration: FunctionDeclaration): Operation {
    const { checker } = this;
    if (!this.owned.has(declaration)) {
      this.owned.set(declaration, undefined);
      const [nestedBefore, outerOrigins] = [checker.nestedFunctions.length, checker.localOrigins];
      checker.localOrigins = declaration.hash;
      const func = bodyOf(checker, declaration);
      const followed = new Set<Callee>();
      const problems = declaration.buildAdapter
        ? []
        : checkOwnership(this.terms, func, typeRulesFor(checker, declaration), this.views, followed);
      checker.localOrigins = outerOrigins;
      for (const problem of problems) checker.diagnostics.error(problem);
      if (problems.length === 0) this.accept(declaration, func, followed);
      const variables = checker.variables?.get(func);
      if (variables) nameVariables(this.terms, func, variables);
      const isAlone = checker.nestedFunctions.length === nestedBefore && !declaration.isNested;
      if (problems.length === 0 && isAlone && isOrdinary(checker, declaration)) this.releasable.add(declaration);
      // One closure's check may look into another, whose origins are erased once it is elaborated.
      for (const nested of checker.nestedFunctions.slice(nestedBefore))
        checker.diagnostics.attempt(() => this.withOwnership(nested), nested.span);
    }
    return this.owned.get(declaration) ?? abandon();
  }

  private accept(declaration: FunctionDeclaration, func: Operation, followed: ReadonlySet<Callee>): void {
    this.owned.set(declaration, func);
    if (!declaration.scope.module.isSource) return;
    this.reached.set(declaration, [...this.reach.in(func)]);
    for (const { term } of followed) {
      const callee = term.as(FunctionRef)?.data;
      if (callee instanceof FunctionDeclaration) this.dependencies.noteFollowed(declaration.span, callee);
    }
  }

  /** With destructors placed and origins erased. Simplifying goes on with this very op. */
  body(declaration: FunctionDeclaration): Operation {
    this.admit(declaration);
    const func = storedPart("body", declaration) ?? this.withOwnership(declaration);
    eraseOrigins(func, (term) => this.erase(term));
    return func;
  }

  generator(symbol: Named): Operation {
    const declaration = this.symbol(symbol);
    if (this.simplified.has(declaration)) return this.simplified.get(declaration) ?? abandon();
    this.simplified.set(declaration, undefined);
    const stored = storedPart("generator", declaration);
    const func = stored ?? this.body(declaration);
    // A function that inlines its own caller finds it here, unfinished, and leaves the call.
    this.simplified.set(declaration, func);
    this.verify(func, stored ? "reading" : "checking");
    if (stored) return stored;
    try {
      simplifyGenerator(func, this);
    } catch (thrown) {
      this.simplified.set(declaration, undefined);
      throw placed(thrown, declaration.span);
    }
    this.verify(func, "simplifying");
    return func;
  }

  private verify(func: Operation, stage: string): void {
    const [problem] = this.options.verify ? verify(func) : [];
    if (problem)
      invariant(
        false,
        `after ${stage} '${func.attributes.name}': ${problem.message}${problem.at ? ` at ${describeSpan(problem.at)}` : ""}`,
      );
  }

  symbol(named: Named): FunctionDeclaration {
    invariant(named instanceof FunctionDeclaration, "a reference to something that is not a function");
    return named;
  }

  erase(term: Term): Term {
    return this.checker.erase(term);
  }

  fields(structType: Term): readonly Field[] {
    this.admit(structOf(structType));
    return fieldsOf(this.checker, structType).map((field) => mapField(field, (type) => this.erase(type)));
  }

  minimumAlignment(structType: Term): Term | undefined {
    const alignment = minimumAlignmentOf(this.checker, structType);
    return alignment && this.erase(alignment);
  }

  lifecycle(structType: Term, operation: Lifecycle): LifecycleRule {
    const { trivial, callee } = lifecycleRule(this.checker, structType, operation);
    return { trivial: this.erase(trivial), callee: () => this.erase(callee()) };
  }
}

function isOrdinary(checker: Checker, declaration: FunctionDeclaration): boolean {
  const { node, scope, alwaysInline } = declaration;
  const isWritten = node !== undefined && scope.module.isSource && !declaration.span.file.isLibrary;
  return isWritten && !alwaysInline && signatureOf(checker, declaration).parameters.length === 0;
}

function abandon(): never {
  throw new Abandoned();
}
