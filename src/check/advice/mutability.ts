/** Advice on a change to something that can only be read. It goes by how the variable at its root was declared. */

import { type Span, textOf } from "../../support/source.ts";
import type { Context } from "../model/context.ts";
import type { Advice } from "./advice.ts";

function declareAs(at: Span, message: string, before: string): Advice {
  return { notes: [{ at, message }], fixes: [{ at: { ...at, end: at.start }, replacement: before }] };
}

function inCaptureList({ frame }: Context, name: string): Advice {
  const listed = frame?.declaration.node?.signature.captures?.find((capture) => capture.name?.text === name);
  const ending = `to change it, capture it as '{mut ${name}}'`;
  return listed?.mode === "mut" ? {} : { ending, fixes: listed && [{ at: listed.span, replacement: `mut ${name}` }] };
}

/** With `toTransfer`, the variable has to own its value. */
export function adviceOnMutability(cx: Context, target: Span, toTransfer: boolean = false): Advice {
  const [, name = "", rest] = /^(\w+)(.*)/s.exec(textOf(target)) ?? [];
  const scope = cx.scope.declaring(name);
  const { entity, span } = scope?.names.get(name) ?? { entity: cx.scope.module.table.get(name)?.entity };
  if (entity?.kind === "alias" || entity?.kind === "constant")
    return { ending: "it is fixed at compile time, and only a 'var' can change" };
  if (rest?.includes("[]")) return { ending: "the pointer's origin is immutable" };
  if (
    span === undefined ||
    (entity?.kind === "place" && cx.known.isMutable(entity.origin) && scope?.frame === cx.frame)
  )
    return {};
  if (scope?.frame !== cx.frame) return inCaptureList(cx, name);

  const formal = cx.frame?.declaration.node?.signature.arguments.find((each) => each.name.span.start === span.start);
  const before = span.file.text.slice(span.file.text.lastIndexOf("\n", span.start) + 1, span.start);
  if (formal?.convention === "imm" && !/\w +$/.test(before)) {
    if (toTransfer) return declareAs(span, `to own it, declare it as 'var ${name}'`, "var ");
    const copy = name === "self" ? "" : `, or as 'var ${name}' to change a copy`;
    return declareAs(span, `to change the caller's value, declare it as 'mut ${name}'${copy}`, "mut ");
  }
  if (!/\bfor +$/.test(before)) return {};
  return declareAs(
    span,
    `write 'for ref ${name}' to change the elements, or 'for var ${name}' to change a copy`,
    "ref ",
  );
}
