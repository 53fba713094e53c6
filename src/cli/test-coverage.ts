/** What `kiln test --coverage` shows once the programs have run. */

import { statusOf } from "../driver/files.ts";
import { writeReport } from "../driver/output.ts";
import { dirname, join, relative, resolve } from "../driver/paths.ts";
import { sourceFilesUnder } from "../driver/source-folders.ts";
import { coverageOf, coverageSummary, lcovReport } from "../measure/coverage.ts";
import { coveragePage } from "../measure/coverage-page.ts";
import type { Log } from "../measure/log.ts";
import { unlessAbandoned } from "../support/diagnostics.ts";
import type { Observation } from "../workspace/platform.ts";
import { SOURCE_EXTENSION, type Sources } from "../workspace/sources.ts";
import { print, printable } from "./render.ts";

const [PAGE, TRACEFILE] = [join("coverage", "index.html"), join("coverage", "lcov.info")];

/** What the programs import, and the other modules of those packages, which no test has run. */
function measuredFiles(sources: Sources, programs: readonly string[], read: readonly Observation[]): string[] {
  const isSource = (path: string): boolean =>
    path.endsWith(SOURCE_EXTENSION) && !sources.isInLibrary(path) && statusOf(path) !== undefined;
  const imported = read.flatMap(([question, path]) => (question === "content" && isSource(path) ? [path] : []));
  const packages = imported.filter((path) => path.endsWith(`__init__${SOURCE_EXTENSION}`)).map(dirname);
  const files = new Set([...imported, ...packages.flatMap(sourceFilesUnder)].map((path) => resolve(path)));
  for (const program of programs) files.delete(resolve(program));
  return [...files].sort();
}

export function showCoverage(
  sources: Sources,
  programs: readonly { readonly path: string; readonly reached?: Log["reached"] }[],
  read: readonly Observation[],
): void {
  const hits = new Map<string, number>();
  for (const { reached = [] } of programs)
    for (const place of new Set(reached.map(([path, line]) => `${resolve(path)}:${line}`)))
      hits.set(place, (hits.get(place) ?? 0) + 1);
  const paths = measuredFiles(
    sources,
    programs.map(({ path }) => path),
    read,
  );
  const files = paths.flatMap((path) => {
    const hitsAt = (line: number): number => hits.get(`${path}:${line}`) ?? 0;
    const file = unlessAbandoned(() => sources.read(path));
    const coverage = file && unlessAbandoned(() => coverageOf(relative(".", path), file, hitsAt));
    return coverage?.hits.size ? [coverage] : [];
  });
  writeReport(PAGE, coveragePage(files));
  writeReport(TRACEFILE, lcovReport(files));
  print(1, printable(`\n${coverageSummary(files)}\nEach line is shown in ${PAGE}, and listed in ${TRACEFILE}\n`));
}
