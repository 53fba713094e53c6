/** A pure trial: do these operands fit these parameters and arguments, and at what cost? Failures are data. */

import { AllConform, ListConcat } from "../../dialects/meta.ts";
import { opTerm } from "../../ir/definition.ts";
import type { Code } from "../../support/codes.ts";
import type { Span } from "../../support/source.ts";
import { textOf } from "../../support/source.ts";
import { showApart } from "../../terms/contrast.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { Variable } from "../../terms/terms.ts";
import { ClosureTrait, isTrait, isType, traitsIn } from "../../terms/types.ts";
import { conformsTo, List, list } from "../../terms/values.ts";
import type { Advice } from "../advice/advice.ts";
import { adviceOnKeyword } from "../advice/calls.ts";
import { adviceOnConversion } from "../advice/conversions.ts";
import { addTrait } from "../advice/members.ts";
import { droppedWhere, inferFromClosureBound, notesOnWhere } from "../function-values/callables.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import type { Constraint, Parameter } from "../model/declarations.ts";
import { type Argument, constant, NO_BINDINGS } from "../model/operands.ts";
import { asTerm, failAsRunTimeValue, listIn } from "../resolve/parameters.ts";
import { droppedWhereNotes } from "../versions/functions.ts";
import { withScalarForDType } from "../versions/spellings.ts";
import { explainConstraint, missingFact, prove } from "./constraints.ts";
import { convert, costOfFitting, describeApart, isFlexible } from "./conversions.ts";
import { Inference } from "./inference.ts";

export interface Mismatch {
  readonly code?: Code;
  readonly at?: Span;
  /** The candidate had the right shape and types, so this is the reason most worth showing. */
  readonly isClose?: boolean;
  /** Worked out only if it is shown. */
  readonly explain: () => Advice & { readonly message: string };
}

export function mismatch(at: Span | undefined, message: () => string): Mismatch {
  return { at, explain: () => ({ message: message() }) };
}

/** One thing that must fit. */
export interface Demand {
  /** Its type is up to its context, so it waits for what the others tell. */
  readonly flexible: boolean;
  /** While this is open, a failure may not be final. */
  readonly pattern: Term;
  /** Its cost, if it fits. */
  readonly meet: () => number | Mismatch;
}

export class Solver {
  cost = 0;
  /** Whether literals wait for what the other operands tell. If not, the first operand that tells a type decides it. */
  literalsWait = true;
  /** A literal that had waited did not fit what the others told. */
  hasFailedAfterWaiting = false;
  private readonly demands: Demand[] = [];

  constructor(
    readonly cx: Context,
    readonly inference: Inference,
  ) {}

  /** A solver for types that are known already, and so must not be read as patterns. */
  closed(): Solver {
    return new Solver(this.cx, new Inference(this.cx, [], NO_BINDINGS));
  }

  add(demand: Demand): void {
    this.demands.push(demand);
  }

  /** The cost of `argument` as a `pattern`, where it is called `role` in messages. */
  fit(argument: Argument, pattern: Term, role: string, implicit: boolean = true): number | Mismatch {
    const { cx, inference } = this;
    return (
      costOfFitting(cx, inference, argument, pattern, implicit) ?? {
        at: argument.span,
        explain() {
          const wanted = inference.resolve(pattern);
          const [given, expected] = describeApart(cx, argument.operand, wanted);
          const advice = adviceOnConversion(cx, argument, wanted);
          const notes = [...(advice.notes ?? []), ...notesOnWhere(cx, inference, argument.operand, pattern)];
          return {
            ...advice,
            notes,
            message: `${role} expects ${isTrait(wanted) ? "a type" : expected}, but is given ${given}`,
          };
        },
      }
    );
  }

  /** `applyDefaults` is called if some demand cannot be met without them. */
  solve(applyDefaults: () => void): Mismatch | undefined {
    const { inference } = this;
    const waiting: Demand[] = [];
    const retried: Demand[] = [];
    const meet = (demand: Demand, later?: Demand[]): Mismatch | undefined => {
      const outcome = demand.meet();
      if (typeof outcome === "number") this.cost += outcome;
      else if (later && !inference.isClosed(demand.pattern)) later.push(demand);
      else return outcome;
      return undefined;
    };
    for (const demand of this.demands) {
      if (demand.flexible && this.literalsWait && !inference.isClosed(demand.pattern)) waiting.push(demand);
      else {
        const failure = meet(demand, waiting);
        if (failure) return failure;
      }
    }
    this.learnFromBounds();
    for (const demand of waiting) {
      const failure = meet(demand, retried);
      this.hasFailedAfterWaiting = failure !== undefined && demand.flexible && demand.pattern.is(Variable);
      if (failure) return failure;
    }
    if (waiting.length > 0) this.learnFromBounds();
    let differing = inference.settle(false);
    if (retried.length > 0) applyDefaults();
    for (const demand of retried) {
      const failure = meet(demand);
      if (failure) return failure;
    }
    differing ??= inference.settle(false);
    return differing && differs(inference, differing);
  }

  /** A closure's signature tells what its bound, such as `def(T) -> U`, leaves open. */
  private learnFromBounds(): void {
    const { cx, inference } = this;
    for (const { variable } of inference.parameters) {
      if (!isTrait(variable.type) || inference.isClosed(variable.type)) continue;
      const type = inference.bindings.get(variable);
      for (const trait of traitsIn(variable.type))
        if (type && trait.is(ClosureTrait)) inferFromClosureBound(cx, inference, type, trait);
    }
  }
}

export function differs(inference: Inference, { pattern, actual }: { pattern: Term; actual: Term }): Mismatch {
  return mismatch(undefined, () => showApart(actual, inference.resolve(pattern)).join(" is not known to equal "));
}

function parameterValue(solver: Solver, argument: Argument, type: Term): Term {
  const cx = atCompileTime(solver.cx);
  const { operand, span } = argument;
  if (operand.kind === "place" || operand.kind === "register") failAsRunTimeValue(span);
  return asTerm(cx, convert(cx, argument, isTrait(type) ? cx.terms.type : solver.inference.resolve(type)), span);
}

/** A type that is written with `_` or `...`, where a whole one is needed. */
function withHolesOpened(cx: Context, argument: Argument, bound: Term): Argument {
  const { operand, span } = argument;
  if (!cx.openNestedHoles || operand.kind !== "generic" || !isTrait(bound) || !isType(operand.body)) return argument;
  return /\b_\b|\.\.\./.test(textOf(span)) ? { ...argument, operand: constant(cx.openNestedHoles(operand)) } : argument;
}

function demandParameter(solver: Solver, parameter: Parameter, written: readonly Argument[]): void {
  const { cx, inference } = solver;
  const { variable, variadic, name } = parameter;
  const pattern = variadic ? variable.type.args[0] : variable.type;
  const args = written.map((argument) => withScalarForDType(cx, withHolesOpened(cx, argument, pattern), pattern));
  const role = `parameter '${name}'`;
  const meet = (): number | Mismatch => {
    let cost = 0;
    const pieces: Term[] = [];
    for (const argument of args) {
      const { operand, unpack, span } = argument;
      const spread = unpack && operand.kind === "constant" ? listIn(cx.checker, operand.term) : undefined;
      if (unpack && !(spread && variadic))
        return mismatch(span, () => "only a parameter list can be unpacked, and only into a variadic parameter");
      const outcome = spread ? 0 : new Solver(atCompileTime(cx), inference).fit(argument, pattern, role);
      if (typeof outcome !== "number") return outcome;
      if (spread && !inference.isClosed(pattern)) inference.unify(pattern, spread.element);
      if (!isTrait(pattern) && !inference.isClosed(pattern))
        return mismatch(span, () => `the type of ${role} cannot be inferred`);
      cost += outcome;
      pieces.push(spread ? spread.values : parameterValue(solver, argument, pattern));
    }
    let value = pieces[0];
    if (variadic && !args.some((argument) => argument.unpack)) value = list(cx.terms, pieces);
    else if (args.length > 1)
      value = opTerm(
        cx.terms,
        ListConcat,
        pieces.map((piece, i) => (args[i].unpack ? piece : list(cx.terms, [piece]))),
      );
    if (inference.unify(variable, value)) return cost;
    return mismatch(
      args[0].span,
      () => `${role} is given ${showApart(value, inference.resolve(variable)).join(", but is inferred to be ")}`,
    );
  };
  solver.add({
    flexible: !isTrait(pattern) && args.some((argument) => isFlexible(cx, argument.operand)),
    pattern,
    meet,
  });
}

/** Pairs what stands in brackets with `parameters`. `omitted` are those that take their defaults. */
export function assignParameters(
  solver: Solver,
  parameters: readonly Parameter[],
  args: readonly Argument[],
): Mismatch | { readonly omitted: readonly Parameter[] } {
  const given = new Map<Parameter, Argument[]>();
  const positional = parameters.filter(({ passing }) => passing === "positional" || passing === "either");
  let next = 0;
  let leavesRestOpen = false;
  for (const argument of args) {
    const { keyword, operand, span } = argument;
    if (operand.kind === "hole" && operand.rest) {
      leavesRestOpen = true;
      continue;
    }
    const parameter =
      keyword === undefined
        ? positional[next]
        : parameters.find((p) => p.name === keyword && p.passing !== "positional" && !p.hidden);
    if (parameter === undefined && keyword) {
      const names = parameters.filter(({ hidden }) => !hidden).map(({ name }) => name);
      return {
        at: span,
        explain: () => ({ ...adviceOnKeyword(argument, names), message: `there is no parameter '${keyword}'` }),
      };
    }
    if (parameter === undefined)
      return mismatch(
        span,
        () => `it takes at most ${positional.length} positional parameter${positional.length === 1 ? "" : "s"}`,
      );
    const earlier = given.get(parameter);
    if (earlier && !parameter.variadic) return mismatch(span, () => `parameter '${parameter.name}' is given twice`);
    if (earlier?.[0].operand.kind === "hole")
      return mismatch(span, () => `'_' leaves all of '${parameter.name}' open, so no value can follow it`);
    if (earlier) earlier.push(argument);
    else given.set(parameter, [argument]);
    if (keyword === undefined && !parameter.variadic) next++;
  }

  const omitted: Parameter[] = [];
  for (const parameter of parameters) {
    const values = given.get(parameter);
    if (values && values[0].operand.kind !== "hole") demandParameter(solver, parameter, values);
    else if (values === undefined && !leavesRestOpen) {
      if (parameter.variadic && parameter.passing !== "inferred" && !solver.inference.emptiesVariadics)
        demandParameter(solver, parameter, []);
      else omitted.push(parameter);
    }
  }
  return { omitted };
}

function checkWhereIsKept(cx: Context, type: Term, bound: Term): Mismatch | undefined {
  for (const trait of traitsIn(bound)) {
    const dropped = trait.is(ClosureTrait) && droppedWhere(cx, type, trait);
    if (!dropped) continue;
    const message = `it would be called as a '${showTerm(trait)}', which drops its 'where'`;
    return {
      code: "dropped-where",
      isClose: true,
      explain: () => ({ message, notes: droppedWhereNotes(cx, dropped) }),
    };
  }
  return undefined;
}

function checkBound(cx: Context, inference: Inference, parameter: Parameter): Mismatch | undefined {
  const { variable, variadic, name, hidden } = parameter;
  const value = inference.bindings.get(variable);
  const declared = variadic ? variable.type.args[0] : variable.type;
  if (value === undefined || !isTrait(declared) || !inference.isClosed(declared)) return undefined;
  const bound = inference.resolve(declared);
  const holds = (type: Term): boolean => prove(cx, conformsTo(cx.terms, type, bound)) === true;
  if (variadic ? prove(cx, opTerm(cx.terms, AllConform, [value, bound])) === true : holds(value))
    return variadic ? undefined : checkWhereIsKept(cx, value, bound);
  return {
    code: "unsatisfied-bound",
    isClose: true,
    explain() {
      const type = (value.is(List) && value.args.find((element) => !holds(element))) || value;
      const trait = traitsIn(bound).find((part) => prove(cx, conformsTo(cx.terms, type, part)) !== true) ?? bound;
      const condition = conformsTo(cx.terms, type, trait);
      const refuted = prove(cx, condition) === false;
      const message = `'${showTerm(type)}' ${refuted ? "does not" : "is not known to"} conform to '${showTerm(trait)}'${hidden || variadic ? "" : `, which parameter '${name}' requires`}`;
      const remedy = `to supply it, add it to the bound, or add 'where ${showTerm(missingFact(cx, condition))}'`;
      return { message, notes: refuted ? addTrait(type, showTerm(trait)).notes : [{ message: remedy }] };
    },
  };
}

/** Whether the values found for `parameters` meet their bounds, and `constraints` are proved. */
export function checkRequirements(
  cx: Context,
  inference: Inference,
  parameters: readonly Parameter[],
  constraints: readonly Constraint[],
): Mismatch | undefined {
  for (const parameter of parameters) {
    const failure = checkBound(cx, inference, parameter);
    if (failure) return failure;
  }
  for (const constraint of constraints) {
    const condition = inference.resolve(constraint.condition);
    if (prove(cx, condition) !== true) {
      return {
        code: "unsatisfied-constraint",
        isClose: true,
        explain: () => explainConstraint(cx, constraint, condition),
      };
    }
  }
  return undefined;
}
