/** Emits what keeps the trace of an error. The library's places are left out, and so is the end of an iteration. */

import { CatchTrace, MarkTrace, NoteError, ResumeTrace } from "../../dialects/trace.ts";
import { Builder } from "../../ir/builder.ts";
import type { Attributes, Operation, Value } from "../../ir/operation.ts";
import type { Span } from "../../support/source.ts";
import { HasVariable, type Term } from "../../terms/term.ts";
import { StructType } from "../../terms/types.ts";
import { identical } from "../../terms/values.ts";
import { type Context, locate } from "../model/context.ts";

/** Nothing, if errors of this type have no trace. */
function attributesFor(cx: Context, type: Term): Attributes | undefined {
  if (cx.known.is(type, "StopIteration")) return undefined;
  const mayStop = type.flags & HasVariable && !type.is(StructType);
  return mayStop ? { unless: identical(cx.terms, type.canonical, cx.known.type("StopIteration").canonical) } : {};
}

export function noteError(cx: Context, type: Term, span: Span): void {
  const attributes = span.file.isLibrary ? undefined : attributesFor(cx, type);
  if (attributes) locate(cx, span).create(NoteError, [], attributes);
}

/** For an error that has left the scope `attempt`, and is handled here. Gives a token for `resumeTrace`. */
export function catchTrace(cx: Context, attempt: Operation, type: Term, span: Span): Value | undefined {
  const attributes = attributesFor(cx, type);
  if (attributes === undefined) return undefined;
  const mark = Builder.before(cx.terms, attempt).value(MarkTrace, [], attributes);
  return locate(cx, span).value(CatchTrace, [mark], attributes);
}

/** For an error that has been caught, and goes on. */
export function resumeTrace(cx: Context, token: Value | undefined): void {
  if (token) cx.builder.create(ResumeTrace, [token], token.definingOp?.attributes);
}
