/** Checking whole modules, and finding where a program starts. */

import { Abandoned, fail } from "../support/diagnostics.ts";
import { addTo } from "../support/sets.ts";
import type * as tree from "../syntax/tree.ts";
import type { Term } from "../terms/term.ts";
import { calleeTerm } from "./calls/calls.ts";
import type { Checker } from "./checker.ts";
import { conformancesOf, declaredCondition } from "./infer/conformance.ts";
import { finishTrial, signatureOfCallee, startTrial } from "./infer/overloads.ts";
import { contextIn } from "./model/context.ts";
import type { FunctionDeclaration, Member, Owner, StructDeclaration } from "./model/declarations.ts";
import { definitionOf } from "./resolve/aliases.ts";
import type { Declaration, Module } from "./resolve/modules.ts";
import { signatureOf } from "./resolve/signatures.ts";
import { headerOf, membersOf } from "./resolve/structs.ts";
import { lifecycleMethod, mayPerform } from "./resolve/synthesis.ts";
import { lineageOf } from "./resolve/traits.ts";
import { declaredWitnesses } from "./resolve/witnesses.ts";
import { checkFunctionRules, checkStructRules, overloadKey } from "./rules/declaration-rules.ts";
import { checkDecoratorMeanings } from "./rules/decorator-meanings.ts";
import { checkDecorators } from "./rules/decorators.ts";
import { checkConditions, checkCopyAndMove, checkFields } from "./rules/struct-rules.ts";

function checkImport(
  checker: Checker,
  module: Module,
  statement: tree.ImportStatement | tree.FromImportStatement,
): void {
  const { diagnostics, modules } = checker;
  const found = diagnostics.attempt(() => modules.resolve(module, statement.path));
  if (statement.kind === "import") {
    if (!found) module.table.set((statement.alias ?? statement.path.names[0]).text, { entity: { kind: "broken" } });
  } else if (statement.names === "*") {
    if (!found) module.wildcardImports.splice(module.wildcardImports.indexOf(statement), 1);
    module.isDamaged ||= !found;
  } else {
    for (const { name, alias = name } of statement.names) {
      if (!(found && diagnostics.attempt(() => module.exported(alias.text), name.span)))
        module.table.set(alias.text, { entity: { kind: "broken" } });
    }
  }
}

/** Follows the module's imports, which loads what they name. */
export function checkImports(checker: Checker, module: Module): void {
  for (const statement of module.statements)
    if (statement.kind === "import" || statement.kind === "from") checkImport(checker, module, statement);
}

/** Loads what can be found of the module's imports. One that is missing becomes an error only where it is used. */
export function loadImports({ modules }: Checker, module: Module): void {
  for (const statement of module.statements) {
    if (statement.kind !== "import" && statement.kind !== "from") continue;
    try {
      const found = modules.resolve(module, statement.path);
      if (statement.kind === "from" && statement.names !== "*")
        for (const { name } of statement.names)
          modules.find(found.directories, name.text, `${found.name}.${name.text}`, undefined);
    } catch (thrown) {
      if (!(thrown instanceof Abandoned)) throw thrown;
    }
  }
}

/** Overloads must differ in something that a call can show. */
function checkDistinct(checker: Checker, overloads: readonly FunctionDeclaration[]): void {
  const seen = new Map<string, FunctionDeclaration>();
  const standIns = new Map<string, Term>();
  for (const declaration of overloads) {
    const signature = declaration.outline && declaration.signature.peek();
    if (!signature || signature.constraints.length > 0) continue;
    const key = overloadKey(checker, declaration, signature, standIns);
    const earlier = seen.get(key);
    if (earlier)
      checker.diagnostics.error({
        code: "redefinition",
        at: declaration.span,
        message: `'${declaration.name}' is already declared with the same arguments`,
        notes: [{ at: earlier.span, message: "it was declared here" }],
      });
    else seen.set(key, declaration);
  }
}

/** The rules for a struct as a whole, apart from its members. */
export function checkStruct(checker: Checker, struct: StructDeclaration): void {
  for (const { defaultValue } of headerOf(checker, struct).parameters)
    checker.diagnostics.attempt(() => defaultValue?.());
  checkFields(checker, struct);
  for (const trait of conformancesOf(checker, struct).traits.keys()) declaredCondition(checker, struct, trait);
  checkConditions(checker, struct);
  checkCopyAndMove(checker, struct);
  checkStructRules(checker, struct);
}

/** Resolves what some of a module's statements declare, and gives the functions whose bodies are then to be checked. */
export function checkDeclarations(
  checker: Checker,
  module: Module,
  statements: readonly (tree.Statement | tree.Member)[] = module.statements,
): FunctionDeclaration[] {
  const { diagnostics } = checker;
  const functions: FunctionDeclaration[] = [];
  const isHere = (declaration: { readonly span: { readonly file: unknown } }): boolean =>
    declaration.span.file === module.span.file;
  const checkDecorated = (declaration: Declaration): void =>
    diagnostics.attempt(() => checkDecoratorMeanings(checker, declaration));
  const checkOverloads = (overloads: readonly FunctionDeclaration[]): void => {
    const sound = overloads.filter((declaration) => diagnostics.attempt(() => signatureOf(checker, declaration)));
    checkDistinct(checker, sound);
    for (const declaration of sound) diagnostics.attempt(() => checkFunctionRules(checker, declaration));
    sound.forEach(checkDecorated);
    functions.push(...sound.filter((declaration) => !declaration.isRequired && !declaration.decorator("unavailable")));
  };
  const checkMember = (member: Member): void => {
    if (Array.isArray(member))
      checkOverloads(member.filter((method) => isHere(method) && (method.outline || method.synthesis?.isFieldwise)));
    else if (isHere(member) && diagnostics.attempt(() => definitionOf(checker, member))) checkDecorated(member);
  };
  const checkOwner = (owner: Owner): void => {
    if (isHere(owner)) checkDecorated(owner);
    if (owner.kind === "trait") lineageOf(checker, owner);
    else if (isHere(owner) && !owner.extended) {
      checkStruct(checker, owner);
      const synthesized = (["copy", "move", "destroy"] as const)
        .filter((operation) => mayPerform(checker, owner, operation))
        .map((operation) => lifecycleMethod(checker, owner, operation));
      functions.push(...synthesized.filter((method) => method.synthesis));
    }
    for (const member of membersOf(checker, owner).values()) checkMember(member);
    if (owner.kind === "struct") functions.push(...declaredWitnesses(checker, owner, (span) => isHere({ span })));
  };

  for (const statement of statements)
    if ("decorators" in statement) checkDecorators(diagnostics, statement, "function");
  const free = new Map<string, FunctionDeclaration[]>();
  for (const declaration of new Set(statements.flatMap((statement) => module.declared.get(statement) ?? []))) {
    if (declaration.kind === "alias") checkMember(declaration);
    else if (declaration.kind !== "function")
      diagnostics.attempt(() => checkOwner(declaration), isHere(declaration) ? declaration.span : undefined);
    else addTo(free, declaration.name, declaration);
  }
  for (const overloads of free.values()) checkOverloads(overloads);
  return functions;
}

/** The library's start-up function, bound to the module's `main`. */
export function entryPointOf(checker: Checker, module: Module, name: string = "main"): Term {
  const main = module.table.get(name);
  if (main?.entity.kind !== "functions")
    return fail("no-main", module.span, "this module has no 'main' function, so there is nothing to run");
  const { span = module.span } = main;
  const cx = contextIn(checker, module.scope);
  const start = checker.known.operand("_start");
  if (start.kind !== "functions") return fail("broken-library", undefined, "the library's '_start' is not a function");
  const [callee] = start.candidates;
  const signature = signatureOfCallee(cx, callee);
  const solver = startTrial(cx, { ...start, parameters: [{ operand: main.entity, span }] }, callee, signature);
  const fits =
    !("explain" in solver) && !solver.solve(() => undefined) && !finishTrial(cx, solver.inference, callee, signature);
  const entry = fits && calleeTerm(cx, callee, signature, solver.inference);
  return entry || fail("bad-main", span, "'main' must take nothing, return nothing, and raise nothing but 'Error'");
}
