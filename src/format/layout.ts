/** Spreads one statement over as many lines as it needs. Each way to cut a line is tried in turn, and then its parts. */

import { cutAtFirstBrackets, cutAtLastBrackets } from "./brackets.ts";
import { Leaf, Line, Priority } from "./line.ts";
import { cutString, dropParenthesesOfString, joinStrings, wrapString } from "./long-strings.ts";

type Cut = (line: Line, limit: number) => Line[] | undefined;

/** Cuts after each leaf that `ends` a part. A comment outside all brackets is a part of its own. */
function parts(line: Line, ends: (leaf: Leaf) => boolean): Leaf[][] {
  const rows: Leaf[][] = [[]];
  let depth = 0;
  for (const leaf of line.leaves) {
    const isApart = leaf.kind === "comment" && depth === 0;
    if (isApart) rows.push([]);
    rows[rows.length - 1].push(leaf);
    depth += Number(leaf.opens) - Number(leaf.closes);
    if (isApart || ends(leaf)) rows.push([]);
  }
  return rows.filter((row) => row.length > 0);
}

const cutAtOperators: Cut = (line) => {
  const loosest = line.loosestCut(line.last);
  if (loosest === Priority.none || (loosest === Priority.dot && line.countCuts(loosest) === 1)) return undefined;
  const rows = parts(line, (leaf) => line.cuts.get(leaf) === loosest);
  const { last } = line;
  if (loosest === Priority.comma && last.kind !== "," && last.kind !== "comment")
    rows[rows.length - 1].push(new Leaf(",", ","));
  return rows.map((row) => new Line(row, line.depth, { isInside: true }));
};

const cutAtComments: Cut = (line) => {
  const rows = parts(line, () => false);
  return rows.length > 1 ? rows.map((row) => new Line(row, line.depth, { isInside: true })) : undefined;
};

/** A name, a number or a chain of attributes, as far as it goes from `start` by `step`. */
function isSimpleOperand(leaves: readonly Leaf[], start: number, step: 1 | -1): boolean {
  const first = step === 1 && leaves[start]?.isUnary ? start + 1 : start;
  const kind = leaves[first]?.kind;
  if (kind !== "name") return kind === "integer" || kind === "float";
  let i = first;
  while (leaves[i + step]?.kind === "." || (leaves[i + step]?.kind === "name" && leaves[i].kind === ".")) i += step;
  const beyond = leaves[i + step];
  return step === 1 ? !beyond?.opens || beyond.kind === "{" : !(beyond?.closes && leaves[i].kind === ".");
}

const hugPowers: Cut = (line) => {
  const { leaves } = line;
  const hugs = (i: number): boolean =>
    leaves[i]?.priority === Priority.power && isSimpleOperand(leaves, i - 1, -1) && isSimpleOperand(leaves, i + 1, 1);
  if (!leaves.some(({ kind, hasSpace }, i) => kind === "**" && hasSpace && hugs(i))) return undefined;
  const tight = (leaf: Leaf): Leaf => Object.assign(leaf.withText(leaf.text), { hasSpace: false });
  return [line.with(leaves.map((leaf, i) => (hugs(i) || hugs(i - 1) ? tight(leaf) : leaf)))];
};

const TIDYING: readonly Cut[] = [joinStrings, dropParenthesesOfString];
const INSIDE: readonly Cut[] = [...TIDYING, cutString, cutAtOperators, cutAtComments, wrapString];
const OUTSIDE: readonly Cut[] = [...TIDYING, wrapString];

/** If leaving the optional parentheses out has not helped, they get their turn. */
function layOutByBrackets(line: Line, limit: number, isForced: boolean): Line[] | undefined {
  const optional = line.leaves.filter(({ isHidden }) => isHidden);
  const attempt = (forces: boolean): Line[] | undefined =>
    cutAtLastBrackets(line, limit, forces)?.flatMap((part) => layOut(part, limit, forces));
  const first = attempt(isForced);
  if (first === undefined || first[0].fits(limit) || line.hasMultiline || isForced) return first;
  if (optional.length === 0 || !optional.every(({ isHidden }) => isHidden)) return first;
  const written = first.map((part) => part.with(part.leaves.map((leaf) => leaf.withText(leaf.text))));
  const second = attempt(true);
  return second?.every((part) => part.fits(limit)) ? second : written;
}

export function layOut(line: Line, limit: number, isForced: boolean = false): Line[] {
  if (line.leaves.length === 1 && line.last.kind === "comment") return [line];
  const staysWhole = !line.role.explodes && line.fits(limit) && !line.hasTrailingComma;
  const cuts = staysWhole ? TIDYING : line.isFunction ? [cutAtFirstBrackets] : line.role.isInside ? INSIDE : OUTSIDE;
  for (const cut of cuts) {
    const lines = cut(line, limit);
    if (lines) return lines.flatMap((part) => layOut(part, limit, isForced));
  }
  const lines = staysWhole || line.isFunction ? undefined : layOutByBrackets(line, limit, isForced);
  return lines ?? hugPowers(line, limit) ?? [line];
}
