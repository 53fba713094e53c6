/** Divides a file into statements and the comments between them, with the parser's help for where each starts. */

import type { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile, Span } from "../support/source.ts";
import { Cursor } from "../syntax/cursor.ts";
import { tokenize } from "../syntax/lexer.ts";
import { parseWith } from "../syntax/parse.ts";
import { bracketStep, MID_LINE, type Tokens } from "../syntax/tokens.ts";
import type { ModuleTree } from "../syntax/tree.ts";
import { Leaf } from "./line.ts";
import { spellComment, spellNumber, spellString } from "./spellings.ts";

/** A logical line of the source, or a comment on a line of its own. */
export interface SourceLine {
  readonly leaves: Leaf[];
  readonly depth: number;
  readonly blankLines: number;
  readonly column: number;
  readonly start: number;
  /** Past a comment that follows it. */
  end: number;
}

/** Notes what only the parser can tell, by the positions of tokens. */
class Watcher extends Cursor {
  /** The depth of the block, for each token that begins a line. */
  readonly depths = new Map<number, number>();
  /** Each `^` that is no operator. The parser takes the span of those that are. */
  readonly transfers = new Set<number>();
  private readonly levels = [0];

  override advance(): void {
    if (this.at("^")) this.transfers.add(this.index);
    super.advance();
  }

  override take(): Span {
    const { index } = this;
    const span = super.take();
    this.transfers.delete(index);
    return span;
  }

  override beginLine(indent: number): void {
    // The parser goes deeper for each manager of a `with`, too.
    const { levels, nesting } = this;
    while (levels[levels.length - 1] > nesting) levels.pop();
    if (levels[levels.length - 1] < nesting) levels.push(nesting);
    this.depths.set(this.index, levels.length - 1);
    super.beginLine(indent);
  }
}

const ENDS_OPERAND: ReadonlySet<string> = new Set("name integer float string True False None ... ) ] }".split(" "));

export function endsOperand(leaf: Leaf | undefined): boolean {
  return leaf !== undefined && (ENDS_OPERAND.has(leaf.kind) || (leaf.kind === "^" && leaf.isUnary));
}

class Reader {
  readonly lines: SourceLine[] = [];
  private current: SourceLine | undefined;
  /** The column of each block that is open. */
  private readonly columns: number[] = [0];
  private brackets = 0;

  constructor(
    private readonly text: string,
    private readonly tokens: Tokens,
    private readonly cursor: Watcher,
  ) {}

  read(): void {
    const { kinds, starts, ends, indents } = this.tokens;
    for (let i = 0, done = 0; i < kinds.length; done = ends[i++]) {
      const kind = kinds[i];
      const start = starts[i];
      const depth = kind === "end" ? 0 : (this.cursor.depths.get(i) ?? this.unannouncedDepth(i));
      const blankLines = indents[i] === MID_LINE ? 0 : this.readGap(done, start, depth);
      if (kind === "end") break;
      if (depth !== undefined || this.current === undefined) {
        this.current = { leaves: [], depth: depth ?? 0, blankLines, column: indents[i], start, end: start };
        this.lines.push(this.current);
        this.columns.length = this.current.depth;
        this.columns.push(indents[i]);
      }
      if (kind === "template") i = this.endOfTemplate(i);
      this.brackets += bracketStep(kind);
      const leaf = this.leafAt(kind, this.text.slice(start, ends[i]));
      leaf.isUnary = this.cursor.transfers.has(i);
      this.current.leaves.push(leaf);
      this.current.end = ends[i];
    }
  }

  private leafAt(kind: Leaf["kind"], text: string): Leaf {
    if (kind === "string" || kind === "template") return new Leaf("string", spellString(text));
    if (kind === "integer" || kind === "float") return new Leaf(kind, spellNumber(text));
    // After a dot or `def`, a keyword is a name.
    const before = this.current?.leaves.at(-1);
    const isMember = before?.kind === "def" || (before?.kind === "." && this.current?.leaves[0].kind !== "from");
    return new Leaf(isMember && /^[a-zA-Z]/.test(text) ? "name" : kind, text);
  }

  /** The parser takes a decorated line, and the docstring of a field, as part of the line before. */
  private unannouncedDepth(i: number): number | undefined {
    const { current, tokens } = this;
    if (tokens.indents[i] === MID_LINE && current?.leaves[0].kind !== "@") return undefined;
    if (current === undefined || this.brackets > 0) return undefined;
    const last = current.leaves.at(-1);
    if (current.leaves[0].kind === "@")
      return endsOperand(last) && !["(", "."].includes(tokens.kinds[i]) ? current.depth : undefined;
    const continuesString = last?.kind === "string" && tokens.indents[i] > current.column;
    return tokens.kinds[i] === "string" && endsOperand(last) && !continuesString ? current.depth : undefined;
  }

  private endOfTemplate(first: number): number {
    const { kinds } = this.tokens;
    let i = first;
    for (let depth = 0; depth > 0 || kinds[i + 1] === "t{" || kinds[i] === "t}"; )
      if (kinds[++i] === "t{" || kinds[i] === "t}") depth += bracketStep(kinds[i]);
    return i;
  }

  /** Takes the comments before a token, which starts a statement if it has a `depth`. Gives the blank lines after them. */
  private readGap(start: number, end: number, depth: number | undefined): number {
    const { text, current } = this;
    let [blankLines, offset, level] = [0, start, this.columns.length - 1];
    const rows = text.slice(start, end).split("\n");
    for (const [i, row] of rows.entries()) {
      const column = row.indexOf("#");
      const comment = column < 0 ? "" : spellComment(row.slice(column));
      const last = current?.leaves.at(-1);
      if (comment === "") blankLines += Number(i < rows.length - 1 && (i > 0 || start === 0));
      else if (current && last && (i === 0 || (depth === undefined && this.brackets === 0))) {
        last.comments = [...(last.comments ?? []), comment];
        current.end = offset + row.length;
      } else if (depth === undefined) current?.leaves.push(new Leaf("comment", comment));
      else {
        // It stays in the innermost of the closing blocks that it is indented as far as.
        while (level > depth && column < this.columns[level]) level--;
        const leaves = [new Leaf("comment", comment)];
        const place = { column, start: offset + column, end: offset + row.length };
        this.lines.push({ leaves, depth: Math.max(level, depth), blankLines, ...place });
        blankLines = 0;
      }
      offset += row.length + 1;
    }
    return blankLines;
  }
}

/** The file's lines end in `\n`. With errors in `diagnostics`, there are no `lines`. */
export function readStatements(file: SourceFile, diagnostics: Diagnostics): { tree: ModuleTree; lines: SourceLine[] } {
  const tokens = tokenize(file, diagnostics);
  const cursor = new Watcher(file, tokens, diagnostics);
  const tree = parseWith(cursor);
  const reader = new Reader(file.text, tokens, cursor);
  if (diagnostics.errorCount === 0) reader.read();
  return { tree, lines: reader.lines };
}
