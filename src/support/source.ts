/** Source text and positions in it. Positions are offsets; lines are worked out only when shown. */

import type { StatedVersion } from "./language/version.ts";

export interface Position {
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1, in code points. */
  readonly column: number;
}

/** How many of the `sorted` offsets are at most `offset`. */
export function countUpTo(sorted: readonly number[], offset: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class SourceFile {
  private lineStarts: number[] | undefined;
  /** Where the code points end that take two units. */
  private pairEnds: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    /** Part of Kiln's own library: checked only when reached, and folded away in stack traces. */
    readonly isLibrary: boolean = false,
    /** Without one, it is in the latest Mojo. */
    readonly language?: StatedVersion,
  ) {}

  position(offset: number): Position {
    const starts = this.starts();
    const line = Math.max(1, countUpTo(starts, offset));
    const start = starts[line - 1];
    const end = Math.min(offset, this.text.length);
    this.pairEnds ??= Array.from(this.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (pair) => pair.index + 2);
    return { line, column: end - start - (countUpTo(this.pairEnds, end) - countUpTo(this.pairEnds, start)) + 1 };
  }

  /** The text of a line, without its ending. */
  line(line: number): string {
    const starts = this.starts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/[\r\n]+$/, "");
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }
}

export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  /** For a call, the offset of its opening parenthesis. */
  readonly parenthesis?: number;
  /** The code here is the compiler's own, on behalf of a declaration. A trace leaves it out. */
  readonly isImplied?: boolean;
}

export function textOf(span: Span): string {
  return span.file.text.slice(span.start, span.end);
}

/** `path:line:column` of the span's start. */
export function describeSpan(span: Span): string {
  const { line, column } = span.file.position(span.start);
  return `${span.file.path}:${line}:${column}`;
}
