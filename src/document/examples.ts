/**
 * The examples in docstrings, as programs. Those of one docstring are one program, whose lines are, as far as can be,
 * where they are in the file. `%#` starts a line that runs but is not shown.
 */

import { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile } from "../support/source.ts";
import { tokenize } from "../syntax/lexer.ts";
import { findNode } from "../syntax/search.ts";
import type { ModuleTree } from "../syntax/tree.ts";
import { FENCE } from "./docstrings.ts";

export interface Example {
  /** That of its first fence, from 1. */
  readonly line: number;
  readonly text: string;
}

const DECLARATION = /^(@|(def|fn|struct|trait|comptime(?! +(if|for|assert)\b)|alias|import|from)\b)/;

/** The code, by line from 0, with gaps between. */
function codeIn(docstring: string, firstLine: number): Map<number, string> {
  const code = new Map<number, string>();
  let fence: { readonly margin: number; readonly runs: boolean } | undefined;
  for (const [i, line] of docstring.split("\n").entries()) {
    if (FENCE.test(line)) fence = fence ? undefined : { margin: line.search(/\S/), runs: line.trim() === "```mojo" };
    else if (fence?.runs) code.set(firstLine + i, line.slice(fence.margin).replace(/^(\s*)%# ?/, "$1"));
  }
  return code;
}

function programOf(code: ReadonlyMap<number, string>, module: string): string {
  const lines = Array.from({ length: Math.max(...code.keys()) + 1 }, (_, i) => code.get(i) ?? "");
  lines[0] = `from ${module} import *`;
  if (lines.some((line) => /^(def|fn) main\(/.test(line))) return `${lines.join("\n")}\n`;
  const later: string[] = [];
  let [start, isDeclaration] = [-1, true];
  for (const [i, line] of lines.entries()) {
    // Once there are statements, only what cannot stand among them is moved out.
    if (/^[^\s#)\]}]/.test(line))
      isDeclaration = DECLARATION.test(line) && (start < 0 || !/^(comptime|alias)/.test(line));
    if (!isDeclaration && start < 0) start = i;
    if (isDeclaration && start >= 0) later.push(line);
    if (start >= 0) lines[i] = isDeclaration || line === "" ? "" : `    ${line}`;
  }
  const header = "def main() raises:";
  if (start < 0) lines.push(header, "    pass");
  else if (lines[start - 1] === "") lines[start - 1] = header;
  else lines.splice(start, 0, header);
  return `${[...lines, ...later].join("\n")}\n`;
}

function docstringsOf(tree: ModuleTree): Set<string> {
  const found = new Set([tree.docstring]);
  findNode<{ readonly docstring?: string }>(tree, ({ docstring }) => !found.add(docstring));
  return new Set([...found].filter((text) => text !== undefined));
}

function lineAt({ text }: SourceFile, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length - 1;
}

/** `module` is the name by which `tree` is imported. */
export function examplesIn(tree: ModuleTree, module: string): Example[] {
  const { file } = tree;
  if (!file.text.includes("```mojo")) return [];
  const docstrings = docstringsOf(tree);
  const { kinds, starts, texts } = tokenize(file, new Diagnostics());
  return kinds.flatMap((kind, i) => {
    if (kind !== "string" || !texts[i].includes("```mojo") || !docstrings.has(texts[i])) return [];
    const code = codeIn(texts[i], lineAt(file, starts[i]));
    return code.size > 0 ? { line: Math.min(...code.keys()), text: programOf(code, module) } : [];
  });
}
