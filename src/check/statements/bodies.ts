/** Checking a function's body into a `func.func`. */

import { type Effect, Func } from "../../dialects/func.ts";
import { MarkInitialized, Store } from "../../dialects/memory.ts";
import { Builder } from "../../ir/builder.ts";
import { type Block, Operation } from "../../ir/operation.ts";
import { Abandoned, fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { genericAddressSpace } from "../../terms/types.ts";
import { list } from "../../terms/values.ts";
import { cTypesOf, returnsInRegister } from "../calls/calls.ts";
import type { Checker } from "../checker.ts";
import { loadInArms } from "../expressions/conditional-places.ts";
import { newSlot, placeType } from "../expressions/places.ts";
import { checkAsyncBody } from "../function-values/coroutines.ts";
import { addFact } from "../infer/constraints.ts";
import { consumes } from "../infer/overloads.ts";
import { type Context, contextIn, type Frame } from "../model/context.ts";
import { type Formal, type FunctionDeclaration, type Signature, structOf, variablesOf } from "../model/declarations.ts";
import { type Place, register, type Typed } from "../model/operands.ts";
import { signatureOf } from "../resolve/signatures.ts";
import { declaredFields } from "../resolve/structs.ts";
import { explainDefaultArrays } from "../versions/arrays.ts";
import { reportUndeclared } from "../versions/variables.ts";
import { emitReturn } from "./returns.ts";
import { checkStatements } from "./statements.ts";

export function effectsOfSignature({ formals, resultInMemory, error }: Signature): Effect[] {
  const effects = formals.map((formal) => formal.effect);
  if (resultInMemory) effects.push("result");
  if (error) effects.push("error");
  return effects;
}

function addressArgument(
  cx: Context,
  entry: Block,
  type: Term,
  origin: Term,
  tracked: boolean,
  addressSpace: Term = genericAddressSpace(cx.terms),
): Place {
  const address = entry.addArgument(placeType(cx, type, origin, addressSpace));
  return { kind: "place", address, type, origin, addressSpace, owned: false, tracked };
}

function ownOrigin(cx: Context, name: string, mutable: boolean): Term {
  return cx.known.origin(cx.checker.localOrigin(name), mutable);
}

function bindArgument(cx: Context, entry: Block, formal: Formal, span: Span): Typed {
  const { name, type, effect, origin } = formal;
  if (effect !== "value")
    return addressArgument(
      cx,
      entry,
      type,
      origin ?? ownOrigin(cx, name, effect !== "read"),
      formal.convention !== "ref" || formal.variadic !== undefined,
      formal.addressSpace,
    );
  const value = entry.addArgument(type);
  if (!consumes(formal)) return register(value, type);
  const slot = newSlot(cx, type, formal.span ?? span, { name });
  cx.builder.create(Store, [value, slot.address]);
  return slot;
}

function exportedName(declaration: FunctionDeclaration): string | undefined {
  const decorator = declaration.decorator("export");
  const given = decorator?.arguments.find(({ keyword }) => keyword === undefined)?.value;
  return decorator && (given?.kind === "string" ? given.value : declaration.name);
}

function newFunction(cx: Context, declaration: FunctionDeclaration, signature: Signature): Operation {
  const { formals, result, reference, error, resultInMemory, abi } = signature;
  const level = declaration.inlineLevel;
  const returned = reference ? placeType(cx, result, reference.origin, reference.addressSpace) : result;
  const names = [
    ...formals.map((formal) => formal.name),
    ...(resultInMemory ? [signature.resultName ?? ""] : []),
    ...(error ? [""] : []),
  ];
  const attributes = {
    name: declaration.key,
    parameters: list(cx.terms, variablesOf(signature.parameters)),
    effects: effectsOfSignature(signature),
    argumentNames: names,
    result: returnsInRegister(cx, signature) ? returned.canonical : undefined,
    resultType: resultInMemory ? result.canonical : undefined,
    errorType: error?.canonical,
    inline: level === "builtin" ? "always" : declaration.decorator("__inline_hint") ? "hint" : level,
    abi: abi || undefined,
    cTypes: cTypesOf(cx.terms, signature),
    export: exportedName(declaration),
    heap: declaration.decoratorText("__heap"),
  };
  return new Operation(Func, [], [], attributes, { span: declaration.span });
}

/** The end of a body is a `return` with no value. */
function finishBody(cx: Context, entry: Block, { declaration, signature }: Frame): void {
  if (entry.terminator) return;
  const { span } = declaration;
  if (signature.resultName === undefined && !cx.known.is(signature.result, "NoneType")) {
    fail(
      "missing-return",
      span,
      `'${declaration.name}' must return a value of type '${showTerm(signature.result)}' on every path`,
      declaration.owner?.kind === "trait"
        ? [{ message: "to leave the method to each struct, make its body '...'" }]
        : [],
    );
  }
  emitReturn(cx, undefined, span);
}

export interface BodyOptions {
  readonly statements?: readonly tree.Statement[];
  /** For a nested function. It is given the function's context and arguments before its body is checked. */
  readonly captureIn?: (cx: Context, args: readonly Typed[]) => Frame["capture"];
}

/** Throws `Abandoned` if the body has errors, which have then been reported. */
export function buildBody(checker: Checker, declaration: FunctionDeclaration, options: BodyOptions = {}): Operation {
  const { terms, diagnostics } = checker;
  const { span, synthesis } = declaration;
  const errors = diagnostics.errorCount;
  const firstDiagnostic = diagnostics.all.length;
  const signature = signatureOf(checker, declaration);
  const scope = (declaration.parameterScope ?? declaration.scope).child();
  const outer = contextIn(checker, scope);
  const func = newFunction(outer, declaration, signature);
  const entry = func.addRegion();
  const variables = checker.variables && !span.file.isLibrary && !synthesis ? [] : undefined;
  if (variables) checker.variables?.set(func, variables);
  const frame: Frame = { declaration, signature, deadBlocks: [], undeclared: [], conditionalPlaces: [], variables };
  scope.frame = frame;
  scope.implicitVariables = entry;
  if (synthesis) for (const { condition } of signature.constraints) addFact(terms, scope.facts, condition);
  let cx: Context = { ...outer, builder: new Builder(terms, entry, { span }), comptime: false, detached: false, frame };

  const args = signature.formals.map((formal) => {
    const operand = bindArgument(cx, entry, formal, span);
    scope.define(formal.name, operand, formal.span);
    return operand;
  });
  const { result, resultName, error } = signature;
  if (signature.resultInMemory)
    frame.result = addressArgument(cx, entry, result, ownOrigin(cx, resultName ?? "result", true), true);
  else if (resultName !== undefined) frame.result = newSlot(cx, result, span, { name: resultName });
  if (frame.result && resultName !== undefined) {
    const out = declaration.node?.signature.arguments.find(({ convention }) => convention === "out");
    scope.define(resultName, frame.result, out?.name.span ?? span);
    // There is no field whose assignment could say that such a struct has been built.
    const struct = structOf(result);
    if (struct && declaration.isConstructor && declaredFields(checker, struct).length === 0)
      cx.builder.create(MarkInitialized, [frame.result.address]);
  }
  if (error) cx = { ...cx, handler: { slot: addressArgument(cx, entry, error, ownOrigin(cx, "error", true), true) } };
  frame.capture = options.captureIn?.(cx, args);

  diagnostics.attempt(() => {
    // A variable may take the name of an argument.
    const body = { ...cx, scope: scope.child() };
    if (synthesis) synthesis.body(body, args);
    else if (declaration.node?.signature.isAsync) checkAsyncBody(body, declaration.node, signature);
    else checkStatements(body, options.statements ?? declaration.node?.body ?? []);
    if (diagnostics.errorCount === errors) finishBody(cx, entry, frame);
  });
  reportUndeclared(cx, frame, diagnostics.errorCount === errors);
  explainDefaultArrays(cx, firstDiagnostic);
  for (const block of frame.deadBlocks) for (const op of block.operations()) op.erase();
  if (diagnostics.errorCount > errors) throw new Abandoned();
  loadInArms(terms, frame.conditionalPlaces);
  return func;
}

/** The function as the checker emits it: origins are in its types, and destructors are not placed yet. */
export function bodyOf(checker: Checker, declaration: FunctionDeclaration): Operation {
  return declaration.body.get(
    checker.diagnostics,
    declaration,
    () => declaration.buildAdapter?.() ?? buildBody(checker, declaration),
  );
}
