/** Suggestions for mistyped names. */

import type { Code } from "../../support/codes.ts";
import { Abandoned, type Note } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import type { Identifier } from "../../syntax/tree.ts";

/** Counts a swap of neighbours as one edit. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

export function nearest(wrong: string, names: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.min(2, Math.floor(wrong.length / 3));
  for (const name of names) {
    if (name === wrong || Math.abs(name.length - wrong.length) > limit) continue;
    const distance = editDistance(wrong.toLowerCase(), name.toLowerCase());
    // A short word with another initial is more likely another word.
    if (distance > limit || (wrong.length < 5 && wrong[0].toLowerCase() !== name[0].toLowerCase())) continue;
    best = name;
    limit = distance - 1;
  }
  return best;
}

/** The end of a message that offers the nearest of `names`; empty if none is near. */
export function didYouMean(wrong: string, names: Iterable<string>): string {
  const best = nearest(wrong, names);
  return best === undefined ? "" : `; did you mean '${best}'?`;
}

/** Fails at a name that means nothing, and offers the nearest of `names` as its fix. */
export function failMisspelled(
  code: Code,
  { text, span: at }: Identifier,
  message: string,
  names: Iterable<string>,
  notes?: readonly Note[],
): never {
  const best = nearest(text, names);
  const fixes = best !== undefined && textOf(at) === text ? [{ at, replacement: best }] : [];
  throw new Abandoned({ code, at, message: message + didYouMean(text, best ? [best] : []), notes, fixes });
}
