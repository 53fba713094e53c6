/**
 * The formatter, whose style is Black's as `mojo format` has it. It works on tokens, a statement at a time.
 *
 * What it gives has been parsed again, and has the tree and the comments of what it was given.
 */

import { Diagnostics, fail } from "../support/diagnostics.ts";
import { SourceFile } from "../support/source.ts";
import { type Block, separate } from "./blank-lines.ts";
import { layOut } from "./layout.ts";
import { INDENT, Line } from "./line.ts";
import { countKeywords, simpleStatements, withOptionalParentheses } from "./parentheses.ts";
import { sameComments, sameTree } from "./sameness.ts";
import { space } from "./spacing.ts";
import { spellDocstring } from "./spellings.ts";
import { readStatements, type SourceLine } from "./statements.ts";

export const LINE_LENGTH = 80;

/** A comma that one pass adds can change what the next makes of the line. */
const MOST_PASSES = 4;

function hasDirective({ leaves }: SourceLine, directive: RegExp): boolean {
  return leaves.some(
    ({ kind, text, comments }) =>
      (kind === "comment" && directive.test(text)) || comments?.some((each) => directive.test(each)),
  );
}

class Pass {
  private readonly blocks: Block[] = [];
  /** The comment `# fmt: off` that is in force. */
  private switchedOff: SourceLine | undefined;
  /** The depths of the cases of the matches that are open. */
  private readonly matches: number[] = [];
  /** For each depth, whether the last `if` was a `comptime` one, whose conditions get no optional parentheses. */
  private readonly isCompileTime: boolean[] = [];

  constructor(
    private readonly text: string,
    private readonly limit: number,
  ) {}

  run(lines: readonly SourceLine[]): string {
    const hasDirectives = /# ?fmt: ?(off|skip)/.test(this.text);
    for (const line of lines) {
      const isSoftKeyword = this.startsWithSoftKeyword(line);
      if (!hasDirectives || !this.keepsAsWritten(line)) this.add(line, isSoftKeyword);
    }
    separate(this.blocks);
    return this.blocks.map(({ blankLines, text }) => `${"\n".repeat(blankLines)}${text}\n`).join("");
  }

  private startsWithSoftKeyword({ leaves, depth }: SourceLine): boolean {
    const { matches } = this;
    const [first, second] = leaves;
    if (first.kind === "comment") return false;
    const isCase = first.text === "case";
    while ((matches.at(-1) ?? -1) > depth + Number(isCase)) matches.pop();
    const keyword = first.kind === "comptime" ? second : first;
    const isMatch = /^(__)?match$/.test(keyword?.text) && leaves[leaves.length - 1].kind === ":";
    if (isMatch) matches.push(depth + 1);
    return isMatch || (isCase && (matches.at(-1) ?? -1) >= depth);
  }

  private keepsAsWritten(line: SourceLine): boolean {
    const { leaves, depth, column, start, end, blankLines } = line;
    const isComment = leaves[0].kind === "comment";
    if (this.switchedOff && (depth < this.switchedOff.depth || (isComment && hasDirective(line, /^# fmt: ?on$/))))
      this.switchedOff = undefined;
    if (isComment && hasDirective(line, /^# fmt: ?off$/)) this.switchedOff ??= line;
    if (!this.switchedOff && (isComment || !hasDirective(line, /^# fmt: ?(off|skip)$/))) return false;
    const base = this.switchedOff ?? line;
    const indent = depth === base.depth && !isComment ? 0 : Math.max(Number(!isComment), column - base.column);
    const text = " ".repeat(INDENT * base.depth + indent) + this.text.slice(start, end);
    this.blocks.push({ line: new Line(leaves, depth), text, blankLines, isVerbatim: base !== line || isComment });
    return true;
  }

  private add({ leaves: all, depth: outer, blankLines }: SourceLine, isSoftKeyword: boolean): void {
    for (const [i, [leaves, deeper]] of simpleStatements(all, isSoftKeyword).entries()) {
      const depth = outer + deeper;
      const [first] = leaves;
      const previous = this.blocks.findLast(({ line }) => line.leaves[0].kind !== "comment")?.line;
      if (leaves.length === 1 && first.kind === "string" && previous?.last.kind === ":" && first.text[0] !== "t")
        first.text = spellDocstring(first.text, depth, this.limit);
      const keywords = countKeywords(leaves, isSoftKeyword && i === 0);
      if (first.kind === "if" || first.kind === "comptime") this.isCompileTime[depth] = first.kind === "comptime";
      const isBare = first.kind === "elif" && this.isCompileTime[depth];
      const wrapped = isBare ? leaves : withOptionalParentheses(leaves, keywords);
      space(wrapped, keywords);
      const line = new Line(wrapped, depth);
      this.blocks.push({ line, text: layOut(line, this.limit).join("\n"), blankLines: i === 0 ? blankLines : 0 });
    }
  }
}

/** Gives `undefined` if the file does not parse, and `diagnostics` then tells why. Its line endings are kept. */
export function formatSource(
  file: SourceFile,
  diagnostics: Diagnostics,
  limit: number = LINE_LENGTH,
): string | undefined {
  const ending = /\r\n?|\n/.exec(file.text)?.[0] ?? "\n";
  const read = (text: string, sink: Diagnostics): ReturnType<typeof readStatements> =>
    readStatements(new SourceFile(file.path, text, false, file.language), sink);
  let text = file.text.replace(/\r\n?/g, "\n");
  const said = new Diagnostics();
  const original = read(text, said);
  for (const diagnostic of said.all) if (diagnostic.severity === "error") diagnostics.repeat(diagnostic);
  if (said.errorCount > 0) return undefined;
  if (original.lines.length === 0) return text.includes("\n") ? ending : "";

  const comments = sameComments(original.lines);
  for (let [pass, { lines }] = [0, original]; pass < MOST_PASSES; pass++) {
    const formatted = new Pass(text, limit).run(lines);
    if (formatted === text) break;
    const errors = new Diagnostics();
    const again = read(formatted, errors);
    if (errors.errorCount > 0 || !sameTree(original.tree, again.tree) || !comments(again.lines))
      fail(
        "internal",
        undefined,
        `formatting '${file.path}' would change its meaning, so it is left alone; this is a bug in Kiln`,
      );
    [text, lines] = [formatted, again.lines];
  }
  return ending === "\n" ? text : text.replaceAll("\n", ending);
}
