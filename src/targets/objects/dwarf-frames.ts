/** Which frames each address of some code lies in, inlined ones included, by the DWARF 4 that LLVM has written. */

import { Reader } from "./bytes.ts";
import { type LineRow, readLines } from "./dwarf-lines.ts";
import type { ObjectFile } from "./object-file.ts";

export interface Frame {
  readonly name: string;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly isExternal: boolean;
}

/** The frames from an address up to the next one's, outermost first. */
export interface Stretch {
  readonly address: number;
  readonly frames: readonly Frame[];
}

const Tag = { inlined: 0x1d, subprogram: 0x2e } as const;
const At = {
  name: 0x03,
  lines: 0x10,
  low: 0x11,
  high: 0x12,
  origin: 0x31,
  external: 0x3f,
  ranges: 0x55,
  callColumn: 0x57,
  callFile: 0x58,
  callLine: 0x59,
} as const;
const Form = { signed: 0x0d, unsigned: 0x0f, shortBlock: 0x0a, expression: 0x18, present: 0x19 } as const;
// biome-ignore format: a table
const SIZES: Readonly<Record<number, number>> = { 1: 8, 5: 2, 6: 4, 7: 8, 11: 1, 12: 1, 14: 4, 16: 4, 19: 4, 23: 4 };

interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly attributes: readonly (readonly [name: number, form: number])[];
}

/** A function, or a call that was inlined into `outer`. */
interface Entry {
  readonly values: ReadonlyMap<number, number>;
  readonly outer: Entry | undefined;
}

function readAbbreviations(reader: Reader): Map<number, Abbreviation> {
  const all = new Map<number, Abbreviation>();
  for (let code = reader.varying(); code !== 0; code = reader.varying()) {
    const [tag, children] = [reader.varying(), reader.unsigned(1)];
    const attributes: [number, number][] = [];
    for (
      let name = reader.varying(), form = reader.varying();
      name !== 0;
      name = reader.varying(), form = reader.varying()
    )
      attributes.push([name, form]);
    all.set(code, { tag, hasChildren: children !== 0, attributes });
  }
  return all;
}

function readValue(reader: Reader, form: number): number {
  if (form in SIZES) return reader.unsigned(SIZES[form]);
  if (form === Form.signed || form === Form.unsigned) return reader.varying(form === Form.signed);
  if (form === Form.present) return 1;
  if (form !== Form.expression && form !== Form.shortBlock) throw new Error(`DWARF's form ${form} is not known`);
  const size = form === Form.shortBlock ? reader.unsigned(1) : reader.varying();
  reader.at += size;
  return 0;
}

class CompileUnit {
  /** By their offsets in the unit, outer ones first. */
  private readonly entries = new Map<number, Entry>();
  private readonly root: Entry["values"];
  private readonly names = new Map<number, string>();

  constructor(
    private readonly sections: Readonly<Record<"abbrev" | "line" | "str" | "ranges", Uint8Array>>,
    bytes: Uint8Array,
  ) {
    const reader = new Reader(bytes, 6);
    const abbreviations = readAbbreviations(new Reader(sections.abbrev, reader.unsigned(4)));
    const open: (Entry | undefined)[] = [];
    let root: Entry["values"] | undefined;
    for (reader.at = 11; reader.at < bytes.length; ) {
      const offset = reader.at;
      const abbreviation = abbreviations.get(reader.varying());
      if (abbreviation === undefined) {
        open.pop();
        continue;
      }
      const { tag, hasChildren, attributes } = abbreviation;
      const values = new Map(attributes.map(([name, form]) => [name, readValue(reader, form)]));
      const entry = tag === Tag.inlined || tag === Tag.subprogram ? { values, outer: open.at(-1) } : undefined;
      root ??= values;
      if (entry) this.entries.set(offset, entry);
      if (hasChildren) open.push(entry ?? open.at(-1));
    }
    this.root = root ?? new Map();
  }

  stretches(): Stretch[] {
    const { files, rows } = readLines(this.sections.line, this.root.get(At.lines) ?? 0);
    const extents = [...this.entries.values()].flatMap((entry) =>
      this.rangesOf(entry).map((range) => ({ entry, range })),
    );
    const starts = new Set([...rows.map(({ address }) => address), ...extents.flatMap(({ range }) => range)]);
    const addresses = [...starts].sort((a, b) => a - b);
    const positions = new Map(addresses.map((address, i) => [address, i]));
    const innermost = new Array<Entry | undefined>(addresses.length);
    for (const { entry, range } of extents) innermost.fill(entry, positions.get(range[0]), positions.get(range[1]));
    // One run of code may start where another ends.
    const rowAt = new Map(rows.toSorted((a, b) => Number(b.isEnd) - Number(a.isEnd)).map((row) => [row.address, row]));

    let row: LineRow | undefined;
    return addresses.map((address, i) => {
      row = rowAt.get(address) ?? row;
      const frames: Frame[] = [];
      let place = [row?.file, row?.line, row?.column];
      for (let entry = innermost[i]; entry; entry = entry.outer) {
        const { values } = entry;
        const [file = 0, line = 0, column = 0] = place;
        const declared = this.entries.get(values.get(At.origin) ?? 0)?.values ?? values;
        frames.unshift({
          name: this.nameOf(declared),
          path: files[file],
          line,
          column,
          isExternal: declared.has(At.external),
        });
        place = [values.get(At.callFile), values.get(At.callLine), values.get(At.callColumn)];
      }
      // With lines alone, LLVM describes no function that has nothing inlined into it.
      if (frames.length === 0 && row?.isEnd === false)
        frames.push({ name: "", path: files[row.file], line: row.line, column: row.column, isExternal: false });
      return { address, frames };
    });
  }

  private nameOf(values: Entry["values"]): string {
    const offset = values.get(At.name) ?? 0;
    const name = this.names.get(offset) ?? new Reader(this.sections.str, offset).text();
    this.names.set(offset, name);
    return name;
  }

  private rangesOf({ values }: Entry): (readonly [number, number])[] {
    const [low, list] = [values.get(At.low), values.get(At.ranges)];
    if (list === undefined) return low === undefined ? [] : [[low, low + (values.get(At.high) ?? 0)]];
    const reader = new Reader(this.sections.ranges, list);
    const ranges: [number, number][] = [];
    let base = this.root.get(At.low) ?? 0;
    for (;;) {
      const [start, end] = [reader.unsigned(8), reader.unsigned(8)];
      if (start === 0 && end === 0) return ranges;
      if (start > Number.MAX_SAFE_INTEGER) base = end;
      else ranges.push([base + start, base + end]);
    }
  }
}

/** In the order of their addresses. Units of another version of DWARF are another compiler's, and are passed over. */
export function readStretches(object: ObjectFile): Stretch[] {
  const [info, abbrev, line, str, ranges] = ["info", "abbrev", "line", "str", "ranges"].map((name) =>
    object.resolved(`.debug_${name}`),
  );
  const units: Stretch[][] = [];
  for (const reader = new Reader(info); reader.at < info.length; ) {
    const start = reader.at;
    const [length, version] = [reader.unsigned(4), reader.unsigned(2)];
    reader.at = start + 4 + length;
    if (version === 4)
      units.push(new CompileUnit({ abbrev, line, str, ranges }, info.subarray(start, reader.at)).stretches());
  }
  return units.flat().sort((a, b) => a.address - b.address || a.frames.length - b.frames.length);
}
