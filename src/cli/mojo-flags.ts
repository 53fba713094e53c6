/** The flags of the `mojo` command that Kiln spells otherwise, so that a project's tasks run as they are written. */

import { SOURCE_EXTENSION } from "../workspace/sources.ts";

const SWITCHES = new Map<string, readonly string[]>([
  ["no-optimization", ["-O0"]],
  ["Werror", ["--Werror"]],
  ["validate-doc-strings", ["--Werror"]],
  ["g2", ["-g"]],
  // Lines are kept without being asked for, and the rest only change how much is said.
  ...["g0", "g1", "Wno-error", "elaboration-error-include-prelude", "warn-on-unstable-apis"].map(
    (name) => [name, []] as const,
  ),
]);

const WITH_VALUES = new Map<string, (value: string) => readonly string[]>([
  ["optimization-level", (level) => ["-O", level]],
  ["debug-level", (level) => (level === "full" ? ["-g"] : [])],
  ["num-threads", (count) => ["-j", count]],
  ["mcpu", (name) => ["--target-cpu", name]],
  ["elaboration-max-depth", (count) => ["--instantiation-depth", count]],
  ...["max-notes-per-diagnostic", "elaboration-error-limit", "elaboration-error-verbose", "debug-info-language"].map(
    (name) => [name, () => []] as const,
  ),
]);

/** What follows the source file of a program that is to run is the program's. */
export function inOwnSpelling(args: readonly string[]): string[] {
  const runs = ["run", "debug"].includes(args[0]) || !/^[a-z][a-z-]*$/.test(args[0] ?? "");
  const words: string[] = [];
  for (let i = 0; i < args.length; i++) {
    if (args[i] === "--" || (runs && args[i].endsWith(SOURCE_EXTENSION))) return [...words, ...args.slice(i)];
    const [, name = "", attached] = /^--?([\w-]+)(?:=(.*))?$/.exec(args[i]) ?? [];
    const translate = attached !== undefined || i + 1 < args.length ? WITH_VALUES.get(name) : undefined;
    words.push(...(translate?.(attached ?? args[++i]) ?? SWITCHES.get(name) ?? [args[i]]));
  }
  return words;
}
