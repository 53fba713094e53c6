/** The outline of a file, and the search for declarations by name. Both need only the syntax. */

import { type DocumentSymbol, SymbolKind } from "vscode-languageserver";
import { labelOfSyntax } from "../document/labels.ts";
import { Diagnostics } from "../support/diagnostics.ts";
import { SourceFile } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";
import type * as tree from "../syntax/tree.ts";
import { projectFiles } from "./navigation.ts";
import { rangeOf } from "./positions.ts";
import type { Workspace } from "./workspace.ts";

const KINDS = {
  function: SymbolKind.Function,
  alias: SymbolKind.Constant,
  field: SymbolKind.Field,
  struct: SymbolKind.Struct,
  extension: SymbolKind.Struct,
  trait: SymbolKind.Interface,
};

function symbolsOf(nodes: readonly (tree.Statement | tree.Member)[], areMembers: boolean): DocumentSymbol[] {
  return nodes
    .filter((node) => "decorators" in node)
    .map((node) => ({
      name: node.name.text,
      kind: node.kind === "function" && areMembers ? SymbolKind.Method : KINDS[node.kind],
      detail: node.kind === "function" ? labelOfSyntax("", node.signature).text.replace("def ", "") : undefined,
      range: rangeOf(node.span),
      selectionRange: rangeOf(node.name.span),
      children: "members" in node ? symbolsOf(node.members, true) : "body" in node ? symbolsOf(node.body, false) : [],
    }));
}

export function documentSymbols(workspace: Workspace, path: string): DocumentSymbol[] {
  const file = new SourceFile(path, workspace.textOf(path) ?? "");
  return symbolsOf(parseModule(file, new Diagnostics()).statements, false);
}

export interface Found {
  readonly path: string;
  readonly symbol: DocumentSymbol;
  readonly container?: string;
}

/** Whether the letters of `query` come in `name`, in order. */
function matches(name: string, query: string): boolean {
  const letters = name.toLowerCase();
  let from = 0;
  return [...query.toLowerCase()].every((letter) => {
    from = letters.indexOf(letter, from) + 1;
    return from > 0;
  });
}

export function projectSymbols(workspace: Workspace, query: string): Found[] {
  const search = (path: string, symbols: readonly DocumentSymbol[], container?: string): Found[] =>
    symbols.flatMap((symbol) => [
      ...(matches(symbol.name, query) ? [{ path, symbol, container }] : []),
      ...search(path, symbol.children ?? [], symbol.name),
    ]);
  return projectFiles(workspace).flatMap((path) => search(path, documentSymbols(workspace, path)));
}
