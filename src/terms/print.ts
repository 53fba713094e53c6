/** Terms in the programmer's words, for messages, reflection and the names of instances. */

import { fail } from "../support/diagnostics.ts";
import { FrozenPointer, FrozenValue } from "./frozen.ts";
import { Bind, Generator, GeneratorType } from "./generators.ts";
import {
  AnyOrigin,
  FieldOrigin,
  isInterior,
  LocalOrigin,
  MentionedOrigins,
  OriginUnion,
  StaticOrigin,
} from "./origins.ts";
import { HasMemory, type Named, partsOf, type Term } from "./term.ts";
import { Index, Variable } from "./terms.ts";
import {
  boolValue,
  ClosureTrait,
  DeclaredTrait,
  DTypeConstant,
  FunctionType,
  knownDType,
  OnlyType,
  OriginType,
  ReferenceType,
  SimdConstant,
  StructType,
  TraitComposition,
} from "./types.ts";
import * as values from "./values.ts";

/** What a `Named` may offer to improve how terms that name it are shown. */
export interface Showable extends Named {
  /** For a declaration: the module that it is in. */
  readonly home?: { readonly name: string; readonly isLibrary: boolean };
  /** For a struct or function: which of its parameters a programmer would write. */
  shownParameters?(args: readonly Term[]): readonly Term[];
  /** The same for a reader, who needs none that the library supplies by default. */
  spokenParameters?(args: readonly Term[]): readonly Term[];
  parameterName?(position: number): string | undefined;
  /** For a static method: its struct's name too. */
  readonly spokenName?: string;
  /** For a struct: the name of a field. */
  fieldName?(index: number): string;
  /** For an op: its spelling between two operands, and how tightly that binds. */
  readonly infix?: { readonly symbol: string; readonly precedence: number };
  /** For an op: its whole spelling, given its operands, how to show one, and how tightly its surroundings bind. */
  show?(args: readonly Term[], show: ShowPart, outer: number): string | undefined;
}

export type ShowPart = (term: Term, precedence: number) => string;

/** Binds tighter than any operator. */
export const ATOM = 20;

/** Parts are shared, so a small term can be exponentially long when written out. */
const PARTS_IN_MESSAGE = 500;
const PARTS_IN_NAME = 100_000;
const LONGEST_IN_MESSAGE = 110;

export interface Manner {
  /** Its origins have been erased, and so tell nothing. */
  readonly isErased?: boolean;
  readonly longest?: number;
}

/** For messages, as a programmer would write it. The inner parts of a long one are left out. */
export function showSpoken(term: Term, { isErased, longest = LONGEST_IN_MESSAGE }: Manner): string {
  let text = "";
  for (const depth of [Number.POSITIVE_INFINITY, 3, 2, 1]) {
    text = new TermPrinter(PARTS_IN_MESSAGE, undefined, { isErased, depth }).show(term, 0);
    if (text.length <= longest) return text;
  }
  return `${text.slice(0, longest).replace(/\p{Surrogate}$/u, "")}...`;
}

export function showTerm(term: Term): string {
  return showSpoken(term, {});
}

export function isOriginValue(value: Term): boolean {
  return (
    value.type.is(OriginType) || (value.is(values.Aggregate) && value.args.length === 1 && isOriginValue(value.args[0]))
  );
}

/** The library's name for one lane of a dtype. */
function scalarName({ name }: Named): string {
  return name === "bool" ? "Scalar[DType.bool]" : name.replace(/^(ui|bf|.)/, (start) => start.toUpperCase());
}

/** Their values are written as the number or the word that they wrap. */
const LITERALS: ReadonlySet<string> = new Set(["SIMD", "SIMDLength", "Bool", "DType", "Origin"]);

/** For what a program can see. */
export function showWhole(term: Term, nameOf?: (named: Showable) => string): string {
  const printer = new TermPrinter(PARTS_IN_NAME, nameOf);
  const text = printer.show(term, 0);
  if (printer.partsLeft < 0) fail("name-too-long", undefined, `this name has more than ${PARTS_IN_NAME} parts`);
  return text;
}

/** Puts its module before each struct and function; before those of the library only if `libraryToo`. */
export function showQualified(term: Term, libraryToo: boolean): string {
  return showWhole(term, ({ name, home }) => (home && (libraryToo || !home.isLibrary) ? `${home.name}.${name}` : name));
}

/** The elements of a variadic argument, or else the argument itself. */
function unpacked(argument: Term): readonly Term[] {
  if (!/^Variadic(List|Pack)$/.test(argument.type.as(StructType)?.data.name ?? "")) return [argument];
  const stored = (term: Term): Term => (term.is(values.Stored) ? stored(term.args[0]) : term);
  const table = [...partsOf(argument)].find((part) => part.is(values.Stored));
  return table ? stored(table).args.map(stored) : [];
}

class TermPrinter {
  private readonly binders: (readonly string[])[] = [];

  constructor(
    public partsLeft: number,
    private readonly nameOf: (named: Showable) => string = ({ name }) => name,
    /** Present if it is for a message. Brackets are left empty below `depth`. */
    private readonly spoken?: Pick<Manner, "isErased"> & { depth: number },
  ) {}

  show(term: Term, precedence: number): string {
    if (--this.partsLeft < 0) return "...";
    // `Scalar[DType.int]` is better known as `Int`.
    if (term.sugar && !(this.spoken && term.sugar.name === "Scalar"))
      return term.sugar.name + this.brackets(term.sugar.args);
    const { args } = term;
    // The kinds that read it below all have a `Named` for data.
    const named = term.data as Showable;
    switch (term.kind) {
      case Variable:
      case DeclaredTrait:
        return named.name;
      case LocalOrigin:
      case FieldOrigin:
      case OriginUnion:
        return this.origin(term);
      case MentionedOrigins:
        return this.show(args[0], 0);
      case AnyOrigin:
        return "UnsafeAnyOrigin";
      case StaticOrigin:
        return "ImmStaticOrigin";
      case StructType:
      case values.FunctionRef:
        return this.spoken
          ? this.instance(named, args)
          : this.nameOf(named) + this.brackets(named.shownParameters?.(args) ?? args);
      case FrozenPointer:
      case FrozenValue:
        return this.spoken ? "..." : this.operation(term, precedence);
      case TraitComposition:
        return args.map((arg) => this.show(arg, 0)).join(" & ");
      case OnlyType:
        return `type_of(${this.show(args[0], 0)})`;
      case ClosureTrait:
        return this.show(args[0], 0).replace(/^(.*)\) thin/, "$1)");
      case ReferenceType:
        return `ref[${this.show(args[1], 0)}] ${this.show(args[0], 0)}`;
      case DTypeConstant:
        return `DType.${named.name}`;
      case values.Aggregate:
        return this.aggregate(term, precedence);
      case values.Extract:
        return this.field(term, precedence);
      case values.List:
        return this.commas(args);
      case values.ListElement:
        return `${this.show(args[0], ATOM)}[${this.show(args[1], 0)}]`;
      case values.Select:
        return this.choice(term, precedence);
      case values.Identical:
        return this.infix(args, "==", 5, precedence);
      case values.Witness:
        return `${this.show(args[0], ATOM)}.${named.name}`;
      case values.Apply:
        return this.call(args[0], args.slice(1), precedence);
      case values.StringAddress:
      case values.FunctionValue:
      case values.UniformEntry:
      case values.Stored:
        return this.show(args[0], precedence);
      case values.Downcast:
        return `downcast[${this.commas([args[0], term.type])}]`;
      case Bind:
        return this.show(args[0], ATOM) + this.brackets(args.slice(1));
      case Generator:
        return this.under(term.type, (names) => `[${names.join(", ")}] ${this.show(args[0], 0)}`);
      case GeneratorType:
        return this.generatorType(term);
      case FunctionType:
        return this.functionType(term, "");
      default:
        return this.constant(term) ?? this.operation(term, precedence);
    }
  }

  private instance(named: Showable, args: readonly Term[]): string {
    const isScalar = named.name === "SIMD" && named.home?.isLibrary && this.show(args[1], 0) === "1";
    const dtype = isScalar ? args[0].args[0]?.as(DTypeConstant)?.data : undefined;
    if (isScalar) return dtype ? scalarName(dtype) : `Scalar[${this.show(args[0], 0)}]`;
    const shown = named.spokenParameters?.(args) ?? named.shownParameters?.(args) ?? args;
    return (named.spokenName ?? named.name) + this.brackets(shown.filter((arg) => !this.isHidden(arg)));
  }

  private isHidden(term: Term): boolean {
    return this.spoken?.isErased === true && isOriginValue(term);
  }

  private constant(term: Term): string | undefined {
    const at = term.as(Index)?.data;
    if (at) return this.binders.at(-1 - at.depth)?.[at.index] ?? `*(${at.depth},${at.index})`;
    const lanes = term.as(SimdConstant)?.data;
    if (lanes) {
      const category = knownDType(term.type)?.category;
      const texts = lanes.map((lane) => {
        if (category === "bool") return lane ? "True" : "False";
        return category === "float" && /^-?\d+$/.test(`${lane}`) ? `${lane}.0` : `${lane}`;
      });
      return texts.length === 1 ? texts[0] : `[${texts.join(", ")}]`;
    }
    const fraction = term.as(values.FloatLiteral)?.data;
    if (fraction) return `${Number(fraction.numerator) / Number(fraction.denominator)}`;
    if (term.is(values.IntLiteral)) return `${term.data}`;
    return term.is(values.StringConstant) ? JSON.stringify(term.data) : undefined;
  }

  private operation(term: Term, precedence: number): string {
    // Of the remaining kinds, those whose identity is an object have a `Named` for data.
    const named = typeof term.identity === "object" ? (term.data as Showable) : undefined;
    const own = named?.show?.(term.args, (part, inner) => this.show(part, inner), precedence);
    if (own !== undefined) return own;
    if (named?.infix) return this.infix(term.args, named.infix.symbol, named.infix.precedence, precedence);
    const name = named?.name ?? term.kind.name;
    return term.args.length === 0 ? name : `${name}(${this.commas(term.args)})`;
  }

  private infix([left, right]: readonly Term[], symbol: string, own: number, outer: number): string {
    const associative = ["+", "*", "and", "or"].includes(symbol);
    const text = `${this.show(left, own)} ${symbol} ${this.show(right, associative ? own : own + 1)}`;
    return own < outer ? `(${text})` : text;
  }

  private choice({ args: [condition, whenTrue, whenFalse] }: Term, precedence: number): string {
    if (whenTrue.type.canonical === condition.type.canonical) {
      if (boolValue(whenFalse) === false) return this.infix([condition, whenTrue], "and", 3, precedence);
      if (boolValue(whenTrue) === true) return this.infix([condition, whenFalse], "or", 2, precedence);
    }
    const text = `${this.show(whenTrue, 2)} if ${this.show(condition, 2)} else ${this.show(whenFalse, 1)}`;
    return precedence > 1 ? `(${text})` : text;
  }

  private call(callee: Term, given: readonly Term[], precedence: number): string {
    const args = this.spoken ? given.flatMap(unpacked) : given;
    const named: Showable | undefined = callee.as(values.FunctionRef)?.data;
    if (named?.infix && args.length === 2)
      return this.infix(args, named.infix.symbol, named.infix.precedence, precedence);
    return (
      named?.show?.(args, (part, inner) => this.show(part, inner), precedence) ??
      `${this.show(callee, ATOM)}(${this.commas(args)})`
    );
  }

  /** A wrapper around a primitive is shown as the primitive, a literal as its value, and text as the text. */
  private aggregate({ args, type, flags }: Term, precedence: number): string {
    const name = type.as(StructType)?.data.name;
    if (this.spoken && flags & HasMemory) return `${name ?? ""}(...)`;
    if (args.length === 1 && !args[0].type.is(StructType)) {
      const shown = this.show(args[0], precedence);
      if (this.spoken && name && args[0].is(SimdConstant) && !LITERALS.has(name)) return `${name}(${shown})`;
      return args[0].type.is(OriginType) && args[0].is(Variable) ? `origin_of(${shown})` : shown;
    }
    const text = args.find((arg) => arg.is(values.StringAddress) || arg.args[0]?.is(values.StringAddress));
    if (text) return this.show(text, precedence);
    if (this.spoken && args.length === 1 && name === "StringSpan") return this.show(args[0], precedence);
    if (this.spoken && /^(Type|Parameter)List$/.test(name ?? "")) return this.show(type.args[type.args.length - 1], 0);
    if (args.length === 0 && type.args.length === 1 && this.constant(type.args[0])) return this.show(type.args[0], 0);
    return `${this.show(type, ATOM)}(${this.commas(args)})`;
  }

  private field(term: Term, precedence: number): string {
    const [whole] = term.args;
    const owner: Showable | undefined = whole.type.as(StructType)?.data;
    const name = owner?.fieldName?.(Number(term.data)) ?? `${term.data}`;
    return name.startsWith("_mlir") ? this.show(whole, precedence) : `${this.show(whole, ATOM)}.${name}`;
  }

  private origin(term: Term): string {
    const path = (part: Term): string =>
      part.is(FieldOrigin)
        ? `${path(part.args[0])}${isInterior(part) ? "" : "."}${part.data}`
        : (part.as(LocalOrigin)?.data.name ?? this.show(part, 0));
    if (!term.is(OriginUnion)) return `origin_of(${path(term)})`;
    return term.args.length === 0 ? "UntrackedOrigin" : `origin_of(${term.args.map(path).join(", ")})`;
  }

  private generatorType(type: Term): string {
    const result = type.args[type.args.length - 1];
    return this.under(type, (names) => {
      const parameters = `[${names.map((name, i) => `${name}: ${this.show(type.args[i], 0)}`).join(", ")}]`;
      return result.is(FunctionType) ? this.functionType(result, parameters) : `${parameters} ${this.show(result, 0)}`;
    });
  }

  private functionType(type: Term, parameters: string): string {
    const shape = type.as(FunctionType)?.data;
    const formals = (shape?.arguments ?? []).map(
      ({ convention }, i) =>
        (convention === "imm" || convention === "ref" ? "" : `${convention} `) + this.show(type.args[i], 0),
    );
    const [result, error, ...conditions] = type.args.slice(formals.length).map((part) => this.show(part, 0));
    const raises = error === "Never" ? "" : error === "Error" ? " raises" : ` raises ${error}`;
    const kind = shape?.capturing ? "capturing" : "thin";
    const abi = shape?.abi ? ` abi("${shape.abi}")` : "";
    const clauses = conditions.map((condition) => ` where ${condition}`).join("");
    return `def${parameters}(${formals.join(", ")}) ${kind}${abi}${raises} -> ${result === "NoneType" ? "None" : result}${clauses}`;
  }

  private under(type: Term, show: (names: readonly string[]) => string): string {
    const names = (type.as(GeneratorType)?.data ?? []).map((parameter, i) => parameter.name || `_${i}`);
    this.binders.push(names);
    const text = show(names);
    this.binders.pop();
    return text;
  }

  private commas(terms: readonly Term[]): string {
    return terms.map((term) => this.show(term, 0)).join(", ");
  }

  private brackets(terms: readonly Term[]): string {
    const { spoken } = this;
    if (terms.length === 0) return "";
    if (spoken?.depth === 0) return "[...]";
    if (spoken) spoken.depth--;
    const text = `[${this.commas(terms)}]`;
    if (spoken) spoken.depth++;
    return text;
  }
}
