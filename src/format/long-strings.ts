/** Strings are joined where they fit on one line, and cut at their spaces where they do not. */

import { INDENT, Leaf, Line, widthOf } from "./line.ts";
import { partsOfString, requoted, spellString } from "./spellings.ts";

const OPERATORS: ReadonlySet<string> = new Set("== != < <= > >= % + *".split(" "));
/** With a quote. */
const SHORTEST_PIECE = 6;

function isPlain({ text }: Leaf): boolean {
  const { prefix, quote } = partsOfString(text);
  return quote.length === 1 && !/r/i.test(prefix);
}

/** Joins the first run of adjacent strings. */
export function joinStrings(line: Line): Line[] | undefined {
  const { leaves } = line;
  const start = leaves.findIndex(({ kind }, i) => kind === "string" && leaves[i + 1]?.kind === "string");
  if (start < 0) return undefined;
  let end = start;
  while (leaves[end]?.kind === "string") end++;
  const run = leaves.slice(start, end);
  const parts = run.map(({ text }) => partsOfString(text));
  const [{ prefix }] = parts;
  const commented = run.filter(({ comments }) => comments);
  if (!run.every(isPlain) || prefix !== "" || parts.some((part) => part.prefix !== prefix) || commented.length > 1)
    return undefined;
  // An escape of digits would take in the digits of the next piece.
  if (parts.some(({ body }, i) => /\\[0-7]{1,2}$/.test(body) && /^[0-7]/.test(parts[i + 1]?.body ?? "")))
    return undefined;
  const text = spellString(`"${parts.map(({ body }) => requoted(body, '"')).join("")}"`);
  const joined = run[0].withText(text);
  joined.comments = commented[0]?.comments;
  joined.seams = parts.map(({ body }) => widthOf(requoted(body, text[0])) + 1);
  return [line.with(leaves.toSpliced(start, run.length, joined))];
}

/** The position past a string and the call of one method on it. */
function pastString(leaves: readonly Leaf[], position: number): number {
  let i = position + 1;
  if (leaves[i]?.kind === "." && leaves[i + 1]) {
    i += 2;
    const opener = leaves[i];
    if (opener?.kind === "(")
      i = leaves.findIndex((leaf) => leaf.closes && leaf.opener === opener) + 1 || leaves.length;
  }
  while (leaves[i]?.isHidden) i++;
  return i;
}

export function dropParenthesesOfString(line: Line): Line[] | undefined {
  const { leaves } = line;
  for (const [i, leaf] of leaves.entries()) {
    const opener = leaves[i - 1];
    if (leaf.kind !== "string" || opener?.text !== "(" || opener.holds !== "display" || leaves[i - 2]?.kind === ":")
      continue;
    const end = pastString(leaves, i);
    const follower = leaves[end + 1]?.kind;
    const isAfterWord = /^\w/.test(leaves[i - 2]?.text ?? "");
    if (
      leaves[end]?.text !== ")" ||
      isAfterWord ||
      follower === "**" ||
      follower === "[" ||
      follower === "(" ||
      follower === "."
    )
      continue;
    if (opener.comments || leaves[end].comments) return undefined;
    const bare = Object.assign(leaf.withText(leaf.text), { hasSpace: opener.hasSpace, opener: opener.opener });
    const isElement = (neighbour: Leaf | undefined): boolean =>
      !neighbour || neighbour.kind === "," || neighbour.kind === "comment" || neighbour.opens || neighbour.closes;
    bare.isElement =
      (opener.opener?.holds === "display" || opener.opener?.holds === "call") &&
      end === i + 1 &&
      isElement(leaves[i - 2]) &&
      isElement(leaves[end + 1]) &&
      [leaves[i - 2]?.kind, follower].includes(",");
    return [line.with([...leaves.slice(0, i - 1), bare, ...leaves.slice(i + 1, end), ...leaves.slice(end + 1)])];
  }
  return undefined;
}

/** Whether the string would be too long even if all else were cut off its line that can be. */
function isAtFault({ leaves, depth }: Line, position: number, limit: number): boolean {
  const string = leaves[position];
  if (partsOfString(string.text).quote.length === 3 || string.isMultiline) return false;
  let taken = INDENT * depth + widthOf(string.text);
  const start = position - (leaves[position - 1]?.isHidden && position >= 2 ? 2 : 1);
  const before = leaves[start];
  if (before && OPERATORS.has(before.kind)) taken += (start === 0 ? before.text.length : before.width) + 1;
  if (before?.kind === ",") taken += "), ".length;
  if (before && /^(:|=|\+=|\w+)$/.test(before.text)) {
    taken++;
    for (let i = start; i >= 0 && !(i < start && leaves[i + 1].closes); i--)
      taken += i === 0 ? widthOf(leaves[i].text) : leaves[i].width;
  }
  const [next, name, opener] = leaves.slice(position + 1, position + 5).filter((leaf) => !leaf.isHidden);
  if (next?.kind === ",") taken++;
  if (next?.kind === "." && name) taken += 1 + name.text.length + Number(opener?.kind === "(");
  if (string.comments) taken += 2 + widthOf(string.comments.join(""));
  return taken > limit;
}

/** A space that a piece can start with: the last up to `latest`, or else the first after it. */
function breakIn(characters: readonly string[], latest: number): number | undefined {
  const isBreak = (i: number): boolean => {
    let escapes = 0;
    while (characters[i - escapes - 1] === "\\") escapes++;
    return characters[i] === " " && escapes % 2 === 0 && Math.min(i, characters.length - i) >= SHORTEST_PIECE;
  };
  for (let i = Math.min(latest, characters.length); i > 0; i--) if (isBreak(i)) return i;
  for (let i = latest + 1; i < characters.length; i++) if (isBreak(i)) return i;
  return undefined;
}

/** The author's own pieces are kept if each fits. */
function piecesOf({ text, seams = [] }: Leaf, room: number, operatorWidth: number, endWidth: number): string[] {
  const { prefix, quote } = partsOfString(text);
  const cut = (next: (rest: string[], count: number) => number | undefined): [string[], string[]] => {
    const pieces: string[] = [];
    let rest = [...text];
    for (let at = next(rest, 0); at !== undefined; at = next(rest, pieces.length)) {
      pieces.push(rest.slice(0, at).join("") + quote);
      rest = [...prefix, quote].concat(rest.slice(at));
    }
    return [[...pieces, rest.join("")].map(spellString), rest];
  };
  const asWritten = (): string[] => cut((_, count) => (count < seams.length - 1 ? seams[count] : undefined))[0];
  if (seams.length > 0 && seams.every((seam) => seam < room)) return asWritten();
  const isShort = (rest: readonly string[]): boolean => rest.length <= room - operatorWidth - endWidth;
  const [pieces, rest] = cut((left) => (isShort(left) ? undefined : breakIn(left, room - 1 - operatorWidth)));
  return isShort(rest) || seams.length === 0 ? pieces : asWritten();
}

/** For a line inside brackets that is one string, with perhaps an operator before it and a method or a comma after. */
export function cutString(line: Line, limit: number): Line[] | undefined {
  const { leaves } = line;
  const operators =
    leaves[0].kind === "not" && leaves[1]?.kind === "in"
      ? 2
      : Number(OPERATORS.has(leaves[0].kind) || leaves[0].kind === "in");
  const string = leaves[operators];
  if (
    !line.role.isInside ||
    string?.kind !== "string" ||
    leaves[0].isElement ||
    /t/i.test(partsOfString(string.text).prefix)
  )
    return undefined;
  const end = pastString(leaves, operators);
  if (end + Number(leaves[end]?.kind === ",") < leaves.length || !isAtFault(line, operators, limit)) return undefined;

  const [before, after] = [leaves.slice(0, operators), leaves.slice(operators + 1)];
  const operatorWidth = before.reduce((sum, { text }) => sum + text.length + 1, 0);
  const room = limit - INDENT * line.depth;
  const endWidth = Number(after[0]?.kind === ",");
  const pieces = piecesOf(string, room, operatorWidth, endWidth).map((text) =>
    Object.assign(string.withText(text), { seams: undefined, comments: undefined }),
  );
  const last = Object.assign(pieces[pieces.length - 1], { comments: string.comments });
  const rows: Leaf[][] = pieces.map((piece, i) => (i === 0 ? [...before, piece] : [piece]));
  const call = after.slice(0, after.findIndex(({ kind }) => kind === "(") + 1 || undefined);
  const reach = call.reduce((sum, { width }) => sum + width, widthOf(last.text));
  if (endWidth > 0 || reach <= room - operatorWidth) rows[rows.length - 1].push(...after);
  else if (after.length > 0) rows.push(after);
  return rows.length > 1 ? rows.map((row) => line.with(row)) : undefined;
}

/** The string that the line gives as a value, if that is all that follows. */
function valueIn({ leaves, role }: Line): number | undefined {
  const [first] = leaves;
  const stringAfter = (position: number): number => position + (leaves[position + 1]?.isHidden ? 2 : 1);
  if (first.isElement) return 0;
  if (first.kind === "return" || (first.kind === "else" && role.isInside))
    return leaves[stringAfter(0)]?.kind === "string" ? stringAfter(0) : undefined;
  const isAssertion = first.kind === "assert" || (first.kind === "comptime" && leaves[1]?.kind === "assert");
  const isAssignment = role.isInside
    ? first.opener?.holds === "call" && leaves[1]?.kind === "="
    : /^(name|var|comptime)$/.test(first.kind);
  const marks = isAssertion ? [","] : first.opener?.kind === "{" ? [":"] : isAssignment ? ["=", "+="] : [];
  for (const [i, { kind }] of leaves.entries()) {
    const position = stringAfter(i);
    if (!marks.includes(kind) || leaves[position]?.kind !== "string") continue;
    const end = pastString(leaves, position);
    if (end + Number(role.isInside === true && leaves[end]?.kind === ",") >= leaves.length) return position;
  }
  return undefined;
}

/** Gives a long string lines of its own, in parentheses. */
export function wrapString(line: Line, limit: number): Line[] | undefined {
  const { leaves, depth, role, last } = line;
  const position = last.opens ? undefined : valueIn(line);
  if (position === undefined || !isAtFault(line, position, limit)) return undefined;
  const string = leaves[position];
  if (!string.text.includes(" ") && widthOf(string.text) > limit - INDENT * (depth + 1) && !string.seams)
    return undefined;
  const old = leaves[position - 1]?.isHidden ? leaves[position - 1] : undefined;
  const comma = last.kind === "," ? [last] : [];
  const held = leaves.slice(position + 1, leaves.length - comma.length - Number(old !== undefined));
  const comments = [old, string, ...leaves.slice(position + 1 + held.length)].flatMap((leaf) => leaf?.comments ?? []);
  const opener = Object.assign(new Leaf("(", "("), { hasSpace: (old ?? string).hasSpace, holds: "display" as const });
  opener.comments = comments.length > 0 ? comments : undefined;
  const bare = Object.assign(string.withText(string.text), { comments: undefined, isElement: false, opener });
  const closer = Object.assign(new Leaf(")", ")"), { opener });
  return [
    line.with([...leaves.slice(0, old ? position - 1 : position), opener]),
    new Line([bare, ...held], depth + 1, { isInside: true, explodes: role.explodes }),
    new Line([closer, ...comma.map(() => new Leaf(",", ","))], depth, { isTail: true }),
  ];
}
