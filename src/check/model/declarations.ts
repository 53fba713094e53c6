/**
 * Declarations. Each part of one (its parameters, signature, fields, body, each witness) is resolved on its own,
 * on first demand, so that declarations may refer to each other in any order.
 *
 * A declaration's `node` is for resolving its own parts: asking for it parses a module of the library that would
 * have come from the cache, and a precompiled declaration has none. Everything else asks its `outline`.
 */

import type { Effect } from "../../dialects/func.ts";
import type { Operation } from "../../ir/operation.ts";
import type { FunctionSymbol, Lifecycle } from "../../ir/program.ts";
import { Abandoned, type Diagnostics, fail, unlessAbandoned } from "../../support/diagnostics.ts";
import { placed } from "../../support/excess.ts";
import { hashText } from "../../support/hash.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import type { Binder } from "../../terms/generators.ts";
import type { Showable } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { HasVariable, same } from "../../terms/term.ts";
import type { Field } from "../../terms/terms.ts";
import { Variable } from "../../terms/terms.ts";
import { type ArgumentShape, StructType } from "../../terms/types.ts";
import type { Context } from "./context.ts";
import type { Callee, Operand, Typed } from "./operands.ts";
import { type AliasOutline, type FunctionOutline, hasBody, hasValue, type TypeOutline } from "./outlines.ts";
import type { Scope } from "./scope.ts";
import { storedPart } from "./storage.ts";

/** A part of a declaration that is worked out once. A failure is reported once, and abandons every later use. */
export class Lazy<T> {
  private state: "waiting" | "resolving" | "resolved" | "failed" = "waiting";
  private value: T | undefined;

  get isResolving(): boolean {
    return this.state === "resolving";
  }

  /** The value, if it has been worked out. */
  peek(): T | undefined {
    return this.value;
  }

  set(value: T): void {
    this.value = value;
    this.state = "resolved";
  }

  /** It is worked out again if it is asked for. */
  forget(): void {
    this.value = undefined;
    this.state = "waiting";
  }

  get(diagnostics: Diagnostics, owner: { readonly name: string; readonly span: Span }, compute: () => T): T {
    // `resolved` is set only together with the value.
    if (this.state === "resolved") return this.value as T;
    if (this.state === "failed") throw new Abandoned();
    if (this.state === "resolving") fail("cycle", owner.span, `the declaration of '${owner.name}' depends on itself`);
    this.state = "resolving";
    try {
      const value = compute();
      this.set(value);
      return value;
    } catch (thrown) {
      this.state = "failed";
      if (!(thrown instanceof Abandoned)) throw placed(thrown, owner.span);
      if (thrown.problem) diagnostics.error({ ...thrown.problem, at: thrown.problem.at ?? owner.span });
      throw new Abandoned();
    }
  }
}

export interface Parameter extends Binder {
  /** Made up by the compiler for a hole in a type, or for the origin of an argument. */
  readonly hidden: boolean;
  /** In terms of earlier parameters. */
  readonly defaultValue?: () => Term;
}

export interface Constraint {
  /** A `scalar<bool>`. */
  readonly condition: Term;
  /** Absent for one that is part of a function type. */
  readonly span?: Span;
  readonly message?: string;
}

export interface Formal extends ArgumentShape {
  /** The keyword that callers use. */
  readonly label: string;
  readonly positionalOnly: boolean;
  /** For a variadic, the type of the whole list, pack or dictionary. */
  readonly type: Term;
  readonly effect: Effect;
  /** Present if the signature names the origin of the argument, as it always does for `ref`. */
  readonly origin?: Term;
  readonly addressSpace?: Term;
  /** Converted already, unless the argument's type depends on parameters: then it can help to infer them. */
  readonly defaultValue?: () => Term;
  readonly span?: Span;
}

export interface Signature {
  /** Those of the enclosing declarations first. */
  readonly parameters: readonly Parameter[];
  /** How many of the parameters belong to enclosing declarations. */
  readonly inherited: number;
  readonly formals: readonly Formal[];
  readonly result: Term;
  /** Present if the result is a reference. */
  readonly reference?: { readonly origin: Term; readonly addressSpace: Term };
  readonly resultInMemory: boolean;
  /** The name of an `out` argument. */
  readonly resultName?: string;
  readonly error?: Term;
  readonly constraints: readonly Constraint[];
  /** Follows the convention of uniform entries, whatever its types are. */
  readonly uniform: boolean;
  readonly capturing: boolean;
  readonly abi: string;
}

/** What stands in the brackets of a struct or a `comptime` declaration, and the scope that it opens. */
export interface Header {
  readonly parameters: readonly Parameter[];
  readonly scope: Scope;
}

abstract class Declared implements Showable {
  readonly hash: number;

  constructor(
    readonly name: string,
    /** Unique in the program, and the same in every run. */
    readonly key: string,
    readonly span: Span,
    /** Where the names that it uses are looked up. */
    readonly scope: Scope,
    readonly decorators: readonly tree.Decorator[],
  ) {
    this.hash = hashText(key);
  }

  get home(): Showable["home"] {
    return this.scope.module;
  }

  decorator(name: string): tree.Decorator | undefined {
    return this.decorators.find((decorator) => decorator.name === name);
  }

  /** An argument of a decorator, if it is a string literal. */
  decoratorText(name: string, position = 0): string | undefined {
    const value = this.decorator(name)?.arguments[position]?.value;
    return value?.kind === "string" ? value.value : undefined;
  }
}

/** Whether `value` is what `pattern` comes to. A formula of other parameters may have folded, and is taken on trust. */
function isInstanceOf(pattern: Term, value: Term, given: (variable: Term) => Term | undefined): boolean {
  const plain = pattern.canonical;
  if (plain.is(Variable)) return same(given(plain) ?? plain, value);
  return same(plain, value) || (plain.flags & HasVariable) !== 0;
}

function writtenParameters(parameters: readonly Parameter[], args: readonly Term[], from: number): Term[] {
  return args.filter((_, i) => i >= from && !parameters[i]?.hidden && parameters[i]?.passing !== "inferred");
}

export interface DeclaredField extends Field {
  readonly span: Span;
}

/** One entry of a conformance list, or one that a listed trait brings with it. */
export interface Conformance {
  readonly span: Span;
  /** `undefined` if it is unconditional. */
  readonly condition: (() => Term) | undefined;
  readonly message?: string;
}

export interface Conformances {
  /** Any one of a trait's entries is enough. */
  readonly traits: ReadonlyMap<TraitDeclaration, readonly Conformance[]>;
  readonly closureTraits: readonly Term[];
}

export type Member = AliasDeclaration | FunctionDeclaration[];

/** An entry as it is written. */
export interface ListedConformance extends Conformance {
  /** Perhaps a composition. */
  readonly trait: Term;
  readonly negated: boolean;
}

/** The body of a struct, or of one extension of it. */
export interface StructPart {
  readonly kind: "part";
  readonly struct: StructDeclaration;
  readonly outline: TypeOutline;
  readonly scope: Scope;
  listed?: readonly ListedConformance[];
}

export interface AliasWitness {
  readonly parameters: readonly Term[];
  readonly value: Term;
  /** The trait that the value must conform to, if it is a type. */
  readonly bound?: Term;
}

export class StructDeclaration extends Declared {
  readonly kind = "struct";
  readonly header = new Lazy<Header>();
  readonly constraints = new Lazy<readonly Constraint[]>();
  readonly fields = new Lazy<readonly DeclaredField[]>();
  /** Its own body, if it is written, then its extensions. */
  readonly parts: StructPart[] = [];
  conformances = new Lazy<Conformances>();
  members: Map<string, Member> | undefined;
  /** How many of its parts have had their members added. */
  partsAdded = 1;
  readonly conditions = new Map<TraitDeclaration, Term>();
  /** Overload sets, by the type that they were looked up in and their name. */
  readonly candidates = new Map<string, readonly Callee[]>();
  readonly lifecycle = new Map<Lifecycle, FunctionDeclaration>();
  readonly aliasWitnesses = new Map<AliasDeclaration, Lazy<AliasWitness>>();
  readonly witnesses = new Map<FunctionDeclaration, FunctionDeclaration>();
  /** What a literal of this type becomes at run time. */
  readonly materialized = new Lazy<Term>();
  /** What `@align` asks for, as a `scalar<int>`. */
  readonly alignment = new Lazy<Term>();
  isRegisterType: boolean | undefined;
  /** Set if it is no struct of its own, but an extension of one type of another, such as `Int` of `SIMD`. */
  extended: Term | undefined;
  readonly narrowExtensions: StructDeclaration[] = [];
  /** It holds the captures of an `async` function, whose coroutines do not need it to last. */
  isCopiedIntoCoroutines = false;

  /** A struct that the compiler makes up, such as a closure, has no `outline`. */
  constructor(
    name: string,
    key: string,
    span: Span,
    scope: Scope,
    readonly outline?: TypeOutline,
  ) {
    super(name, key, span, scope, outline?.decorators ?? []);
    if (outline) this.parts.push({ kind: "part", struct: this, outline, scope });
  }

  get node(): tree.TypeDeclaration | undefined {
    return this.outline && this.scope.module.syntaxOf(this.outline);
  }

  extend(outline: TypeOutline, scope: Scope): void {
    this.parts.push({ kind: "part", struct: this, outline, scope });
    this.conformances = new Lazy();
    this.conditions.clear();
    this.candidates.clear();
  }

  shownParameters(args: readonly Term[]): readonly Term[] {
    return this.outline === undefined || args.length === 0 ? [] : writtenParameters(this.knownParameters, args, 0);
  }

  spokenParameters(args: readonly Term[]): readonly Term[] {
    const { knownParameters } = this;
    const isDefault = (value: Term, i: number): boolean => {
      const usual = this.span.file.isLibrary ? unlessAbandoned(() => knownParameters[i]?.defaultValue?.()) : undefined;
      return (
        usual !== undefined &&
        isInstanceOf(usual, value, (variable) => args[variablesOf(knownParameters).indexOf(variable)])
      );
    };
    return this.shownParameters(args.slice(0, args.findLastIndex((value, i) => !isDefault(value, i)) + 1));
  }

  parameterName(position: number): string | undefined {
    return this.knownParameters[position]?.name;
  }

  private get knownParameters(): readonly Parameter[] {
    return this.header.peek()?.parameters ?? storedPart("parameters", this) ?? [];
  }

  fieldName(index: number): string {
    const written = this.outline?.members.filter((member) => member.kind === "field")[index];
    return written?.name.text ?? this.fields.peek()?.[index]?.name ?? `${index}`;
  }
}

export class TraitDeclaration extends Declared {
  readonly kind = "trait";
  /** Itself, then everything it refines, with a trait always before its parents. */
  readonly lineage = new Lazy<readonly TraitDeclaration[]>();
  /** Its one parameter is `Self`. */
  readonly header = new Lazy<Header>();
  members: Map<string, Member> | undefined;

  constructor(
    key: string,
    scope: Scope,
    readonly outline: TypeOutline,
  ) {
    super(outline.name.text, key, outline.name.span, scope, outline.decorators);
  }

  get node(): tree.TypeDeclaration | undefined {
    return this.scope.module.syntaxOf(this.outline);
  }
}

export type Owner = StructDeclaration | TraitDeclaration;

export interface AliasDefinition {
  /** Its own, without those of its owner. */
  readonly parameters: readonly Parameter[];
  readonly constraints: readonly Constraint[];
  /** As declared. */
  readonly type?: Term;
  /** Absent in a trait's requirement. */
  readonly value?: Operand;
}

export class AliasDeclaration extends Declared {
  readonly kind = "alias";
  readonly definition = new Lazy<AliasDefinition>();

  constructor(
    key: string,
    scope: Scope,
    readonly outline: AliasOutline,
    readonly owner?: Owner,
  ) {
    super(outline.name.text, key, outline.name.span, scope, outline.decorators);
  }

  get node(): tree.AliasDeclaration | undefined {
    return this.scope.module.syntaxOf(this.outline);
  }

  /** False for a trait's requirement. */
  get hasValue(): boolean {
    return hasValue(this.outline);
  }
}

/** The body of a builtin function, as a term over variables that stand for its arguments. */
export interface Template {
  readonly arguments: readonly Term[];
  readonly value: Term;
  readonly assertions: readonly { readonly condition: Term; readonly message: Term; readonly span: Span }[];
  /** The value is the new `self`, and not a result. */
  readonly updatesSelf: boolean;
}

/** How the compiler writes a function that has no source. */
export interface Synthesis {
  readonly signature: () => Signature;
  readonly body: (cx: Context, args: readonly Typed[]) => void;
  /** Whether callers may leave out `self`, as for a constructor. */
  readonly isStatic: boolean;
  readonly isImplicit?: boolean;
  readonly isFieldwise?: boolean;
  /** It only ever runs at compile time, where using a constant needs no `materialize`. */
  readonly copiesConstants?: boolean;
  readonly alwaysInline?: boolean;
}

/** What the compiler makes a function from, where that is enough to make it again. */
export type Derivation =
  | { readonly kind: "lifecycle"; readonly struct: StructDeclaration; readonly operation: Lifecycle }
  | { readonly kind: "fieldwise"; readonly struct: StructDeclaration }
  | { readonly kind: "witness"; readonly struct: StructDeclaration; readonly requirement: FunctionDeclaration }
  | { readonly kind: "primitive"; readonly requirement: FunctionDeclaration }
  | { readonly kind: "pointer"; readonly arity: number }
  | { readonly kind: "converting"; readonly effects: readonly Effect[] }
  | { readonly kind: "spread"; readonly effects: readonly Effect[]; readonly start: number; readonly count: number }
  | {
      readonly kind: "adapter";
      readonly callee: FunctionDeclaration;
      readonly ignoresClosure: boolean;
      /** The positions of the arguments that it destroys after the call. */
      readonly dropped: readonly number[];
    };

export class FunctionDeclaration extends Declared implements FunctionSymbol {
  readonly kind = "function";
  readonly signature = new Lazy<Signature>();
  readonly body = new Lazy<Operation>();
  /** `null` if it is not builtin. */
  readonly template = new Lazy<Template | null>();
  /** Adapters, by what their keys add to this one's. */
  readonly adapters = new Map<string, FunctionDeclaration>();
  derivation: Derivation | undefined;
  /** Set with the signature: the scope that holds its parameters. */
  parameterScope: Scope | undefined;
  /** For a requirement of a lifecycle trait: what primitive types supply. */
  primitiveWitness: FunctionDeclaration | undefined;
  /** Set for a uniform entry, whose body is plain IR that needs no ownership pass. */
  buildAdapter: (() => Operation) | undefined;

  constructor(
    name: string,
    key: string,
    span: Span,
    scope: Scope,
    readonly owner: Owner | undefined,
    readonly outline?: FunctionOutline,
    readonly synthesis?: Synthesis,
  ) {
    super(name, key, span, scope, outline?.decorators ?? []);
  }

  get node(): tree.FunctionDeclaration | undefined {
    return this.outline && this.scope.module.syntaxOf(this.outline);
  }

  get qualifiedName(): string {
    // A closure belongs to the struct of its captures, which has its name.
    return this.owner && this.owner.name !== this.name ? `${this.owner.name}.${this.name}` : this.name;
  }

  get spokenName(): string {
    return this.owner && this.isStatic ? this.qualifiedName : this.name;
  }

  get isNested(): boolean {
    return this.scope.frame !== undefined;
  }

  get isConstructor(): boolean {
    return this.owner !== undefined && this.name === "__init__";
  }

  /** A method that takes no `self`, or a free function. */
  get isStatic(): boolean {
    if (this.synthesis) return this.synthesis.isStatic;
    return this.owner === undefined || this.isConstructor || this.decorator("staticmethod") !== undefined;
  }

  get alwaysInline(): boolean {
    const level = this.inlineLevel;
    return this.buildAdapter !== undefined || level === "always" || level === "builtin";
  }

  get inlineLevel(): "builtin" | "always" | "never" | undefined {
    for (const { name, arguments: args } of this.decorators) {
      const level = args[0]?.value;
      if (name === "always_inline") return level?.kind === "string" && level.value === "builtin" ? "builtin" : "always";
      if (name === "no_inline") return "never";
      const isNamed = level?.kind === "contextual" || level?.kind === "attribute";
      if (name === "inline" && isNamed && ["always", "nodebug", "never"].includes(level.name.text))
        return level.name.text === "never" ? "never" : "always";
    }
    return this.synthesis?.alwaysInline ? "always" : undefined;
  }

  get isImplicit(): boolean {
    return this.synthesis?.isImplicit ?? this.decorator("implicit") !== undefined;
  }

  /** A trait's method whose body is `...`. */
  get isRequired(): boolean {
    return this.owner?.kind === "trait" && this.outline !== undefined && !hasBody(this.outline);
  }

  shownParameters(args: readonly Term[]): readonly Term[] {
    const signature = this.signature.peek() ?? (this.outline && storedPart("signature", this));
    return signature ? writtenParameters(signature.parameters, args, signature.inherited) : args;
  }

  show(args: readonly Term[], show: (term: Term, precedence: number) => string): string | undefined {
    const shown = args.map((arg) => show(arg, 0));
    if (this.isConstructor)
      return this.isImplicit && args.length === 1 ? shown[0] : `${this.owner?.name}(${shown.join(", ")})`;
    return this.isStatic || args.length === 0
      ? undefined
      : `${show(args[0], 20)}.${this.name}(${shown.slice(1).join(", ")})`;
  }
}

export function structOf(type: Term): StructDeclaration | undefined {
  const named = type.as(StructType)?.data;
  return named instanceof StructDeclaration ? named : undefined;
}

export function variablesOf(parameters: readonly Binder[]): Term[] {
  return parameters.map((parameter) => parameter.variable);
}
