/** The signatures that fit the open bracket before the cursor, and which of their slots is being filled. */

import type { SignatureHelp } from "vscode-languageserver";
import { methodCall, methodsOf } from "../check/expressions/members.ts";
import { asFunctions } from "../check/function-values/callables.ts";
import { structOf } from "../check/model/declarations.ts";
import { type Callee, isTyped } from "../check/model/operands.ts";
import { type Label, labelOfSignature, type Slot } from "../document/labels.ts";
import type * as tree from "../syntax/tree.ts";
import type { Analysis } from "./analysis.ts";
import { mended, PLACEHOLDER } from "./half-typed.ts";
import { documentationOf, labelOf } from "./labels.ts";
import { declared, lookUpName, typeNamedBy } from "./meanings.ts";
import { nodesAround, type SyntaxNode } from "./occurrences.ts";
import type { Workspace } from "./workspace.ts";

type Brackets = tree.CallExpression | tree.SubscriptExpression;

export interface Option {
  readonly label: Label;
  /** What the brackets can be given. */
  readonly slots: readonly Slot[];
  readonly documentation?: string;
  readonly isChosen?: boolean;
}

function targetOf(node: Brackets): tree.Expression {
  return node.kind === "call" ? node.callee : node.base;
}

function bracketsAround(ancestors: readonly SyntaxNode[], offset: number): Brackets[] {
  return ancestors
    .filter((node) => node.kind === "call" || node.kind === "subscript")
    .filter((node) => targetOf(node).span.end < offset && offset < node.span.end);
}

function optionOf(analysis: Analysis, node: Brackets, name: string, callee: Callee, hasReceiver: boolean): Option {
  const declaration = callee.kind === "declared" ? callee.declaration : undefined;
  const label =
    callee.kind === "declared" ? labelOf(analysis, callee.declaration) : labelOfSignature(name, callee.signature);
  const takesSelf = hasReceiver && declaration?.isStatic === false && label.arguments[0]?.name.trim() === "self";
  const chosen = analysis.recorder.calls.get(node.span)?.callee;
  return {
    label,
    slots: node.kind === "call" ? label.arguments.slice(Number(takesSelf)) : label.parameters,
    documentation: declaration && documentationOf(declared(declaration)),
    isChosen: chosen?.kind === "declared" && chosen.declaration === declaration,
  };
}

/** What `node` can mean, leaving out deprecated overloads. */
export function optionsAt(analysis: Analysis, node: Brackets, ancestors: readonly SyntaxNode[]): Option[] {
  const target = targetOf(node);
  const operand = analysis.operandOf(target, ancestors);
  if (operand === undefined) return [];
  const cx = analysis.contextAt(ancestors);
  const type = typeNamedBy(operand);
  const struct = type && structOf(type);
  if (node.kind === "subscript" && operand.kind !== "functions") {
    if (operand.kind !== "generic") return [];
    const [meaning] = target.kind === "name" ? lookUpName(analysis, cx, target.name) : struct ? [declared(struct)] : [];
    if (meaning?.kind !== "declaration") return [];
    const label = labelOf(analysis, meaning.declaration);
    return [{ label, slots: label.parameters, documentation: documentationOf(meaning) }];
  }
  const functions = analysis.attempt(() => {
    if (type) return { name: "__init__", candidates: methodsOf(cx, type, "__init__"), receiver: undefined };
    const callable = isTyped(operand) ? methodCall(cx, { operand, span: target.span }, "__call__") : undefined;
    return asFunctions(cx, operand) ?? callable;
  });
  const name = target.kind === "name" ? target.name : "";
  return (functions?.candidates ?? [])
    .filter((callee) => callee.kind !== "declared" || !callee.declaration.decorator("deprecated"))
    .map((callee) => optionOf(analysis, node, name, callee, functions?.receiver !== undefined));
}

/** The position among `slots` of the one that the cursor is in, or -1. */
function activeSlot({ arguments: given, span }: Brackets, slots: readonly Slot[], offset: number): number {
  const isPassed = ({ value }: tree.Argument): boolean =>
    value.span.end <= offset && /^[\s)]*,/.test(span.file.text.slice(value.span.end, offset));
  const position = given.filter(isPassed).length;
  const keyword = given[position]?.keyword?.text;
  if (keyword !== undefined) return slots.findIndex(({ name }) => name === keyword);
  const positional = slots.filter(({ passing }) => passing !== "inferred" && passing !== "keyword");
  const active = positional.find(({ isVariadic }, i) => isVariadic || i === position);
  return active ? slots.indexOf(active) : -1;
}

export function signatureHelp(workspace: Workspace, path: string, offset: number): SignatureHelp | undefined {
  const hasBrackets = (statements: readonly tree.Statement[]): boolean =>
    bracketsAround(nodesAround(statements, offset), offset).length > 0;
  const text = mended(workspace.textOf(path) ?? "", offset, ["", PLACEHOLDER], hasBrackets);
  if (text === undefined) return undefined;
  const analysis = workspace.analyze(path, text);
  analysis.reach(offset);
  const ancestors = nodesAround(analysis.module.statements, offset);
  for (const node of bracketsAround(ancestors, offset)) {
    const options = optionsAt(analysis, node, ancestors.slice(ancestors.indexOf(node)));
    if (options.length === 0) continue;
    const active = options.map(({ slots }) => activeSlot(node, slots, offset));
    const chosen = options.findIndex(({ isChosen }, i) => isChosen && active[i] >= 0);
    const activeSignature =
      chosen >= 0
        ? chosen
        : Math.max(
            0,
            active.findIndex((slot) => slot >= 0),
          );
    const signatures = options.map(({ label, slots, documentation }, i) => ({
      label: label.text,
      documentation: documentation ? { kind: "markdown" as const, value: documentation } : undefined,
      parameters: slots.map(({ range }) => ({ label: range })),
      // Past the end, it marks none.
      activeParameter: active[i] < 0 ? slots.length : active[i],
    }));
    return { signatures, activeSignature, activeParameter: signatures[activeSignature].activeParameter };
  }
  return undefined;
}
