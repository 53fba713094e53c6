/** The code that makes a fresh copy of compile-time memory: allocate each piece, copy its bytes, then link them up. */

import { addressOf, constant, I64, type Image, type LlvmVariable, PTR, type Value, VOID } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import { allocate } from "./heap.ts";

export interface Piece {
  /** Otherwise it is in the current frame. */
  readonly onHeap: boolean;
  readonly size: number;
  /** The bytes after this many are uninitialized. */
  readonly used: number;
  readonly alignment: number;
  readonly image: Image;
  /** Pointers into pieces, by their position. */
  readonly links: { readonly offset: number; readonly target: number; readonly addend: number }[];
}

/** With more pieces and links than this, loops read them from tables, so that the code stays small. */
const MAXIMUM_UNROLLED = 24;
const UNALIGNED = { alignment: 1 };
const CELL = { alignment: 8 };

/** The bytes of a piece as static data. */
type DataOf = (piece: Piece, position: number) => LlvmVariable;

/** Writes a table of numbers and addresses, in eight bytes each, and a loop over its rows. */
function forEachRow(
  b: Emitter,
  rows: readonly (readonly (number | LlvmVariable)[])[],
  body: (cells: readonly Value[]) => void,
): void {
  if (rows.length === 0) return;
  const cells = rows.flat();
  const numbers = BigInt64Array.from(cells, (cell) => (typeof cell === "number" ? BigInt(cell) : 0n));
  const addresses = cells.flatMap((cell, i) =>
    typeof cell === "number" ? [] : [{ offset: 8 * i, value: addressOf(cell) }],
  );
  const table = b.symbols.variable("data", numbers.byteLength, 8, { bytes: new Uint8Array(numbers.buffer), addresses });
  b.repeat(rows.length, (index) => {
    const row = b.element(addressOf(table), index, 8 * rows[0].length);
    const read = (cell: number | LlvmVariable, i: number): Value =>
      typeof cell === "number"
        ? b.cast("trunc", b.load(I64, b.offset(row, 8 * i), CELL), b.word)
        : b.load(PTR, b.offset(row, 8 * i), CELL);
    body(rows[0].map(read));
  });
}

/** The program cannot go on without its constants. */
function allocateOrAbort(b: Emitter, size: Value, alignment: Value): Value {
  const address = allocate(b, size, alignment);
  const [exhausted, allocated] = b.branch(b.icmp("eq", address, addressOf(undefined)), true);
  b.enter(exhausted);
  b.abort();
  b.emit({ kind: "unreachable" }, []);
  b.enter(allocated);
  return address;
}

function place(b: Emitter, piece: Piece, position: number, dataOf: DataOf, destination: Value): Value {
  const { size, alignment, used } = piece;
  const fresh = (): Value =>
    piece.onHeap
      ? allocateOrAbort(b, constant(b.word, Math.max(size, 1)), constant(b.word, alignment))
      : b.alloca(size, alignment);
  const address = position === 0 ? destination : fresh();
  if (used > 0) b.copy(address, addressOf(dataOf(piece, position)), used, { alignment });
  return address;
}

function materializeFromTables(b: Emitter, pieces: readonly Piece[], dataOf: DataOf, destination: Value): void {
  const directory = allocateOrAbort(b, constant(b.word, 8 * pieces.length), constant(b.word, 8));
  const entry = (position: Value): Value => b.element(directory, position, 8);
  for (const [i, piece] of pieces.entries()) {
    if (piece.onHeap) continue;
    const address = b.cast("addrspacecast", place(b, piece, i, dataOf, destination), PTR);
    b.store(address, entry(constant(b.word, i)), CELL);
  }
  const allocations = pieces.flatMap((piece, i) =>
    piece.onHeap ? [[i, Math.max(piece.size, 1), piece.alignment, piece.used, dataOf(piece, i)]] : [],
  );
  forEachRow(b, allocations, ([position, size, alignment, used, data]) => {
    const address = allocateOrAbort(b, size, alignment);
    b.copy(address, data, used, UNALIGNED);
    b.store(address, entry(position), CELL);
  });
  const links = pieces.flatMap((piece, i) =>
    piece.links.map(({ offset, target, addend }) => [i, offset, target, addend]),
  );
  forEachRow(b, links, ([position, offset, target, addend]) => {
    const within = (piece: Value, bytes: Value): Value => b.element(b.load(PTR, entry(piece), CELL), bytes, 1);
    b.store(within(target, addend), within(position, offset), UNALIGNED);
  });
  b.callLibrary("free", VOID, [directory]);
}

/** The first piece goes to `destination`. */
export function materialize(b: Emitter, pieces: readonly Piece[], dataOf: DataOf, destination: Value): void {
  if (pieces.reduce((sum, piece) => sum + 1 + piece.links.length, 0) > MAXIMUM_UNROLLED) {
    materializeFromTables(b, pieces, dataOf, destination);
    return;
  }
  const addresses = pieces.map((piece, i) => place(b, piece, i, dataOf, destination));
  for (const [i, { links }] of pieces.entries()) {
    for (const { offset, target, addend } of links) {
      b.store(b.offset(addresses[target], addend), b.offset(addresses[i], offset), UNALIGNED);
    }
  }
}
