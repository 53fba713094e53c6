/** Tells statements apart, and parses the ones that have no body. */

import { startsExpression } from "./atoms.ts";
import { type BlockGrammar, distanceTo, parseBlock, parseLines } from "./blocks.ts";
import {
  atMatch,
  type Header,
  matchCases,
  parseFor,
  parseIf,
  parseMatch,
  parseTry,
  parseWhile,
  parseWith,
} from "./control-flow.ts";
import type { Cursor } from "./cursor.ts";
import {
  atTypeKeyword,
  members,
  parseAliases,
  parseDecorators,
  parseFunction,
  parseTypeDeclaration,
} from "./declarations.ts";
import { parseExpression, parseTuple } from "./expressions.ts";
import { parseFromImport, parseImport } from "./imports.ts";
import { acceptAlias, acceptComptimeAssert, isParameterStatement } from "./old-spellings.ts";
import { atFunctionKeyword, parseType } from "./signatures.ts";
import { MID_LINE, type TokenKind } from "./tokens.ts";
import type { BinaryOperator, Decorator, Expression, Statement } from "./tree.ts";

const augmentedOperators: ReadonlyMap<string, BinaryOperator> = new Map(
  (["+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", ">>"] as const).map((operator) => [
    `${operator}=`,
    operator,
  ]),
);

/** Keywords that cannot begin a statement, and what to say when one does. */
const misplacedKeywords: ReadonlyMap<TokenKind, string> = new Map([
  ["elif", "this 'elif' lines up with no 'if'"],
  ["else", "this 'else' lines up with no 'if', loop or 'try'"],
  ["except", "this 'except' lines up with no 'try'"],
  ["finally", "this 'finally' lines up with no 'try'"],
  ["class", "Mojo has no classes; declare a 'struct'"],
  ["del", "Mojo has no 'del'; a value is destroyed after its last use, and 'pop' removes an element"],
  ["global", "Mojo has no global variables; pass the value as a 'mut' argument"],
  ["nonlocal", "Mojo has no 'nonlocal'; name the variable in the function's capture list"],
  ["yield", "Mojo has no generators; write a struct with '__next__'"],
]);

export const statements: BlockGrammar<Statement> = {
  parseItem: parseStatement,
  placeholder: (cursor, start) => ({ kind: "invalid", span: cursor.spanFrom(start) }),
  checkOrphan,
};

export function parseBody(cursor: Cursor, indent: number): Statement[] {
  return parseBlock(cursor, indent, statements);
}

export function checkOrphan(cursor: Cursor, indent: number, header: string): void {
  if (["struct", "trait", "__extension"].includes(header)) parseLines(cursor, indent, members, []);
  else if (cursor.rawWord() === "case") parseLines(cursor, indent, matchCases, []);
  else parseLines(cursor, indent, statements, []);
}

function parseStatement(cursor: Cursor, indent: number, into: Statement[]): void {
  const start = cursor.start();
  const decorators = parseDecorators(cursor);
  if (atFunctionKeyword(cursor)) {
    requireOwnLine(cursor);
    into.push(parseFunction(cursor, indent, decorators, false));
  } else if (atTypeKeyword(cursor)) {
    requireOwnLine(cursor);
    into.push(parseTypeDeclaration(cursor, indent, decorators));
  } else if (acceptAliasKeyword(cursor)) for (const alias of parseAliases(cursor, indent, decorators)) into.push(alias);
  // Decorators on imports only steer the generation of documentation.
  else if (cursor.at("import")) parseImport(cursor, into);
  else if (cursor.at("from")) into.push(parseFromImport(cursor));
  else into.push(parseExecutable(cursor, start, indent, decorators));
}

/** Consumes a `comptime` that declares names, as opposed to one that begins a statement or an expression. */
export function acceptAliasKeyword(cursor: Cursor): boolean {
  if (!cursor.at("comptime")) return acceptAlias(cursor);
  const next = cursor.ahead(1);
  if (next === "if" || next === "for" || next === "assert") return false;
  if (next === "(" && (cursor.ahead(3) !== "," || distanceTo(cursor, 1, ["="]) === undefined)) return false;
  if (cursor.rawWord(1) === "match" && cursor.ahead(2) !== "=" && cursor.ahead(2) !== ":") return false;
  cursor.advance();
  return true;
}

function requireOwnLine(cursor: Cursor): void {
  const previous = cursor.rawKind(-1);
  if (cursor.indent() === MID_LINE && (previous === ":" || previous === ";")) {
    cursor.fail(cursor.span(), `'${cursor.text()}' must start a line of its own`);
  }
}

function parseExecutable(cursor: Cursor, start: number, indent: number, decorators: readonly Decorator[]): Statement {
  let comptime = isParameterStatement(cursor, decorators);
  if (decorators[0]?.name === "unroll")
    cursor.error(decorators[0].span, "'@unroll' is gone; write 'comptime for'", "removed-syntax");
  else if (decorators.length > 0 && !comptime)
    cursor.error(decorators[0].span, "a decorator must be followed by a declaration");
  if (cursor.at("comptime") && cursor.ahead(1) !== "(") {
    if (cursor.ahead(1) !== "assert") requireOwnLine(cursor);
    comptime = cursor.accept("comptime");
  }

  const parseCompound = compoundParser(cursor, comptime);
  if (parseCompound !== undefined) {
    requireOwnLine(cursor);
    return parseCompound(cursor, { start, indent, comptime });
  }
  if (cursor.accept("assert")) return parseAssert(cursor, start, comptime);
  if (acceptComptimeAssert(cursor)) return parseAssert(cursor, start, true);

  const kind = cursor.peek();
  if (kind === "pass" || kind === "break" || kind === "continue") return { kind, span: cursor.take() };
  if (kind === "return" || kind === "raise") {
    cursor.advance();
    const value = startsExpression(cursor.peek()) ? parseTuple(cursor) : undefined;
    return { kind, span: cursor.spanFrom(start), value };
  }
  const mistake = misplacedKeywords.get(kind);
  if (mistake !== undefined) cursor.fail(cursor.span(), mistake);
  if (cursor.word() === "let" && cursor.ahead(1) === "name") {
    const at = cursor.take();
    cursor.report({
      code: "removed-syntax",
      at,
      message: "Mojo has no 'let'; write 'var'",
      fixes: [{ at, replacement: "var" }],
    });
  }
  return parseAssignment(cursor, start);
}

function compoundParser(
  cursor: Cursor,
  comptime: boolean,
): ((cursor: Cursor, header: Header) => Statement) | undefined {
  switch (cursor.peek()) {
    case "if":
      return parseIf;
    case "for":
      return parseFor;
    case "while":
      return parseWhile;
    case "try":
      return parseTry;
    case "with":
      return parseWith;
    case "name":
      return comptime || atMatch(cursor) ? parseMatch : undefined;
    default:
      return undefined;
  }
}

function parseAssert(cursor: Cursor, start: number, comptime: boolean): Statement {
  const condition = parseExpression(cursor);
  const message = cursor.accept(",") ? parseExpression(cursor) : undefined;
  return { kind: "assert", span: cursor.spanFrom(start), comptime, condition, message };
}

/** An assignment, a declaration of variables, or a lone expression. */
function parseAssignment(cursor: Cursor, start: number): Statement {
  const first = parseTuple(cursor);
  const operator = augmentedOperators.get(cursor.peek());
  if (operator !== undefined) {
    const operatorSpan = cursor.take();
    const value = parseTuple(cursor);
    return { kind: "augmented", span: cursor.spanFrom(start), target: first, operator, operatorSpan, value };
  }

  // A colon at the end of the line is a header with a misspelled keyword, not an annotation.
  const annotated = cursor.at(":") && (first.kind === "binding" || cursor.indent(1) === MID_LINE);
  const type = annotated && cursor.accept(":") ? parseType(cursor) : undefined;
  if (type === undefined && first.kind !== "binding" && !cursor.at("="))
    return { kind: "expression", span: cursor.spanFrom(start), value: first };

  const targets: Expression[] = [first];
  while (cursor.accept("=")) targets.push(parseTuple(cursor));
  const value = targets.length > 1 ? targets.pop() : undefined;
  return { kind: "assign", span: cursor.spanFrom(start), targets, type, value };
}
