/** From a name to where it is declared, and to everywhere it is used. */

import { readdirSync } from "node:fs";
import { unlessRefused } from "../driver/files.ts";
import { dirname, join } from "../driver/paths.ts";
import type { Span } from "../support/source.ts";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import type { Analysis } from "./analysis.ts";
import { type Meaning, meaningsOf } from "./meanings.ts";
import { occurrenceAt, occurrencesOf } from "./occurrences.ts";
import type { Workspace } from "./workspace.ts";

/** Spans from different analyses of a file are compared by this. */
function keyOf({ file, start }: Span): string {
  return `${start} ${file.path}`;
}

function meaningsAt(analysis: Analysis, offset: number): Meaning[] {
  const occurrence = occurrenceAt(analysis.module.statements, offset);
  return occurrence ? meaningsOf(analysis, occurrence) : [];
}

export function definitions(workspace: Workspace, path: string, offset: number): Span[] {
  const spans = meaningsAt(workspace.analyze(path), offset).map(({ span }) => span);
  // What is precompiled has no file to show.
  return spans.filter(({ file }) => workspace.textOf(file.path) !== undefined);
}

/** A project's folders hold more than its own code, and not all of it can be read. */
function filesUnder(folder: string): string[] {
  const entries = unlessRefused(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : entry.name.endsWith(SOURCE_EXTENSION) ? [path] : [];
  });
}

/** The open files, and those under the editor's folders. An editor that names none means those of the open files. */
export function projectFiles(workspace: Workspace): string[] {
  const open = workspace.openPaths.filter((path) => !workspace.isInLibrary(path));
  const folders = workspace.folders.length > 0 ? workspace.folders : [...new Set(open.map(dirname))];
  const saved = folders.flatMap(filesUnder).filter((path) => !workspace.isInLibrary(path));
  return [...new Set([...open, ...saved])].sort();
}

function usesIn(analysis: Analysis, names: readonly string[], targets: ReadonlySet<string>): Span[] {
  const { statements } = analysis.module;
  const renamed = occurrencesOf(statements, names).flatMap(({ name, ancestors: [node] }) => {
    if (node?.kind === "import") return node.alias?.text ?? [];
    const entries = node?.kind === "from" && node.names !== "*" ? node.names : [];
    return entries.find((entry) => entry.name === name)?.alias?.text ?? [];
  });
  return occurrencesOf(statements, [...names, ...renamed])
    .filter((occurrence) => meaningsOf(analysis, occurrence).some(({ span }) => targets.has(keyOf(span))))
    .map(({ name }) => name.span)
    .sort((a, b) => a.start - b.start);
}

export interface Search {
  readonly withDeclaration: boolean;
  readonly inOtherFiles: boolean;
}

export function references(workspace: Workspace, path: string, offset: number, search: Search): Span[] {
  const meanings = meaningsAt(workspace.analyze(path), offset);
  if (meanings.length === 0) return [];
  const names = [...new Set(meanings.map(({ name }) => name))];
  const targets = new Set(meanings.map(({ span }) => keyOf(span)));
  const isLocal = meanings.every(({ kind, span }) => kind === "variable" && span.file.path === path);
  const others = search.inOtherFiles && !isLocal ? projectFiles(workspace) : [];
  const mayUse = (other: string): boolean => names.some((name) => workspace.textOf(other)?.includes(name));
  const uses = [path, ...others.filter((other) => other !== path && mayUse(other))].flatMap((file) =>
    usesIn(workspace.analyze(file), names, targets),
  );
  // Desugaring puts some expressions into the tree twice.
  const distinct = [...new Map(uses.map((span) => [keyOf(span), span])).values()];
  return distinct.filter((span) => search.withDeclaration || !targets.has(keyOf(span)));
}
