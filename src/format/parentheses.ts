/**
 * Takes a logical line apart into simple statements, and puts optional parentheses around what may need them to be
 * spread over lines, such as the value of an assignment. Redundant ones in those places become optional.
 */

import { Leaf } from "./line.ts";

const ASSIGNMENTS: ReadonlySet<string> = new Set("= += -= *= /= //= %= **= @= &= |= ^= <<= >>=".split(" "));
const COMPOUND: ReadonlySet<string> = new Set(
  "if elif else while for try except finally with def async struct trait".split(" "),
);

/** How many leaves at the start say what kind of statement it is. `match` and `case` are names elsewhere. */
export function countKeywords(leaves: readonly Leaf[], isSoftKeyword: boolean): number {
  const [first, second] = leaves;
  if (
    first.kind === "comptime" &&
    second &&
    /^(if|for|assert|match|__match)$/.test(second.text) &&
    leaves[2]?.kind !== "="
  )
    return 2;
  return isSoftKeyword || COMPOUND.has(first.kind) || first.text === "__comptime_assert" ? 1 : 0;
}

/** The positions outside all brackets, and outside the heads of lambdas, of the leaves that `matches`. */
function outermost(leaves: readonly Leaf[], matches: (leaf: Leaf) => boolean, from: number = 0): number[] {
  const found: number[] = [];
  for (let i = 0, depth = 0, lambdas = 0; i < leaves.length; i++) {
    const leaf = leaves[i];
    depth += Number(leaf.opens) - Number(leaf.closes);
    if (depth > 0) continue;
    if (leaf.kind === "lambda") lambdas++;
    else if (lambdas > 0) lambdas -= Number(leaf.kind === ":");
    else if (i >= from && matches(leaf)) found.push(i);
  }
  return found;
}

/** Each with how much deeper it lies: `if a: b; c` gives three. */
export function simpleStatements(leaves: Leaf[], isSoftKeyword: boolean): [Leaf[], number][] {
  const [first, second] = leaves;
  const isHeader =
    (countKeywords(leaves, isSoftKeyword) > 0 && !/assert$/.test(first.text) && second?.kind !== "assert") ||
    (/^(fn|__async|__extension)$/.test(first.text) && (second?.kind === "name" || second?.kind === "def"));
  const [colon = -1] = isHeader ? outermost(leaves, ({ kind }) => kind === ":") : [];
  const statements: [Leaf[], number][] = colon < 0 ? [] : [[leaves.slice(0, colon + 1), 0]];
  let start = colon + 1;
  for (const end of [...outermost(leaves, ({ kind }) => kind === ";", start), leaves.length]) {
    if (end > start) statements.push([leaves.slice(start, end), Number(colon >= 0)]);
    if (leaves[end]?.comments) leaves[end - 1].comments = leaves[end].comments;
    start = end + 1;
  }
  return statements;
}

function isParenthesized(leaves: readonly Leaf[]): boolean {
  return leaves[0]?.kind === "(" && outermost(leaves, () => true)[0] === leaves.length - 1;
}

function hide(leaf: Leaf): Leaf {
  leaf.text = "";
  return leaf;
}

/** With `aroundCommas`, a tuple does without its parentheses too. */
function optional(leaves: Leaf[], aroundCommas: boolean = false, aroundWalrus: boolean = false): Leaf[] {
  if (leaves.length === 0 || (leaves.length === 1 && leaves[0].isMultiline)) return leaves;
  const last = leaves[leaves.length - 1];
  if (!isParenthesized(leaves)) {
    const isSingleton = last.kind === "," && outermost(leaves, ({ kind }) => kind === ",").length === 1;
    const closer = new Leaf(")", isSingleton ? ")" : "");
    // A comment stays with a lone value, and otherwise goes after the parenthesis.
    if (leaves.length > 1) [closer.comments, last.comments] = [last.comments, undefined];
    return [new Leaf("(", isSingleton ? "(" : ""), ...leaves, closer];
  }
  const inner = leaves.slice(1, -1);
  const commas = outermost(inner, ({ kind }) => kind === ",").length;
  const hasWalrus = outermost(inner, ({ kind }) => kind === ":=").length > 0;
  const isTuple = commas > 0 && (!aroundCommas || (commas === 1 && inner[inner.length - 1].kind === ","));
  if (inner.length === 0 || isTuple || (hasWalrus && !aroundWalrus)) return leaves;
  const isBare = leaves[0].comments === undefined && last.comments === undefined;
  if (isParenthesized(inner) && isBare && optional(inner, aroundCommas, aroundWalrus)[0].isHidden) return inner;
  if (inner.length === 1 && last.comments)
    [inner[0].comments, last.comments] = [[...(inner[0].comments ?? []), ...last.comments], undefined];
  return [hide(leaves[0]), ...inner, hide(last)];
}

/** Makes optional what follows each leaf at `starts`, up to the next of them or to `end`. */
function after(
  leaves: Leaf[],
  starts: readonly number[],
  end: number,
  wrap: (part: Leaf[], i: number) => Leaf[],
): Leaf[] {
  const parts = starts.flatMap((start, i) => [
    leaves[start],
    ...wrap(leaves.slice(start + 1, starts[i + 1] ?? end), i),
  ]);
  return starts.length === 0 ? leaves : [...leaves.slice(0, starts[0]), ...parts, ...leaves.slice(end)];
}

function withOptionalImports(leaves: Leaf[]): Leaf[] {
  const start = leaves.findIndex(({ kind }) => kind === "import");
  if (leaves[start + 1].kind === "*") return leaves;
  const names = leaves.slice(start + 1);
  if (names[0].kind !== "(") return after(leaves, [start], leaves.length, (part) => optional(part));
  hide(names[0]);
  hide(names[names.length - 1]);
  return leaves;
}

export function withOptionalParentheses(leaves: Leaf[], keywords: number): Leaf[] {
  const position = Math.max(0, keywords - 1);
  const { kind, text } = leaves[position];
  const colon = leaves.length - 1;
  const find = (matches: (leaf: Leaf) => boolean): number[] => outermost(leaves, matches, position + 1);
  if (leaves[0].kind === "comptime" && kind !== "assert") return leaves;
  if (kind === "from") return withOptionalImports(leaves);
  if (kind === "return") return after(leaves, [0], leaves.length, (part) => optional(part));
  if (kind === "assert" || text === "__comptime_assert")
    return after(leaves, [position, ...find((leaf) => leaf.kind === ",")], leaves.length, (part) => optional(part));
  if (kind === "if" || kind === "elif" || kind === "while")
    return leaves[position + 1].text === "case"
      ? leaves
      : after(leaves, [position], colon, (part) => optional(part, false, true));
  if (kind === "for") {
    const starts = [position, find((leaf) => leaf.kind === "in")[0]];
    return after(leaves, starts, colon, (part, i) =>
      /^(var|ref)$/.test(part[0].kind) ? part : optional(part, i === 0),
    );
  }
  if (keywords > 0 || leaves[colon].kind === ":" || kind === "@") return leaves;
  return after(
    leaves,
    find((leaf) => ASSIGNMENTS.has(leaf.kind)),
    leaves.length,
    (part) => optional(part),
  );
}
