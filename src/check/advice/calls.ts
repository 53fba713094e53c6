/** Advice on a call or a subscript whose arguments do not fit. */

import { textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { isMatch, resolveOverloads, signatureOfCallee } from "../infer/overloads.ts";
import type { Context } from "../model/context.ts";
import { type Argument, type Functions, isTyped } from "../model/operands.ts";
import { nearest } from "../resolve/suggestions.ts";
import { type Advice, adviceName, libraryAdvice, receiverText } from "./advice.ts";
import { otherName } from "./names.ts";

/** What the programmer wrote, where that is not a call by this name. */
const SPOKEN: Readonly<Record<string, string>> = {
  __getitem__: "subscript",
  __setitem__: "assignment to a subscript",
  __contains__: "'in'",
  _make_tstring: "t-string",
  _specified_field: "t-string",
};

export function spokenCall(name: string): string | undefined {
  return Object.hasOwn(SPOKEN, name) ? SPOKEN[name] : undefined;
}

/** Offers one of `labels` for the keyword of `argument`. */
export function adviceOnKeyword({ keyword = "", span }: Argument, labels: readonly string[]): Advice | undefined {
  const start = span.file.text.lastIndexOf(keyword, span.start - keyword.length);
  const isShortened = (label: string): boolean =>
    label.length >= 3 && (keyword.startsWith(label) || label.startsWith(keyword));
  const name = { text: keyword, span: { ...span, start, end: start + keyword.length } };
  return otherName(name, nearest(keyword, labels) ?? labels.find(isShortened));
}

/** The last positional argument may lack only its keyword. */
function missingKeyword(
  cx: Context,
  functions: Functions,
  args: readonly Argument[],
  labels: readonly string[],
): Advice | undefined {
  const last = args.findLast(({ keyword, trailing }) => keyword === undefined && !trailing);
  if (last === undefined) return undefined;
  const fits = (keyword: string): boolean =>
    isMatch(
      resolveOverloads(
        cx,
        functions,
        args.map((each) => (each === last ? { ...each, keyword } : each)),
      ),
    );
  const [first, ...others] = labels.filter(fits);
  if (first === undefined) return undefined;
  const replacement = `${first}=${textOf(last.span)}`;
  const base = spokenCall(functions.name) && functions.receiver;
  const alternatives = others.length > 0 ? `, or use ${others.map((label) => `'${label}='`).join(" or ")}` : "";
  return {
    ending: `write '${base ? `${receiverText(base.span)}[${replacement}]` : replacement}'${alternatives}`,
    fixes: [first, ...others].map((label) => ({ at: last.span, replacement: `${label}=${textOf(last.span)}` })),
  };
}

/** For a call in which no candidate has the right number of arguments, or the right keywords. */
export function adviceOnShape(cx: Context, functions: Functions, args: readonly Argument[]): Advice {
  const signatures = functions.candidates.map((callee) => signatureOfCallee(cx, callee));
  const formals = signatures.flatMap((signature) => signature.formals).filter(({ label }) => /^[^_]/.test(label ?? ""));
  const labelsOf = (some: typeof formals): string[] => [...new Set(some.flatMap(({ label }) => label ?? []))];
  const stranger = args.find(({ keyword }) => keyword !== undefined && !labelsOf(formals).includes(keyword));
  if (stranger) return adviceOnKeyword(stranger, labelsOf(formals)) ?? {};
  const byKeyword = missingKeyword(cx, functions, args, labelsOf(formals.filter(({ keywordOnly }) => keywordOnly)));
  if (byKeyword) return byKeyword;

  const declarations = functions.candidates.flatMap((callee) => (callee.kind === "declared" ? callee.declaration : []));
  const [{ owner, isConstructor } = { owner: undefined, isConstructor: false }] = declarations;
  if (owner && isConstructor && declarations.every(({ derivation }) => derivation?.kind === "lifecycle"))
    return { notes: [{ at: owner.span, message: `give '${owner.name}' an '__init__', or '@fieldwise_init'` }] };
  if (owner && isConstructor) return { ending: libraryAdvice(cx.checker, [`${adviceName(signatures[0].result)}()`]) };
  const [{ parameters, inherited, formals: own }] = signatures;
  const parameter = parameters.slice(inherited).find(({ passing, hidden }) => passing !== "inferred" && !hidden);
  const isMisplaced = signatures.length === 1 && parameter && !functions.parameters && args.length > own.length;
  return isMisplaced
    ? { ending: `'${parameter.name}' is a parameter, and goes in brackets: '${functions.name}[...](...)'` }
    : {};
}

function negativeLiteral(node: tree.Expression | undefined): string | undefined {
  const isNegated = node?.kind === "unary" && node.operator === "-";
  return isNegated && node.operand.kind === "integer" && node.operand.value > 0n ? `${node.operand.value}` : undefined;
}

/**
 * Says what to write for an index or a bound that counts from the end, as Python's do. For a bound, the library has
 * had the warning given if this version needs one: it is among the diagnostics from `first` on.
 */
export function warnOfCountingFromEnd(
  cx: Context,
  base: Argument,
  node: tree.SubscriptExpression,
  first: number,
): void {
  const [{ value, keyword } = { value: node }] = node.arguments;
  const written = value.kind === "slice" ? [value.start, value.end] : [value];
  const distances = written.map(negativeLiteral);
  if (!distances.some(Boolean) || !isTyped(base.operand) || (keyword && keyword.text !== "byte")) return;
  const length = libraryAdvice(cx.checker, [`${adviceName(base.operand.type)}[-1]`], base.span);
  if (length === undefined) return;
  const parts = written.map((part, i) =>
    distances[i] ? `${length} - ${distances[i]}` : part ? textOf(part.span) : "",
  );
  const advice = `write '${receiverText(base.span)}[${keyword ? "byte=" : ""}${parts.join(":")}]'`;
  const { diagnostics } = cx.checker;
  const given = diagnostics.all[first];
  if (value.kind !== "slice")
    diagnostics.warning({ code: "negative-index", at: value.span, message: `a negative index aborts; ${advice}` });
  else if (given?.at === value.span)
    diagnostics.all[first] = { ...given, message: `since Mojo 1.0 a negative bound aborts; ${advice}` };
}
