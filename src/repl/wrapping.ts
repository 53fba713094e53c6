/**
 * Makes a module of an entry. Its declarations stay at the top; its statements go into a function, between lines that
 * find the variables which it uses and lines that keep those which it declares.
 */

import { Diagnostics, fail } from "../support/diagnostics.ts";
import { SourceFile } from "../support/source.ts";
import { type ParsedFile, parseModule } from "../syntax/parse.ts";
import { findNode } from "../syntax/search.ts";
import type { Expression, ModuleTree, Statement } from "../syntax/tree.ts";
import { Units } from "../syntax/units.ts";

export const ENTRY_FUNCTION = "__entry";

/** What earlier entries have left. */
export interface Earlier {
  /** For each name, the module that has it. */
  readonly modules: ReadonlyMap<string, string>;
  /** For each variable, the name of its global. */
  readonly variables: ReadonlyMap<string, { readonly global: string }>;
  readonly wildcards: readonly string[];
}

export interface Wrapped {
  readonly tree: ParsedFile;
  /** The lines that were written around it. */
  readonly around: SourceFile;
  readonly runs: boolean;
  /** Those of earlier entries. The type of each must be declared as `typeNameOf` it. */
  readonly used: readonly string[];
  readonly taken: readonly string[];
  /** With the names of their globals. */
  readonly kept: ReadonlyMap<string, string>;
}

export function typeNameOf(variable: string): string {
  return `__type_of_${variable}`;
}

export function wordsOf(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(/`([^`\n]+)`|\w+/g), ([word, quoted]) => quoted ?? word));
}

export function namesDeclaredBy(statement: Statement): string[] {
  if (statement.kind === "import") return [(statement.alias ?? statement.path.names[0]).text];
  if (statement.kind === "from")
    return statement.names === "*" ? [] : statement.names.map(({ name, alias = name }) => alias.text);
  return "decorators" in statement && statement.kind !== "extension" ? [statement.name.text] : [];
}

function isDeclaration(statement: Statement): boolean {
  return statement.kind === "import" || statement.kind === "from" || "decorators" in statement;
}

function namesIn(target: Expression): string[] {
  if (target.kind === "name") return target.name === "_" ? [] : [target.name];
  if (target.kind === "binding") return namesIn(target.target);
  if (target.kind === "starred") return namesIn(target.operand);
  return target.kind === "tuple" || target.kind === "list" ? target.elements.flatMap(namesIn) : [];
}

function transfers(statements: readonly Statement[], name: string): boolean {
  const isTransfer = (node: Expression): boolean =>
    node.kind === "transfer" && node.operand.kind === "name" && node.operand.name === name;
  return findNode(statements, isTransfer) !== undefined;
}

/** `x = 1` declares an `x` if there is none, and an expression is shown. Declared names are added to `declared`. */
function adapted(statement: Statement, earlier: Earlier, declared: Set<string>): Statement {
  const { span } = statement;
  if (statement.kind === "return") fail("misplaced-exit", span, "there is no function to return from");
  if (statement.kind === "expression") {
    const callee: Expression = { kind: "name", name: "__show", span };
    return { ...statement, value: { kind: "call", callee, arguments: [{ value: statement.value }], span } };
  }
  if (statement.kind !== "assign") return statement;
  const targets = statement.targets.map((target): Expression => {
    if (target.kind === "binding" && target.mode === "ref")
      fail("unsupported", span, "a reference does not outlast its entry; write 'var', or keep a 'Pointer'");
    const names = namesIn(target);
    const isNew = (name: string): boolean => !earlier.variables.has(name) && !declared.has(name);
    const declares = target.kind === "binding" || statement.type !== undefined || names.some(isNew);
    if (declares) for (const name of names) declared.add(name);
    return declares && target.kind !== "binding" ? { kind: "binding", mode: "var", target, span } : target;
  });
  return { ...statement, targets };
}

function addressOf(global: string, type: string): string {
  return `__mlir_op.\`memory.global\`[name="${global}", type=${type}]()`;
}

/** `module` is the name that later entries will import it by. */
export function wrap({ file, statements, docstring }: ModuleTree, module: string, earlier: Earlier): Wrapped {
  const declarations = statements.filter(isDeclaration);
  const own = new Set(declarations.flatMap(namesDeclaredBy));
  const words = [...wordsOf(file.text)].filter((word) => !own.has(word));
  const declared = new Set<string>();
  // The parser takes a string that stands first for a docstring.
  const span = { file, start: 0, end: file.text.trimEnd().length };
  const first: Statement[] =
    docstring === undefined ? [] : [{ kind: "expression", span, value: { kind: "string", value: docstring, span } }];
  const body = [...first, ...statements.filter((each) => !isDeclaration(each))].map((each) =>
    adapted(each, earlier, declared),
  );
  const used = body.length > 0 ? words.filter((word) => earlier.variables.has(word)) : [];
  const taken = used.filter((name) => transfers(body, name));
  const assigned = body.flatMap((each) => (each.kind === "assign" ? each.targets.flatMap(namesIn) : []));
  const keptNames = [...new Set([...declared, ...taken.filter((name) => assigned.includes(name))])];
  const kept = new Map(keptNames.map((name, i) => [name, `${module}.${i}`]));
  const find = (name: string): string => {
    const type = `\`${typeNameOf(name)}\``;
    const [keyword, helper] = taken.includes(name) ? ["var", "__take_from"] : ["ref", "__variable_at"];
    return `    ${keyword} \`${name}\` = ${helper}[${type}](${addressOf(earlier.variables.get(name)?.global ?? "", type)})`;
  };
  const lines = [
    ...earlier.wildcards,
    ...words.flatMap((word) =>
      earlier.modules.has(word) ? `from ${earlier.modules.get(word)} import \`${word}\`` : [],
    ),
    "from std._repl import show as __show, keep_at as __keep_at, take_from as __take_from, variable_at as __variable_at",
    `def ${ENTRY_FUNCTION}() raises:`,
    ...used.map(find),
    // In a scope of its own, an entry may declare a variable anew from its old value.
    "    if True:",
    "        pass",
    ...Array.from(
      kept,
      ([name, global]) => `        __keep_at(${addressOf(global, `type_of(\`${name}\`)`)}, \`${name}\`^)`,
    ),
  ];
  const around = new SourceFile(file.path, `${lines.join("\n")}\n`);
  const all = [...withBody(parseModule(around, new Diagnostics()).statements, body), ...declarations];
  return {
    tree: { file, statements: all, units: new Units(file, all) },
    around,
    runs: body.length > 0,
    used,
    taken,
    kept,
  };
}

/** Puts `body` at the start of the innermost block of the last statement. */
function withBody(statements: readonly Statement[], body: readonly Statement[]): Statement[] {
  const last = statements[statements.length - 1];
  const before = statements.slice(0, -1);
  if (last.kind === "function") return [...before, { ...last, body: withBody(last.body, body) }];
  if (last.kind !== "if") return [...body, ...statements];
  return [
    ...before,
    { ...last, branches: last.branches.map((branch) => ({ ...branch, body: withBody(branch.body, body) })) },
  ];
}
