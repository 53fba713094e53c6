/** How many blank lines go before each statement. */

import type { Line } from "./line.ts";

/** A statement or a comment, and its text. */
export interface Block {
  readonly line: Line;
  readonly text: string;
  blankLines: number;
  /** It stands as it was written. */
  readonly isVerbatim?: boolean;
}

const isComment = ({ leaves }: Line): boolean => leaves[0].kind === "comment";
const isDecorator = ({ leaves }: Line): boolean => leaves[0].kind === "@";
const opensBlock = ({ last }: Line): boolean => last.kind === ":";

function isType({ leaves: [{ kind, text }], last }: Line): boolean {
  return kind === "struct" || kind === "trait" || (text === "__extension" && last.kind === ":");
}

function isDocstring({ leaves: [{ kind, text }] }: Line): boolean {
  return kind === "string" && /^r?("""|''')/.test(text);
}

/** A declaration is set off from what comes before, together with the comments that lead up to it. */
function beforeDeclaration(blocks: readonly Block[], position: number, wanted: number): number {
  const { line } = blocks[position];
  const previous = blocks[position - 1].line;
  const usual = line.depth > 0 ? 1 : 2;
  if (isDecorator(previous) || (previous.depth < line.depth && (isType(previous) || previous.isFunction))) return 0;
  if (!isComment(previous) || previous.depth !== line.depth || wanted > 0) return usual;
  let first = position - 1;
  while (first > 0 && blocks[first].blankLines === 0 && isComment(blocks[first - 1].line)) first--;
  const before = blocks[first - 1]?.line;
  if (before && !opensBlock(before) && !isDecorator(before))
    blocks[first].blankLines = Math.max(blocks[first].blankLines, usual);
  return 0;
}

/** Each block comes with the blank lines that it had. */
export function separate(blocks: readonly Block[]): void {
  /** The depths of the declarations that are open. */
  const open: number[] = [];
  for (const [i, block] of blocks.entries()) {
    const { line } = block;
    const { depth } = line;
    const previous = blocks[i - 1]?.line;
    let wanted = Math.min(block.blankLines, depth > 0 ? 1 : 2);
    for (; (open.at(-1) ?? -1) >= depth; open.pop()) wanted = depth > 0 ? 1 : 2;
    const isDeclaration = line.isFunction || isType(line);
    if (isDeclaration) open.push(depth);

    if (previous === undefined) wanted = 0;
    else if (block.isVerbatim && blocks[i - 1].isVerbatim) wanted = block.blankLines;
    else if (isDeclaration || isDecorator(line)) wanted = beforeDeclaration(blocks, i, wanted);
    else if (previous.isImport && !line.isImport && depth === previous.depth) wanted ||= 1;
    else if (opensBlock(previous) && !(isType(previous) && isDocstring(line))) wanted = 0;
    if (i > 1 && isDocstring(previous) && isType(blocks[i - 2].line)) wanted ||= 1;
    block.blankLines = wanted;
  }
}
