/** Declarations on one line, in the words they were written in. */

import type { Parameter, Signature } from "../check/model/declarations.ts";
import { type Span, textOf } from "../support/source.ts";
import type * as tree from "../syntax/tree.ts";
import { showTerm } from "../terms/print.ts";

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

export function oneLine(span: Span): string {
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

export function conditions(clauses: readonly tree.WhereClause[]): string {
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
