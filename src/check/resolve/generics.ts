/** Binding the parameters of structs and `comptime` declarations, wholly or in part. */

import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import { bind, GeneratorType, generator, openGeneratorType } from "../../terms/generators.ts";
import { showTerm } from "../../terms/print.ts";
import { type Bindings, bindAll, Substitution, substitute } from "../../terms/substitute.ts";
import type { Term } from "../../terms/term.ts";
import type { Terms } from "../../terms/terms.ts";
import { list } from "../../terms/values.ts";
import { failWith } from "../advice/advice.ts";
import { Inference } from "../infer/inference.ts";
import { assignParameters, checkRequirements, type Mismatch, Solver } from "../infer/solver.ts";
import type { Context } from "../model/context.ts";
import { type Parameter, variablesOf } from "../model/declarations.ts";
import type { Functions } from "../model/operands.ts";
import { type Argument, constant, type Generic, NO_BINDINGS, type Operand } from "../model/operands.ts";

/** New variables for those of `parameters` that are not `bound`, with types and defaults in terms of the new ones. */
export function freshParameters(
  terms: Terms,
  parameters: readonly Parameter[],
  bound: Bindings,
  owner: string,
  prefix: string = "",
): { parameters: Parameter[]; substitution: Substitution } {
  const bindings = new Map(bound);
  // A type mentions earlier parameters only, so the cache never holds a stale answer.
  const substitution = new Substitution(terms, bindings);
  const fresh = parameters
    .filter((parameter) => !bound.has(parameter.variable))
    .map((parameter, i): Parameter => {
      const { defaultValue } = parameter;
      const variable = terms.variable(
        prefix + parameter.name,
        substitution.rewrite(parameter.variable.type),
        `${owner}/${i}`,
      );
      bindings.set(parameter.variable, variable);
      return { ...parameter, variable, defaultValue: defaultValue && (() => substitution.rewrite(defaultValue())) };
    });
  return { parameters: fresh, substitution };
}

function withName(terms: Terms, generic: Generic, value: Term, rewrite: (term: Term) => Term): Term {
  if (!generic.sugared) return value;
  const written = generic.parameters.filter((parameter) => parameter.passing !== "inferred");
  return terms.withSugar(value, { name: generic.name, args: variablesOf(written).map(rewrite) });
}

/**
 * What `generic` stands for once each of its holes is a new parameter, added to `parameters`. Holes in the type of
 * an argument or parameter, the `holder`, are hidden, and messages show them as its members.
 */
export function openHoles(
  cx: Context,
  generic: Generic,
  parameters: Parameter[],
  owner: string,
  holder?: string,
): Term {
  const hidden = holder !== undefined;
  const fresh = freshParameters(
    cx.terms,
    generic.parameters,
    generic.bound,
    `${owner}/${parameters.length}`,
    holder ? `${holder}.` : "",
  );
  for (const parameter of fresh.parameters) {
    parameters.push(hidden ? { ...parameter, passing: "inferred", hidden, defaultValue: undefined } : parameter);
  }
  const rewrite = (term: Term): Term => fresh.substitution.rewrite(term);
  return withName(cx.terms, generic, rewrite(generic.body), rewrite);
}

/** `generic` as a value that takes the parameters which it leaves open. */
export function generatorOf(cx: Context, generic: Generic): Term {
  const { parameters, substitution } = freshParameters(cx.terms, generic.parameters, generic.bound, generic.name);
  const body = substitution.rewrite(generic.body);
  return generator(cx.terms, parameters, body, generic.type && substitution.rewrite(generic.type));
}

/** A value of a generator type, ready to have its parameters bound. */
export function genericOfValue(terms: Terms, value: Term): Generic | undefined {
  const type = value.type.as(GeneratorType);
  if (type === undefined) return undefined;
  const parameters = openGeneratorType(terms, type).binders.map((binder): Parameter => ({ ...binder, hidden: false }));
  const body = bind(terms, value, variablesOf(parameters));
  return {
    kind: "generic",
    name: showTerm(value),
    parameters,
    bound: NO_BINDINGS,
    constraints: () => [],
    body,
    sugared: false,
  };
}

function reject(generic: Generic, mismatch: Mismatch, span: Span): never {
  const explanation = mismatch.explain();
  const message = `invalid parameters for '${generic.name}': ${explanation.message}`;
  return failWith(mismatch.code ?? "bad-parameters", mismatch.at ?? span, message, explanation);
}

function finish(cx: Context, generic: Generic, inference: Inference, span: Span): Term {
  const mismatch = checkRequirements(cx, inference, [], generic.constraints());
  if (mismatch) reject(generic, mismatch, span);
  return withName(cx.terms, generic, inference.resolve(generic.body), (term) =>
    substitute(cx.terms, term, inference.bindings),
  );
}

/** What `generic` stands for with defaults in its holes, if they all have one. */
export function closeGeneric(cx: Context, generic: Generic, span: Span): Term | undefined {
  if (generic.overloads)
    fail("unbound-parameter", span, `'${generic.name}' names overloads, and needs its parameters in brackets`);
  const inference = new Inference(cx, generic.parameters, generic.bound);
  inference.applyDefaults(generic.parameters);
  return inference.isComplete ? finish(cx, generic, inference, span) : undefined;
}

/** `generic[args]`. If a call follows and must infer something anyway, defaults wait for what it tells. */
export function bindGeneric(
  cx: Context,
  generic: Generic,
  args: readonly Argument[],
  span: Span,
  beforeCall: boolean,
): Operand {
  const open = generic.parameters.filter((parameter) => !generic.bound.has(parameter.variable));
  const inference = new Inference(cx, generic.parameters, generic.bound);
  const solver = new Solver(cx, inference);
  const assigned = assignParameters(solver, open, args);
  if ("explain" in assigned) return reject(generic, assigned, span);
  const mismatch =
    solver.solve(() => inference.applyDefaults(assigned.omitted)) ?? checkRequirements(cx, inference, open, []);
  if (mismatch) reject(generic, mismatch, span);
  inference.attempt(() => {
    inference.applyDefaults(assigned.omitted);
    return inference.isComplete || !beforeCall;
  });
  if (!inference.isComplete) return { ...generic, bound: inference.bindings };
  const term = finish(cx, generic, inference, span);
  return generic.overloads ? overloadsWith(generic.overloads, term) : constant(term);
}

/** All that an overload set has been given, as one term: its written parameters, then what each candidate inherits. */
export function termsOfOverloads({ terms }: Context, { parameters = [], candidates }: Functions): Term {
  const written = parameters.map(({ operand }) => list(terms, operand.kind === "constant" ? [operand.term] : []));
  const inherited = candidates.map((callee) =>
    list(terms, callee.kind === "declared" ? [...callee.bound.values()] : []),
  );
  return list(terms, [list(terms, written), list(terms, inherited)]);
}

/** `functions`, given what `termsOfOverloads` has come to. */
export function overloadsWith(functions: Functions, { args: [written, inherited] }: Term): Functions {
  return {
    ...functions,
    parameters: functions.parameters?.map((argument, i) => {
      const [term] = written.args[i].args;
      return term ? { ...argument, operand: constant(term) } : argument;
    }),
    candidates: functions.candidates.map((callee, i) =>
      callee.kind === "declared"
        ? { ...callee, bound: bindAll([...callee.bound.keys()], inherited.args[i].args) }
        : callee,
    ),
  };
}

/** The term of a constant, or of a generic whose holes all have defaults. */
export function closedTerm(cx: Context, { operand, span }: Argument): Term | undefined {
  if (operand.kind === "generic") return closeGeneric(cx, operand, span);
  return operand.kind === "constant" ? operand.term : undefined;
}
