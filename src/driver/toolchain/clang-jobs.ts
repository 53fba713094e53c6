/** What clang's driver would run. Running that directly saves starting the driver, which takes longer than a link. */

import type { Cache } from "../cache/cache.ts";
import { machineIdentity } from "../installation.ts";
import type { Clang } from "./clang.ts";
import { runTool } from "./processes.ts";

/** A program and its arguments. */
export type ClangJob = readonly string[];

/** The variables that tell the driver where its tools and libraries are. */
const SETTINGS = [
  "PATH",
  "COMPILER_PATH",
  "LIBRARY_PATH",
  "SDKROOT",
  "MACOSX_DEPLOYMENT_TARGET",
  "CCC_OVERRIDE_OPTIONS",
];

function jobsIn(printed: string): ClangJob[] {
  const wordsOf = (line: string): string[] =>
    Array.from(line.matchAll(/"((?:[^"\\]|\\.)*)"/g), ([, word]) => word.replace(/\\(.)/g, "$1"));
  return printed
    .split("\n")
    .filter((line) => line.startsWith(' "'))
    .map(wordsOf);
}

/** None, if the driver refuses `args`. */
export async function jobsFor(
  clang: Clang,
  args: readonly string[],
  cache: Pick<Cache, "read" | "write"> | undefined,
  stop: AbortSignal | undefined,
): Promise<ClangJob[]> {
  const key = JSON.stringify(["jobs", clang.stamp, machineIdentity(), SETTINGS.map((name) => process.env[name]), args]);
  const known = cache?.read(key);
  if (known) return JSON.parse(known.toString());
  const { exit, output } = await runTool(clang.path, ["-###", ...args], { stop });
  const jobs = exit === 0 ? jobsIn(output) : [];
  if (jobs.length > 0) cache?.write(key, Buffer.from(JSON.stringify(jobs)));
  return jobs;
}
