/** From samples to stacks with names and lines, and what is printed of those. */

import { countUpTo } from "../support/source.ts";
import { type Frame, readStretches } from "../targets/objects/dwarf-frames.ts";
import { Elf } from "../targets/objects/elf.ts";
import { FRAMES_SECTION } from "../targets/objects/frame-table.ts";
import type { Sample } from "./log.ts";

export interface Call {
  readonly name: string;
  readonly owner: "user" | "library" | "foreign";
  readonly path: string;
  readonly line: number;
}

/** Outermost first. */
export type Stack = readonly Call[];

function callOf({ name, path, line, isExternal }: Frame): Call {
  return { name: name.replace(/(?<=.)<.*>$/s, ""), owner: isExternal ? "user" : "library", path, line };
}

/** Leaves out how the program starts, and all but the first of the calls that the library makes within itself. */
function tidied(calls: Stack): Stack {
  const first = calls.findIndex(({ owner }) => owner === "user");
  const shown = calls.filter(
    ({ owner }, i) => i >= first && (owner !== "library" || calls[i - 1]?.owner !== "library"),
  );
  return first < 0
    ? [{ name: "(the library)", owner: "library", path: "", line: 0 }, ...shown.filter(isForeign)]
    : shown;
}

function isForeign({ owner }: Call): boolean {
  return owner === "foreign";
}

/** `executable` has debug information. */
export function stacksOf(executable: Uint8Array, samples: readonly Sample[]): Stack[] {
  const elf = new Elf(executable);
  const base = elf.sections.find(({ name }) => name === FRAMES_SECTION)?.address ?? 0;
  const stretches = readStretches(elf);
  const starts = stretches.map(({ address }) => address);
  const callsAt = (distance: number): Call[] =>
    stretches[countUpTo(starts, base + distance) - 1]?.frames.map(callOf) ?? [];
  return samples.map(({ distances, foreign }) => {
    const calls = distances.toReversed().flatMap(callsAt);
    if (foreign) calls.push({ name: foreign.replace(/.*\//s, ""), owner: "foreign", path: "", line: 0 });
    return tidied(calls);
  });
}

const SHOWN_ROWS = 10;

/** Each key with how many stacks give it, commonest first. */
function ranked(stacks: readonly Stack[], keysOf: (stack: Stack) => readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const stack of stacks) for (const key of new Set(keysOf(stack))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/** A line is charged with the time of the library's functions that it calls. */
export function profileSummary(stacks: readonly Stack[], sourceLine: (path: string, line: number) => string): string {
  const share = (count: number = 0): string => `${((100 * count) / stacks.length).toFixed(1)}%`.padStart(7);
  const top = (counts: Map<string, number>): [string, number][] => [...counts].slice(0, SHOWN_ROWS);
  const users = (stack: Stack): Stack => stack.filter(({ owner, line }) => owner === "user" && line > 0);
  const own = ranked(stacks, (stack) => stack.slice(-1).map(({ name }) => name));
  const total = ranked(stacks, (stack) => stack.map(({ name }) => name));
  const lines = ranked(stacks, (stack) =>
    users(stack)
      .slice(-1)
      .map(({ path, line }) => `${path}:${line}`),
  );
  const width = Math.max(0, ...top(lines).map(([place]) => place.length));
  const textAt = (place: string): string => {
    const colon = place.lastIndexOf(":");
    return sourceLine(place.slice(0, colon), Number(place.slice(colon + 1)))
      .trim()
      .slice(0, 80);
  };
  return [
    "   Self   Total  Function",
    ...top(own).map(([name, count]) => `${share(count)} ${share(total.get(name))}  ${name}`),
    "",
    "   Time  Line",
    ...top(lines).map(([place, count]) => `${share(count)}  ${place.padEnd(width)}  ${textAt(place)}`),
    "",
  ].join("\n");
}

/** The "folded" text that flamegraph.pl, inferno and speedscope read. */
export function foldedStacks(stacks: readonly Stack[]): string {
  const counts = ranked(stacks, (stack) => [stack.map(({ name }) => name.replace(/[;\r\n]/g, " ")).join(";")]);
  return Array.from(counts, ([names, count]) => `${names} ${count}\n`).join("");
}
