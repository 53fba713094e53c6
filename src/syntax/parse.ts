/** The way into the parser. It knows nothing of types or names, and always returns a tree. */

import type { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile } from "../support/source.ts";
import { parseLines } from "./blocks.ts";
import { Cursor } from "./cursor.ts";
import { takeDocstring } from "./declarations.ts";
import { tokenize } from "./lexer.ts";
import type { KnownBody } from "./reuse.ts";
import { statements } from "./statements.ts";
import type { ModuleTree, Statement } from "./tree.ts";
import { Units } from "./units.ts";

export function parseModule(
  file: SourceFile,
  diagnostics: Diagnostics,
  known?: ReadonlyMap<number, KnownBody>,
): ModuleTree {
  return parseWith(new Cursor(file, tokenize(file, diagnostics, known), diagnostics, known));
}

export function parseWith(cursor: Cursor): ModuleTree {
  const body: Statement[] = [];
  parseLines(cursor, -1, statements, body);
  return { file: cursor.file, docstring: takeDocstring(body), statements: body };
}

export interface ParsedFile extends ModuleTree {
  readonly units: Units;
}

/** With `known` bodies, its errors may be of their making. */
export function parseFile(
  file: SourceFile,
  diagnostics: Diagnostics,
  known?: ReadonlyMap<number, KnownBody>,
): ParsedFile {
  const tree = parseModule(file, diagnostics, known);
  return { ...tree, units: new Units(file, tree.statements) };
}
