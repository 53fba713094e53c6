/** Putting lines together into entries: a statement or a declaration, with all of its block. */

import { Diagnostics } from "../support/diagnostics.ts";
import { SourceFile } from "../support/source.ts";
import { tokenize } from "../syntax/lexer.ts";
import { bracketStep } from "../syntax/tokens.ts";

/** An unindented line that goes on with the block before it. */
const CONTINUATION = /^(else|elif|except|finally)\b|^#/;

interface Shape {
  /** It stops inside brackets or a string, or after a backslash. */
  readonly isOpen: boolean;
  readonly endsWithColon: boolean;
}

function shapeOf(text: string): Shape {
  const diagnostics = new Diagnostics();
  const { kinds = [] } = diagnostics.attempt(() => tokenize(new SourceFile("", text), diagnostics)) ?? {};
  const isInString = diagnostics.all.some(({ message }) => /no closing ("""|''')/.test(message));
  const depth = kinds.reduce((sum, kind) => sum + bracketStep(kind), 0);
  const last = kinds.findLast((kind) => kind !== "end");
  return { isOpen: isInString || depth > 0 || text.endsWith("\\"), endsWithColon: last === ":" };
}

export class Entries {
  private lines: string[] = [];
  /** The lines of the last statement so far, if it is not finished. */
  private open: string[] = [];
  private isBlock = false;
  private followsDecorator = false;

  get isUnderWay(): boolean {
    return this.lines.length > 0;
  }

  /** Gives the entries that `line` completes. An empty line ends a block only if it was typed, not pasted or piped. */
  add(line: string, isTyped: boolean): string[] {
    const isInside = this.open.length > 0;
    if (!isInside && line.trim() === "" && (isTyped || !this.isBlock)) return this.finish();
    const startsAnother = !isInside && !this.followsDecorator && /^\S/.test(line) && !CONTINUATION.test(line);
    const done = startsAnother ? this.finish() : [];
    this.lines.push(line);
    this.open.push(line);
    const statement = this.open.join("\n");
    const { isOpen, endsWithColon } = shapeOf(statement);
    if (isOpen) return done;
    this.open = [];
    this.followsDecorator = statement.startsWith("@");
    this.isBlock ||= endsWithColon || this.followsDecorator;
    return this.isBlock ? done : [...done, ...this.finish()];
  }

  /** What has been begun, as it stands. */
  finish(): string[] {
    const text = this.lines.join("\n");
    [this.lines, this.open, this.isBlock, this.followsDecorator] = [[], [], false, false];
    return text.trim() === "" ? [] : [`${text.trimStart()}\n`];
  }
}
