/**
 * Allocations and pointers: checked access to the interpreter's bytes.
 *
 * Every byte has a shadow that tells whether it is initialized. A stored pointer is its numeric address, so it
 * survives any way of copying bytes; the allocation also remembers the pointer itself, which is quicker to load and
 * keeps its target even when it points out of bounds.
 */

import { fail } from "../../support/diagnostics.ts";
import type { Lane } from "../../terms/dtype.ts";
import type { Region } from "../../terms/frozen.ts";
import type { Term } from "../../terms/term.ts";
import { NO_SITE, releaseNotes, type Site } from "../sites.ts";
import type { Arena } from "./arena.ts";

export const POINTER_SIZE = 8;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Bytes and their shadow, shared by many small allocations. */
export class Store {
  view: DataView;
  missingView: DataView;

  constructor(
    public bytes: Uint8Array,
    /** 1 for each byte that is not initialized. */
    public missing: Uint8Array,
  ) {
    this.view = viewOf(bytes);
    this.missingView = viewOf(missing);
  }

  static ofSize(size: number): Store {
    const both = new Uint8Array(2 * size);
    return new Store(both.subarray(0, size), both.subarray(size));
  }

  /** Copies its contents there, and keeps them there from now on. */
  moveTo(bytes: Uint8Array, missing: Uint8Array): void {
    bytes.set(this.bytes);
    missing.set(this.missing);
    this.bytes = bytes;
    this.missing = missing;
    this.view = viewOf(bytes);
    this.missingView = viewOf(missing);
  }

  /** `fill` costs more to call than a short loop takes. */
  setMissing(at: number, size: number, flag: 0 | 1): void {
    const { missing } = this;
    if (size > 32) missing.fill(flag, at, at + size);
    else for (let i = 0; i < size; i++) missing[at + i] = flag;
  }

  isInitialized(at: number, size: number): boolean {
    const { missing } = this;
    for (let i = 0; i < size; i++) if (missing[at + i] !== 0) return false;
    return true;
  }
}

export const NO_BYTES: Store = Store.ofSize(0);

/** Keeps a copy of an allocation's address, store and rights for hot code, and must be told when they change. */
export interface Mirror {
  placed(allocation: Allocation): void;
  /** It may move the store, so no view of that must be in use. */
  refresh(allocation: Allocation): void;
  released(allocation: Allocation): void;
}

export class Allocation {
  /** How far reads and writes may go without further checks: the size, or 0 if something stands in the way. */
  readable: number;
  writable: number;
  alive = true;
  /** 0 until somebody needs it. */
  address = 0;
  /** The pointer last stored in each word. It counts only while the bytes there still spell its address. */
  pointers: (Pointer | undefined)[] | undefined = undefined;
  /** Supplies the bytes on first access. */
  populate: (() => void) | undefined = undefined;
  /** What it stands for outside any memory graph: a `StringAddress` or a function. */
  external: Term | undefined = undefined;
  /** The bytes that its arena has counted against the limit for it. */
  charged = 0;
  /** Set once hot code has met it, with where the copy is. */
  mirror: Mirror | undefined = undefined;
  descriptor = 0;
  /** Where it was freed. */
  releasedAt: Site = NO_SITE;
  /** While it waits to be a slot again: the next that does. */
  nextIdle: Allocation | undefined = undefined;

  constructor(
    readonly region: Region,
    readonly size: number,
    public alignment: number,
    public store: Store,
    readonly start: number,
    /** Absent for what outlives every evaluation. */
    readonly arena: Arena | undefined,
  ) {
    this.readable = size;
    this.writable = region === "constant" ? 0 : size;
  }
}

export class Pointer {
  constructor(
    readonly base: Allocation,
    readonly offset: number,
  ) {}
}

export const NOWHERE: Allocation = new Allocation("constant", 0, 1, NO_BYTES, 0, undefined);

/** An integer used as a pointer, such as null, which is no allocation's address. */
export class WildPointer extends Pointer {
  constructor(
    readonly address: Lane,
    /** It was some allocation's address once. */
    readonly stale: boolean,
  ) {
    super(NOWHERE, 0);
  }
}

export const NULL: Pointer = new WildPointer(0, false);

export function isNull(pointer: Pointer): boolean {
  return pointer instanceof WildPointer && pointer.address === 0;
}

export function failUninitialized(): never {
  return fail("uninitialized-read", undefined, "use of a value that was read from uninitialized memory");
}

/** Checks that `size` bytes at `offset` in the pointer's allocation exist, and has them supplied. */
function requireBytes(pointer: Pointer, offset: number, size: number, verb: "read" | "write"): void {
  const { base } = pointer;
  if (pointer instanceof WildPointer && !pointer.stale) {
    const what = pointer.address === 0 ? "a null pointer" : `the invalid address 0x${pointer.address.toString(16)}`;
    fail("invalid-address", undefined, `${verb} through ${what}`);
  }
  if (base === NOWHERE || !base.alive) {
    const what = base.region === "stack" ? "a variable whose function has returned" : "memory that has been freed";
    fail("use-after-free", undefined, `${verb} of ${what}`, releaseNotes(base.releasedAt));
  }
  if (offset < 0 || size < 0 || offset + size > base.size) {
    const where = `at offset ${offset} of a ${base.region} allocation of ${base.size}`;
    fail("out-of-bounds", undefined, `out-of-bounds ${verb} of ${size} ${size === 1 ? "byte" : "bytes"} ${where}`);
  }
  const { populate } = base;
  if (populate === undefined) return;
  base.populate = undefined;
  populate();
  base.mirror?.refresh(base);
}

/** `offset` counts from the start of the pointer's allocation. */
export function checkRead(pointer: Pointer, offset: number, size: number): void {
  if (offset < 0 || size < 0 || offset + size > pointer.base.readable) requireBytes(pointer, offset, size, "read");
}

export function checkWrite(pointer: Pointer, offset: number, size: number): void {
  const { base } = pointer;
  if (offset >= 0 && size >= 0 && offset + size <= base.writable) return;
  requireBytes(pointer, offset, size, "write");
  if (base.region === "constant") fail("write-to-constant", undefined, "write to constant memory");
  if (base.writable === base.size) return;
  // It still shares the bytes of a frozen term.
  base.arena?.charge(base, base.size);
  base.store = new Store(base.store.bytes.slice(), base.store.missing.slice());
  base.writable = base.size;
  base.mirror?.refresh(base);
}

/** Larger allocations find their pointers by address alone. */
const MAXIMUM_REMEMBERING_SIZE = 1 << 24;

export function rememberPointer(allocation: Allocation, offset: number, pointer: Pointer): void {
  if (allocation.size > MAXIMUM_REMEMBERING_SIZE) return;
  allocation.pointers ??= new Array(allocation.size >> 3);
  allocation.pointers[offset >> 3] = pointer;
}

function copyStored(to: Store, at: number, from: Store, start: number, size: number): void {
  if (size <= 128 && (to !== from || at <= start || at >= start + size)) {
    let i = 0;
    for (; i + 4 <= size; i += 4) {
      to.view.setInt32(at + i, from.view.getInt32(start + i, true), true);
      to.missingView.setInt32(at + i, from.missingView.getInt32(start + i, true), true);
    }
    for (; i < size; i++) {
      to.bytes[at + i] = from.bytes[start + i];
      to.missing[at + i] = from.missing[start + i];
    }
  } else if (to === from) {
    to.bytes.copyWithin(at, start, start + size);
    to.missing.copyWithin(at, start, start + size);
  } else {
    to.bytes.set(from.bytes.subarray(start, start + size), at);
    to.missing.set(from.missing.subarray(start, start + size), at);
  }
}

/** The ranges may overlap. Each starts some bytes past its pointer. */
export function copyBytes(destination: Pointer, past: number, source: Pointer, beyond: number, size: number): void {
  if (size === 0) return;
  const to = destination.offset + past;
  const from = source.offset + beyond;
  checkRead(source, from, size);
  checkWrite(destination, to, size);
  copyChecked(destination.base, to, source.base, from, size);
}

function copyChecked(destination: Allocation, to: number, source: Allocation, from: number, size: number): void {
  copyStored(destination.store, destination.start + to, source.store, source.start + from, size);
  const { pointers } = source;
  if (pointers === undefined || (to - from) % POINTER_SIZE !== 0) return;
  const remembered = source === destination ? pointers.slice(from >> 3, (from + size) >> 3) : undefined;
  for (let i = 0; i + POINTER_SIZE <= size; i += POINTER_SIZE) {
    const pointer = remembered ? remembered[i >> 3] : pointers[(from + i) >> 3];
    if (pointer) rememberPointer(destination, to + i, pointer);
  }
}

/** A view, which is good until memory next changes, of bytes that must be initialized. */
export function bytesAt(pointer: Pointer, size: number): Uint8Array {
  if (size === 0) return NO_BYTES.bytes;
  checkRead(pointer, pointer.offset, size);
  const { store, start } = pointer.base;
  const at = start + pointer.offset;
  if (!store.isInitialized(at, size)) failUninitialized();
  return store.bytes.subarray(at, at + size);
}

/** A view of bytes that now count as initialized, for the caller to fill. */
export function bytesToWrite(pointer: Pointer, size: number): Uint8Array {
  if (size === 0) return NO_BYTES.bytes;
  checkWrite(pointer, pointer.offset, size);
  const { store, start } = pointer.base;
  const at = start + pointer.offset;
  store.setMissing(at, size, 0);
  return store.bytes.subarray(at, at + size);
}

/** How many bytes come before the first `byte`, looking at no more than `limit`; -1 if there is none. */
export function findByte(pointer: Pointer, byte: number, limit: number): number {
  for (let i = 0; i < limit; i++) {
    checkRead(pointer, pointer.offset + i, 1);
    const { store, start } = pointer.base;
    if (store.missing[start + pointer.offset + i]) failUninitialized();
    if (store.bytes[start + pointer.offset + i] === byte) return i;
  }
  return -1;
}

export function textAt(pointer: Pointer, length: number = findByte(pointer, 0, Number.POSITIVE_INFINITY)): string {
  // A browser decodes nothing that lies in the hot tier's shared memory.
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesAt(pointer, length).slice());
}
