/** Advice on a value of the wrong type. */

import { unlessAbandoned } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import { differenceBetween } from "../../terms/contrast.ts";
import { bitWidth } from "../../terms/dtype.ts";
import { showTerm } from "../../terms/print.ts";
import { same, type Term } from "../../terms/term.ts";
import { DTypeConstant, isTrait, isType } from "../../terms/types.ts";
import { functionValue } from "../function-values/callables.ts";
import { provablyConforms } from "../infer/constraints.ts";
import type { Context } from "../model/context.ts";
import { type Argument, isTyped } from "../model/operands.ts";
import { materializedType } from "../resolve/structs.ts";
import { type Advice, adviceName, libraryAdvice, receiverText, writeInstead } from "./advice.ts";
import { adviceOnMethod } from "./members.ts";

/** The call that turns one number, vector or printable value into another. */
function explicitConversion(cx: Context, { span }: Argument, from: Term, to: Term): Advice | undefined {
  const { known } = cx;
  const isToText = known.is(to, "String") && provablyConforms(cx, from, "Writable");
  if (isToText || ((known.isScalar(from) || known.is(from, "Bool")) && known.isScalar(to) && !same(from, to)))
    return writeInstead(span, `${showTerm(to)}(${textOf(span)})`);
  const areVectors = known.isVector(from) && known.isVector(to);
  if (!areVectors || !same(from.args[1], to.args[1])) return undefined;
  return { ending: `write '${receiverText(span)}.cast[${showTerm(to.args[0])}]()'` };
}

function adviceOnFunction(cx: Context, { operand, span }: Argument): Advice {
  if (operand.kind !== "functions") return {};
  if (operand.receiver)
    return { ending: "a method must be called", fixes: [{ at: span, replacement: `${textOf(span)}()` }] };
  const value = operand.candidates.length === 1 ? unlessAbandoned(() => functionValue(cx, operand, span)) : undefined;
  return value ? { notes: [{ message: `'${operand.name}' is a '${showTerm(value.type)}'` }] } : {};
}

export function adviceOnConversion(cx: Context, argument: Argument, to: Term): Advice {
  const { operand, span } = argument;
  if (!isTyped(operand)) return adviceOnFunction(cx, argument);
  if (operand.kind === "constant" && isTrait(operand.term))
    return { ending: "a trait only bounds a parameter; to mix types, use a 'Variant' of them" };
  if (operand.kind === "constant" && isType(operand.term)) {
    const isDType = cx.known.is(to, "DType") && cx.known.isVector(operand.term);
    return isDType ? writeInstead(span, showTerm(operand.term.args[0])) : {};
  }
  const from = materializedType(cx.checker, operand.type);
  const isLiteral = from !== operand.type;
  const explicit = isLiteral ? undefined : explicitConversion(cx, argument, from, to);
  const keys = [adviceName(to), "_"].map((name) => `${adviceName(from)} as ${name}`);
  const ending = libraryAdvice(cx.checker, adviceName(from) === adviceName(to) ? keys.slice(0, 1) : keys, span);
  const difference = differenceBetween(from, to);
  return { ...(ending ? { ending } : explicit), notes: difference ? [{ message: difference }] : [] };
}

/** A number gives way to text, an integer to a float, and a narrow one to a wide one. */
function strengthOf({ known }: Context, type: Term): number {
  const dtype = known.isVector(type) ? type.args[0].args[0]?.as(DTypeConstant)?.data : undefined;
  if (dtype === undefined) return known.is(type, "String") ? Number.POSITIVE_INFINITY : 0;
  return bitWidth(dtype, 64) * (dtype.category === "float" ? 1000 : 1);
}

export function adviceOnOperator(cx: Context, symbol: string, method: string, left: Argument, right: Argument): Advice {
  if (!isTyped(left.operand) || !isTyped(right.operand)) return {};
  const [a, b] = [left.operand.type, right.operand.type].map((type) => materializedType(cx.checker, type));
  const about = (type: Term, { span }: Argument): string | undefined =>
    libraryAdvice(cx.checker, [`${adviceName(type)} ${symbol} _`, `${adviceName(type)} + _`], span);
  const ending = about(a, left) ?? about(b, right);
  if (ending) return { ending };
  const isLeftWeaker = strengthOf(cx, a) < strengthOf(cx, b);
  const conversion = isLeftWeaker ? explicitConversion(cx, left, a, b) : explicitConversion(cx, right, b, a);
  return (same(a, b) ? undefined : conversion) ?? adviceOnMethod(cx, a, method);
}
