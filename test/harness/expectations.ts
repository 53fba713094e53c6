/** Reads what a case says about itself, and compares that with what happened. cases.test.ts describes the format. */

import { renderText } from "../../src/cli/render.ts";
import type { Report } from "../../src/workspace/reports.ts";

const DIAGNOSTIC = /#\s*(error|warning|note)(?:@(\d+))?: (.*?)(?=\s+#\s*(?:error|warning|note)(?:@\d+)?: |\s*$)/g;

export const REFUSED = "it is refused for this system";

export function isCase(text: string): boolean {
  return /^\ufeff?# test:/.test(text);
}

export function readExpectations(text: string) {
  const lines = text.split(/\r\n?|\n/);
  const values = (name: string) =>
    lines.flatMap((line) => new RegExp(`(?:^|\\s)# ${name}:(?: |$)(.*)`).exec(line)?.[1].trimEnd() ?? []);
  const words = (name: string) => values(name).flatMap((value) => value.match(/\S+/g) ?? []);
  const engines = words("engines");
  return {
    kind: /# test:\s*(\S*)/.exec(lines[0])?.[1],
    diagnostics: lines.flatMap((line, index) =>
      // What follows `# out:` or `# stderr:` is the program's text.
      Array.from(line.replace(/# (out|stderr):.*/, "").matchAll(DIAGNOSTIC), ([, severity, column, message]) => ({
        severity,
        line: index + 1,
        column: column === undefined ? undefined : Number(column),
        message,
      })),
    ),
    out: values("out"),
    stderr: values("stderr"),
    exit: Number(values("exit")[0] ?? 0),
    flags: words("flags"),
    notOn: words("not on"),
    engines: engines.length > 0 ? engines : ["native", "interpreter"],
  };
}

export type Expectations = ReturnType<typeof readExpectations>;

export function showReport(report: Report): string {
  return renderText(report, (_, text) => text).trimEnd();
}

export function compareDiagnostics(path: string, expected: Expectations, reports: readonly Report[]): string[] {
  const inCase = (part) => part.location?.file === path;
  const actual = reports.flatMap((report) => [
    {
      report,
      severity: report.severity,
      message: report.message,
      at: [report, ...report.notes].find(inCase)?.location,
    },
    ...report.notes.map((note) => ({
      report,
      severity: "note",
      message: note.message,
      at: [note, report].find(inCase)?.location,
    })),
  ]);
  const problems: string[] = [];
  for (const { severity, line, column, message } of expected.diagnostics) {
    const index = actual.findIndex(
      (found) =>
        found.severity === severity &&
        (found.at?.line ?? 1) === line &&
        (column === undefined || found.at?.column === column) &&
        found.message.includes(message),
    );
    if (index >= 0) actual.splice(index, 1);
    else problems.push(`missing ${path}:${line}${column ? `:${column}` : ""}: ${severity}: ${message}`);
  }
  const unexpected = actual.filter((found) => found.severity !== "note");
  return [...problems, ...unexpected.map((found) => `unexpected ${showReport(found.report)}`)];
}

export interface Run {
  readonly stdout: string;
  readonly stderr: string;
  readonly exit: number;
}

/** Spaces at the ends of lines are ignored, since a comment cannot be trusted to keep them. */
export function compareRun(expected: Expectations, { stdout, stderr, exit }: Run): string[] {
  const problems: string[] = [];
  const printed = stdout === "" ? [] : stdout.replace(/\n$/, "").split("\n");
  const show = (line) => (line === undefined ? "nothing" : JSON.stringify(line));
  for (let i = 0; i < Math.max(printed.length, expected.out.length) && problems.length < 5; i++) {
    if (printed[i]?.trimEnd() === expected.out[i]) continue;
    problems.push(`output line ${i + 1}: expected ${show(expected.out[i])}, got ${show(printed[i])}`);
  }
  if (exit !== expected.exit) problems.push(`expected exit status ${expected.exit}, got ${exit}`);
  for (const text of expected.stderr) if (!stderr.includes(text)) problems.push(`standard error lacks ${show(text)}`);
  if (problems.length > 0 && stderr !== "") problems.push(`standard error:\n${stderr.trimEnd()}`);
  return problems;
}
