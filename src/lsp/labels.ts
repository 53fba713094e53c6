/** What an editor shows of a declaration: a line that declares it, and its docstring as Markdown. */

import type { FunctionDeclaration } from "../check/model/declarations.ts";
import type { Declaration } from "../check/resolve/modules.ts";
import { signatureOf } from "../check/resolve/signatures.ts";
import { headerOf } from "../check/resolve/structs.ts";
import { dedented } from "../document/docstrings.ts";
import { conditions, Label, labelOfSignature, labelOfSyntax, written } from "../document/labels.ts";
import { Diagnostics } from "../support/diagnostics.ts";
import { parseModule } from "../syntax/parse.ts";
import { showTerm } from "../terms/print.ts";
import type { Analysis } from "./analysis.ts";
import type { Meaning } from "./meanings.ts";

function labelOfFunction(analysis: Analysis, declaration: FunctionDeclaration): Label {
  const { name, node } = declaration;
  if (node) return labelOfSyntax(name, node.signature);
  const signature = analysis.attempt(() => signatureOf(analysis.checker, declaration));
  return signature ? labelOfSignature(name, signature) : new Label(`def ${name}`);
}

/** That of a `comptime` declaration stops before its type and value. */
export function labelOf(analysis: Analysis, declaration: Declaration): Label {
  if (declaration.kind === "function") return labelOfFunction(analysis, declaration);
  const { kind, name } = declaration;
  const label = new Label(`${kind === "alias" ? "comptime" : kind} ${name}`);
  if (declaration.node) label.addParameters(declaration.node.parameters);
  else if (declaration.kind === "struct")
    label.addResolvedParameters(analysis.attempt(() => headerOf(analysis.checker, declaration))?.parameters ?? []);
  if (declaration.kind === "alias" || declaration.node === undefined) return label;
  const traits = declaration.node.conformances.map(({ trait, negated }) => written(negated ? "not " : "", trait));
  return label.add(traits.length > 0 ? `(${traits.join(", ")})` : "").add(conditions(declaration.node.where));
}

/** Removes the indentation, and makes lists of sections such as `Args:`. */
function toMarkdown(docstring: string): string {
  let isCode = false;
  let inSection = false;
  const lines = dedented(docstring).map((line) => {
    if (line.trimStart().startsWith("```")) isCode = !isCode;
    else if (isCode) return line;
    const isHeading = /^[A-Z]\w+:$/.test(line);
    if (/^\S/.test(line)) inSection = isHeading;
    if (isHeading) return `**${line}**`;
    return inSection ? line.replace(/^(?: {2,4}|\t)(\w+):/, "- `$1`:") : line;
  });
  return lines.join("\n").trim();
}

function docstringOf(meaning: Meaning): string | undefined {
  if (meaning.kind === "field") return meaning.node?.docstring;
  if (meaning.kind === "declaration") return meaning.declaration.node?.docstring;
  const hasFile = meaning.kind === "module" && meaning.span.end === 0;
  return hasFile ? parseModule(meaning.span.file, new Diagnostics()).docstring : undefined;
}

export function documentationOf(meaning: Meaning): string | undefined {
  const docstring = docstringOf(meaning);
  return docstring && toMarkdown(docstring);
}

/** One line that declares it. */
export function summaryOf(analysis: Analysis, meaning: Meaning): string {
  switch (meaning.kind) {
    case "variable":
    case "parameter":
      return `${meaning.kind === "variable" ? "var" : "comptime"} ${meaning.name}${meaning.type ? `: ${showTerm(meaning.type)}` : ""}`;
    case "field":
      return `var ${meaning.name}${meaning.type ? `: ${showTerm(meaning.type)}` : written(": ", meaning.node?.type)}`;
    case "module":
      return `import ${meaning.module.name}`;
    case "declaration":
      return labelOf(analysis, meaning.declaration).text;
  }
}
