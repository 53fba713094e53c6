/** What a build read, as a rule in the format that make includes and ninja parses. */

import { fail } from "../support/diagnostics.ts";
import type { Observation } from "../workspace/platform.ts";
import { statusOf } from "./files.ts";
import { checkOutputPath, STANDARD_OUTPUT } from "./output.ts";
import { isAbsolute, relative, resolve, sep } from "./paths.ts";
import { sourceFilesUnder } from "./source-folders.ts";

export function checkDepfilePath(path: string, output: string): void {
  checkOutputPath(path);
  if (output === STANDARD_OUTPUT) fail("bad-output", undefined, "--depfile needs an output file; name one with -o");
  if (resolve(path) === resolve(output)) fail("bad-output", undefined, `'${path}' cannot be both output and depfile`);
}

function escaped(path: string): string {
  if (/[\t\n\r\\;=|]/.test(path)) {
    fail("bad-output", undefined, `a dependency file has no way to name ${JSON.stringify(path)}; rename it`);
  }
  return path.replace(/[ #:]/g, "\\$&").replaceAll("$", "$$$$");
}

/** Build tools match files by their spelling, and their rules name the project's files from the current folder. */
function spelling(path: string): string {
  const inside = relative(process.cwd(), path);
  return inside.startsWith(`..${sep}`) || isAbsolute(inside) ? path : inside;
}

/** Of `named`, those count that are files. Each input also gets an empty rule, so that make survives its removal. */
export function dependencyRule(output: string, observations: readonly Observation[], named: readonly string[]): string {
  const read = observations.flatMap(([question, path, answer]) =>
    question === "tree" ? sourceFilesUnder(path) : question === "content" && answer !== "" ? [path] : [],
  );
  const files = [...read.map(spelling), ...named.filter((path) => statusOf(path)?.isFile())];
  const inputs = [...new Set(files)].map(escaped);
  return `${[`${escaped(output)}:`, ...inputs].join(" \\\n  ")}\n${inputs.map((input) => `${input}:\n`).join("")}`;
}
