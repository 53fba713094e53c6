/** Reading and writing the little-endian numbers of object files. */

export class Reader {
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    public at: number = 0,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Of 1, 2, 4 or 8 bytes. The largest is exact below 2^53. */
  unsigned(size: number): number {
    const { view, at } = this;
    this.at += size;
    if (size < 4) return size === 1 ? view.getUint8(at) : view.getUint16(at, true);
    return view.getUint32(at, true) + (size === 8 ? view.getUint32(at + 4, true) * 2 ** 32 : 0);
  }

  /** LEB128. */
  varying(isSigned: boolean = false): number {
    let [value, scale] = [0, 1];
    for (;;) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * scale;
      scale *= 0x80;
      if (!(byte & 0x80)) return isSigned && byte & 0x40 ? value - scale : value;
    }
  }

  /** Up to a NUL. */
  text(): string {
    const start = this.at;
    this.at = this.bytes.indexOf(0, start) + 1;
    return new TextDecoder().decode(this.bytes.subarray(start, this.at - 1));
  }
}

export class Writer {
  readonly bytes: number[] = [];

  unsigned(size: number, ...values: readonly number[]): this {
    for (const value of values) for (let i = 0; i < size; i++) this.bytes.push(Math.floor(value / 256 ** i) & 0xff);
    return this;
  }

  varying(...values: readonly number[]): this {
    for (let value of values) {
      for (; value >= 0x80; value = Math.floor(value / 0x80)) this.bytes.push((value & 0x7f) | 0x80);
      this.bytes.push(value);
    }
    return this;
  }

  append(bytes: Iterable<number>): this {
    for (const byte of bytes) this.bytes.push(byte);
    return this;
  }

  text(text: string): this {
    return this.append(new TextEncoder().encode(`${text}\0`));
  }

  align(alignment: number): this {
    return this.append(new Uint8Array(-this.bytes.length & (alignment - 1)));
  }
}
