/** Uniform entries: small functions that take everything by address and call a function as it was declared. */

import { Constant } from "../../dialects/control.ts";
import { Call, CallIndirect, type Effect, Func, Raise, Return } from "../../dialects/func.ts";
import { Destroy, Load, Offset, Slot, Store } from "../../dialects/memory.ts";
import { Builder } from "../../ir/builder.ts";
import { Operation, type Value } from "../../ir/operation.ts";
import type { Term } from "../../terms/term.ts";
import { indexConstant, pointerType, pointerTypeIn } from "../../terms/types.ts";
import { functionRef, functionRefType, list, uniformEntry } from "../../terms/values.ts";
import { returnsInRegister } from "../calls/calls.ts";
import type { Checker } from "../checker.ts";
import { contextIn } from "../model/context.ts";
import { FunctionDeclaration, variablesOf } from "../model/declarations.ts";
import { signatureOf } from "../resolve/signatures.ts";
import { effectsOfSignature } from "../statements/bodies.ts";

interface Shell {
  readonly declaration: FunctionDeclaration;
  readonly parameters: readonly Term[];
  /** Without the result and the error. */
  readonly effects: readonly Effect[];
  readonly resultType?: Term;
  readonly errorType?: Term;
}

function defineAdapter(
  checker: Checker,
  shell: Shell,
  build: (builder: Builder, args: readonly Value[], result: Value, error: Value) => void,
): Operation {
  const { terms } = checker;
  const { declaration, parameters, resultType, errorType } = shell;
  const effects = [...shell.effects, "result", "error"];
  const attributes = {
    name: declaration.key,
    parameters: list(terms, parameters),
    effects,
    inline: "always",
    resultType,
    errorType,
  };
  const location = { span: { ...declaration.span, isImplied: true } };
  const func = new Operation(Func, [], [], attributes, location);
  const entry = func.addRegion();
  const args = effects.map(() => entry.addArgument(pointerType(terms)));
  const builder = new Builder(terms, entry, location);
  build(builder, args.slice(0, -2), args[args.length - 2], args[args.length - 1]);
  builder.create(Return);
  return func;
}

function raiseOnError(builder: Builder, call: Operation, cleanUp?: () => void): void {
  builder.within(call.addRegion(), () => {
    cleanUp?.();
    builder.create(Raise);
  });
}

/**
 * With `ignoresClosure`, it first takes the address of a closure that holds nothing.
 * It owns the arguments at the positions `dropped`, which the callee only borrows.
 */
export function adapterOf(
  checker: Checker,
  callee: FunctionDeclaration,
  ignoresClosure: boolean,
  dropped: readonly number[] = [],
): FunctionDeclaration {
  const adapted = callee.derivation;
  if (adapted?.kind === "adapter" && adapted.dropped.length > 0)
    return adapterOf(checker, adapted.callee, ignoresClosure, [...adapted.dropped, ...dropped]);
  if (callee.buildAdapter) return callee;
  const suffix = [ignoresClosure ? "$closure" : "$entry", ...dropped].join("$");
  const cached = callee.adapters.get(suffix);
  if (cached) return cached;
  const { terms } = checker;
  const declaration = new FunctionDeclaration(
    callee.name,
    `${callee.key}.${suffix}`,
    callee.span,
    callee.scope,
    callee.owner,
  );
  callee.adapters.set(suffix, declaration);
  declaration.derivation = { kind: "adapter", callee, ignoresClosure, dropped };
  const signature = signatureOf(checker, callee);
  declaration.signature.set(signature);
  declaration.buildAdapter = () => {
    const { formals, reference, error: errorType } = signature;
    const parameters = variablesOf(signature.parameters);
    const own = formals.map(
      ({ effect }, i): Effect => (dropped.includes(i) ? "take" : effect === "value" ? "read" : effect),
    );
    const resultType = reference ? pointerTypeIn(terms, reference.addressSpace) : signature.result;
    const shell = {
      declaration,
      parameters,
      effects: ignoresClosure ? ["read" as const, ...own] : own,
      resultType,
      errorType,
    };
    return defineAdapter(checker, shell, (builder, all, result, error) => {
      const addresses = all.slice(ignoresClosure ? 1 : 0);
      const drop = (): void => {
        for (const i of dropped) builder.create(Destroy, [addresses[i]], { type: formals[i].type });
      };
      const operands = addresses.map((address, i) =>
        formals[i].effect === "value" ? builder.value(Load, [address], undefined, formals[i].type) : address,
      );
      if (signature.resultInMemory) operands.push(result);
      if (errorType) operands.push(error);
      const attributes = { callee: functionRef(terms, callee, parameters), effects: effectsOfSignature(signature) };
      const inRegister = returnsInRegister(contextIn(checker, callee.scope), signature);
      const call = builder.create(Call, operands, attributes, inRegister ? [resultType] : []);
      if (errorType) raiseOnError(builder, call, drop);
      if (inRegister) builder.create(Store, [call.result, result]);
      drop();
    });
  };
  return declaration;
}

/** Calls a function pointer that stands where a closure is expected. It needs no types: all is passed by address. */
export function pointerAdapter(checker: Checker, arity: number): FunctionDeclaration {
  const key = `$call_pointer${arity}`;
  const cached = checker.pointerAdapters.get(key);
  if (cached) return cached;
  const { scope, span } = checker.modules.libraryModule("_compiler");
  const declaration = new FunctionDeclaration("call", key, span, scope, undefined);
  declaration.derivation = { kind: "pointer", arity };
  checker.pointerAdapters.set(key, declaration);
  const effects = Array.from({ length: arity }, (): Effect => "read");
  declaration.buildAdapter = () =>
    defineAdapter(
      checker,
      { declaration, parameters: [], effects: ["read", ...effects] },
      (builder, [closure, ...args], result, error) => {
        const pointer = builder.value(Load, [closure], undefined, functionRefType(checker.terms));
        raiseOnError(
          builder,
          builder.create(CallIndirect, [pointer, ...args, result, error], {
            effects: ["value", ...effects, "result", "error"],
          }),
        );
      },
    );
  return declaration;
}

/** Calls its parameter, a function value, with the `count` elements of the pack at `start` in place of that pack. */
export function spreadingAdapter(
  checker: Checker,
  effects: readonly Effect[],
  start: number,
  count: number,
): FunctionDeclaration {
  const key = ["$spread", start, count, ...effects].join("$");
  const cached = checker.pointerAdapters.get(key);
  if (cached) return cached;
  const { terms } = checker;
  const { scope, span } = checker.modules.libraryModule("_compiler");
  const declaration = new FunctionDeclaration("spread", key, span, scope, undefined);
  declaration.derivation = { kind: "spread", effects, start, count };
  checker.pointerAdapters.set(key, declaration);
  const callee = terms.variable("function", terms.type, key);
  const address = pointerType(terms);
  const written = <T>(all: readonly T[], element: (index: number) => T): T[] =>
    all.flatMap((item, i) => (i === start ? Array.from({ length: count }, (_, index) => element(index)) : [item]));
  declaration.buildAdapter = () =>
    defineAdapter(checker, { declaration, parameters: [callee], effects }, (builder, args, result, error) => {
      const table = builder.value(Load, [args[start]], undefined, address);
      const operands = written(args, (index) => {
        const position = builder.value(Constant, [], { value: indexConstant(terms, index) });
        return builder.value(Load, [builder.value(Offset, [table, position], { type: address })], undefined, address);
      });
      const attributes = {
        callee: uniformEntry(terms, callee),
        effects: [...written<Effect>(effects, () => "read"), "result", "error"],
      };
      raiseOnError(builder, builder.create(Call, [...operands, result, error], attributes));
    });
  return declaration;
}

/** Calls its first parameter, an entry whose result has the type of the second, and gives that to the third to convert. */
export function convertingAdapter(checker: Checker, effects: readonly Effect[]): FunctionDeclaration {
  const key = ["$converting", ...effects].join("$");
  const cached = checker.pointerAdapters.get(key);
  if (cached) return cached;
  const { terms } = checker;
  const { scope, span } = checker.modules.libraryModule("_compiler");
  const declaration = new FunctionDeclaration("convert", key, span, scope, undefined);
  declaration.derivation = { kind: "converting", effects };
  checker.pointerAdapters.set(key, declaration);
  const parameters = ["entry", "type", "converter"].map((name) => terms.variable(name, terms.type, key));
  const [entry, type, converter] = parameters;
  declaration.buildAdapter = () =>
    defineAdapter(checker, { declaration, parameters, effects }, (builder, args, result, error) => {
      const call = (callee: Term, operands: readonly Value[], own: readonly Effect[]): void =>
        raiseOnError(
          builder,
          builder.create(Call, [...operands, error], { callee, effects: [...own, "result", "error"] }),
        );
      const returned = builder.value(Slot, [], { type }, pointerType(terms));
      call(entry, [...args, returned], effects);
      call(uniformEntry(terms, converter), [returned, result], ["take"]);
    });
  return declaration;
}
