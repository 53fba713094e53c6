/** Applies the fixes of diagnostics to texts in memory, round after round, and keeps none that brings an error. */

import { alternativesOf, type Diagnostic, Diagnostics, type Fix } from "../support/diagnostics.ts";
import { addTo } from "../support/sets.ts";
import { type SourceFile, textOf } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";
import { findNode } from "../syntax/search.ts";
import type { Identifier, Statement } from "../syntax/tree.ts";

/** Texts by absolute path. They take the place of the files. */
export type Texts = ReadonlyMap<string, string>;

export interface Mending {
  readonly texts: Texts;
  /** How many diagnostics have been mended in each of those. */
  readonly counts: ReadonlyMap<string, number>;
}

interface Repair {
  readonly path: string;
  readonly edits: readonly Fix[];
}

/** One fix may uncover another, but never for long. */
const MOST_ROUNDS = 10;

/** The fix of any other error is a guess. */
function isCertain({ severity, code }: Diagnostic): boolean {
  return severity === "warning" || code === "removed-syntax";
}

/** A name that has been renamed is renamed where it is imported, too. */
function withImports(
  { code }: Diagnostic,
  edits: readonly Fix[],
  importsOf: (file: SourceFile) => Identifier[],
): Fix[] {
  const [{ at, replacement }] = edits;
  const names = code === `deprecated-${textOf(at)}` && at.file.text[at.start - 1] !== "." ? importsOf(at.file) : [];
  return [...edits, ...names.filter(({ text }) => text === textOf(at)).map(({ span }) => ({ at: span, replacement }))];
}

function importedNames(file: SourceFile): Identifier[] {
  const names: Identifier[] = [];
  findNode<Statement>(parseModule(file, new Diagnostics()), (node) => {
    if (node.kind === "from" && node.names !== "*")
      for (const { name, alias } of node.names) if (!alias) names.push(name);
    return false;
  });
  return names;
}

/** A repair that touches an earlier one waits for the next round, unless they make the same edit there. */
function repairsOf(diagnostics: readonly Diagnostic[], pathOf: (fix: Fix) => string | undefined): Repair[] {
  const taken = new Map<string, string>();
  const imports = new Map<SourceFile, Identifier[]>();
  const importsOf = (file: SourceFile): Identifier[] => {
    imports.set(file, imports.get(file) ?? importedNames(file));
    return imports.get(file) ?? [];
  };
  return diagnostics.filter(isCertain).flatMap((diagnostic) => {
    const [own, another] = alternativesOf(diagnostic.fixes ?? []);
    const path = own && !another ? pathOf(own[0]) : undefined;
    if (path === undefined || own.some((edit) => pathOf(edit) !== path)) return [];
    const edits = withImports(diagnostic, own, importsOf);
    const claims = edits.flatMap((edit) =>
      Array.from({ length: edit.at.end - edit.at.start + 1 }, (_, i) => [`${edit.at.start + i} ${path}`, keyOf(edit)]),
    );
    if (claims.some(([place, edit]) => (taken.get(place) ?? edit) !== edit)) return [];
    for (const [place, edit] of claims) taken.set(place, edit);
    return [{ path, edits }];
  });
}

function keyOf({ at, replacement }: Fix): string {
  return `${at.start} ${at.end} ${replacement}`;
}

/** What is removed takes the space before it along, and its line if nothing else is there. */
function widened({ at, replacement }: Fix): [start: number, end: number] {
  const { text } = at.file;
  if (replacement !== "") return [at.start, at.end];
  let start = at.start;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  const ending = /^\r?\n/.exec(text.slice(at.end, at.end + 2))?.[0];
  const startsLine = start === 0 || text[start - 1] === "\n";
  return startsLine ? (ending ? [start, at.end + ending.length] : [at.start, at.end]) : [start, at.end];
}

function applied(texts: Texts, repairs: readonly Repair[]): Texts {
  const byPath = new Map<string, Fix[]>();
  for (const { path, edits } of repairs) for (const edit of edits) addTo(byPath, path, edit);
  const result = new Map(texts);
  for (const [path, edits] of byPath) {
    const { text } = edits[0].at.file;
    let [mended, done] = ["", 0];
    const distinct = new Map(edits.map((edit) => [keyOf(edit), edit]));
    for (const edit of [...distinct.values()].sort((a, b) => a.at.start - b.at.start)) {
      const [start, end] = widened(edit);
      mended += text.slice(done, start) + edit.replacement;
      done = end;
    }
    result.set(path, mended + text.slice(done));
  }
  return result;
}

/** `check` gives the diagnostics with those texts. `pathOf` gives a fix's file, if that may be changed. */
export function mend(
  check: (texts: Texts) => readonly Diagnostic[],
  pathOf: (fix: Fix) => string | undefined,
): Mending {
  const errorsIn = (all: readonly Diagnostic[]): Diagnostic[] => all.filter(({ severity }) => severity === "error");
  const counts = new Map<string, number>();
  let texts: Texts = new Map();
  let diagnostics = check(texts);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const errors = errorsIn(diagnostics);
    // A file that did not parse has shown none of its other mistakes yet.
    const unparsed = new Set(errors.filter(isCertain).map(({ at }) => at?.file.path));
    const count = (all: readonly Diagnostic[]): number =>
      errorsIn(all).filter(({ at }) => !unparsed.has(at?.file.path)).length;
    const [kept, before]: [Repair[], number] = [[], count(diagnostics)];
    const keepSound = (repairs: readonly Repair[]): void => {
      const outcome = check(applied(texts, [...kept, ...repairs]));
      if (count(outcome) <= before) {
        for (const repair of repairs) kept.push(repair);
        diagnostics = outcome;
      } else if (repairs.length > 1) {
        // Those in files without errors are most likely sound.
        const suspects = new Set(errorsIn(outcome).map(({ at }) => at?.file.path));
        const isSuspect = ({ edits }: Repair): boolean => suspects.has(edits[0].at.file.path);
        const ordered = [...repairs.filter((each) => !isSuspect(each)), ...repairs.filter(isSuspect)];
        const cut = Math.max(0, ordered.findIndex(isSuspect)) || ordered.length >> 1;
        keepSound(ordered.slice(0, cut));
        keepSound(ordered.slice(cut));
      }
    };
    const due = repairsOf(unparsed.size > 0 ? errors : diagnostics, pathOf);
    const repairs = due.length > 0 ? due : repairsOf(diagnostics, pathOf);
    if (repairs.length > 0) keepSound(repairs);
    if (kept.length === 0) break;
    texts = applied(texts, kept);
    for (const { path } of kept) counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  return { texts, counts };
}
