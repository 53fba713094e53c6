/** Diagnostics as text for people, or as JSON for tools. */

import { isatty } from "node:tty";
import { isSystemError, reasonOf, writeFully } from "../driver/files.ts";
import { fail } from "../support/diagnostics.ts";
import type { Location, Report } from "../workspace/reports.ts";

/** `channel` is JSON on descriptor 3, where the package's API reads it. */
export type DiagnosticFormat = "text" | "json" | "channel";

const COLOURS = { error: "1;31", warning: "1;35", note: "1;36", fix: "1;32", bold: "1" } as const;
type Paint = (colour: keyof typeof COLOURS, text: string) => string;

/** Longer source lines are cut down to the part around the caret. */
const WIDEST_EXCERPT = 160;

/** Whether it is one that understands escape sequences. */
export function isTerminal(descriptor: number): boolean {
  return isatty(descriptor) && process.env.TERM !== "dumb";
}

export function painterFor(descriptor: number): Paint {
  const coloured = isTerminal(descriptor) && !process.env.NO_COLOR;
  return (colour, text) => (coloured ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
}

/** Source text must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, "\ufffd");
}

/** What takes up as much room on a terminal as `character`, made of `filler`. */
function cover(character: string, filler: string): string {
  if (character === "\t" && filler === " ") return character;
  if (/\p{Mark}/u.test(character)) return "";
  return /[\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60\p{Emoji_Presentation}]/u.test(character) ? filler + filler : filler;
}

function excerpt(location: Location, paint: Paint): string[] {
  // A precompiled package has places, but no text.
  if (/^ +$/.test(location.sourceLine)) return [];
  const characters = [...printable(location.sourceLine)];
  const start = location.column - 1;
  const end = location.endLine === location.line ? location.endColumn - 1 : characters.length;
  const from = characters.length > WIDEST_EXCERPT ? Math.max(0, start - WIDEST_EXCERPT / 2) : 0;
  const to = from + WIDEST_EXCERPT;
  const covered = (first: number, last: number, filler: string): string =>
    characters
      .slice(first, last)
      .map((character) => cover(character, filler))
      .join("");
  const [before, after] = [from > 0 ? "..." : "", to < characters.length ? "..." : ""];
  const underline = `^${covered(start, Math.min(end, to), "~").slice(1)}`;
  return [
    before + characters.slice(from, to).join("") + after,
    " ".repeat(before.length) + covered(from, start, " ") + paint("fix", underline),
  ];
}

function heading(kind: keyof typeof COLOURS, message: string, location: Location | undefined, paint: Paint): string {
  const place = location ? printable(`${location.file}:${location.line}:${location.column}`) : "kiln";
  return `${paint("bold", `${place}:`)} ${paint(kind, `${kind}:`)} ${printable(message)}`;
}

function describeFix({ location, replacement }: Report["fixes"][number]): string {
  const added = `'${replacement.replaceAll("\n", "\\n")}'`;
  if (location.endLine !== location.line) return replacement ? `replace these lines with ${added}` : "remove this";
  const removed = [...location.sourceLine].slice(location.column - 1, location.endColumn - 1).join("");
  if (removed === "") return `insert ${added}`;
  return replacement ? `replace '${removed}' with ${added}` : `remove '${removed}'`;
}

export function renderText(report: Report, paint: Paint, showsCode: boolean = false): string {
  const block = (kind: keyof typeof COLOURS, { message, location }: Report["notes"][number]): string[] => [
    heading(kind, message, location, paint),
    ...(location ? excerpt(location, paint) : []),
  ];
  const lines = [
    ...block(report.severity, showsCode ? { ...report, message: `${report.message} [${report.code}]` } : report),
    ...report.notes.flatMap((note) => block("note", note)),
    ...report.fixes.map((fix) => heading("fix", describeFix(fix), fix.location, paint)),
  ];
  return `${lines.join("\n")}\n`;
}

/** Fails if standard output is lost, unless its reader has gone away. */
export function print(descriptor: 1 | 2 | 3, text: string): void {
  try {
    writeFully(descriptor, text);
  } catch (thrown) {
    if (!isSystemError(thrown)) throw thrown;
    if (descriptor === 1 && thrown.code !== "EPIPE")
      fail("system", undefined, `cannot write to standard output: ${reasonOf(thrown)}`);
  }
}

export function renderReports(
  reports: readonly Report[],
  format: DiagnosticFormat,
  paint: Paint,
  showsCodes = false,
): string {
  return reports
    .map((report) => (format === "text" ? renderText(report, paint, showsCodes) : `${JSON.stringify(report)}\n`))
    .join("");
}

export function printReports(reports: readonly Report[], format: DiagnosticFormat): void {
  if (reports.length > 0)
    print(format === "channel" ? 3 : 2, renderReports(reports, format, painterFor(2), isTerminal(2)));
}
