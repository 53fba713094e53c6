/**
 * The table from which a running program tells the frames at an address. `std/_traces/frames.mojo` reads it.
 *
 * The linker joins the section of each object. It is a row of chunks, each of which starts with its size and its kind,
 * in four bytes each.
 *
 * - A chunk of code has the distance to that code and its length, likewise. Then come LEB128 numbers for each stretch:
 *   how far it starts past the one before, how many of that one's frames it keeps, and how many it adds. Each of those
 *   is a line, a column, and the key of a unit in four bytes, which is zero for the library.
 * - A chunk of units has their number, and for each its key and how many lines lie above it, in four bytes each, and
 *   where its name and its path start in the chunk. Those end in a NUL.
 */

import { addTo } from "../../support/sets.ts";
import { unitKey } from "../llvm/ir/frame-info.ts";
import { Writer } from "./bytes.ts";
import { Coff } from "./coff.ts";
import { type Frame, readStretches, type Stretch } from "./dwarf-frames.ts";
import { Elf } from "./elf.ts";
import { type ObjectFile, SECTION_SPAN } from "./object-file.ts";

export const FRAMES_SECTION = "kiln_frames";
/** The linker sorts by what follows the `$`, so this comes between the two marks of `system-support.ts`. */
const FRAMES_SECTION_ON_WINDOWS = ".kiln$m";
const [CODE, UNITS] = [0, 1];

export interface UnitEntry {
  readonly key: number;
  readonly name: string;
  readonly path: string;
  readonly linesAbove: number;
}

type Step = readonly [line: number, column: number, key: number];
const LIBRARY: Step = [0, 0, 0];

function opened(object: Uint8Array): readonly [file: ObjectFile, section: string] {
  return object[0] === 0x7f ? [new Elf(object), FRAMES_SECTION] : [new Coff(object), FRAMES_SECTION_ON_WINDOWS];
}

function addChunk(table: Writer, kind: number, body: Writer): void {
  table.unsigned(4, 8 + body.align(4).bytes.length, kind).append(body.bytes);
}

function addUnits(table: Writer, units: readonly UnitEntry[]): void {
  const texts = new Writer();
  const starts = new Map<string, number>();
  const startOf = (text: string): number => {
    const known = starts.get(text);
    if (known !== undefined) return known;
    starts.set(text, 12 + 16 * units.length + texts.bytes.length);
    texts.text(text);
    return startOf(text);
  };
  const body = new Writer().unsigned(4, units.length);
  for (const { key, linesAbove, name, path } of units) body.unsigned(4, key, linesAbove, startOf(name), startOf(path));
  addChunk(table, UNITS, body.append(texts.bytes));
}

function encode(stretches: readonly Stretch[], stepOf: (frame: Frame) => Step): Writer {
  const body = new Writer().unsigned(4, 0, stretches[stretches.length - 1].address % SECTION_SPAN);
  let [before, start]: [Step[], number] = [[], 0];
  for (const { address, frames } of stretches) {
    const steps = frames.map(stepOf).filter((step, i, all) => step !== LIBRARY || all[i - 1] !== LIBRARY);
    let kept = 0;
    while (kept < steps.length && steps[kept].every((number, i) => number === before[kept]?.[i])) kept++;
    if (kept === steps.length && kept === before.length) continue;
    body.varying((address % SECTION_SPAN) - start, kept, steps.length - kept);
    for (const [line, column, key] of steps.slice(kept)) body.varying(line, column).unsigned(4, key);
    [before, start] = [steps, address % SECTION_SPAN];
  }
  return body;
}

/** With `isDebugged`, the object has whole debug information, and keeps it. Otherwise it has a `FrameInfo`'s, and loses it. */
export function withFrameTable(object: Uint8Array, isDebugged: boolean): Uint8Array {
  const [file, name] = opened(object);
  const units = new Map<number, UnitEntry>();
  const stepOf = ({ name, path, line, column, isExternal }: Frame): Step => {
    if (isDebugged ? !isExternal : path === "0") return LIBRARY;
    const key = isDebugged ? unitKey(`${path}\0${name}`) : Number(path);
    if (isDebugged) units.set(key, { key, name: name.replace(/(?<=.)<.*>$/s, ""), path, linesAbove: 0 });
    return [line, column, key];
  };
  const bySection = new Map<number, Stretch[]>();
  for (const stretch of readStretches(file)) addTo(bySection, Math.floor(stretch.address / SECTION_SPAN), stretch);
  if (bySection.size === 0) return object;

  const table = new Writer();
  const distances = Array.from(bySection, ([section, stretches]) => {
    const at = table.bytes.length + 8;
    addChunk(table, CODE, encode(stretches, stepOf));
    return [at, section] as const;
  });
  if (isDebugged) addUnits(table, [...units.values()]);
  return file.with({ name, bytes: table.bytes, distances }, (each) => !isDebugged && each.startsWith(".debug_"));
}

/** These change whenever a line is added above one, so they join an object only as it is linked. */
export function withUnits(object: Uint8Array, units: readonly UnitEntry[]): Uint8Array {
  const table = new Writer();
  addUnits(table, units);
  const [file, name] = opened(object);
  return file.with({ name, bytes: table.bytes });
}
