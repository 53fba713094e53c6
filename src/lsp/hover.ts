/** What is shown for the name under the cursor: its declaration, its type or value here, and its docstring. */

import type { Match } from "../check/infer/overloads.ts";
import { contextIn } from "../check/model/context.ts";
import type { AliasDeclaration } from "../check/model/declarations.ts";
import { constant, isTyped, type Operand } from "../check/model/operands.ts";
import { definitionOf } from "../check/resolve/aliases.ts";
import { isLiteralType } from "../check/resolve/structs.ts";
import { assertionMessage } from "../check/statements/statements.ts";
import { written } from "../document/labels.ts";
import type { Span } from "../support/source.ts";
import type * as tree from "../syntax/tree.ts";
import { showTerm } from "../terms/print.ts";
import { HasMemory, type Term } from "../terms/term.ts";
import { isTrait, isType } from "../terms/types.ts";
import { quickEvaluator } from "../workspace/facts.ts";
import type { Analysis } from "./analysis.ts";
import { documentationOf, summaryOf } from "./labels.ts";
import { type Meaning, matchOfCallee, meaningsOf } from "./meanings.ts";
import { occurrenceAt } from "./occurrences.ts";
import type { Workspace } from "./workspace.ts";

const LONGEST_VALUE = 300;
const MOST_OVERLOADS = 8;

type Evaluate = (term: Term) => Term | undefined;

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE).replace(/\p{Surrogate}$/u, "")}...` : text;
}

/** What `print` would write. A message of a `comptime assert` is made the same way. */
function printed({ checker, module }: Analysis, term: Term): Term {
  const cx = contextIn(checker, module.scope.child());
  const { span } = module;
  const value: tree.Expression = { kind: "name", name: "value", span };
  cx.scope.define(value.name, constant(term));
  return assertionMessage(cx, { kind: "assert", span, comptime: true, condition: value, message: value });
}

function showValue(analysis: Analysis, term: Term, evaluate: Evaluate): string | undefined {
  const value = evaluate(term);
  if (value === undefined) return undefined;
  const hasMemory = (value.flags & HasMemory) !== 0;
  if (value.args.length <= 1 && !hasMemory) return showTerm(value);
  const message = analysis.attempt(() => printed(analysis, term));
  const text = message && evaluate(message)?.data;
  if (typeof text !== "string") return hasMemory ? undefined : showTerm(value);
  return analysis.checker.known.is(term.type, "String") || /[\r\n]/.test(text) ? JSON.stringify(text) : text;
}

function describeAlias(
  analysis: Analysis,
  alias: AliasDeclaration,
  use: Operand | undefined,
  evaluate: Evaluate,
): string {
  const { type, value } = alias.node ?? {};
  const operand = use ?? analysis.attempt(() => definitionOf(analysis.checker, alias))?.value;
  const term =
    operand?.kind === "constant" && !isType(operand.term) && !isTrait(operand.term) ? operand.term : undefined;
  const annotation = written(": ", type) || (term && !isLiteralType(term.type) ? `: ${showTerm(term.type)}` : "");
  const shown = term && showValue(analysis, term, evaluate);
  const remark = shown === undefined || shown === written("", value) ? "" : `\n# value: ${shortened(shown)}`;
  return annotation + shortened(written(" = ", value)) + remark;
}

/** The parameters that a call has given or inferred. */
function describeInstance({ signature, inference }: Match): string {
  const bindings = signature.parameters
    .filter(({ hidden }) => !hidden)
    .map(({ name, variable }) => `${name} = ${showTerm(inference.resolve(variable))}`);
  return bindings.length > 0 ? `\n# here: ${shortened(bindings.join(", "))}` : "";
}

export function hover(
  workspace: Workspace,
  path: string,
  offset: number,
): { span: Span; markdown: string } | undefined {
  const analysis = workspace.analyze(path);
  const occurrence = occurrenceAt(analysis.module.statements, offset);
  const meanings = occurrence ? meaningsOf(analysis, occurrence) : [];
  if (occurrence === undefined || meanings.length === 0) return undefined;
  const { ancestors } = occurrence;
  const isExpression = ancestors[0]?.kind === "name" || ancestors[0]?.kind === "attribute";
  const use = isExpression ? analysis.recorder.visits.get(ancestors[0])?.operand : undefined;
  const match = matchOfCallee(analysis, ancestors);

  const describe = (meaning: Meaning): string => {
    if (meaning.kind === "field" && use && isTyped(use)) return `var ${meaning.name}: ${showTerm(use.type)}`;
    const summary = summaryOf(analysis, meaning);
    const declaration = meaning.kind === "declaration" ? meaning.declaration : undefined;
    if (declaration?.kind !== "alias") return summary + (declaration && match ? describeInstance(match) : "");
    return (
      summary + describeAlias(analysis, declaration, use, quickEvaluator(analysis.frontend, workspace.settings.defines))
    );
  };
  const lines = meanings.slice(0, MOST_OVERLOADS).map(describe);
  if (meanings.length > lines.length) lines.push(`# and ${meanings.length - lines.length} more overloads`);
  const documentation = meanings.map(documentationOf).find(Boolean);
  const markdown = ["```mojo", ...lines, "```", ...(documentation ? ["", documentation] : [])].join("\n");
  return { span: occurrence.name.span, markdown };
}
