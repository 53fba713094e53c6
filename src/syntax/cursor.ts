/**
 * The parser's position in the tokens, and the one place that decides where a statement ends.
 *
 * Outside brackets, a token that starts a line no deeper than the current statement shows as `newline`, and so
 * cannot be consumed until `beginLine` or `continueLine` lets it through. A deeper line simply continues.
 */

import type { Code } from "../support/codes.ts";
import { Abandoned, type Diagnostics, type Problem } from "../support/diagnostics.ts";
import type { SourceFile, Span } from "../support/source.ts";
import { BACKTICK } from "./characters.ts";
import { habitAt } from "./foreign-habits.ts";
import type { KnownBody } from "./reuse.ts";
import {
  bracketStep,
  keywords,
  MID_LINE,
  NESTING_LIMIT,
  NESTING_MESSAGE,
  type TokenKind,
  type Tokens,
} from "./tokens.ts";
import type { Identifier } from "./tree.ts";

const RESERVED_NAMES: ReadonlySet<string> = new Set(["Self", "type_of", "origin_of", "conforms_to"]);

export class Cursor {
  index = 0;
  /** Levels of recursion, held to `NESTING_LIMIT`. */
  nesting = 0;
  private kind: TokenKind = "newline";
  private statementIndent = 0;
  /** The token index of each open bracket. */
  private readonly brackets: number[] = [];
  private lastErrorIndex = -1;
  /** Only a file with tabs can get them wrong, and saying so once is enough. */
  private watchingTabs: boolean;
  private lastIndentation = "";
  private previousIndent = 0;
  /** The indentations of the blocks that the last misindented line closed too early. */
  private closedEarly: { readonly above: number; readonly upTo: number } | undefined;

  constructor(
    readonly file: SourceFile,
    private readonly tokens: Tokens,
    readonly diagnostics: Diagnostics,
    /** Present if some bodies are passed over, as none is in a file with tabs. */
    readonly known?: ReadonlyMap<number, KnownBody>,
  ) {
    this.watchingTabs = known === undefined && file.text.includes("\t");
  }

  peek(): TokenKind {
    return this.kind;
  }

  at(kind: TokenKind): boolean {
    return this.kind === kind;
  }

  /** The kind of a later token, or `newline` if that token would end the statement. */
  ahead(distance: number): TokenKind {
    const index = this.index + distance;
    return index >= this.tokens.kinds.length || this.endsStatement(index) ? "newline" : this.tokens.kinds[index];
  }

  /** The kind of a token, whichever statement it belongs to. */
  rawKind(distance: number = 0): TokenKind {
    return this.tokens.kinds[this.index + distance] ?? "end";
  }

  text(): string {
    return this.tokens.texts[this.index];
  }

  /** The spelling of a name outside backticks, which alone can be a contextual keyword; otherwise "". */
  rawWord(distance: number = 0): string {
    const index = this.index + distance;
    const { kinds, starts, texts } = this.tokens;
    return kinds[index] === "name" && this.file.text.charCodeAt(starts[index]) !== BACKTICK ? texts[index] : "";
  }

  word(): string {
    return this.kind === "name" ? this.rawWord() : "";
  }

  /** `MID_LINE` unless the token starts a line. */
  indent(distance: number = 0): number {
    return this.tokens.indents[this.index + distance];
  }

  start(): number {
    return this.tokens.starts[this.index];
  }

  /** Whether nothing separates a token from the one before it. */
  touchesPrevious(distance: number = 0): boolean {
    return this.tokens.starts[this.index + distance] === this.tokens.ends[this.index + distance - 1];
  }

  span(distance: number = 0): Span {
    const index = this.index + distance;
    return { file: this.file, start: this.tokens.starts[index], end: this.tokens.ends[index] };
  }

  /** From `start` to the end of the last token consumed. */
  spanFrom(start: number): Span {
    return { file: this.file, start, end: Math.max(start, this.tokens.ends[this.index - 1] ?? 0) };
  }

  advance(): void {
    if (this.tokens.kinds[this.index] !== "end") this.index++;
    this.look();
  }

  /** Consumes the token and gives its span. */
  take(): Span {
    const span = this.span();
    this.advance();
    return span;
  }

  accept(kind: TokenKind): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  acceptWord(word: string): boolean {
    return this.word() === word && this.accept("name");
  }

  expect(kind: TokenKind, purpose: string): void {
    if (!this.accept(kind)) this.expected(`'${kind}' ${purpose}`);
  }

  identifier(what: string): Identifier {
    if (this.kind !== "name") this.expected(what);
    this.rejectReservedName();
    return { text: this.text(), span: this.take() };
  }

  /** Some keywords are names to the grammar, since they stand where names do. Nothing may be declared under one. */
  rejectReservedName(): void {
    const word = this.word();
    if (RESERVED_NAMES.has(word))
      this.error(this.span(), `'${word}' is a keyword; to use it as a name, put it in backticks`);
  }

  /** A name or a keyword, as may follow a dot or name a method. */
  atAnyName(): boolean {
    return this.kind === "name" || keywords.has(this.kind);
  }

  anyName(what: string): Identifier {
    if (!this.atAnyName()) this.expected(what);
    return { text: this.text(), span: this.take() };
  }

  /** Consumes an opening bracket. Until it is closed, lines do not matter. */
  open(): void {
    this.brackets.push(this.index);
    this.advance();
  }

  close(closer: TokenKind, alternative?: string): void {
    if (this.kind !== closer) {
      const spelling = `'${closer.slice(-1)}'`;
      this.expected(alternative === undefined ? spelling : `${alternative} or ${spelling}`);
    }
    this.brackets.pop();
    this.advance();
  }

  /** Parses the items of an open bracket, with an optional trailing comma, and closes it. */
  commaSeparated(closer: TokenKind, parseItem: () => void): void {
    while (this.kind !== closer) {
      parseItem();
      if (!this.accept(",")) break;
    }
    this.close(closer, "','");
  }

  enter(): void {
    if (++this.nesting > NESTING_LIMIT) this.fail(this.span(), NESTING_MESSAGE, "nested-too-deeply");
  }

  leave(): void {
    this.nesting--;
  }

  /** Starts a statement or a clause at the current token. Lines deeper than `indent` will continue it. */
  beginLine(indent: number): void {
    this.previousIndent = this.statementIndent;
    this.statementIndent = indent;
    this.kind = this.rawKind();
    if (this.watchingTabs) this.checkIndentationCharacters();
  }

  /** Reports the line just begun, unless it only returns to a block that an earlier such line closed. */
  misindented(message: string): void {
    const indent = this.indent();
    const returns =
      this.closedEarly !== undefined && indent > this.closedEarly.above && indent <= this.closedEarly.upTo;
    this.closedEarly = returns ? undefined : { above: indent, upTo: this.previousIndent };
    if (!returns) this.error(this.span(), message, "indentation");
  }

  /** Lets the statement go on to a line at its own indentation. */
  continueLine(): void {
    if (this.kind === "newline" && this.indent() === this.statementIndent && this.rawKind() !== "end") {
      this.kind = this.rawKind();
    }
  }

  /** Forgets the brackets and the nesting of an abandoned statement, and gives how many brackets were open. */
  unwind(nesting: number): number {
    this.nesting = nesting;
    return this.brackets.splice(0).length;
  }

  /** Reports a mistake and carries on. A second one at the same token would be a consequence, and is dropped. */
  report(problem: Problem): void {
    if (this.index !== this.lastErrorIndex) this.diagnostics.error(problem);
    this.lastErrorIndex = this.index;
  }

  error(at: Span, message: string, code: Code = "syntax"): void {
    this.report({ code, at, message });
  }

  /** Reports a mistake and abandons the statement. */
  fail(at: Span, message: string, code?: Code): never {
    this.error(at, message, code);
    throw new Abandoned();
  }

  expected(what: string): never {
    const opener = this.brackets.at(-1);
    const invalid = this.kind === "newline" ? undefined : this.distanceToInvalidToken();
    const habit = habitAt(this);
    if (invalid !== undefined) {
      // The lexer leaves a message in the token only if it has not reported it.
      const message = this.tokens.texts[this.index + invalid];
      if (message !== "") this.error(this.span(invalid), message, "invalid-token");
    } else if (opener !== undefined && this.indent() !== MID_LINE && this.leftBrackets()) {
      const at = this.span(opener - this.index);
      this.error(at, `this '${this.tokens.texts[opener]}' is never closed`, "unclosed-bracket");
    } else if (habit) this.error(this.kind === "newline" ? this.span(-1) : this.span(), habit);
    else if (this.kind === "newline") {
      this.error(this.endOfPrevious(), `expected ${what} before the end of the line`);
    } else this.error(this.span(), `expected ${what}, but found ${this.describe()}`);
    throw new Abandoned();
  }

  /** The empty span after the last token consumed. */
  endOfPrevious(): Span {
    const end = this.tokens.ends[this.index - 1] ?? 0;
    return { file: this.file, start: end, end };
  }

  /** A bad token later on the line, such as a stray quote, is the likelier cause of an error here. */
  private distanceToInvalidToken(): number | undefined {
    for (let distance = 0; distance === 0 || this.indent(distance) === MID_LINE; distance++) {
      if (this.rawKind(distance) === "invalid") return distance;
    }
    return undefined;
  }

  /** Whether the current line, though inside brackets, looks like the start of another statement. */
  private leftBrackets(): boolean {
    return this.indent() <= this.statementIndent && bracketStep(this.kind) >= 0;
  }

  private describe(): string {
    if (this.kind === "string" || this.kind === "template") return "a string";
    if (this.kind === "integer" || this.kind === "float") return "a number";
    return keywords.has(this.kind) ? `the keyword '${this.kind}'` : `'${this.text()}'`;
  }

  private endsStatement(index: number): boolean {
    const indent = this.tokens.indents[index];
    return indent !== MID_LINE && indent <= this.statementIndent && this.brackets.length === 0;
  }

  private look(): void {
    this.kind = this.endsStatement(this.index) ? "newline" : this.tokens.kinds[this.index];
  }

  /** A tab counts as one column, which is only sound while consecutive lines agree on where the tabs are. */
  private checkIndentationCharacters(): void {
    const end = this.start();
    const start = end - this.indent();
    const indentation = this.file.text.slice(start, end);
    if (!indentation.startsWith(this.lastIndentation) && !this.lastIndentation.startsWith(indentation)) {
      const message = "this line's indentation mixes tabs and spaces differently from the line before";
      this.error({ file: this.file, start, end }, message, "indentation");
      this.watchingTabs = false;
    }
    this.lastIndentation = indentation;
  }
}
