/** Diagnostics with their places worked out: plain data that can be cached, and is what the JSON format prints. */

import type { Diagnostic } from "../support/diagnostics.ts";
import type { Span } from "../support/source.ts";

/** Lines and columns count from 1, columns in code points. The end is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** The text of the first line. */
  readonly sourceLine: string;
}

export interface Report {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
  readonly location?: Location;
  readonly notes: readonly { readonly message: string; readonly location?: Location }[];
  readonly fixes: readonly { readonly replacement: string; readonly location: Location }[];
}

function locate({ file, start, end }: Span): Location {
  const { line, column } = file.position(start);
  const { line: endLine, column: endColumn } = file.position(end);
  return { file: file.path, line, column, endLine, endColumn, sourceLine: file.line(line) };
}

/** Those without a place come last, in the order they were found. */
function byPlace(first: Diagnostic, second: Diagnostic): number {
  const [a, b] = [first.at, second.at];
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  if (a.file.path !== b.file.path) return a.file.path < b.file.path ? -1 : 1;
  return a.start - b.start || Number(first.severity === "error") - Number(second.severity === "error");
}

/** Each report carries its line, which in generated code can be very long. */
const MOST_ON_ONE_LINE = 100;

function thinned(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const counts = new Map<string, number>();
  return diagnostics.filter(({ severity, at, code, isRepetitive }) => {
    if (at === undefined) return true;
    const key = `${severity} ${isRepetitive ? code : at.file.position(at.start).line} ${at.file.path}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= (isRepetitive ? 1 : MOST_ON_ONE_LINE);
  });
}

const LONGEST_MESSAGE = 400;

/** A message may quote the source, whose expressions can be of any length. */
function shortened(message: string): string {
  if (message.length <= LONGEST_MESSAGE) return message;
  return message.replace(
    /(?<=^|[\s(])'([^']{60,})'/g,
    (_, text: string) => `'${[...text.replace(/\s+/g, " ")].slice(0, 56).join("")}...'`,
  );
}

/** Sorted by place. */
export function toReports(diagnostics: readonly Diagnostic[]): Report[] {
  return thinned(diagnostics.toSorted(byPlace)).map(({ severity, code, message, at, notes = [], fixes = [] }) => ({
    severity,
    code,
    message: shortened(message),
    location: at && locate(at),
    notes: notes.map((note) => ({ message: shortened(note.message), location: note.at && locate(note.at) })),
    fixes: fixes.map((fix) => ({ replacement: fix.replacement, location: locate(fix.at) })),
  }));
}

export function hasErrors(reports: readonly Report[]): boolean {
  return reports.some((report) => report.severity === "error");
}
