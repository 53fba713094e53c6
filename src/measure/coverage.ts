/** Which lines have run. What could run is told from the syntax, so a line counts once however many instances it has. */

import { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";
import { findNode, isExecutable } from "../syntax/search.ts";
import type { Statement } from "../syntax/tree.ts";

export interface FileCoverage {
  readonly path: string;
  readonly file: SourceFile;
  /** For each line on which a statement starts, in order: how many programs have run it. */
  readonly hits: ReadonlyMap<number, number>;
}

export interface Tally {
  readonly lines: number;
  readonly covered: number;
}

export function coverageOf(path: string, file: SourceFile, hitsAt: (line: number) => number): FileCoverage {
  const lines = new Set<number>();
  findNode<Statement>(parseModule(file, new Diagnostics()), (node) => {
    if (isExecutable(node)) lines.add(file.position(node.span.start).line);
    return false;
  });
  return { path, file, hits: new Map([...lines].sort((a, b) => a - b).map((line) => [line, hitsAt(line)])) };
}

export function tally(files: readonly FileCoverage[]): Tally {
  const counts = files.flatMap(({ hits }) => [...hits.values()]);
  return { lines: counts.length, covered: counts.filter(Boolean).length };
}

/** It is never rounded up to all. */
export function percentage({ lines, covered }: Tally): string {
  return `${(lines === 0 ? 100 : Math.floor((1000 * covered) / lines) / 10).toFixed(1)}%`;
}

const MOST_GAPS = 6;

/** Such as `3, 7-12`. */
function gapsIn({ hits }: FileCoverage): string {
  const gaps: number[][] = [];
  let isOpen = false;
  for (const [line, count] of hits) {
    if (count === 0 && isOpen) gaps[gaps.length - 1][1] = line;
    else if (count === 0) gaps.push([line]);
    isOpen = count === 0;
  }
  const shown = gaps.slice(0, MOST_GAPS).map((gap) => gap.join("-"));
  return [...shown, ...(gaps.length > MOST_GAPS ? ["..."] : [])].join(", ");
}

export function coverageSummary(files: readonly FileCoverage[]): string {
  const figures = (of: Tally): string[] => [`${of.lines}`, `${of.lines - of.covered}`, percentage(of)];
  const rows = [
    ["File", "Lines", "Missed", "Covered", "Not run"],
    ...files.map((each) => [each.path, ...figures(tally([each])), gapsIn(each)]),
    ["Total", ...figures(tally(files)), ""],
  ];
  const width = rows.reduce((widest, [path]) => Math.max(widest, path.length), 0);
  const line = ([path, lines, missed, share, gaps]: string[]): string =>
    `${path.padEnd(width)}${[lines, missed, share].map((cell) => cell.padStart(9)).join("")}  ${gaps}`.trimEnd();
  return `${rows.map(line).join("\n")}\n`;
}

/** The tracefile that lcov's `geninfo` describes. */
export function lcovReport(files: readonly FileCoverage[]): string {
  const record = (each: FileCoverage): string[] => {
    const { lines, covered } = tally([each]);
    const data = Array.from(each.hits, ([line, count]) => `DA:${line},${count}`);
    return ["TN:", `SF:${each.path.replace(/[\r\n]/g, " ")}`, ...data, `LF:${lines}`, `LH:${covered}`, "end_of_record"];
  };
  return `${files.flatMap(record).join("\n")}\n`;
}
