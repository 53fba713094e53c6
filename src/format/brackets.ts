/** Cuts a line at one pair of brackets: into a head, what the pair holds, and a tail. */

import { endsWithComma, INDENT, Leaf, Line, Priority, widthOf } from "./line.ts";

/** With its comments. */
function reachOf(leaf: Leaf, position: number): number {
  return (position === 0 ? widthOf(leaf.text) : leaf.width) + widthOf(leaf.comments?.join("") ?? "");
}

function show(bracket: Leaf): void {
  bracket.text = bracket.kind;
}

function withComma(leaves: readonly Leaf[], opener: Leaf): readonly Leaf[] {
  const last = leaves.findLastIndex(({ kind }) => kind !== "comment");
  if (last < 0 || leaves[last].kind === ",") return leaves;
  return leaves.toSpliced(last + 1, 0, Object.assign(new Leaf(",", ","), { opener }));
}

function bodyOf(line: Line, start: number, end: number): Line {
  const opener = line.leaves[start];
  const held = line.leaves.slice(start + 1, end);
  const isLoneArgument = line.isFunction && opener.holds === "arguments" && !held.some(({ kind }) => kind === ",");
  const body = new Line(line.isImport || isLoneArgument ? withComma(held, opener) : held, line.depth + 1, {
    isInside: true,
  });
  const endsInComma = body.last.kind === ",";
  const hasElements = body.loosestCut(endsInComma ? body.last : undefined) === Priority.comma;
  const explodes = hasElements && (endsInComma || opener.holds === "display" || line.isImport);
  return explodes ? new Line(body.leaves, body.depth, { isInside: true, explodes }) : body;
}

function cutAt(line: Line, start: number, end: number): [head: Line, body: Line, tail: Line] {
  const { leaves, depth } = line;
  const head = new Line(leaves.slice(0, start + 1), depth);
  return [head, bodyOf(line, start, end), new Line(leaves.slice(end), depth, { isTail: true })];
}

/** For a function's header: at its first brackets that hold anything. */
export function cutAtFirstBrackets(line: Line): Line[] | undefined {
  const { leaves } = line;
  const start = leaves.findIndex((leaf, i) => leaf.opens && !leaves[i + 1]?.closes);
  const end = leaves.findIndex((leaf) => leaf.closes && leaf.opener === leaves[start]);
  if (start < 0 || end < 0) return undefined;
  for (const bracket of [leaves[start], leaves[end]]) show(bracket);
  return cutAt(line, start, end);
}

/** Whether the body's own first brackets could take the cut, so that the rest fits. */
function opensWell({ leaves, depth }: Line, limit: number): boolean {
  let [width, isPast] = [INDENT * depth, false];
  for (const [i, leaf] of leaves.entries()) {
    if (leaf.isMultiline) return false;
    isPast ||= leaf.closes && leaf.opener === leaves[0];
    if (!isPast) continue;
    width += reachOf(leaf, i);
    if (width > limit) return false;
    isPast = !leaf.opens;
  }
  return true;
}

/** Whether its own last brackets could, so that what comes before fits or can be cut again. */
function closesWell({ leaves, depth, last }: Line, limit: number): boolean {
  let [width, hasOthers] = [INDENT * depth, false];
  for (const [i, leaf] of leaves.entries()) {
    if (leaf.isMultiline) return false;
    width += reachOf(leaf, i);
    if (leaf === last.opener) return hasOthers || width <= limit;
    hasOthers ||= leaf.opens;
  }
  return false;
}

function doesWithoutParentheses(body: Line, limit: number): boolean {
  const { leaves, last } = body;
  const loosest = body.loosestCut();
  if (loosest === Priority.none) return true;
  if (body.countCuts(loosest) > 1) return false;
  if (loosest === Priority.dot) return true;
  if (leaves[0].opens && !leaves[1].closes && opensWell(body, limit)) return true;
  if (!last.closes || last.opener?.holds === "subscript" || leaves[leaves.length - 2].opens) return false;
  return leaves[0].isMultiline || closesWell(body, limit);
}

/** A long string with a method call after it gains nothing from parentheses. */
function canBeCut({ leaves }: Line): boolean {
  return leaves.length > 1 && !(leaves[0].kind === "string" && leaves[1].kind === ".");
}

function cutAtLast(line: Line, limit: number, passed: ReadonlySet<Leaf>, isForced: boolean): Line[] | undefined {
  const { leaves } = line;
  const end = leaves.findLastIndex((leaf, i) => leaf.closes && !passed.has(leaf) && leaves[i - 1] !== leaf.opener);
  const closer = leaves[end];
  const start = closer?.opener ? leaves.lastIndexOf(closer.opener, end) : -1;
  if (start < 0) return undefined;
  const [head, body, tail] = cutAt(line, start, end);
  const hasOwnComment = body.leaves.some(({ kind, opener }) => kind === "comment" && opener === leaves[start]);
  if (closer.isHidden && !isForced && !line.isImport && !hasOwnComment && doesWithoutParentheses(body, limit)) {
    const inner = cutAtLast(line, limit, new Set([closer, ...passed]), isForced);
    if (inner) return inner;
    if (!(canBeCut(body) || body.fits(limit)) || head.hasMultiline || tail.hasMultiline) return undefined;
  }
  for (const bracket of [leaves[start], closer]) show(bracket);
  return [head, body, tail];
}

/** Ever more of the closing brackets from the end, for as long as what follows them would fit on one line. */
function* bracketsToPass(line: Line, limit: number): Generator<ReadonlySet<Leaf>> {
  const { leaves } = line;
  const passed = new Set<Leaf>();
  if (!line.hasTrailingComma) yield passed;
  let width = INDENT * line.depth;
  let [within, pending]: [Leaf | undefined, Leaf[]] = [undefined, []];
  let hasPair = false;
  for (let i = leaves.length - 1; i >= 0; i--) {
    const leaf = leaves[i];
    width += reachOf(leaf, i);
    if (width > limit || leaf.isMultiline || leaf.kind === "comment" || leaf.comments) return;
    if (leaf === within) within = undefined;
    else if (!leaf.closes) continue;
    else if (within || leaves[i - 1]?.opens) pending.push(leaf);
    else {
      if (hasPair) {
        for (const closer of pending.splice(0)) passed.add(closer);
        yield passed;
      }
      if (!leaf.isHidden) {
        [within, hasPair] = [leaf.opener, true];
        pending.push(leaf);
      }
    }
    if (endsWithComma(leaves, i)) return;
  }
}

/** At the last brackets that let the head fit. With `isForced`, optional parentheses are used wherever there are any. */
export function cutAtLastBrackets(line: Line, limit: number, isForced: boolean): Line[] | undefined {
  for (const passed of bracketsToPass(line, limit)) {
    const parts = cutAtLast(line, limit, passed, isForced);
    if (parts === undefined || parts[0].fits(limit)) return parts;
  }
  return cutAtLast(line, limit, new Set(), isForced);
}
