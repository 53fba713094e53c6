/** A file's diagnostics as the protocol has them, and the edits that mend them. */

import * as lsp from "vscode-languageserver";
import type { Diagnostic } from "../support/diagnostics.ts";
import { alternativesOf } from "../support/diagnostics.ts";
import { type Span, textOf } from "../support/source.ts";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import { occurrencesOf } from "./occurrences.ts";
import { rangeOf } from "./positions.ts";
import type { Workspace } from "./workspace.ts";

export interface Finding {
  readonly diagnostic: lsp.Diagnostic;
  /** Alternatives, the likeliest first. */
  readonly fixes: readonly { readonly title: string; readonly edits: lsp.TextEdit[] }[];
}

function isOldSpelling(code: string): boolean {
  return /^(old-|deprecated|undeclared-variable$|unqualified-parameter$)/.test(code);
}

function fixesOf({ fixes = [], at: place }: Diagnostic): Finding["fixes"] {
  if (fixes.some(({ at }) => at.file !== place?.file)) return [];
  const brief = (text: string): string => `'${text.trim().replace(/(?<=^.{40}).+|\s*\n.*/s, "...")}'`;
  return alternativesOf(fixes).map((edits) => {
    const { at, replacement } = edits.find((fix) => fix.replacement.trim()) ?? edits[0];
    const title = replacement.trim() ? `Write ${brief(replacement)}` : `Remove ${brief(textOf(at))}`;
    return { title, edits: edits.map((fix) => ({ range: rangeOf(fix.at), newText: fix.replacement })) };
  });
}

/** An error in another file is shown once, where this one imports it. */
function asImported(workspace: Workspace, path: string, { at, message, code }: Diagnostic): Diagnostic {
  const { statements, span } = workspace.analyze(path).module;
  if (at === undefined) return { severity: "error", code, message, at: span };
  const other = at.file.path;
  const { basename, dirname } = workspace.surroundings.platform.paths;
  const imports = statements.filter(({ kind }) => kind === "import" || kind === "from");
  const [mention] = occurrencesOf(imports, [basename(other, SOURCE_EXTENSION), basename(dirname(other))]);
  const place = mention?.name.span ?? span;
  return {
    severity: "error",
    code,
    at: place,
    message: `in '${basename(other)}': ${message}`,
    notes: [{ at, message }],
  };
}

export function findingsOf(workspace: Workspace, path: string, locate: (span: Span) => lsp.Location): Finding[] {
  const all = workspace.diagnose(path);
  const foreign = all.filter(({ at, severity }) => at?.file.path !== path && severity === "error");
  const firsts = new Map(foreign.toReversed().map((diagnostic) => [diagnostic.at?.file, diagnostic]));
  const shown = [...all, ...[...firsts.values()].map((diagnostic) => asImported(workspace, path, diagnostic))];
  return shown.flatMap((found): Finding[] => {
    const { at, code, message, severity, notes = [] } = found;
    if (at?.file.path !== path) return [];
    const isError = severity === "error" || workspace.settings.warnings === "error";
    const diagnostic: lsp.Diagnostic = {
      range: rangeOf(at),
      severity: isError ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
      code,
      source: "kiln",
      message: [message, ...notes.filter((note) => !note.at).map((note) => `note: ${note.message}`)].join("\n"),
      tags: code.startsWith("deprecated") ? [lsp.DiagnosticTag.Deprecated] : undefined,
      relatedInformation: notes.flatMap((note) =>
        note.at ? [{ location: locate(note.at), message: note.message }] : [],
      ),
    };
    return [{ diagnostic, fixes: fixesOf(found) }];
  });
}

function compare(a: lsp.Position, b: lsp.Position): number {
  return a.line - b.line || a.character - b.character;
}

function touch(a: lsp.Range, b: lsp.Range): boolean {
  return compare(a.start, b.end) <= 0 && compare(b.start, a.end) <= 0;
}

/** A fix that touches an earlier one waits for the next round. */
function editsForOldSpellings(findings: readonly Finding[]): lsp.TextEdit[] {
  const edits: lsp.TextEdit[] = [];
  for (const {
    diagnostic,
    fixes: [fix],
  } of findings) {
    if (fix === undefined || !isOldSpelling(`${diagnostic.code}`)) continue;
    if (!fix.edits.some(({ range }) => edits.some((edit) => touch(edit.range, range)))) edits.push(...fix.edits);
  }
  return edits;
}

export function codeActions(
  findings: readonly Finding[],
  { textDocument, range, context }: lsp.CodeActionParams,
): lsp.CodeAction[] {
  const editing = (edits: lsp.TextEdit[]): lsp.WorkspaceEdit => ({ changes: { [textDocument.uri]: edits } });
  const here = findings.filter(({ diagnostic }) => touch(diagnostic.range, range));
  const { QuickFix, SourceFixAll } = lsp.CodeActionKind;
  const actions: lsp.CodeAction[] = here.flatMap(({ diagnostic, fixes }) =>
    fixes.map(({ title, edits }, i) => ({
      title,
      kind: QuickFix,
      diagnostics: [diagnostic],
      isPreferred: i === 0,
      edit: editing(edits),
    })),
  );
  const all = editsForOldSpellings(findings);
  if (all.length > 0)
    actions.push({ title: "Update all old spellings in this file", kind: SourceFixAll, edit: editing(all) });
  return actions.filter(({ kind }) => context.only?.some((wanted) => kind?.startsWith(wanted)) ?? true);
}
