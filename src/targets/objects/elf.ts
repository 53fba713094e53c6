/** 64-bit ELF files for x86-64 and AArch64, as far as adding a section to an object takes. The System V ABI describes them. */

import { Reader, Writer } from "./bytes.ts";
import type { Addition, ObjectFile } from "./object-file.ts";

const HEADER_SIZE = 64;
const ENTRY_SIZE = 24;
/** Where the file's header has them. */
const [MACHINE, TABLE, COUNT] = [18, 40, 60];
const [PROGRAM_BITS, SYMBOLS, RELOCATIONS] = [1, 2, 4];
const [ALLOCATED, NAMES_ITS_TARGET, EXCLUDED] = [2, 0x40, 0x8000_0000];

/** The types of relocation, by machine. */
const KINDS: Readonly<Record<number, { readonly address: number; readonly relative: number }>> = {
  62: { address: 1, relative: 2 },
  183: { address: 257, relative: 261 },
};

export interface Section {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly bytes: Uint8Array;
  /** For relocations, the section that they apply to. */
  readonly target: number;
}

export class Elf implements ObjectFile {
  readonly sections: readonly Section[];
  private readonly table: number;
  private readonly names: number;

  constructor(private readonly bytes: Uint8Array) {
    this.table = this.read(TABLE, 8);
    this.names = this.read(COUNT + 2, 2);
    const headerOf = (i: number): number => this.table + i * HEADER_SIZE;
    const namesStart = this.read(headerOf(this.names) + 24, 8);
    this.sections = Array.from({ length: this.read(COUNT, 2) }, (_, i) => {
      const header = new Reader(bytes, headerOf(i));
      const [name, type, flags, address, start, size, , target] = [4, 4, 8, 8, 8, 8, 4, 4].map((each) =>
        header.unsigned(each),
      );
      return {
        name: new Reader(bytes, namesStart + name).text(),
        type,
        flags,
        address,
        bytes: bytes.subarray(start, start + size),
        target,
      };
    });
  }

  resolved(name: string): Uint8Array {
    const number = this.sections.findIndex((section) => section.name === name);
    const copy = new Uint8Array(this.sections[number]?.bytes ?? []);
    const view = new DataView(copy.buffer);
    const relocations = this.sections.find(({ type, target }) => type === RELOCATIONS && target === number);
    if (relocations === undefined) return copy;
    const [entries, symbols] = [new Reader(relocations.bytes), new Reader(this.sections[this.symbolTable].bytes)];
    while (entries.at < relocations.bytes.length) {
      const [offset, kind, symbol, addend] = [
        entries.unsigned(8),
        entries.unsigned(4),
        entries.unsigned(4),
        entries.unsigned(8),
      ];
      symbols.at = symbol * ENTRY_SIZE + 6;
      const section = symbols.unsigned(2);
      view.setUint32(offset, symbols.unsigned(8) + addend, true);
      if (kind === this.kinds.address) view.setUint32(offset + 4, section, true);
    }
    return copy;
  }

  with(
    { name, bytes, distances = [], isUnloaded }: Addition,
    drops: (name: string) => boolean = () => false,
  ): Uint8Array {
    const count = this.sections.length;
    const oldNames = this.sections[this.names].bytes;
    const names = new Writer().append(oldNames).text(`.rela${name}`).bytes;
    const relocations = new Writer();
    for (const [offset, section] of distances)
      relocations.unsigned(8, offset).unsigned(4, this.kinds.relative, this.symbolOf(section)).unsigned(8, 0);

    const start = Math.ceil(this.bytes.length / 8) * 8;
    const tail = new Writer();
    const [atNames, atBytes, atRelocations, atTable] = [names, bytes, relocations.bytes, []].map((part) => {
      const at = start + tail.bytes.length;
      tail.append(part).align(8);
      return at;
    });
    tail.append(this.bytes.subarray(this.table, this.table + count * HEADER_SIZE));
    tail
      .unsigned(4, oldNames.length + ".rela".length, PROGRAM_BITS)
      .unsigned(8, isUnloaded ? 0 : ALLOCATED, 0, atBytes, bytes.length);
    tail.unsigned(4, 0, 0).unsigned(8, isUnloaded ? 1 : 4, 0);
    if (distances.length > 0) {
      tail
        .unsigned(4, oldNames.length, RELOCATIONS)
        .unsigned(8, NAMES_ITS_TARGET, 0, atRelocations, relocations.bytes.length);
      tail.unsigned(4, this.symbolTable, count).unsigned(8, 8, ENTRY_SIZE);
    }

    const whole = new Uint8Array(start + tail.bytes.length);
    whole.set(this.bytes);
    whole.set(tail.bytes, start);
    const patch = (at: number, size: number, ...values: number[]): void =>
      whole.set(new Writer().unsigned(size, ...values).bytes, at);
    patch(TABLE, 8, atTable);
    patch(COUNT, 2, count + (distances.length > 0 ? 2 : 1));
    patch(atTable + this.names * HEADER_SIZE + 24, 8, atNames, names.length);
    for (const [i, section] of this.sections.entries())
      if (section.type !== RELOCATIONS && drops(section.name))
        patch(atTable + i * HEADER_SIZE + 8, 8, section.flags + EXCLUDED);
    return whole;
  }

  private get kinds(): (typeof KINDS)[number] {
    return KINDS[this.read(MACHINE, 2)];
  }

  private get symbolTable(): number {
    return this.sections.findIndex(({ type }) => type === SYMBOLS);
  }

  /** A symbol at the start of a section, as debug information that mentions the section needs too. */
  private symbolOf(section: number): number {
    const symbols = new Reader(this.sections[this.symbolTable].bytes);
    for (let symbol = 0; ; symbol++) {
      symbols.at = symbol * ENTRY_SIZE + 6;
      if (symbols.unsigned(2) === section && symbols.unsigned(8) === 0) return symbol;
    }
  }

  private read(at: number, size: number): number {
    return new Reader(this.bytes, at).unsigned(size);
  }
}
