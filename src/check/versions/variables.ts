/**
 * Before Mojo 1.1, assigning to a new name declared it. That is also what a misspelt name looks like, and the sign of
 * one is that nothing reads it.
 */

import { Builder } from "../../ir/builder.ts";
import { fail } from "../../support/diagnostics.ts";
import { predates } from "../../support/language/changes.ts";
import type * as tree from "../../syntax/tree.ts";
import type { Term } from "../../terms/term.ts";
import { evaluate } from "../expressions/expressions.ts";
import { newSlot } from "../expressions/places.ts";
import type { Context, Frame } from "../model/context.ts";
import type { Operand, Place } from "../model/operands.ts";
import type { Scope } from "../model/scope.ts";
import { didYouMean } from "../resolve/suggestions.ts";

export interface UndeclaredVariable {
  readonly node: tree.NameExpression;
  /** Where it was first assigned. */
  readonly scope: Scope;
  isRead: boolean;
  /** It is used outside the block that assigns it first, where a `var` would end. */
  leavesBlock?: boolean;
}

/** The variable belongs to the whole function, as in Python. */
export function declareByAssignment(cx: Context, node: tree.NameExpression, type: Term): Place {
  const { name, span } = node;
  let home: Scope | undefined = cx.scope;
  while (home && home.implicitVariables === undefined) home = home.parent;
  const block = home?.implicitVariables;
  if (home === undefined || block === undefined || cx.frame === undefined || cx.detached)
    fail("unknown-name", span, `use of unknown name '${name}'`);
  const slot = newSlot(cx, type, span, { name, builder: new Builder(cx.terms, block, undefined, block.first) });
  const undeclared = { node, scope: cx.scope, isRead: false };
  home.define(name, slot, span, undeclared);
  cx.frame.undeclared.push(undeclared);
  return { ...slot, isJustDeclared: true };
}

/** Evaluates what is being assigned to, which does not count as reading it. */
export function evaluateWritten(cx: Context, node: tree.Expression): Operand {
  const variable = node.kind === "name" ? cx.scope.declaring(node.name)?.names.get(node.name)?.undeclared : undefined;
  const wasRead = variable?.isRead === true;
  const operand = evaluate(cx, node);
  if (variable) variable.isRead = wasRead;
  return operand;
}

export function noteUseOfUndeclared(variable: UndeclaredVariable, scope: Scope): void {
  let around: Scope | undefined = scope;
  while (around && around !== variable.scope) around = around.parent;
  variable.isRead = true;
  variable.leavesBlock ||= around === undefined;
}

function* otherVariables({ node, scope: start }: UndeclaredVariable): Iterable<string> {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent)
    for (const [name, { entity }] of scope.names) if (entity.kind === "place" && name !== node.name) yield name;
}

/** At the end of a body. Unless all of it `wasChecked`, a read may have been missed. */
export function reportUndeclared({ checker }: Context, frame: Frame, wasChecked: boolean): void {
  const { diagnostics } = checker;
  for (const variable of frame.undeclared) {
    const { name, span: at } = variable.node;
    const isAllowed = predates(at.file, "undeclared-variable");
    if (wasChecked && !variable.isRead) {
      const flaw = isAllowed ? "is declared by this assignment" : "is not declared";
      const message = `'${name}' ${flaw}, and is never read${didYouMean(name, otherVariables(variable))}`;
      diagnostics[isAllowed ? "warning" : "error"]({ code: "unread-variable", at, message });
    } else if (!isAllowed) {
      const { leavesBlock } = variable;
      const message = `'${name}' is not declared; write 'var ${name}'${leavesBlock ? " with its type, before this block" : ""}`;
      const fixes = leavesBlock ? [] : [{ at, replacement: `var ${name}` }];
      const problem = { code: "undeclared-variable" as const, at, message, fixes };
      diagnostics[diagnostics.strict ? "error" : "warning"](problem);
    }
  }
}

/** `var x := 1` */
export function noteDeclaringWalrus(cx: Context, { span }: tree.Expression): void {
  const message = "':=' only assigns now; declare the variable before this";
  cx.checker.diagnostics.outdated({ code: "declaring-walrus", at: span, message }, "undeclared-variable");
}
