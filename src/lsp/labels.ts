/** Declarations on one line, in the words they were written in, and their docstrings as Markdown. */

import type { FunctionDeclaration, Parameter, Signature } from "../check/model/declarations.ts";
import type { Declaration } from "../check/resolve/modules.ts";
import { signatureOf } from "../check/resolve/signatures.ts";
import { headerOf } from "../check/resolve/structs.ts";
import { Diagnostics } from "../support/diagnostics.ts";
import { type Span, textOf } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";
import type * as tree from "../syntax/tree.ts";
import { showTerm } from "../terms/print.ts";
import type { Analysis } from "./analysis.ts";
import type { Meaning } from "./meanings.ts";

/** A parameter or an argument that a caller can give. */
export interface Slot {
  readonly name: string;
  readonly passing: tree.Passing;
  readonly isVariadic: boolean;
  /** Where it stands in its label. */
  readonly range: [number, number];
}

type Entry = Omit<Slot, "range"> & { readonly text: string; readonly isResult?: boolean };

export class Label {
  readonly parameters: Slot[] = [];
  readonly arguments: Slot[] = [];

  constructor(public text: string) {}

  addParameters(parameters: readonly tree.Parameter[]): this {
    const entries = parameters.map(({ name, type, defaultValue, passing, variadic }) => ({
      name: name.text,
      passing,
      isVariadic: variadic,
      text: `${variadic ? "*" : ""}${name.text}${written(": ", type)}${written(" = ", defaultValue)}`,
    }));
    return this.addBrackets(entries);
  }

  /** For a declaration that has no source. */
  addResolvedParameters(parameters: readonly Parameter[]): this {
    const entries = parameters
      .filter(({ hidden }) => !hidden)
      .map(({ name, variable, passing, variadic }) => ({
        name,
        passing,
        isVariadic: variadic,
        text: `${variadic ? "*" : ""}${name}: ${showTerm(variadic ? variable.type.args[0] : variable.type)}`,
      }));
    return this.addBrackets(entries);
  }

  private addBrackets(entries: readonly Entry[]): this {
    return entries.length > 0 ? this.addList("[", entries, "]", this.parameters) : this;
  }

  addArguments(entries: readonly Entry[]): this {
    return this.addList("(", entries, ")", this.arguments);
  }

  add(text: string): this {
    this.text += text;
    return this;
  }

  private addList(open: string, entries: readonly Entry[], close: string, slots: Slot[]): this {
    this.add(open);
    for (const [i, { text, isResult, ...slot }] of entries.entries()) {
      const startsKeywords = !entries
        .slice(0, i)
        .some(({ isVariadic, passing }) => isVariadic || passing === "keyword");
      this.add(i > 0 ? ", " : "").add(slot.passing === "keyword" && !slot.isVariadic && startsKeywords ? "*, " : "");
      if (!isResult) slots.push({ ...slot, range: [this.text.length, this.text.length + text.length] });
      this.add(text);
      if (entries[i + 1]?.passing === slot.passing || slot.isVariadic) continue;
      this.add(slot.passing === "inferred" ? ", //" : slot.passing === "positional" ? ", /" : "");
    }
    return this.add(close);
  }
}

function oneLine(span: Span): string {
  return textOf(span)
    .replace(/(?<=[([{])\s*\n\s*|,?\s*\n\s*(?=[)\]}])/g, "")
    .replace(/\s*\n\s*/g, " ");
}

export function written(before: string, node: { readonly span: Span } | undefined): string {
  return node ? before + oneLine(node.span) : "";
}

function reference(origins: readonly tree.Expression[]): string {
  return origins.length > 0 ? `ref[${origins.map(({ span }) => oneLine(span)).join(", ")}] ` : "ref ";
}

function conditions(clauses: readonly tree.WhereClause[]): string {
  return clauses.map(({ condition }) => written(" where ", condition)).join("");
}

function argumentEntry(node: tree.FormalArgument): Entry {
  const { name, convention, variadic, type, defaultValue, passing } = node;
  const prefix = convention === "imm" ? "" : convention === "ref" ? reference(node.origins) : `${convention} `;
  const stars = variadic === "keywords" ? "**" : variadic ? "*" : "";
  const annotation = written(variadic === "pack" ? ": *" : ": ", type);
  const text = `${prefix}${stars}${name.text}${annotation}${written(" = ", defaultValue)}`;
  return { name: node.label ?? name.text, passing, isVariadic: stars !== "", isResult: convention === "out", text };
}

export function labelOfSyntax(name: string, node: tree.Signature): Label {
  const { raises, result, resultOrigins } = node;
  return new Label(`def ${name}`)
    .addParameters(node.parameters)
    .addArguments(node.arguments.map(argumentEntry))
    .add(raises ? ` raises${written(" ", raises.type)}` : "")
    .add(written(` -> ${resultOrigins ? reference(resultOrigins) : ""}`, result))
    .add(conditions(node.where));
}

/** For a function that has no source. */
export function labelOfSignature(name: string, { parameters, inherited, formals, result, error }: Signature): Label {
  const entries = formals.map(({ label, type, convention, keywordOnly, variadic }): Entry => {
    const text = `${convention === "imm" ? "" : `${convention} `}${label && `${label}: `}${showTerm(type)}`;
    return { name: label, passing: keywordOnly ? "keyword" : "either", isVariadic: variadic !== undefined, text };
  });
  const returned = showTerm(result);
  return new Label(`def ${name}`)
    .addResolvedParameters(parameters.slice(inherited))
    .addArguments(entries)
    .add(error ? " raises" : "")
    .add(returned === "NoneType" ? "" : ` -> ${returned}`);
}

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
  const [first, ...rest] = docstring.split(/\r\n?|\n/);
  const margin = Math.min(...rest.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  let isCode = false;
  let inSection = false;
  const lines = [first.trim(), ...rest.map((line) => line.slice(margin).trimEnd())].map((line) => {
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
