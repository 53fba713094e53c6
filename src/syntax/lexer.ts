/**
 * Turns source text into tokens.
 *
 * There are no tokens for line ends or indentation, because whether a line continues a statement depends on the
 * statement. The first token of a line carries its indentation, and the parser decides.
 */

import type { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile } from "../support/source.ts";
import {
  BACKSLASH,
  BACKTICK,
  BYTE_ORDER_MARK,
  CLOSE_BRACE,
  DOT,
  DOUBLE_QUOTE,
  endOfLine,
  endOfWord,
  endsLine,
  HASH,
  isDigit,
  isNameStart,
  QUOTE,
  SPACE,
  startOfNextLine,
  TAB,
} from "./characters.ts";
import { scanNumber } from "./numbers.ts";
import type { KnownBody } from "./reuse.ts";
import { isStringPrefix, quotingAt, scanStringText } from "./strings.ts";
import { bracketStep, keywords, MID_LINE, type Punctuation, punctuation, type TokenKind, Tokens } from "./tokens.ts";

const punctuationByFirstCode: readonly (readonly Punctuation[])[] = Array.from({ length: 128 }, (_, code) =>
  punctuation.filter((spelling) => spelling.charCodeAt(0) === code),
);

const COLON = ":".charCodeAt(0);
const MAXIMUM_TEMPLATE_DEPTH = 20;
const SPECIFIER_TEXT = /[^{}\r\n]*/y;

/** Each of the `known` bodies becomes one token. */
export function tokenize(file: SourceFile, diagnostics: Diagnostics, known?: ReadonlyMap<number, KnownBody>): Tokens {
  return new Lexer(file, diagnostics, known).run(file.text.length);
}

/** The tokens of a body that was passed over, from its colon on. */
export function tokenizeBody(file: SourceFile, diagnostics: Diagnostics, { colon, end }: KnownBody): Tokens {
  return new Lexer(file, diagnostics, undefined, colon).run(end);
}

class Lexer {
  private readonly tokens = new Tokens();
  private readonly text: string;
  private offset: number;
  /** Where the current line starts, or `MID_LINE` once it has a token. */
  private lineStart: number;
  /** How many t-strings enclose the offset. */
  private templateDepth = 0;
  private templateTooDeep = false;

  constructor(
    private readonly file: SourceFile,
    private readonly diagnostics: Diagnostics,
    private readonly known?: ReadonlyMap<number, KnownBody>,
    start?: number,
  ) {
    this.text = file.text;
    this.offset = this.lineStart = file.text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
    if (start !== undefined) [this.offset, this.lineStart] = [start, MID_LINE];
  }

  run(end: number): Tokens {
    while (this.skipBlanks() && this.offset < end) {
      const body = this.text.charCodeAt(this.offset) === COLON ? this.known?.get(this.offset) : undefined;
      this.scanToken();
      if (body) this.emit("body", body.end, "");
    }
    this.tokens.push("end", end, end, 0, "");
    return this.tokens;
  }

  /** Moves to the next token, and says whether there is one. */
  private skipBlanks(): boolean {
    const text = this.text;
    let offset = this.offset;
    while (offset < text.length) {
      const code = text.charCodeAt(offset);
      if (code === SPACE || code === TAB) offset++;
      else if (endsLine(code)) this.lineStart = ++offset;
      else if (code === HASH) offset = endOfLine(text, offset);
      else {
        const joined = code === BACKSLASH ? startOfNextLine(text, offset + 1) : undefined;
        if (joined === undefined) break;
        offset = joined;
        if (this.lineStart !== MID_LINE) this.lineStart = offset;
      }
    }
    this.offset = offset;
    return offset < text.length;
  }

  /** Adds the token that runs from the offset to `end`, and moves past it. */
  private emit(kind: TokenKind, end: number, text: string): void {
    this.tokens.push(
      kind,
      this.offset,
      end,
      this.lineStart === MID_LINE ? MID_LINE : this.offset - this.lineStart,
      text,
    );
    this.lineStart = MID_LINE;
    this.offset = end;
  }

  private readonly report = (start: number, end: number, message: string): void => {
    this.diagnostics.error({ code: "invalid-token", at: { file: this.file, start, end }, message });
  };

  private reject(end: number, message: string): void {
    // Inside a t-string the real mistake may be a missing brace; if it is not, the parser reports the token.
    if (this.templateDepth === 0) this.report(this.offset, end, message);
    this.emit("invalid", end, this.templateDepth === 0 ? "" : message);
  }

  private scanToken(): void {
    const code = this.text.charCodeAt(this.offset);
    if (isNameStart(code)) this.scanWord();
    else if (isDigit(code) || (code === DOT && isDigit(this.text.charCodeAt(this.offset + 1)))) this.scanNumber();
    else if (code === DOUBLE_QUOTE || code === QUOTE) this.scanString("");
    else if (code === BACKTICK) this.scanQuotedName();
    else this.scanPunctuation(code);
  }

  private scanWord(): void {
    const end = endOfWord(this.text, this.offset + 1);
    const word = this.text.slice(this.offset, end);
    const next = this.text.charCodeAt(end);
    // `comptime` may stand on the line above its statement, as a decorator would.
    if ((word === "if" || word === "for") && this.tokens.kinds.at(-1) === "comptime") this.lineStart = MID_LINE;
    if ((next === DOUBLE_QUOTE || next === QUOTE) && isStringPrefix(word)) this.scanString(word.toLowerCase());
    else this.emit(keywords.get(word) ?? "name", end, word);
  }

  private scanNumber(): void {
    const { kind, end, digits, mistake } = scanNumber(this.text, this.offset);
    if (mistake === undefined) this.emit(kind, end, digits);
    else this.reject(end, mistake);
  }

  private scanQuotedName(): void {
    const text = this.text;
    let end = this.offset + 1;
    while (end < text.length && text.charCodeAt(end) !== BACKTICK && !endsLine(text.charCodeAt(end))) end++;
    if (text.charCodeAt(end) !== BACKTICK) this.reject(end, "this name has no closing backtick");
    else if (end === this.offset + 1) this.reject(end + 1, "a name in backticks cannot be empty");
    else this.emit("name", end + 1, text.slice(this.offset + 1, end));
  }

  private scanPunctuation(code: number): void {
    const candidates = code < 128 ? punctuationByFirstCode[code] : [];
    for (let index = 0; index < candidates.length; index++) {
      const spelling = candidates[index];
      if (spelling.length === 1 || this.text.startsWith(spelling, this.offset)) {
        this.emit(spelling, this.offset + spelling.length, spelling);
        return;
      }
    }
    // Whatever else is wrong on this line is likely to be the same mistake: a word, or the closing curly quote.
    const [character] = this.text.slice(this.offset, this.offset + 2);
    const message = describeStray(character);
    if (this.templateDepth > 0) this.reject(this.offset + character.length, message);
    else {
      this.report(this.offset, this.offset + character.length, message);
      this.emit("invalid", endOfLine(this.text, this.offset), "");
    }
  }

  private scanString(prefix: string): void {
    const { offset: start, lineStart } = this;
    const firstToken = this.tokens.kinds.length;
    const quoting = quotingAt(this.text, start + prefix.length, prefix);
    const { delimiter } = quoting;
    const contents = start + prefix.length + delimiter.length;
    const abandon = (end: number, message: string): void => {
      this.tokens.truncate(firstToken);
      this.offset = start;
      this.lineStart = lineStart;
      this.reject(end, message);
    };

    for (let from = contents; ; from = this.offset) {
      const { value, end, stop } = scanStringText(this.text, from, quoting, this.report);
      if (stop === "unterminated") abandon(end, `this string has no closing ${delimiter}`);
      else if (prefix.includes("f")) abandon(end + delimiter.length, 'Mojo has no f-strings; write t"..." instead');
      else if (prefix.includes("b")) abandon(end + delimiter.length, "Mojo has no byte strings; use '.as_bytes()'");
      else if (stop === "delimiter") this.emit(quoting.template ? "template" : "string", end + delimiter.length, value);
      else {
        this.emit("template", end, value);
        const multiline = delimiter.length === 3;
        if (this.scanInterpolation(multiline)) continue;
        const message = this.templateTooDeep
          ? `these t-strings are nested too deeply; the limit is ${MAXIMUM_TEMPLATE_DEPTH}`
          : "a '{' in this t-string has no closing '}'";
        if (this.templateDepth === 0) this.templateTooDeep = false;
        abandon(multiline ? this.text.length : endOfLine(this.text, this.offset), message);
      }
      return;
    }
  }

  /** From its colon to the brace that ends its field, if there is one. It is text, with fields of its own. */
  private scanSpecifier(): boolean {
    this.emit(":", this.offset + 1, ":");
    for (;;) {
      SPECIFIER_TEXT.lastIndex = this.offset;
      const [text = ""] = SPECIFIER_TEXT.exec(this.text) ?? [];
      this.emit("template", this.offset + text.length, text);
      if (this.text[this.offset] !== "{") return this.text[this.offset] === "}";
      if (!this.scanInterpolation(false)) return false;
    }
  }

  /** Scans `{expression}` in a t-string, and says whether it was closed. */
  private scanInterpolation(multiline: boolean): boolean {
    if (this.templateDepth === MAXIMUM_TEMPLATE_DEPTH) {
      this.templateTooDeep = true;
      return false;
    }
    this.emit("t{", this.offset + 1, "{");
    this.templateDepth++;
    const { kinds, ends } = this.tokens;
    let [braces, brackets] = [0, 0];
    let closed = false;
    while (!closed && this.skipBlanks()) {
      if (this.lineStart !== MID_LINE && !multiline) break;
      this.lineStart = MID_LINE;
      closed = braces === 0 && this.text.charCodeAt(this.offset) === CLOSE_BRACE;
      // With a space before it, `:=` is the operator.
      const isColon = this.text.charCodeAt(this.offset) === COLON && !this.text.startsWith(" :=", this.offset - 1);
      if (closed) this.emit("t}", this.offset + 1, "}");
      else if (isColon && brackets === 0) {
        if (!this.scanSpecifier()) break;
      } else {
        const count = kinds.length;
        this.scanToken();
        const kind = kinds[count];
        brackets += bracketStep(kind);
        if (kind === "{" || kind === "}") braces += bracketStep(kind);
      }
    }
    this.templateDepth--;
    this.offset = ends[ends.length - 1];
    return closed;
  }
}

function describeStray(character: string): string {
  if (character === "\\") return "a backslash must be the last character on its line";
  if (character === "!") return "unexpected '!'; negation is written 'not'";
  const point = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  if (character === "\0" || character === "\ufffd") return `unexpected character ${point}; is this file UTF-8 text?`;
  if (/\p{L}/u.test(character)) return `a name with '${character}' in it must be written in backticks`;
  return /[\p{C}\p{Z}]/u.test(character) ? `unexpected character ${point}` : `unexpected character '${character}'`;
}
