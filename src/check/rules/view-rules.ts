/** The checker's answers to what the check of views asks about types and callees. */

import type { Operation } from "../../ir/operation.ts";
import type { Callee, ViewRules } from "../../ir/view-rules.ts";
import { invariant } from "../../support/diagnostics.ts";
import { bindAll, freeVariables } from "../../terms/substitute.ts";
import { partsOf, type Term } from "../../terms/term.ts";
import { FunctionRef, functionRef, stringConstant } from "../../terms/values.ts";
import { acceptsOverlap } from "../calls/exclusivity.ts";
import type { Checker } from "../checker.ts";
import { isPlainData, writesItself } from "../infer/conformance.ts";
import { FunctionDeclaration, type Signature, structOf, variablesOf } from "../model/declarations.ts";
import { signatureOf } from "../resolve/signatures.ts";
import { headerOf } from "../resolve/structs.ts";
import { buildBody } from "../statements/bodies.ts";

/**
 * A body of its own to look at, since the function's real one is changed by every later stage. The twin's key keeps
 * the names of the real one's closures as they would have been.
 */
function spareBody(checker: Checker, declaration: FunctionDeclaration): Operation | undefined {
  const { name, key, span, scope, owner, outline, synthesis } = declaration;
  if (declaration.buildAdapter || !(synthesis || declaration.node) || declaration.isRequired) return undefined;
  const twin = new FunctionDeclaration(name, `${key}.$spare`, span, scope, owner, outline, synthesis);
  twin.signature.set(signatureOf(checker, declaration));
  twin.parameterScope = declaration.parameterScope;
  const { observer, variables, nestedFunctions } = checker;
  const nestedBefore = nestedFunctions.length;
  checker.observer = checker.variables = undefined;
  try {
    return checker.diagnostics.attempt(() => buildBody(checker, twin), span);
  } finally {
    checker.observer = observer;
    checker.variables = variables;
    nestedFunctions.length = nestedBefore;
  }
}

function writesThrough(checker: Checker, { formals, constraints }: Signature, argument: number): boolean {
  const { known } = checker;
  const formal = formals[argument];
  if (formal === undefined) return false;
  const constrained = constraints.flatMap(({ condition }) => freeVariables(condition));
  const origins = [...partsOf(formal.type, (part) => !known.isOrigin(part)), ...(formal.origin ? [formal.origin] : [])];
  return origins.some((origin) => {
    if (!known.isOrigin(origin)) return false;
    return (
      known.isMutable(origin) ?? freeVariables(known.mutability(origin)).some((each) => constrained.includes(each))
    );
  });
}

export function viewRulesFor(checker: Checker): ViewRules {
  const { terms, known } = checker;
  const bodies = new WeakMap<FunctionDeclaration, Operation | undefined>();
  const callees = new Map<Term, Callee | undefined>();

  const bodyFor = (declaration: FunctionDeclaration): Operation | undefined => {
    if (declaration.isNested) return declaration.body.peek();
    if (!bodies.has(declaration)) bodies.set(declaration, spareBody(checker, declaration));
    return bodies.get(declaration);
  };
  const describe = (term: Term, declaration: FunctionDeclaration): Callee => {
    const signature = signatureOf(checker, declaration);
    const written = signature.formals.map((_, i) => writesThrough(checker, signature, i));
    return {
      term,
      appendsBy: declaration.decoratorText("__appends"),
      name: declaration.name,
      isLibrary: declaration.span.file.isLibrary,
      isNested: declaration.isNested,
      captures: declaration.isNested && declaration.owner ? signature.formals[0].type : undefined,
      acceptsOverlap: acceptsOverlap(declaration),
      bindings: bindAll(variablesOf(signature.parameters), term.args),
      writesThrough: (argument) => written[argument] ?? false,
      body: () => bodyFor(declaration),
    };
  };
  const calleeOf = (term: Term): Callee | undefined => {
    const declaration = term.as(FunctionRef)?.data;
    if (!(declaration instanceof FunctionDeclaration) || declaration.buildAdapter) return undefined;
    if (!callees.has(term)) callees.set(term, describe(term, declaration));
    return callees.get(term);
  };

  return {
    byte: () => known.type("Byte").canonical,
    erase: (term) => checker.erase(term),
    fields: (type) => checker.fields(type),
    isPlainData: (type) => isPlainData(checker, type),
    hasOwnDestructor(type) {
      const struct = structOf(type);
      return struct !== undefined && !struct.span.file.isLibrary && writesItself(checker, struct, "__deinit__");
    },
    sharesStorage: (type) => structOf(type)?.decorator("__shares_storage") !== undefined,
    defersCall: (type) => structOf(type)?.decorator("__defers_call") !== undefined,
    needsMutableOrigin(type) {
      const struct = structOf(type);
      const parameters = struct?.outline ? variablesOf(headerOf(checker, struct).parameters) : [];
      return parameters.some((parameter) => known.isOrigin(parameter) && known.isMutable(parameter) === true);
    },
    isOfLibrary: (type) => structOf(type)?.span.file.isLibrary === true,
    mayMutate: (origin) => (known.isOrigin(origin) ? known.isMutable(origin) !== false : undefined),
    calleeOf,
    closureOf(term) {
      const struct = structOf(term);
      const member = struct?.outline ? undefined : struct?.members?.get("__call__");
      const named = Array.isArray(member) ? member[0] : term.as(FunctionRef)?.data;
      if (!(named instanceof FunctionDeclaration)) return undefined;
      const declaration = named.derivation?.kind === "adapter" ? named.derivation.callee : named;
      if (!declaration.isNested) return undefined;
      // Its own parameters stay unknown, so that it is the same closure however it is reached.
      return calleeOf(functionRef(terms, declaration, term.args.slice(0, signatureOf(checker, declaration).inherited)));
    },
    stop(message) {
      const operand = known.operand("_stop");
      const callee = operand.kind === "functions" ? operand.candidates[0] : undefined;
      invariant(callee?.kind === "declared", "the library's '_stop' is not a function");
      return functionRef(terms, callee.declaration, [stringConstant(terms, message)]);
    },
  };
}
