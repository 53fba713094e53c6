/** Expressions that need no precedence: names, literals, displays, comprehensions and keyword forms. */

import type { Cursor } from "./cursor.ts";
import {
  Precedence,
  parseArgument,
  parseElement,
  parseExpression,
  parseNamedExpression,
  parseOperators,
  parsePostfixed,
  parseTarget,
  parseTuple,
} from "./expressions.ts";
import { floatValue } from "./numbers.ts";
import { currentName, warnAboutAsyncKeyword } from "./old-spellings.ts";
import { atFunctionKeyword, parseFunctionType, parseLambda } from "./signatures.ts";
import type { TokenKind } from "./tokens.ts";
import type { Argument, ComprehensionClause, Expression } from "./tree.ts";

const expressionStarts: ReadonlySet<TokenKind> = new Set([
  "name",
  "integer",
  "float",
  "string",
  "template",
  "True",
  "False",
  "None",
  "...",
  "(",
  "[",
  "{",
  ".",
  "-",
  "+",
  "~",
  "not",
  "lambda",
  "def",
  "async",
  "await",
  "comptime",
  "invalid",
]);

export function startsExpression(kind: TokenKind): boolean {
  return expressionStarts.has(kind);
}

export function parseAtom(cursor: Cursor): Expression {
  const start = cursor.start();
  switch (cursor.peek()) {
    case "name":
      if (atFunctionKeyword(cursor)) return parseFunctionType(cursor);
      if (cursor.word() === "__await") return parseAwait(cursor);
      return { kind: "name", name: currentName(cursor), span: cursor.take() };
    case "integer":
      return { kind: "integer", value: BigInt(cursor.text()), span: cursor.take() };
    case "float":
      return { kind: "float", ...floatValue(cursor.text()), span: cursor.take() };
    case "string":
    case "template":
      return parseStrings(cursor);
    case "True":
    case "False":
      return { kind: "bool", value: cursor.at("True"), span: cursor.take() };
    case "None":
      return { kind: "none", span: cursor.take() };
    case "...":
      return { kind: "ellipsis", span: cursor.take() };
    case "(":
      return parseParenthesized(cursor);
    case "[":
      return parseList(cursor);
    case "{":
      return parseBraces(cursor);
    case ".": {
      cursor.advance();
      const name = cursor.anyName("a name after '.'");
      return { kind: "contextual", span: cursor.spanFrom(start), name };
    }
    case "comptime": {
      cursor.advance();
      if (!cursor.at("(")) cursor.expected("'(' after 'comptime' in an expression");
      const operand = parseParenthesized(cursor);
      return { kind: "comptime", span: cursor.spanFrom(start), operand };
    }
    case "await":
      warnAboutAsyncKeyword(cursor);
      return parseAwait(cursor);
    case "lambda":
      return parseLambda(cursor);
    case "def":
    case "async":
      return parseFunctionType(cursor);
    default:
      return cursor.expected("an expression");
  }
}

function parseAwait(cursor: Cursor): Expression {
  const { start } = cursor.take();
  cursor.enter();
  const operand = parsePostfixed(cursor);
  cursor.leave();
  return { kind: "await", span: cursor.spanFrom(start), operand };
}

/** Adjacent strings are one literal, which is a t-string if any of them is. */
function parseStrings(cursor: Cursor): Expression {
  const start = cursor.start();
  const texts = [""];
  const values: Expression[] = [];
  const specifiers: (Expression | undefined)[] = [];
  let isTemplate = false;
  while (cursor.at("string") || cursor.at("template")) {
    isTemplate ||= cursor.at("template");
    texts[values.length] += cursor.text();
    cursor.advance();
    if (!cursor.at("t{")) continue;
    cursor.open();
    values.push(parseTuple(cursor, parseExpression));
    texts.push("");
    specifiers.push(cursor.at(":") ? parseSpecifier(cursor) : undefined);
    cursor.close("t}");
  }
  const span = cursor.spanFrom(start);
  if (!isTemplate) return { kind: "string", span, value: texts[0] };
  return { kind: "template", span, texts, values, specifiers: specifiers.some(Boolean) ? specifiers : undefined };
}

function parseSpecifier(cursor: Cursor): Expression {
  if (cursor.diagnostics.strict)
    cursor.diagnostics.error({
      code: "syntax",
      at: cursor.span(),
      message: "Mojo's t-strings take no format specifiers; they are Kiln's own",
    });
  cursor.advance();
  const specifier = parseStrings(cursor);
  const isPlain = specifier.kind === "template" && specifier.values.length === 0;
  return isPlain ? { kind: "string", span: specifier.span, value: specifier.texts[0] } : specifier;
}

function parseParenthesized(cursor: Cursor): Expression {
  const start = cursor.start();
  cursor.open();
  const inner = cursor.at(")") ? undefined : parseTuple(cursor);
  cursor.close(")");
  if (inner !== undefined && inner.kind !== "tuple") return inner;
  return { kind: "tuple", span: cursor.spanFrom(start), elements: inner?.elements ?? [] };
}

function parseList(cursor: Cursor): Expression {
  const start = cursor.start();
  const elements: Expression[] = [];
  cursor.open();
  if (!cursor.at("]")) {
    const element = parseElement(cursor);
    if (cursor.at("for")) {
      const clauses = parseClauses(cursor, "]");
      return { kind: "comprehension", span: cursor.spanFrom(start), container: "list", element, clauses };
    }
    elements.push(element);
  }
  parseRemaining(cursor, "]", () => elements.push(parseElement(cursor)));
  return { kind: "list", span: cursor.spanFrom(start), elements };
}

function parseBraces(cursor: Cursor): Expression {
  const start = cursor.start();
  const list: Argument[] = [];
  cursor.open();
  if (!cursor.at("}")) {
    const first = parseArgument(cursor, parseNamedExpression);
    const isPlain = first.keyword === undefined && first.unpack === undefined;
    if (isPlain && cursor.accept(":")) return parseDictionary(cursor, first.value, start);
    if (isPlain && cursor.at("for")) {
      const clauses = parseClauses(cursor, "}");
      return { kind: "comprehension", span: cursor.spanFrom(start), container: "set", element: first.value, clauses };
    }
    list.push(first);
  }
  parseRemaining(cursor, "}", () => list.push(parseArgument(cursor, parseNamedExpression)));
  return { kind: "braces", span: cursor.spanFrom(start), arguments: list };
}

/** The cursor stands after the colon of the first entry. */
function parseDictionary(cursor: Cursor, key: Expression, start: number): Expression {
  const value = parseExpression(cursor);
  if (cursor.at("for")) {
    const clauses = parseClauses(cursor, "}");
    return {
      kind: "comprehension",
      span: cursor.spanFrom(start),
      container: "dictionary",
      key,
      element: value,
      clauses,
    };
  }
  const entries = [{ key, value }];
  parseRemaining(cursor, "}", () => {
    const key = parseExpression(cursor);
    cursor.expect(":", "after a dictionary key");
    entries.push({ key, value: parseExpression(cursor) });
  });
  return { kind: "dictionary", span: cursor.spanFrom(start), entries };
}

/** The items after the first, and the closing bracket. */
function parseRemaining(cursor: Cursor, closer: TokenKind, parseItem: () => void): void {
  if (cursor.accept(",")) cursor.commaSeparated(closer, parseItem);
  else cursor.close(closer, "','");
}

function parseClauses(cursor: Cursor, closer: TokenKind): ComprehensionClause[] {
  const clauses: ComprehensionClause[] = [];
  for (;;) {
    if (cursor.accept("for")) {
      const target = parseTuple(cursor, parseTarget);
      cursor.expect("in", "after the loop variable");
      clauses.push({ kind: "for", target, iterable: parseOperators(cursor, Precedence.or) });
    } else if (cursor.accept("if")) clauses.push({ kind: "if", condition: parseOperators(cursor, Precedence.or) });
    else break;
  }
  cursor.close(closer);
  return clauses;
}
