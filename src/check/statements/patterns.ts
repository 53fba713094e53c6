/** What one pattern asks of its subject: a test, then patterns for its parts. `match.ts` strings these together. */

import { textValue } from "../../dialects/meta.ts";
import { fail } from "../../support/diagnostics.ts";
import { type Span, textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import { same, type Term } from "../../terms/term.ts";
import { boolValue } from "../../terms/types.ts";
import { List, StringConstant } from "../../terms/values.ts";
import { callFunctions, callMethod } from "../calls/calls.ts";
import { sliceDisplay, stringLiteral } from "../expressions/displays.ts";
import { evaluate, evaluateArgument } from "../expressions/expressions.ts";
import { conditionValue, truth } from "../expressions/logic.ts";
import { hasStaticMember, memberOf, memberOfType, methodCall } from "../expressions/members.ts";
import { binaryOperation, compare } from "../expressions/operators.ts";
import { immutable } from "../expressions/places.ts";
import { convert, describeOperand, materialize, settle } from "../infer/conversions.ts";
import { Inference } from "../infer/inference.ts";
import type { Context } from "../model/context.ts";
import { type Argument, borrowed, constant, isTyped, type Typed } from "../model/operands.ts";
import { asTerm, asType, listIn } from "../resolve/parameters.ts";
import { fieldIndex, fieldsOf } from "../resolve/structs.ts";
import { didYouMean } from "../resolve/suggestions.ts";
import { unpackTuple } from "./assignment.ts";
import type { Form } from "./coverage.ts";
import { raiseNew } from "./raising.ts";
import { emitIf } from "./statements.ts";

/** The patterns that look at their subject, and do not just name it or combine others. */
export type Structural = Exclude<tree.Pattern, { kind: "wildcard" | "bind" | "named" | "either" }>;

export interface Step {
  /** The values that it matches, and the patterns for their parts. */
  readonly form: Form;
  /** A `Bool`; absent if every value has this form. */
  readonly test?: Typed;
  /** A part of the subject, which may be asked for only where the test holds. */
  readonly part?: (index: number) => Argument;
}

/** A value that can be looked at many times, and that no look consumes. */
export function asSubject(cx: Context, argument: Argument): Argument {
  const { operand, span } = argument;
  if (operand.kind === "tuple")
    return { operand: { ...operand, elements: operand.elements.map((element) => asSubject(cx, element)) }, span };
  return { operand: cx.comptime ? settle(cx, argument) : borrowed(materialize(cx, argument)), span };
}

function integer(cx: Context, value: number, span: Span): Argument {
  return { operand: constant(cx.known.int(value)), span };
}

function holds(cx: Context, operator: "==" | ">=", left: Argument, right: Argument, span: Span): Typed {
  return truth(cx, { operand: compare(cx, operator, left, right, span), span });
}

/** The text of the literal that a name was made from, whichever kind of string it has become. */
function literalText(term: Term): string | undefined {
  if (term.is(StringConstant)) return textValue(term);
  return [...term.args, ...term.type.args].map(literalText).find((text) => text !== undefined);
}

interface Cases {
  readonly names: readonly string[];
  readonly isExhaustive: boolean;
}

/** `undefined` unless `type` is `EnumLike`. */
function casesOf(cx: Context, type: Term, span: Span): Cases | undefined {
  const member = (name: string): Term | undefined => {
    const operand = memberOfType(cx, type, name, span);
    return operand && asTerm(cx, operand, span);
  };
  const listed = member("_enum_case_names");
  if (listed === undefined) return undefined;
  const values = listIn(cx.checker, listed)?.values;
  const names = values?.is(List) ? values.args.map(literalText) : [undefined];
  if (!names.every((name) => name !== undefined))
    return fail("bad-pattern", span, `the cases of '${showTerm(type)}' must be named by a list of string literals`);
  const flag = member("_enum_is_exhaustive");
  return { names, isExhaustive: flag !== undefined && boolValue(cx.known.proposition(flag)) === true };
}

function caseStep(
  cx: Context,
  { names, isExhaustive }: Cases,
  { name, payload = [], span }: Extract<tree.Pattern, { kind: "case" }>,
  subject: Argument,
): Step {
  const index = names.indexOf(name.text);
  if (index < 0) {
    const hint = didYouMean(name.text, names);
    fail("unknown-case", name.span, `${describeOperand(cx, subject.operand)} has no case '${name.text}'${hint}`);
  }
  const position = integer(cx, index, span);
  const discriminant = { operand: callMethod(cx, subject, "_get_enum_discriminant", [], span), span };
  const inner: tree.Pattern | undefined = payload.length > 1 ? { kind: "tuple", span, elements: payload } : payload[0];
  return {
    form: { name: `.${name.text}`, parts: [inner], family: isExhaustive ? names.map((each) => `.${each}`) : undefined },
    test: holds(cx, "==", discriminant, position, span),
    part() {
      const getter =
        methodCall(cx, subject, "_unsafe_get_enum_payload") ??
        fail("bad-pattern", span, `the cases of ${describeOperand(cx, subject.operand)} carry no values`);
      return { operand: callFunctions(cx, { ...getter, parameters: [position] }, [], span), span };
    },
  };
}

/** Two patterns that are written alike match alike, unless a value in them can change. */
function equalStep(cx: Context, value: Argument, subject: Argument, span: Span): Step {
  const { operand } = subject;
  const text = textOf(value.span);
  const isBool = isTyped(operand) && cx.known.is(operand.type, "Bool");
  const family = isBool && (text === "True" || text === "False") ? ["True", "False"] : undefined;
  const name = value.operand.kind === "constant" ? text : `${text} at ${span.start}`;
  return { form: { name, parts: [], family }, test: holds(cx, "==", subject, value, span) };
}

function fieldsStep(cx: Context, pattern: Extract<tree.Pattern, { kind: "fields" }>, subject: Argument): Step {
  const { type } = settle(cx, subject);
  if (pattern.type) {
    const { span } = pattern.type;
    const named = evaluate(cx, pattern.type);
    const fits =
      named.kind === "generic"
        ? new Inference(cx, named.parameters, named.bound).unify(named.body, type)
        : same(asType(cx, named, span), type);
    if (!fits) fail("bad-pattern", span, `a pattern for '${textOf(span)}' cannot match a '${showTerm(type)}'`);
  }
  const fields = fieldsOf(cx.checker, type);
  const given = fields.map((): (typeof pattern.fields)[number] | undefined => undefined);
  for (const entry of pattern.fields) {
    const { text, span } = entry.name;
    const index = fieldIndex(type, text);
    if (index < 0) fail("unknown-member", span, `'${showTerm(type)}' has no field '${text}'`);
    if (given[index]) fail("bad-pattern", span, `field '${text}' has two patterns`);
    given[index] = entry;
  }
  return {
    form: { name: "", parts: given.map((entry) => entry?.pattern), family: [""] },
    part(index) {
      const { span } = given[index]?.pattern ?? pattern;
      return { operand: memberOf(cx, subject, { text: fields[index].name, span }, span), span };
    },
  };
}

/** `count` parts of a collection, of which the one at `rest`, if any, is a slice. */
function sequenceStep(
  cx: Context,
  count: number,
  rest: number | undefined,
  subject: Argument,
  span: Span,
): { readonly test: Typed; readonly part: (index: number, from?: Argument) => Argument } {
  if (!methodCall(cx, subject, "__len__") || !methodCall(cx, subject, "__getitem__")) {
    const what = describeOperand(cx, subject.operand);
    fail("bad-pattern", span, `a list pattern cannot take ${what} apart: it needs '__len__' and '__getitem__'`);
  }
  const length = { operand: callMethod(cx, subject, "__len__", [], span), span };
  const fromEnd = (distance: number): Argument => ({
    operand: binaryOperation(cx, "-", length, integer(cx, distance, span), span, span),
    span,
  });
  const position = (index: number): Argument => {
    if (rest === undefined || index < rest) return integer(cx, index, span);
    if (index > rest) return fromEnd(count - index);
    return { operand: sliceDisplay(cx, [integer(cx, index, span), fromEnd(count - index - 1)], span), span };
  };
  const needed = integer(cx, rest === undefined ? count : count - 1, span);
  return {
    test: holds(cx, rest === undefined ? "==" : ">=", length, needed, span),
    part: (index, from = subject) => ({
      operand: callMethod(cx, from, "__getitem__", [position(index)], span),
      span: subject.span,
    }),
  };
}

export function stepOf(cx: Context, pattern: Structural, subject: Argument): Step {
  const { span } = pattern;
  switch (pattern.kind) {
    case "equal": {
      const cases = pattern.value.kind === "none" ? casesOf(cx, settle(cx, subject).type, span) : undefined;
      return cases?.names.includes("None")
        ? caseStep(cx, cases, { kind: "case", span, name: { text: "None", span } }, subject)
        : equalStep(cx, evaluateArgument(cx, pattern.value), subject, span);
    }
    case "case": {
      const { type } = settle(cx, subject);
      const cases = casesOf(cx, type, span);
      if (cases) return caseStep(cx, cases, pattern, subject);
      // Without cases, `.name` is one of the type's constants, as it is in any expression.
      if (pattern.payload || !hasStaticMember(cx, type, pattern.name.text))
        fail("bad-pattern", span, `'${showTerm(type)}' is not 'EnumLike', so it has no case '${pattern.name.text}'`);
      const member = evaluateArgument(cx, { kind: "contextual", name: pattern.name, span });
      return equalStep(cx, { operand: convert(cx, member, type), span }, subject, span);
    }
    case "tuple": {
      const elements = unpackTuple(cx, { ...subject, span }, pattern.elements.length, span);
      return { form: { name: "", parts: pattern.elements, family: [""] }, part: (index) => elements[index] };
    }
    case "fields":
      return fieldsStep(cx, pattern, subject);
    case "sequence": {
      const { elements, rest } = pattern;
      const form = { name: `[${elements.length} ${rest}]`, parts: elements };
      return { form, ...sequenceStep(cx, elements.length, rest, subject, span) };
    }
  }
}

/** `[a, *rest] = value`, which raises if the length is wrong. */
export function unpackSequence(
  cx: Context,
  targets: readonly tree.Expression[],
  value: Argument,
  bind: (target: tree.Expression, part: Argument) => void,
): void {
  const { span } = value;
  const [starred, second] = targets.filter((target) => target.kind === "starred");
  if (second) fail("bad-target", second.span, "a list target can have only one starred element");
  const rest = starred && targets.indexOf(starred);
  const subject = asSubject(cx, value);
  const { test, part } = sequenceStep(cx, targets.length, rest, subject, span);
  // The starred name looks like a copy of its own, so nothing may be written through it.
  const readOnly = subject.operand.kind === "place" ? { operand: immutable(cx, subject.operand), span } : subject;
  const expected = starred ? `at least ${targets.length - 1}` : `${targets.length}`;
  const message = { operand: stringLiteral(cx, `wrong number of values to unpack (expected ${expected})`), span };
  if (cx.handler === undefined)
    fail("unhandled-error", span, "unpacking raises if the length is wrong, but nothing here handles that");
  emitIf(
    cx,
    conditionValue(cx, test, span),
    () => undefined,
    () => raiseNew(cx, message, span),
  );
  for (const [i, target] of targets.entries()) {
    if (target.kind === "starred") bind(target.operand, part(i, readOnly));
    else bind(target, part(i));
  }
}
