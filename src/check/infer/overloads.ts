/** Overload resolution: trying each candidate against the arguments, and ranking those that fit. */

import { fail, type Note } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { textOf } from "../../support/source.ts";
import { showApart } from "../../terms/contrast.ts";
import { untrackedOrigin } from "../../terms/origins.ts";
import { showTerm } from "../../terms/print.ts";
import { same, type Term } from "../../terms/term.ts";
import { OriginType } from "../../terms/types.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnShape, spokenCall } from "../advice/calls.ts";
import { adviceOnMutability } from "../advice/mutability.ts";
import { listingRank } from "../calls/listed-calls.ts";
import { demandVariadic } from "../calls/variadics.ts";
import { originOfArgument } from "../expressions/places.ts";
import type { Context } from "../model/context.ts";
import type { Parameter } from "../model/declarations.ts";
import { type Formal, type FunctionDeclaration, type Signature, structOf } from "../model/declarations.ts";
import { type Argument, type Callee, constant, type Functions, NO_BINDINGS } from "../model/operands.ts";
import { signatureOf } from "../resolve/signatures.ts";
import { fieldsOf, selfTypeOf } from "../resolve/structs.ts";
import { provablyConforms, prove } from "./constraints.ts";
import { IMPLICIT_CONVERSION, isFlexible } from "./conversions.ts";
import { Inference } from "./inference.ts";
import type { Rank } from "./ranking.ts";
import { compareRanks, conventionRank } from "./ranking.ts";
import { assignParameters, checkRequirements, differs, type Mismatch, mismatch, Solver } from "./solver.ts";

export interface Match {
  readonly callee: Callee;
  readonly signature: Signature;
  readonly inference: Inference;
  /** What each formal argument is given: nothing if it takes its default, any number if it is variadic. */
  readonly assigned: readonly (readonly Argument[])[];
  /** What its conversions cost. */
  readonly cost: number;
  readonly rank: Rank;
  /** For a constructor: the type that was asked for, if its origins differ from those of what it builds. */
  readonly widenedResult?: Term;
}

export interface Rejection {
  readonly failures: readonly { readonly callee: Callee; readonly mismatch: Mismatch }[];
  readonly tied?: readonly Match[];
}

/** A candidate that needs a copy which cannot be made is picked only so that the error names that cause. */
const IMPOSSIBLE_COPY = 1000;

export function isMatch(outcome: Match | Rejection | Mismatch): outcome is Match {
  return "rank" in outcome;
}

export function signatureOfCallee(cx: Context, callee: Callee): Signature {
  return callee.kind === "declared" ? signatureOf(cx.checker, callee.declaration) : callee.signature;
}

/** A setter's value goes to its last argument that still needs one, which keyword-only options may follow. */
function formalForValue(formals: readonly Formal[], assigned: readonly (readonly Argument[])[]): number {
  const index = formals.findLastIndex(
    (formal, i) => assigned[i].length === 0 && !formal.variadic && !formal.defaultValue,
  );
  return index < 0 ? formals.length - 1 : index;
}

function assignArguments(formals: readonly Formal[], args: readonly Argument[]): Argument[][] | Mismatch {
  const assigned: Argument[][] = formals.map(() => []);
  let next = 0;
  for (const argument of args) {
    const { keyword, unpack, span } = argument;
    let index = next;
    if (argument.trailing) index = formalForValue(formals, assigned);
    else if (keyword !== undefined || unpack === "**") {
      index = formals.findIndex((formal) => formal.label === keyword && !formal.positionalOnly && !formal.variadic);
      if (index < 0) index = formals.findIndex((formal) => formal.variadic === "keywords");
      if (index < 0 && formals.some((formal) => formal.label === keyword && !formal.variadic))
        return mismatch(span, () => `argument '${keyword}' is positional-only`);
      if (index < 0)
        return mismatch(span, () => (keyword ? `there is no argument '${keyword}'` : "it takes no '**' arguments"));
    } else if (index >= formals.length || formals[index].keywordOnly) {
      return mismatch(span, () => "there are too many positional arguments");
    } else if (!formals[index].variadic) next++;
    const formal = formals[index];
    if (formal === undefined) return mismatch(span, () => "there are too many arguments");
    if (!formal.variadic && (unpack || assigned[index].length > 0)) {
      return mismatch(span, () =>
        unpack ? "only a variadic argument can be given an unpacked one" : `argument '${formal.label}' is given twice`,
      );
    }
    assigned[index].push(argument);
  }
  const missing = formals.find((formal, i) => assigned[i].length === 0 && !formal.variadic && !formal.defaultValue);
  return missing
    ? mismatch(undefined, () => `argument '${missing.label || formals.indexOf(missing) + 1}' is missing`)
    : assigned;
}

/** Whether the syntax alone rules a function out, so that its signature need not be resolved. */
function cannotTake(declaration: FunctionDeclaration, args: readonly Argument[]): boolean {
  const formals = declaration.owner?.outline && declaration.outline?.signature.arguments;
  if (!formals) return false;
  let positional = 0;
  let required = 0;
  for (const formal of formals) {
    if (formal.variadic === "keywords") return false;
    if (formal.convention === "out") continue;
    if (formal.variadic) positional = Number.POSITIVE_INFINITY;
    else if (formal.passing !== "keyword") positional++;
    if (formal.variadic || formal.defaultValue) continue;
    required++;
    const label = formal.label ?? formal.name.text;
    if (formal.passing === "keyword" && !args.some((argument) => argument.keyword === label || argument.trailing))
      return true;
  }
  for (const { keyword, trailing } of args) {
    if (
      keyword === undefined
        ? !trailing && --positional < 0
        : !formals.some((formal) => (formal.label ?? formal.name.text) === keyword)
    )
      return true;
  }
  return args.length < required;
}

/** Whether `argument` can be passed `mut`. A value from a getter is changed in a copy that goes back by the setter. */
export function mutabilityMismatch(cx: Context, { operand, span }: Argument, role: string): Mismatch | undefined {
  if (operand.kind === "place" && cx.known.isMutable(operand.origin) === true) return undefined;
  if ((operand.kind === "place" || operand.kind === "register") && operand.setter) return undefined;
  return {
    at: span,
    explain: () => ({
      ...adviceOnMutability(cx, span),
      message: `${role} is 'mut', but '${textOf(span)}' is not mutable`,
    }),
    code: "not-mutable",
    isClose: true,
  };
}

/** The demand that one argument be a `pattern`, passed as `formal` says. */
export function demandArgument(
  solver: Solver,
  formal: Formal,
  argument: Argument,
  pattern: Term,
  implicit: boolean,
): void {
  const { cx, inference } = solver;
  const { operand, span } = argument;
  const role = formal.label ? `argument '${formal.label}'` : "the argument";
  const meet = (): number | Mismatch => {
    const cost = solver.fit(argument, pattern, role, implicit && formal.convention !== "mut");
    if (typeof cost !== "number") return cost;
    if (formal.convention === "mut") {
      const failure = mutabilityMismatch(cx, argument, role);
      if (failure) return failure;
    }
    const isConverted = cost >= IMPLICIT_CONVERSION;
    if (formal.origin) {
      const origin = originOfArgument(cx, argument, isConverted);
      if (!inference.attempt(() => formal.origin !== undefined && inference.unifyOrigin(formal.origin, origin))) {
        const wanted = inference.resolve(formal.origin);
        const needsMutable =
          cx.known.isMutable(inference.resolve(formal.origin)) === true && cx.known.isMutable(origin) !== true;
        return mismatch(span, () =>
          needsMutable
            ? `${role} must be mutable, but '${textOf(span)}' is not`
            : `${role} must have the origin ${showApart(wanted, origin).join(", but has ")}`,
        );
      }
      if (
        formal.addressSpace &&
        operand.kind === "place" &&
        !inference.unify(formal.addressSpace, operand.addressSpace)
      ) {
        return mismatch(span, () => `${role} is in the wrong address space`);
      }
    }
    const copies = consumes(formal) && operand.kind === "place" && !operand.owned && !isConverted;
    return copies && !provablyConforms(cx, operand.type, "ImplicitlyCopyable") ? cost + IMPOSSIBLE_COPY : cost;
  };
  solver.add({ flexible: isFlexible(cx, operand), pattern, meet });
}

export function consumes(formal: Formal): boolean {
  return formal.convention === "var" || formal.convention === "deinit";
}

/** Whether a constructor builds something narrower than `Self`, as in `out self: Span[T, origin_of(list)]`. */
function specializedStruct(cx: Context, callee: Callee, signature: Signature): Term | undefined {
  if (callee.kind !== "declared" || !callee.declaration.isConstructor || callee.declaration.owner?.kind !== "struct")
    return undefined;
  const self = selfTypeOf(cx.checker, callee.declaration.owner);
  return structOf(signature.result) === structOf(self) && !same(signature.result, self) ? self : undefined;
}

function matchSpecialized(cx: Context, inference: Inference, self: Term, result: Term): boolean {
  const flags = self.args
    .filter((variable) => cx.known.isOrigin(variable))
    .map((origin) => cx.known.mutability(origin).canonical);
  return self.args.every((variable, i) => {
    const wanted = inference.bindings.get(variable);
    // Origins are compared afterwards, since they may widen.
    return (
      wanted === undefined ||
      cx.known.isOrigin(variable) ||
      flags.includes(variable) ||
      inference.unify(result.args[i], wanted)
    );
  });
}

/** Binds the explicit parameters of a function, as far as they go without its arguments. */
export function startTrial(cx: Context, functions: Functions, callee: Callee, signature: Signature): Solver | Mismatch {
  const inference = new Inference(cx, signature.parameters, callee.kind === "declared" ? callee.bound : NO_BINDINGS);
  inference.emptiesVariadics = true;
  const solver = new Solver(cx, inference);
  if (functions.parameters === undefined) return solver;
  const assigned = assignParameters(solver, signature.parameters.slice(signature.inherited), functions.parameters);
  return "explain" in assigned ? assigned : solver;
}

/** What an inferred parameter is when nothing tells: no origin, or the only value of a type without fields. */
function evidentValue(cx: Context, inference: Inference, { variable, hidden, passing }: Parameter): Term | undefined {
  if (variable.type.is(OriginType)) return hidden ? untrackedOrigin(cx.terms) : undefined;
  if (passing !== "inferred" || !inference.isClosed(variable.type)) return undefined;
  const type = inference.resolve(variable.type);
  return structOf(type) && fieldsOf(cx.checker, type).length === 0 ? cx.known.unit(type) : undefined;
}

/** Gives what is still open its default, and checks bounds and constraints. */
export function finishTrial(
  cx: Context,
  inference: Inference,
  callee: Callee,
  signature: Signature,
): Mismatch | undefined {
  const { parameters } = signature;
  if (!inference.isComplete) {
    inference.applyDefaults(parameters);
    for (const parameter of parameters) {
      const value = inference.isOpen(parameter.variable) && evidentValue(cx, inference, parameter);
      if (value) inference.bindings.set(parameter.variable, value);
    }
  }
  const differing = inference.settle(true);
  if (differing) return differs(inference, differing);
  const open = parameters.filter(({ variable }) => inference.isOpen(variable));
  if (open.length > 0) {
    const { name } = open.find((parameter) => parameter.passing !== "inferred") ?? open[0];
    const message = `parameter '${name}' is not given and cannot be inferred`;
    return { explain: () => ({ message, ending: "give it in brackets" }), isClose: true };
  }
  const bound = callee.kind === "declared" ? callee.bound : NO_BINDINGS;
  const found = bound.size === parameters.length ? [] : parameters.filter(({ variable }) => !bound.has(variable));
  const { constraints } = signature;
  const required =
    constraints.length > 0 && isLenient(cx, callee)
      ? constraints.filter(({ condition }) => prove(cx, inference.resolve(condition)) === false)
      : constraints;
  return checkRequirements(cx, inference, found, required);
}

/** Whether its clauses need no evidence here, and rule it out only when they are violated. */
function isLenient(cx: Context, callee: Callee): boolean {
  if (cx.checker.diagnostics.strict || cx.frame?.declaration.span.file.isLibrary !== false) return false;
  return callee.kind === "declared" && callee.declaration.decorator("__lenient") !== undefined;
}

function tryCandidate(
  cx: Context,
  functions: Functions,
  callee: Callee,
  given: readonly Argument[],
  implicit: boolean,
  literalsWait: boolean = true,
): Match | Mismatch {
  const declaration = callee.kind === "declared" ? callee.declaration : undefined;
  const receiver = declaration && !declaration.isStatic ? functions.receiver : undefined;
  const args = receiver ? [receiver, ...given] : given;
  const signature = signatureOfCallee(cx, callee);
  const { formals, parameters } = signature;
  const assigned = assignArguments(formals, args);
  if ("explain" in assigned) return assigned;
  const solver = startTrial(cx, functions, callee, signature);
  if ("explain" in solver) return solver;
  const { inference } = solver;
  const self = specializedStruct(cx, callee, signature);
  const wrongResult = (): Mismatch => mismatch(undefined, () => `it builds a '${showTerm(signature.result)}'`);
  if (self && !matchSpecialized(cx, inference, self, signature.result)) return wrongResult();

  let variadicCount = 0;
  for (let i = 0; i < formals.length; i++) {
    const formal = formals[i];
    if (formal.variadic) {
      demandVariadic(solver, formal, assigned[i]);
      if (assigned[i].length > 0) variadicCount++;
      else if (formal.variadic !== "keywords") solver.cost += IMPLICIT_CONVERSION;
    } else if (assigned[i].length > 0)
      demandArgument(solver, formal, assigned[i][0], formal.type, implicit && assigned[i][0] !== receiver);
  }
  solver.literalsWait = literalsWait;
  const failure = solver.solve(() => inference.applyDefaults(parameters));
  if (failure) {
    // In `same("text", value)`, the value may convert to what the literal becomes.
    const second =
      implicit && solver.hasFailedAfterWaiting && tryCandidate(cx, functions, callee, given, implicit, false);
    return second && isMatch(second) ? second : failure;
  }
  if (!inference.isComplete) inferFromDefaults(solver, signature, assigned, self);

  let widenedResult: Term | undefined;
  if (self && inference.isClosed(signature.result)) {
    const built = inference.resolve(signature.result);
    if (!inference.unify(self, inference.widen(self, built))) return wrongResult();
    if (!same(inference.resolve(self), built)) widenedResult = inference.resolve(self);
  }
  const unmet = finishTrial(cx, inference, callee, signature);
  if (unmet) return unmet;
  const { cost } = solver;
  const { unlisted, inexact, converted } = listingRank(cx, inference, parameters);
  const { conventions, readPlaces } = conventionRank(
    cx,
    formals,
    assigned,
    functions.receiver !== undefined && !receiver,
  );
  const rank: Rank = {
    unlisted,
    inexact,
    conventions,
    readPlaces,
    conversions: cost + converted * IMPLICIT_CONVERSION,
    variadics: variadicCount,
    looseness: -signature.constraints.length,
    parameters: parameters.length - signature.inherited,
    isGeneral: self === undefined,
    isStatic: declaration?.isStatic === true,
    isImplicit: declaration?.isImplicit === true,
    isSynthesized: declaration?.synthesis !== undefined,
  };
  inference.finish();
  return { callee, signature, inference, assigned, cost, rank, widenedResult };
}

/** A default argument can tell a parameter that nothing else does. */
function inferFromDefaults(
  solver: Solver,
  signature: Signature,
  assigned: readonly (readonly Argument[])[],
  self: Term | undefined,
): void {
  const { inference } = solver;
  inference.applyDefaults(self ? signature.parameters.slice(signature.inherited) : signature.parameters);
  for (const [i, formal] of signature.formals.entries()) {
    if (
      assigned[i].length > 0 ||
      formal.defaultValue === undefined ||
      formal.span === undefined ||
      inference.isClosed(formal.type)
    )
      continue;
    const value = formal.defaultValue();
    if (inference.isClosed(value))
      solver.fit({ operand: constant(inference.resolve(value)), span: formal.span }, formal.type, "");
  }
  if (self && !inference.isClosed(signature.result)) inference.applyDefaults(signature.parameters);
}

/** With `implicit` false, the arguments themselves may not be converted: conversions do not chain. */
export function resolveOverloads(
  cx: Context,
  functions: Functions,
  args: readonly Argument[],
  implicit: boolean = true,
): Match | Rejection {
  const { overloads, portability } = cx.checker;
  const outcome = overloads.choose(cx, functions, args, implicit, () => tryCandidates(cx, functions, args, implicit));
  portability?.chose(cx, functions, args, implicit, outcome);
  return outcome;
}

function tryCandidates(
  cx: Context,
  functions: Functions,
  args: readonly Argument[],
  implicit: boolean,
): Match | Rejection {
  const { candidates, receiver } = functions;
  const failures: { callee: Callee; mismatch: Mismatch }[] = [];
  let best: Match[] = [];
  for (const callee of candidates) {
    if (callee.kind === "declared") {
      const { declaration, isDefault } = callee;
      // Defaults come last.
      if (isDefault && best.length > 0 && !isInherited(best[0].callee)) break;
      if (declaration.signature.isResolving && (candidates.length > 1 || !implicit)) continue;
      if (candidates.length > 1) {
        if (cannotTake(declaration, receiver && !declaration.isStatic ? [receiver, ...args] : args)) continue;
      }
    }
    const outcome = tryCandidate(cx, functions, callee, args, implicit);
    if (!isMatch(outcome)) failures.push({ callee, mismatch: outcome });
    else {
      const order = best.length === 0 ? -1 : compareRanks(outcome.rank, best[0].rank);
      if (order < 0) best = [outcome];
      else if (order === 0) best.push(outcome);
    }
  }
  // Among a trait's methods and its parents', the first is the most refined.
  if (best.length === 1 || (best.length > 1 && isInherited(best[0].callee))) return best[0];
  return { failures, tied: best.length > 0 ? best : undefined };
}

function isInherited(callee: Callee): boolean {
  return callee.kind === "declared" && (callee.isDefault === true || callee.viaWitness === true);
}

const MOST_CANDIDATES_SHOWN = 6;

function placeOf(callee: Callee): Span | undefined {
  return callee.kind === "declared" ? callee.declaration.span : undefined;
}

export function rejectCall(
  cx: Context,
  functions: Functions,
  args: readonly Argument[],
  { failures, tied }: Rejection,
  span: Span,
): never {
  const { name } = functions;
  if (tied) {
    const notes = tied.map(({ callee }): Note => ({ at: placeOf(callee), message: "this overload fits" }));
    return fail("ambiguous-call", span, `the call to '${name}' is ambiguous`, notes);
  }
  // If the syntax ruled every candidate out, try them after all, to have reasons to show.
  const reasons =
    failures.length > 0
      ? failures
      : functions.candidates.flatMap((callee) => {
          const outcome = tryCandidate(cx, functions, callee, args, true);
          return isMatch(outcome) ? [] : [{ callee, mismatch: outcome }];
        });
  const close = reasons.filter((reason) => reason.mismatch.isClose);
  const shown = close.length > 0 ? close : reasons;
  const explained = shown
    .slice(0, MOST_CANDIDATES_SHOWN)
    .map((reason) => ({ ...reason, ...reason.mismatch.explain() }));
  const [first] = explained;
  // With no argument at fault for its type, it is their number or their keywords.
  const isMisshapen = reasons.every(({ callee }) => {
    const given = callee.kind === "declared" && !callee.declaration.isStatic && functions.receiver;
    return "explain" in assignArguments(signatureOfCallee(cx, callee).formals, given ? [given, ...args] : args);
  });
  const shape = isMisshapen && first ? adviceOnShape(cx, functions, args) : {};
  if (first && explained.every(({ message }) => message === first.message)) {
    const message = `invalid ${spokenCall(name) ?? `call to '${name}'`}: ${first.message}`;
    failWith(first.mismatch.code ?? "invalid-call", first.mismatch.at ?? span, message, { ...first, ...shape });
  }
  const notes = explained.map(
    ({ callee, message }): Note => ({ at: placeOf(callee), message: `this overload does not fit: ${message}` }),
  );
  const advice = shape.ending ? shape : explained.find(({ fixes }) => fixes?.length);
  return failWith("no-matching-overload", span, `no overload of '${name}' fits this call`, { ...advice, notes });
}

export function chooseOverload(cx: Context, functions: Functions, args: readonly Argument[], span: Span): Match {
  const outcome = resolveOverloads(cx, functions, args);
  return isMatch(outcome) ? outcome : rejectCall(cx, functions, args, outcome, span);
}

export function resultTypeOf(match: Match): Term {
  return match.widenedResult ?? match.inference.resolve(match.signature.result);
}
