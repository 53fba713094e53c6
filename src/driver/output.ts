/** Puts a build's product where the user wants it, without harm to what is there. */

import { mkdirSync, writeFileSync } from "node:fs";
import { fail } from "../support/diagnostics.ts";
import type { Observation } from "../workspace/platform.ts";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import { explainRefusal, statusOf, writeAtomically, writeFully } from "./files.ts";
import { dirname } from "./paths.ts";

export const STANDARD_OUTPUT = "-";

function refuse(path: string, reason: string): never {
  return fail("bad-output", undefined, `will not write to '${path}': ${reason}; name another output`);
}

/** What can be told before building. */
export function checkOutputPath(path: string): void {
  if (path.toLowerCase().endsWith(SOURCE_EXTENSION)) refuse(path, "that is the name of a source file");
  if (statusOf(path)?.isDirectory()) refuse(path, "it is a folder");
}

export function writeOutput(path: string, bytes: Uint8Array, executable: boolean, read: readonly Observation[]): void {
  if (path === STANDARD_OUTPUT) {
    explainRefusal("write to standard output", () => writeFully(1, bytes));
    return;
  }
  const existing = statusOf(path);
  const isSameFile = ([question, input]: Observation): boolean => {
    const status = question === "content" ? statusOf(input) : undefined;
    return status !== undefined && status.ino === existing?.ino && status.dev === existing.dev;
  };
  if (existing && read.some(isSameFile)) refuse(path, "it is a source file of this program");
  explainRefusal(`write '${path}'`, () => {
    // A device or a pipe must be written to, not replaced.
    if (existing && (!existing.isFile() || path.startsWith("/dev/"))) writeFileSync(path, bytes);
    else writeAtomically(path, bytes, executable ? 0o777 : 0o666);
  });
}

/** For a file that no program was built from. Its folder is made if need be. */
export function writeReport(path: string, content: string | Uint8Array): void {
  checkOutputPath(path);
  explainRefusal(`make the folder of '${path}'`, () => mkdirSync(dirname(path), { recursive: true }));
  writeOutput(path, Buffer.from(content), false, []);
}
