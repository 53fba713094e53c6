/** Object files for Windows on x86-64, as far as adding a section takes. Microsoft's "PE Format" describes them. */

import { Reader, Writer } from "./bytes.ts";
import type { Addition, ObjectFile } from "./object-file.ts";

const [FILE_HEADER_SIZE, HEADER_SIZE, RELOCATION_SIZE, SYMBOL_SIZE] = [20, 40, 10, 18];
/** Where the file's header has them. */
const [COUNT, SYMBOLS, SYMBOL_COUNT] = [2, 8, 12];
/** Where a section's header has them. */
const [SIZE, DATA, RELOCATIONS, RELOCATION_COUNT, FLAGS] = [16, 20, 24, 32, 36];
const Relocation = { address: 1, relative: 4 } as const;
/** Initialized, aligned to four bytes, and readable. */
const CONSTANT_DATA = 0x4030_0040;
/** The first relocation is none, and holds their number. */
const HAS_MANY_RELOCATIONS = 0x0100_0000;

export class Coff implements ObjectFile {
  private readonly headers: readonly number[];

  constructor(private readonly bytes: Uint8Array) {
    this.headers = Array.from({ length: this.read(COUNT, 2) }, (_, i) => FILE_HEADER_SIZE + i * HEADER_SIZE);
  }

  resolved(name: string): Uint8Array {
    const header = this.headers.find((each) => this.nameAt(each) === name);
    if (header === undefined) return new Uint8Array();
    const start = this.read(header + DATA, 4);
    const copy = new Uint8Array(this.bytes.subarray(start, start + this.read(header + SIZE, 4)));
    const view = new DataView(copy.buffer);
    const first = this.read(header + RELOCATIONS, 4);
    const hasMany = (this.read(header + FLAGS, 4) & HAS_MANY_RELOCATIONS) !== 0;
    const count = hasMany ? this.read(first, 4) : this.read(header + RELOCATION_COUNT, 2);
    for (let i = Number(hasMany); i < count; i++) {
      const entry = new Reader(this.bytes, first + i * RELOCATION_SIZE);
      const [offset, { value, section }, kind] = [entry.unsigned(4), this.symbol(entry.unsigned(4)), entry.unsigned(2)];
      view.setUint32(offset, view.getUint32(offset, true) + value, true);
      if (kind === Relocation.address) view.setUint32(offset + 4, section, true);
    }
    return copy;
  }

  /** It keeps all its sections, since the linker is told to strip those for debuggers. `name` has at most eight letters. */
  with({ name, bytes, distances = [] }: Addition): Uint8Array {
    const afterHeaders = FILE_HEADER_SIZE + this.headers.length * HEADER_SIZE;
    const start = this.bytes.length + HEADER_SIZE;
    const header = new Writer().append(new TextEncoder().encode(name.padEnd(8, "\0")));
    header.unsigned(4, 0, 0, bytes.length, start, start + bytes.length, 0).unsigned(2, distances.length, 0);
    header.unsigned(4, CONSTANT_DATA);
    const tail = new Writer().append(bytes);
    for (const [offset, section] of distances)
      tail.unsigned(4, offset, this.symbolOf(section)).unsigned(2, Relocation.relative);

    const whole = new Uint8Array(start + tail.bytes.length);
    whole.set(this.bytes.subarray(0, afterHeaders));
    whole.set(header.bytes, afterHeaders);
    whole.set(this.bytes.subarray(afterHeaders), afterHeaders + HEADER_SIZE);
    whole.set(tail.bytes, start);
    const view = new DataView(whole.buffer);
    view.setUint16(COUNT, this.headers.length + 1, true);
    for (const at of [SYMBOLS, ...this.headers.flatMap((each) => [each + DATA, each + RELOCATIONS])])
      if (this.read(at, 4) !== 0) view.setUint32(at, this.read(at, 4) + HEADER_SIZE, true);
    // This kind of relocation counts from the end of its four bytes.
    for (const [offset] of distances) view.setUint32(start + offset, 4, true);
    return whole;
  }

  /** A long name is a slash and an offset into the strings, which follow the symbols. */
  private nameAt(header: number): string {
    const name = new TextDecoder().decode(this.bytes.subarray(header, header + 8)).replaceAll("\0", "");
    const strings = this.read(SYMBOLS, 4) + this.read(SYMBOL_COUNT, 4) * SYMBOL_SIZE;
    return name.startsWith("/") ? new Reader(this.bytes, strings + Number(name.slice(1))).text() : name;
  }

  private symbol(index: number): { readonly value: number; readonly section: number; readonly next: number } {
    const at = this.read(SYMBOLS, 4) + index * SYMBOL_SIZE;
    return { value: this.read(at + 8, 4), section: this.read(at + 12, 2), next: index + 1 + this.read(at + 17, 1) };
  }

  /** Each section has a symbol at its start. */
  private symbolOf(section: number): number {
    let index = 0;
    while (this.symbol(index).section !== section || this.symbol(index).value !== 0) index = this.symbol(index).next;
    return index;
  }

  private read(at: number, size: number): number {
    return new Reader(this.bytes, at).unsigned(size);
  }
}
