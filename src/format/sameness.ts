/** What formatting must not change. */

import type { SourceLine } from "./statements.ts";

const PLACES: ReadonlySet<string> = new Set(["span", "operatorSpan", "colon", "file"]);

/** A docstring may be indented anew. */
function words(text: unknown): unknown {
  return typeof text === "string" ? text.replace(/\s+/g, "") : text;
}

type Data = Readonly<Record<string, unknown>>;

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}

function isFraction(value: Data): value is Data & Record<"numerator" | "denominator", bigint> {
  return value.kind === "float";
}

/** Apart from places. It takes no stack, since a long sum is a deep tree. */
export function sameTree(first: unknown, second: unknown): boolean {
  const pending = [first, second];
  while (pending.length > 0) {
    const [b, a] = [pending.pop(), pending.pop()];
    if (!isData(a) || !isData(b)) return false;
    if (a.length !== b.length) return false;
    if (a.kind === "expression" && isData(a.value) && isData(b.value) && a.value.kind === "string") {
      if (words(a.value.value) !== words(b.value.value)) return false;
      continue;
    }
    // `1.` may have become `1.0`.
    if (isFraction(a) && isFraction(b) && a.numerator * b.denominator === b.numerator * a.denominator) continue;
    for (const key in a) {
      if (a[key] === b[key] || PLACES.has(key)) continue;
      if (key !== "docstring") pending.push(a[key], b[key]);
      else if (words(a[key]) !== words(b[key])) return false;
    }
  }
  return true;
}

function commentsOf(lines: readonly SourceLine[]): string {
  const found: string[] = [];
  for (const { leaves } of lines)
    for (const { kind, text, comments } of leaves)
      if (kind === "comment" || comments) found.push(comments?.join("") ?? text);
  // Two comments may come to share a line, and one may pass another.
  return found.join("").replace(/\s/g, "").split("#").sort().join("#");
}

/** Gives a test for whether other lines have the comments that these have now. */
export function sameComments(lines: readonly SourceLine[]): (others: readonly SourceLine[]) => boolean {
  const comments = commentsOf(lines);
  return (others) => commentsOf(others) === comments;
}
