/** What making a table of frames needs of an object, in any format. */

/** In an object, an address counts from its section's number times this. */
export const SECTION_SPAN = 2 ** 32;

export interface Addition {
  readonly name: string;
  readonly bytes: readonly number[];
  /** Four bytes at each offset become the distance from there to the start of a section. */
  readonly distances?: readonly (readonly [offset: number, section: number])[];
  /** It is for tools, and not part of the running program. */
  readonly isUnloaded?: boolean;
}

export interface ObjectFile {
  /** A copy of a section of debug information, with its relocations applied. */
  resolved(name: string): Uint8Array;
  /** The object with one more section. Those that `drops` picks by name stay out of the program. */
  with(addition: Addition, drops?: (name: string) => boolean): Uint8Array;
}
