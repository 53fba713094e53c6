/** Functions, structs, traits, extensions, fields and `comptime` declarations, with decorators and docstrings. */

import { Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile, Span } from "../support/source.ts";
import { parseAtom } from "./atoms.ts";
import { type BlockGrammar, parseBlock } from "./blocks.ts";
import { Cursor } from "./cursor.ts";
import { parseCallArguments, parseExpression, parseTuple } from "./expressions.ts";
import { tokenizeBody } from "./lexer.ts";
import { currentDecorator, currentFunction, currentType } from "./old-spellings.ts";
import { hasStatements, type KnownBody } from "./reuse.ts";
import {
  atFunctionKeyword,
  literalMessage,
  parseConstraint,
  parseFunctionKeyword,
  parseParameters,
  parseSignature,
  parseType,
  parseWhereClauses,
} from "./signatures.ts";
import { acceptAliasKeyword, checkOrphan, parseBody } from "./statements.ts";
import { MID_LINE } from "./tokens.ts";
import type {
  AliasDeclaration,
  Conformance,
  Decorator,
  Expression,
  FieldDeclaration,
  FunctionDeclaration,
  Identifier,
  Member,
  Statement,
  TypeDeclaration,
  WhereClause,
} from "./tree.ts";

/** A string on its own among members. The first thing in a type, it is the docstring. */
interface LooseString {
  readonly kind: "string";
  readonly value: string;
}

export const members: BlockGrammar<Member | LooseString> = {
  parseItem: parseMember,
  checkOrphan,
};

/** Leaves the cursor at the start of what is decorated. */
export function parseDecorators(cursor: Cursor): Decorator[] {
  const decorators: Decorator[] = [];
  while (cursor.at("@")) {
    const { start } = cursor.take();
    let name = cursor.identifier("a decorator's name").text;
    while (cursor.accept(".")) name += `.${cursor.anyName("a name after '.'").text}`;
    const list = cursor.at("(") ? parseCallArguments(cursor) : [];
    const span = cursor.spanFrom(start);
    decorators.push(currentDecorator(cursor, { name, arguments: list, span }));
    if (cursor.indent() === MID_LINE) {
      const message = "a decorator needs a line of its own";
      cursor.diagnostics.outdated({ code: "crowded-decorator", at: span, message });
    }
    cursor.continueLine();
    if (cursor.at("newline")) cursor.fail(span, "a decorator must be followed by a declaration");
  }
  return decorators;
}

/** Removes a leading string from `body` and gives its text. */
export function takeDocstring(body: Statement[]): string | undefined {
  const [first] = body;
  if (first?.kind !== "expression" || first.value.kind !== "string") return undefined;
  body.shift();
  return first.value.value;
}

/** The string on the line after a field or a `comptime` declaration. */
function parseTrailingDocstring(cursor: Cursor, indent: number): string | undefined {
  if (cursor.rawKind() !== "string" || cursor.indent() < indent || cursor.indent(1) === MID_LINE) return undefined;
  const text = cursor.text();
  cursor.advance();
  return text;
}

function parseDeclaredName(cursor: Cursor, what: string, allowKeyword: boolean = false): Identifier {
  if (!cursor.at("newline") && cursor.indent() !== MID_LINE) {
    cursor.fail(cursor.endOfPrevious(), `expected ${what} before the end of the line`);
  }
  return allowKeyword ? cursor.anyName(what) : cursor.identifier(what);
}

function parseBodyAlone(file: SourceFile, known: KnownBody, indent: number): Statement[] {
  const diagnostics = new Diagnostics();
  const cursor = new Cursor(file, tokenizeBody(file, diagnostics, known), diagnostics, new Map());
  cursor.beginLine(indent);
  const statements = parseBody(cursor, indent);
  takeDocstring(statements);
  return statements;
}

/** A function whose body is parsed when it is first asked for. */
function deferred(
  head: Pick<FunctionDeclaration, "span" | "name" | "decorators" | "signature">,
  known: KnownBody,
  indent: number,
): FunctionDeclaration {
  const { span, name, decorators, signature } = head;
  let statements: Statement[] | undefined;
  return {
    kind: "function",
    span,
    name,
    decorators,
    docstring: known.docstring,
    signature,
    colon: known.colon,
    isDeferred: true,
    get body(): readonly Statement[] {
      statements ??= parseBodyAlone(span.file, known, indent);
      return statements;
    },
  };
}

/** Frees the statements of a function in a file without errors. They are parsed again whenever they are asked for. */
export function forgetBody(node: FunctionDeclaration): void {
  const { span, colon, docstring } = node;
  const lineStart = span.file.text.lastIndexOf("\n", span.start) + 1;
  const text = span.file.text.slice(lineStart, span.end);
  if (colon === undefined || node.isDeferred || !hasStatements(node) || text.includes("\t")) return;
  const [known, indent] = [{ colon, end: span.end, docstring }, text.search(/[^ ]/)];
  const get = (): Statement[] => parseBodyAlone(span.file, known, indent);
  Object.defineProperties(node, { isDeferred: { value: true }, body: { get } });
}

export function parseFunction(
  cursor: Cursor,
  indent: number,
  decorators: readonly Decorator[],
  isMethod: boolean,
): FunctionDeclaration {
  const start = cursor.start();
  const keyword = parseFunctionKeyword(cursor);
  const name = parseDeclaredName(cursor, "a function name", isMethod);
  const signature = parseSignature(cursor, isMethod ? "method" : "declaration", keyword);
  const colon = cursor.start();
  const known = cursor.known?.get(colon);
  if (known && cursor.accept(":") && cursor.accept("body")) {
    const head = { span: cursor.spanFrom(start), name, decorators, signature };
    return currentFunction(cursor, deferred(head, known, indent), isMethod);
  }
  const body = parseBody(cursor, indent);
  const docstring = takeDocstring(body);
  const span = cursor.spanFrom(start);
  return currentFunction(
    cursor,
    { kind: "function", span, name, decorators, docstring, signature, body, colon },
    isMethod,
  );
}

/** The cursor stands after `comptime`. */
export function parseAliases(cursor: Cursor, indent: number, decorators: readonly Decorator[]): AliasDeclaration[] {
  const { start } = cursor.span(-1);
  if (cursor.at("(") || cursor.ahead(1) === ",") return parseUnpackingAliases(cursor, start, decorators);
  const name = parseDeclaredName(cursor, "a name after 'comptime'");
  const where: WhereClause[] = [];
  const parameters = parseParameters(cursor, where);
  parseWhereClauses(cursor, where);
  const type = cursor.accept(":") ? parseType(cursor) : undefined;
  parseWhereClauses(cursor, where);
  if (type === undefined && !cursor.at("=")) cursor.expected("'=' and a value, or ':' and a type,");
  const value = cursor.accept("=") ? parseTuple(cursor) : undefined;
  const span = cursor.spanFrom(start);
  const docstring = parseTrailingDocstring(cursor, indent);
  return [{ kind: "alias", span, name, decorators, docstring, parameters, type, where, value }];
}

/** `comptime a, b = pair` declares `a` as `pair[0]` and `b` as `pair[1]`. */
function parseUnpackingAliases(cursor: Cursor, start: number, decorators: readonly Decorator[]): AliasDeclaration[] {
  const targets = parseTuple(cursor);
  cursor.expect("=", "and a value");
  const whole = parseTuple(cursor);
  const span = cursor.spanFrom(start);

  const unpack = (target: Expression, value: Expression): AliasDeclaration[] => {
    if (target.kind === "name") {
      const name = { text: target.name, span: target.span };
      return name.text === "_" ? [] : [{ kind: "alias", span, name, decorators, parameters: [], where: [], value }];
    }
    if (target.kind !== "tuple") return cursor.fail(target.span, "'comptime' can declare only names");
    if (value.kind === "tuple" && value.elements.length !== target.elements.length) {
      cursor.fail(target.span, `cannot unpack ${value.elements.length} values into ${target.elements.length} names`);
    }
    return target.elements.flatMap((element, index) => unpack(element, elementOf(value, index, element.span)));
  };
  return unpack(targets, whole);
}

function elementOf(tuple: Expression, index: number, span: Span): Expression {
  if (tuple.kind === "tuple") return tuple.elements[index];
  return {
    kind: "subscript",
    span,
    base: tuple,
    arguments: [{ value: { kind: "integer", span, value: BigInt(index) } }],
  };
}

export function atTypeKeyword(cursor: Cursor): boolean {
  return cursor.at("struct") || cursor.at("trait") || cursor.word() === "__extension";
}

export function parseTypeDeclaration(
  cursor: Cursor,
  indent: number,
  decorators: readonly Decorator[],
): TypeDeclaration {
  const kind = cursor.at("struct") ? "struct" : cursor.at("trait") ? "trait" : "extension";
  const { start } = cursor.take();
  const name = parseDeclaredName(cursor, `a name for the ${kind}`);
  if (kind !== "struct" && cursor.at("[")) {
    cursor.error(
      cursor.span(),
      kind === "trait"
        ? "a trait cannot have parameters"
        : "an extension takes the parameters of its struct, and cannot list any",
    );
  }
  const where: WhereClause[] = [];
  const parameters = parseParameters(cursor, where);
  const conformances: Conformance[] = [];
  if (cursor.at("(")) {
    cursor.open();
    cursor.commaSeparated(")", () => conformances.push(parseConformance(cursor)));
  }
  parseWhereClauses(cursor, where);
  const body = parseBlock(cursor, indent, members);
  return currentType(cursor, {
    kind,
    span: cursor.spanFrom(start),
    name,
    decorators,
    docstring: body[0]?.kind === "string" ? body[0].value : undefined,
    parameters,
    conformances,
    where,
    members: body.filter((member) => member.kind !== "string"),
  });
}

function parseConformance(cursor: Cursor): Conformance {
  const negated = cursor.accept("not");
  const trait = parseType(cursor, "a trait");
  if (cursor.acceptWord("where")) return { trait, negated, ...parseConstraint(cursor) };
  return {
    trait,
    negated,
    message: negated && cursor.accept("else") ? literalMessage(cursor, parseExpression(cursor)) : undefined,
  };
}

function parseMember(cursor: Cursor, indent: number, into: (Member | LooseString)[]): void {
  const decorators = parseDecorators(cursor);
  if (atFunctionKeyword(cursor)) into.push(parseFunction(cursor, indent, decorators, true));
  else if (cursor.at("var")) into.push(parseField(cursor, indent, decorators));
  else if (acceptAliasKeyword(cursor)) for (const alias of parseAliases(cursor, indent, decorators)) into.push(alias);
  else if (atTypeKeyword(cursor))
    cursor.fail(cursor.span(), `a '${cursor.text()}' cannot be declared inside another type`);
  else if (decorators.length > 0) cursor.fail(decorators[0].span, "a decorator must be followed by a declaration");
  else if (cursor.at("string")) {
    const literal = parseAtom(cursor);
    if (literal.kind === "string") into.push(literal);
  } else if (cursor.at("name") && cursor.ahead(1) === ":") {
    cursor.fail(cursor.span(), `a field is declared with 'var': write 'var ${cursor.text()}'`);
  } else if (!cursor.accept("pass") && !cursor.accept("...")) {
    cursor.expected("a 'var' field, a 'def' method or a 'comptime' member");
  }
}

function parseField(cursor: Cursor, indent: number, decorators: readonly Decorator[]): FieldDeclaration {
  const { start } = cursor.take();
  const name = cursor.identifier("a field name");
  cursor.expect(":", `and a type after the field '${name.text}'`);
  const type = parseType(cursor);
  const span = cursor.spanFrom(start);
  if (cursor.at("=")) cursor.fail(cursor.span(), "a field cannot have a default value; set it in '__init__'");
  return { kind: "field", span, name, decorators, docstring: parseTrailingDocstring(cursor, indent), type };
}
