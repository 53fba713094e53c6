/** `return`, and the end of a function. */

import { Reinterpret } from "../../dialects/control.ts";
import { Return } from "../../dialects/func.ts";
import { MarkUsed } from "../../dialects/memory.ts";
import type { Value } from "../../ir/operation.ts";
import { fail, invariant } from "../../support/diagnostics.ts";
import { type Span, textOf } from "../../support/source.ts";
import { showApart } from "../../terms/contrast.ts";
import { AnyOrigin } from "../../terms/origins.ts";
import { showTerm } from "../../terms/print.ts";
import { same } from "../../terms/term.ts";
import { returnsInRegister } from "../calls/calls.ts";
import { assign, initialize, placeType, redirect, toRegister } from "../expressions/places.ts";
import { convert, converts, defaultType, describeOperand } from "../infer/conversions.ts";
import { Inference } from "../infer/inference.ts";
import { type Context, type Frame, leaveBlock, locate } from "../model/context.ts";
import type { Signature } from "../model/declarations.ts";
import { type Argument, constant, NO_BINDINGS } from "../model/operands.ts";
import { runCleanups } from "./raising.ts";

function returnedReference(cx: Context, { result, reference }: Signature, { operand, span }: Argument): Value {
  invariant(reference, "not a reference result");
  if (operand.kind !== "place" || operand.freshSlot)
    fail("dangling-reference", span, `cannot return a reference to '${textOf(span)}': it is a temporary`);
  const inference = new Inference(cx, [], NO_BINDINGS);
  if (!same(inference.widen(result, operand.type), result))
    fail(
      "cannot-convert",
      span,
      `cannot return a reference to ${describeOperand(cx, operand)} as one to '${showTerm(result)}'`,
    );
  const { known } = cx;
  // What an untracked pointer reaches belongs to whoever the function says it does.
  const isUntracked =
    same(known.primitiveOrigin(operand.origin), known.primitiveOrigin(known.untracked(true))) ||
    known.primitiveOrigin(operand.origin).is(AnyOrigin);
  if (!isUntracked && !inference.unifyOrigin(reference.origin, operand.origin)) {
    fail(
      "wrong-origin",
      span,
      `cannot return a reference with the origin ${showApart(operand.origin, reference.origin).join(" as one with ")}`,
    );
  }
  // The mark is what checks that the place holds a value.
  locate(cx, span).create(MarkUsed, [operand.address]);
  return cx.builder.value(
    Reinterpret,
    [operand.address],
    undefined,
    placeType(cx, result, reference.origin, reference.addressSpace),
  );
}

/** Puts the value where the caller expects it. Gives what `func.return` is to take, unless that is in `frame.result`. */
function deliverResult(cx: Context, { signature, result: slot }: Frame, value: Argument): Value | undefined {
  if (signature.reference) return returnedReference(cx, signature, value);
  const { span } = value;
  const operand = convert(cx, value, signature.result);
  if (slot === undefined) return returnsInRegister(cx, signature) ? toRegister(cx, operand, span) : undefined;
  if (operand.kind === "place" && operand.address === slot.address) return undefined;
  if (signature.resultName !== undefined) assign(cx, { operand: slot, span }, { operand, span });
  else if (operand.kind === "place" && operand.freshSlot) redirect(operand, slot);
  else initialize(cx, slot, operand, span);
  return undefined;
}

function requireNoResult(cx: Context, { declaration, signature }: Frame, value: Argument): void {
  const type = converts(cx, value, signature.result) ? undefined : defaultType(cx, value);
  if (type === undefined || declaration.node === undefined) return;
  const message = `${declaration.name === "lambda" ? "this lambda" : `'${declaration.name}'`} declares no result, but returns '${showTerm(type)}'`;
  fail("cannot-convert", value.span, message, [{ at: declaration.span, message: `add '-> ${showTerm(type)}'` }]);
}

export function emitReturn(cx: Context, value: Argument | undefined, span: Span): void {
  const { frame, known } = cx;
  invariant(frame, "a return outside a function");
  const { signature, result: slot } = frame;
  if (value === undefined && signature.resultName === undefined && !known.is(signature.result, "NoneType")) {
    fail(
      "missing-result",
      span,
      `'${frame.declaration.name}' must return a value of type '${showTerm(signature.result)}'`,
    );
  }
  if (value && frame.declaration.node?.signature.result === undefined && known.is(signature.result, "NoneType"))
    requireNoResult(cx, frame, value);
  const given = value ?? (signature.resultName === undefined ? { operand: constant(known.none()), span } : undefined);
  const delivered = given && deliverResult(cx, frame, given);
  runCleanups(cx, undefined);
  const returned = delivered ?? (slot && returnsInRegister(cx, signature) ? toRegister(cx, slot, span) : undefined);
  locate(cx, span).create(Return, returned ? [returned] : []);
  leaveBlock(cx);
}
