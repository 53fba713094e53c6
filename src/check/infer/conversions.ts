/** Giving an operand the type that its context expects: first as a pure trial, then for real (`convert`). */

import { fail } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import { showApart } from "../../terms/contrast.ts";
import { GeneratorType } from "../../terms/generators.ts";
import { showTerm } from "../../terms/print.ts";
import { isConcrete, same, type Term } from "../../terms/term.ts";
import { TypeType, Variable } from "../../terms/terms.ts";
import { isTrait, isType, TraitType } from "../../terms/types.ts";
import { List } from "../../terms/values.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnConversion } from "../advice/conversions.ts";
import { emitCall } from "../calls/calls.ts";
import { buildTuple } from "../expressions/displays.ts";
import { learnFromDowncast, sameApartFromDowncasts } from "../expressions/downcasts.ts";
import { constructorsOf, hasStaticMember, methodsOf, rememberedCandidates } from "../expressions/members.ts";
import { reinterpret } from "../expressions/places.ts";
import {
  asFunctions,
  functionItemFor,
  functionValue,
  isFunctionType,
  matchFunction,
  notesOnWhere,
  wantsClosure,
} from "../function-values/callables.ts";
import { canForward, forwarderFor } from "../function-values/forwarders.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import { type StructDeclaration, structOf, variablesOf } from "../model/declarations.ts";
import {
  type Argument,
  type Callee,
  constant,
  type Display,
  type Functions,
  freshConstant,
  type Generic,
  isTyped,
  NO_BINDINGS,
  type Operand,
  type Typed,
} from "../model/operands.ts";
import { closedTerm, generatorOf } from "../resolve/generics.ts";
import { asTerm, listIn } from "../resolve/parameters.ts";
import { headerOf, isLiteralType, materializedType, selfTypeOf } from "../resolve/structs.ts";
import { violatedAssertion } from "../resolve/templates.ts";
import { isCountedLate, noteDefaultType } from "../versions/arrays.ts";
import { intConvertsTo } from "../versions/betas.ts";
import { tupleAsType } from "../versions/spellings.ts";
import { Inference } from "./inference.ts";
import { isMatch, type Match, rejectCall, resolveOverloads, resultTypeOf, signatureOfCallee } from "./overloads.ts";

/** Costs, by which overloads are ranked. */
const WIDER_ORIGIN = 1;
const DEFAULT_TYPE = 10;
export const IMPLICIT_CONVERSION = 20;

/** Whether the operand's type is up to its context. */
export function isFlexible(cx: Context, operand: Operand): boolean {
  if (!isTyped(operand)) return true;
  return operand.kind === "constant" && (isLiteralType(operand.type) || cx.known.is(operand.type, "NoneType"));
}

export function describeOperand(cx: Context, operand: Operand): string {
  switch (operand.kind) {
    case "constant":
      if (isType(operand.term) || isTrait(operand.term))
        return `the ${isType(operand.term) ? "type" : "trait"} '${showTerm(operand.term)}'`;
      return materializedType(cx.checker, operand.type) === operand.type
        ? `'${showTerm(operand.type)}'`
        : `the literal ${showTerm(operand.term)}`;
    case "register":
    case "place":
      return `'${showTerm(operand.type)}'`;
    case "functions":
      return `the function '${operand.name}'`;
    case "generic":
      return `'${operand.name}' with unbound parameters`;
    case "display":
      return operand.description;
    case "tuple":
      return `a tuple of ${operand.elements.length}`;
    case "contextual":
      return `'.${operand.name}'`;
    case "module":
      return `the module '${operand.module.name}'`;
    case "intrinsic":
      return `'${operand.name}'`;
    case "hole":
      return operand.rest ? "'...'" : "'_'";
  }
}

/** An operand and a type that it does not have, so that the two do not look alike. */
export function describeApart(cx: Context, operand: Operand, type: Term): [string, string] {
  const described = describeOperand(cx, operand);
  const isOfType = isTyped(operand) && described === `'${showTerm(operand.type)}'`;
  return isOfType ? showApart(operand.type, type) : [described, `'${showTerm(type)}'`];
}

function closedInference(cx: Context): Inference {
  return new Inference(cx, [], NO_BINDINGS);
}

/** The constructors of the struct that `pattern` is, with whichever of its parameters are known. */
function constructorsFor(
  cx: Context,
  inference: Inference,
  pattern: Term,
  implicitOnly: boolean,
): Functions | undefined {
  const struct = structOf(pattern);
  if (struct === undefined) {
    const candidates =
      implicitOnly || !inference.isClosed(pattern) ? [] : methodsOf(cx, inference.resolve(pattern), "__init__");
    return candidates.length > 0 ? { kind: "functions", name: showTerm(pattern), candidates } : undefined;
  }
  const find = (): readonly Callee[] => {
    const bound = new Map<Term, Term>();
    for (const [i, variable] of variablesOf(headerOf(cx.checker, struct).parameters).entries()) {
      if (inference.isClosed(pattern.args[i])) bound.set(variable, inference.resolve(pattern.args[i]));
    }
    return constructorsOf(cx, struct, bound, implicitOnly).candidates;
  };
  const isKnown = inference.parameters.length === 0;
  const candidates = isKnown ? rememberedCandidates(cx, pattern, `constructors ${implicitOnly}`, find) : find();
  return { kind: "functions", name: struct.name, candidates };
}

function findImplicitConstructor(
  cx: Context,
  inference: Inference,
  argument: Argument,
  pattern: Term,
): Match | undefined {
  const isOldConversion = intConvertsTo(cx, argument, pattern) && inference.isClosed(pattern);
  const constructors = constructorsFor(cx, inference, pattern, !isOldConversion);
  if (constructors === undefined || constructors.candidates.length === 0) return undefined;
  // The argument's identity carries the origin of its temporary, so it is copied only if it must be.
  const positional = argument.keyword === undefined && !argument.trailing ? argument : asPositional(cx, argument);
  const outcome = resolveOverloads(cx, constructors, [positional], false);
  // A conversion that could never be instantiated, such as that of `2.5` to an integer, does not exist.
  if (!isMatch(outcome) || violatedAssertion(cx, outcome) !== undefined) return undefined;
  // `[7]` is a number only where one is asked for, and not on the way to something else.
  const isList = argument.operand.kind === "display" && argument.operand.length !== undefined;
  return isList && cx.known.isScalar(outcome.inference.resolve(outcome.signature.formals[0].type))
    ? undefined
    : outcome;
}

function asPositional(cx: Context, argument: Argument): Argument {
  argument.temporaryOrigin ??= cx.checker.localOrigin("temporary");
  return { operand: argument.operand, span: argument.span, temporaryOrigin: argument.temporaryOrigin };
}

function lengthOf({ known }: Context, count: number, type: Term): Term {
  return known.wrap(type, known.index(known.int(count)));
}

/** The constructors that a display calls to become a `pattern`. An array's or a vector's length is that of its display. */
function displayConstructors(
  cx: Context,
  inference: Inference,
  display: Display,
  pattern: Term,
): Functions | undefined {
  if (display.excluded && structOf(pattern) === display.excluded) return undefined;
  if (display.length !== undefined && cx.known.is(pattern, "Array")) {
    const length = pattern.args[1];
    if (!inference.unify(length, lengthOf(cx, display.length, length.type)) && !isCountedLate(cx, length))
      return undefined;
  } else if (display.length !== undefined && cx.known.isVector(pattern)) {
    const length = inference.resolve(pattern.args[1]);
    if (isConcrete(length) && !same(length, lengthOf(cx, display.length, length.type))) return undefined;
  }
  const constructors = constructorsFor(cx, inference, pattern, false);
  return constructors && display.length !== undefined
    ? withLiteralSize(cx, constructors, display.length)
    : constructors;
}

/** A constructor for list displays learns their length at compile time through a parameter `__literal_size__`. */
function withLiteralSize(cx: Context, constructors: Functions, length: number): Functions {
  const candidates = constructors.candidates.map((callee): Callee => {
    const formals = callee.kind === "declared" ? callee.declaration.outline?.signature.arguments : undefined;
    if (callee.kind !== "declared" || !formals?.some(({ name }) => name.text === "__list_literal__")) return callee;
    if (callee.declaration.signature.isResolving) return callee;
    const size = signatureOfCallee(cx, callee).parameters.find(({ name }) => name === "__literal_size__")?.variable;
    return size ? { ...callee, bound: new Map([...callee.bound, [size, lengthOf(cx, length, size.type)]]) } : callee;
  });
  return candidates.every((callee, i) => callee === constructors.candidates[i])
    ? constructors
    : { ...constructors, candidates };
}

function findDisplayConstructor(cx: Context, inference: Inference, display: Display, pattern: Term): Match | undefined {
  const constructors = displayConstructors(cx, inference, display, pattern);
  for (const form of constructors ? display.forms : []) {
    const outcome = constructors && resolveOverloads(cx, constructors, form);
    if (outcome && isMatch(outcome)) return outcome;
  }
  return undefined;
}

function openStruct(cx: Context, struct: StructDeclaration): { inference: Inference; pattern: Term } {
  return {
    inference: new Inference(cx, headerOf(cx.checker, struct).parameters, NO_BINDINGS),
    pattern: selfTypeOf(cx.checker, struct),
  };
}

/** The type that an operand takes when nothing is expected of it. */
export function defaultType(cx: Context, argument: Argument): Term | undefined {
  const { operand, span } = argument;
  switch (operand.kind) {
    case "constant":
    case "register":
    case "place":
      return materializedType(cx.checker, operand.type);
    case "tuple": {
      const types = operand.elements.map((element) => defaultType(cx, element));
      return types.every((type) => type !== undefined) ? cx.known.tuple(types) : undefined;
    }
    case "display": {
      if (operand.defaultStruct === undefined) return undefined;
      const { inference, pattern } = openStruct(cx, operand.defaultStruct);
      const match = findDisplayConstructor(cx, inference, operand, pattern);
      const type = match && resultTypeOf(match);
      if (type) noteDefaultType(cx, type, span);
      return type;
    }
    case "functions":
      return operand.candidates.length === 1 && !operand.receiver ? functionValue(cx, operand, span).type : undefined;
    default:
      return undefined;
  }
}

function matchType(inference: Inference, pattern: Term, actual: Term): number | undefined {
  if (inference.attempt(() => inference.unify(pattern, actual))) return 0;
  const widened = inference.widen(pattern, actual);
  return widened !== actual && inference.attempt(() => inference.unify(pattern, widened)) ? WIDER_ORIGIN : undefined;
}

/** Whether values of `pattern` are types or traits. */
function isMetatype(pattern: Term): boolean {
  return isTrait(pattern) || pattern.is(TypeType) || pattern.is(TraitType);
}

/** The type or trait that an operand is, if it is one that `metatype` takes. Bounds are checked later. */
function asMetavalue(cx: Context, argument: Argument, metatype: Term): Term | undefined {
  const { operand, span } = argument;
  const isTupleType =
    operand.kind === "tuple" &&
    !metatype.is(TraitType) &&
    operand.elements.length > 0 &&
    operand.elements.every((element) => asMetavalue(cx, element, metatype));
  const term = isTupleType
    ? tupleAsType(cx, operand.elements, span, "tuple-type-in-brackets")
    : closedTerm(cx, argument);
  if (term === undefined) return undefined;
  if (metatype.is(TraitType)) return isTrait(term) ? term : undefined;
  return isType(term) ? term : cx.known.is(term.type, "NoneType") ? term.type : undefined;
}

/** Generators agree if they take the same parameters; what they give is checked where that is used. */
function fitsGenerator(cx: Context, inference: Inference, pattern: Term, actual: Term): boolean {
  if (!pattern.is(GeneratorType) || !actual.is(GeneratorType) || pattern.args.length !== actual.args.length)
    return false;
  const agree = (type: Term, given: Term): boolean => {
    if (!isMetatype(type) || !isMetatype(given)) return inference.unify(type, given);
    return inference.isClosed(type) || inference.unify(type, isTrait(given) ? given : cx.known.traitTerm("AnyType"));
  };
  return inference.attempt(() => pattern.args.every((type, i) => agree(type, actual.args[i])));
}

/** Any origin can be given where an `ImmOrigin` is wanted. */
function asImmutableOrigin({ known }: Context, operand: Typed, type: Term): Term | undefined {
  if (operand.kind !== "constant" || !known.isOrigin(operand.term)) return undefined;
  const origin = known.immutable(operand.term);
  return same(origin.type, type) ? origin : undefined;
}

/** What only the compiler converts: every case but a constructor call. */
function fitDirectly(cx: Context, inference: Inference, argument: Argument, pattern: Term): number | undefined {
  const { operand } = argument;
  if (isTyped(operand)) {
    const exact = matchType(inference, pattern, operand.type);
    if (exact !== undefined || cx.known.is(operand.type, "Never")) return exact ?? 0;
    if (asImmutableOrigin(cx, operand, pattern)) return WIDER_ORIGIN;
    const materialized = materializedType(cx.checker, operand.type);
    if (materialized !== operand.type && matchType(inference, pattern, materialized) !== undefined) return DEFAULT_TYPE;
    const wrapped = operand.kind === "constant" && listIn(cx.checker, operand.term);
    if (wrapped && pattern.kind === wrapped.values.type.kind)
      return inference.unify(pattern.args[0], wrapped.element) || isMetatype(wrapped.element) ? 0 : undefined;
  }
  if (isFunctionType(pattern)) {
    const functions = asFunctions(cx, operand);
    // A type that keeps a function's parameters open fits it better than one that applies their defaults.
    const keepsParameters = pattern.as(GeneratorType)?.data.some(({ passing }) => passing !== "inferred");
    if (!functions || !matchFunction(cx, inference, functions, pattern)) return undefined;
    return keepsParameters ? 0 : WIDER_ORIGIN;
  }
  if (operand.kind === "generic" || operand.kind === "constant") {
    return pattern.is(GeneratorType) &&
      fitsGenerator(cx, inference, pattern, operand.kind === "generic" ? generatorOf(cx, operand).type : operand.type)
      ? 0
      : undefined;
  }
  if (operand.kind === "contextual") {
    if (!inference.isClosed(pattern)) return undefined;
    const type = inference.resolve(pattern);
    cx.checker.observer?.expectedType(argument.span, type);
    return hasStaticMember(cx, type, operand.name) ? 0 : undefined;
  }
  if (operand.kind === "tuple" && cx.known.is(pattern, "Tuple")) {
    const types = pattern.args[0];
    if (!types.is(List)) {
      const type = defaultType(cx, argument);
      return type && matchType(inference, pattern, type);
    }
    let cost = 0;
    const fits = (element: Argument, i: number): boolean => {
      const own = costOfFitting(cx, inference, element, types.args[i], true);
      cost = Math.max(cost, own ?? 0);
      return own !== undefined;
    };
    return types.args.length === operand.elements.length && inference.attempt(() => operand.elements.every(fits))
      ? cost
      : undefined;
  }
  if (operand.kind !== "display") return undefined;
  const built = inference.attempt(() => {
    const match = findDisplayConstructor(cx, inference, operand, pattern);
    return match !== undefined && matchType(inference, pattern, resultTypeOf(match)) !== undefined;
  });
  return built ? (structOf(pattern) === operand.defaultStruct ? 0 : DEFAULT_TYPE) : undefined;
}

/** The cost of giving `argument` a type that matches `pattern`, which learns from it; `undefined` if that cannot be. */
export function costOfFitting(
  cx: Context,
  inference: Inference,
  argument: Argument,
  pattern: Term,
  implicit: boolean,
): number | undefined {
  const { operand } = argument;
  if (isMetatype(pattern)) return asMetavalue(cx, argument, pattern) ? 0 : undefined;
  if (operand.kind === "display" || operand.kind === "tuple")
    cx.checker.repetitions.count(operand, argument.span, "displays, or name their types");
  if (inference.parameters.length > 0 && inference.isClosed(pattern)) {
    return costOfFitting(cx, closedInference(cx), argument, inference.resolve(pattern), implicit);
  }
  if (isTyped(operand) && same(operand.type, pattern) && inference.parameters.length === 0) return 0;
  if (pattern.is(Variable) && inference.isOpen(pattern)) {
    const type =
      (wantsClosure(pattern) && functionItemFor(cx, argument, pattern, inference)) || defaultType(cx, argument);
    if (type === undefined || !inference.unify(pattern, type)) return undefined;
    return isTyped(operand) && type !== operand.type ? DEFAULT_TYPE : 0;
  }
  if (
    cx.checker.functionItem &&
    structOf(pattern) === cx.checker.functionItem &&
    !(isTyped(operand) && structOf(operand.type))
  )
    return 0;
  const direct = fitDirectly(cx, inference, argument, pattern);
  if (direct !== undefined || !implicit) return direct;
  if (inference.parameters.length === 0 && canForward(cx, argument, pattern)) return IMPLICIT_CONVERSION;
  const match = findImplicitConstructor(cx, inference, argument, pattern);
  return match && matchType(inference, pattern, resultTypeOf(match)) !== undefined
    ? IMPLICIT_CONVERSION + Math.min(match.cost, DEFAULT_TYPE) / DEFAULT_TYPE
    : undefined;
}

function failToConvert(cx: Context, argument: Argument, type: Term): never {
  const { operand, span } = argument;
  const inference = closedInference(cx);
  const constructors = operand.kind === "display" ? displayConstructors(cx, inference, operand, type) : undefined;
  const message = `cannot convert ${describeApart(cx, operand, type).join(" to ")}`;
  if (operand.kind === "display" && constructors) {
    const form = operand.forms[operand.forms.length - 1];
    const outcome = resolveOverloads(cx, constructors, form);
    if (!isMatch(outcome) && outcome.failures.length > 0) {
      const { mismatch } = outcome.failures.find((failure) => failure.mismatch.isClose) ?? outcome.failures[0];
      fail("cannot-convert", mismatch.at ?? span, `${message}: ${mismatch.explain().message}`);
    }
  }
  if (operand.kind === "contextual") {
    cx.checker.observer?.expectedType(span, type);
    fail("unknown-member", span, `'${showTerm(type)}' has no member '${operand.name}'`);
  }
  const isFormula = (value: Term): boolean => !isType(value) && !cx.known.isOrigin(value) && !isConcrete(value);
  const differsInFormula =
    isTyped(operand) &&
    structOf(type) !== undefined &&
    structOf(operand.type) === structOf(type) &&
    type.args.some((arg, i) => !same(arg, operand.type.args[i]) && [arg, operand.type.args[i]].some(isFormula));
  const advice = adviceOnConversion(cx, argument, type);
  const notes = differsInFormula
    ? [{ message: "types are equal only if their parameters have the same normal form; 'rebind' bridges the rest" }]
    : notesOnWhere(cx, inference, operand, type);
  return failWith("cannot-convert", span, message, { ...advice, notes: [...(advice.notes ?? []), ...notes] });
}

function construct(cx: Context, match: Match, argument: Argument, type: Term): Typed {
  return reinterpret(cx, emitCall(cx, match, argument.span), type);
}

export function convert(cx: Context, argument: Argument, type: Term): Typed {
  const { operand, span } = argument;
  if (isTyped(operand) && same(operand.type, type)) return operand;
  if (isMetatype(type)) return constant(asMetavalue(cx, argument, type) ?? failToConvert(cx, argument, type));
  if (
    cx.checker.functionItem &&
    structOf(type) === cx.checker.functionItem &&
    !(isTyped(operand) && structOf(operand.type))
  )
    return freshConstant(cx.known.unit(type));
  const inference = closedInference(cx);
  if (isTyped(operand)) {
    if (
      sameApartFromDowncasts(cx.terms, inference.widen(type, operand.type), type) ||
      cx.known.is(operand.type, "Never")
    ) {
      learnFromDowncast(cx, operand.type);
      return reinterpret(cx, operand, type);
    }
    const origin = asImmutableOrigin(cx, operand, type);
    if (origin) return constant(origin);
    const wrapped = operand.kind === "constant" && listIn(cx.checker, operand.term);
    if (wrapped && type.kind === wrapped.values.type.kind) return constant(wrapped.values);
  }
  if (isFunctionType(type)) {
    const functions = asFunctions(cx, operand);
    const value = functions && matchFunction(cx, inference, functions, type);
    if (value) return value.kind === "constant" ? value : reinterpret(cx, value, type);
    if (canForward(cx, argument, type)) return forwarderFor(cx, argument, type);
  } else if (type.is(GeneratorType) && fitDirectly(cx, inference, argument, type) !== undefined) {
    return constant(operand.kind === "generic" ? generatorOf(cx, operand) : asTerm(cx, operand, span));
  } else if (operand.kind === "contextual" && hasStaticMember(cx, type, operand.name)) {
    return convert(cx, { operand: operand.resolve(cx, type), span }, type);
  } else if (
    operand.kind === "tuple" &&
    cx.known.is(type, "Tuple") &&
    type.args[0].is(List) &&
    type.args[0].args.length === operand.elements.length
  ) {
    return buildTuple(cx, operand.elements, type, span);
  } else if (operand.kind === "display") {
    const match = findDisplayConstructor(cx, inference, operand, type);
    if (match) return construct(cx, match, argument, type);
  }
  const match = findImplicitConstructor(cx, inference, argument, type);
  if (match === undefined || !same(inference.widen(type, resultTypeOf(match)), type))
    return failToConvert(cx, argument, type);
  const [option] =
    (match.callee.kind === "declared" && match.callee.declaration.decorator("implicit")?.arguments) || [];
  if (option?.keyword?.text === "deprecated" && option.value.kind === "bool" && option.value.value) {
    const message = `the implicit conversion to '${showTerm(type)}' is deprecated; call the constructor`;
    cx.checker.diagnostics.warning({ code: "deprecated", at: span, message });
  }
  return construct(cx, match, argument, type);
}

/** Whether `convert` would succeed. */
export function converts(cx: Context, argument: Argument, type: Term): boolean {
  return costOfFitting(cx, closedInference(cx), argument, type, true) !== undefined;
}

/** Converts to a type with holes, as in `var xs: List = [1, 2]`. */
export function convertToPattern(
  cx: Context,
  argument: Argument,
  generic: Pick<Generic, "name" | "parameters" | "bound" | "body">,
): Typed {
  const inference = new Inference(cx, generic.parameters, generic.bound);
  const fits = costOfFitting(cx, inference, argument, generic.body, true) !== undefined;
  inference.applyDefaults(generic.parameters);
  if (!fits || !inference.isClosed(generic.body)) {
    fail(
      "cannot-convert",
      argument.span,
      `cannot infer the parameters of '${generic.name}' from ${describeOperand(cx, argument.operand)}`,
    );
  }
  return convert(cx, argument, inference.resolve(generic.body));
}

function requireOneType(cx: Context, [first, ...others]: readonly Argument[]): void {
  const type = defaultType(cx, first);
  const stranger = type && others.find((element) => !converts(cx, element, type));
  if (type === undefined || stranger === undefined) return;
  const message = `the elements of a list have one type, but ${describeOperand(cx, stranger.operand)} follows '${showTerm(type)}'`;
  failWith("cannot-convert", stranger.span, message, {
    ending: "a tuple can mix types, and so can a list of 'Variant's",
  });
}

/** Gives an operand that has no type yet its default one. A literal stays a literal. */
export function settle(cx: Context, argument: Argument): Typed {
  const { operand, span } = argument;
  if (isTyped(operand)) return operand;
  if (operand.kind === "generic") return constant(asTerm(atCompileTime(cx), operand, span));
  if (operand.kind === "functions" && !operand.receiver) return constant(functionValue(cx, operand, span));
  if (operand.kind === "tuple") {
    const elements = operand.elements.map((element) => ({ operand: materialize(cx, element), span: element.span }));
    return buildTuple(cx, elements, cx.known.tuple(elements.map((element) => element.operand.type)), span);
  }
  const type = defaultType(cx, argument);
  if (type) return convert(cx, argument, type);
  if (operand.kind === "display" && operand.defaultStruct && operand.length !== 0) {
    const { inference, pattern } = openStruct(cx, operand.defaultStruct);
    const constructors = displayConstructors(cx, inference, operand, pattern);
    const outcome = constructors && resolveOverloads(cx, constructors, operand.forms[0]);
    if (operand.length !== undefined) requireOneType(cx, operand.forms[0].slice(0, -1));
    if (constructors && outcome && !isMatch(outcome)) rejectCall(cx, constructors, operand.forms[0], outcome, span);
  }
  const needsType = operand.kind === "display" || operand.kind === "contextual";
  const problem = needsType
    ? "needs an expected type"
    : operand.kind === "functions"
      ? "is a method and must be called"
      : "is not a value";
  const example = { "[]": "List[Int]()", "{}": "Dict[String, Int]()" }[textOf(span)];
  const ending = example && `write the type, as in '${example}'`;
  return failWith("no-type", span, `${describeOperand(cx, operand)} ${problem}`, { ending });
}

/** `settle`, and a literal becomes the type that it has at run time. */
export function materialize(cx: Context, argument: Argument): Typed {
  const operand = settle(cx, argument);
  const type = materializedType(cx.checker, operand.type);
  return type === operand.type ? operand : convert(cx, { operand, span: argument.span }, type);
}
