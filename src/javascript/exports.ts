/** The functions that a module exports, and how each of their values crosses to JavaScript. */

import type { Checker } from "../check/checker.ts";
import { type FunctionDeclaration, structOf } from "../check/model/declarations.ts";
import type { Module } from "../check/resolve/modules.ts";
import { signatureOf } from "../check/resolve/signatures.ts";
import { fieldsOf } from "../check/resolve/structs.ts";
import { fail } from "../support/diagnostics.ts";
import { type Span, textOf } from "../support/source.ts";
import { showTerm } from "../terms/print.ts";
import type { Term } from "../terms/term.ts";
import { boolValue, knownDType, knownLength } from "../terms/types.ts";

/** The typed array for each dtype that crosses. */
export const ARRAYS: Readonly<Record<string, string>> = {
  ...{ int8: "Int8Array", uint8: "Uint8Array", int16: "Int16Array", uint16: "Uint16Array" },
  ...{ int32: "Int32Array", uint32: "Uint32Array", int64: "BigInt64Array", uint64: "BigUint64Array" },
  ...{ int: "BigInt64Array", uint: "BigUint64Array", float32: "Float32Array", float64: "Float64Array" },
};

export type Crossing =
  | { readonly kind: "number" | "list"; readonly dtype: string }
  /** What is written to a mutable one is copied back. */
  | { readonly kind: "span"; readonly dtype: string; readonly isMutable: boolean }
  | { readonly kind: "bool" | "string" | "text" }
  | { readonly kind: "struct"; readonly fields: readonly (readonly [string, Crossing])[] };

export interface Argument {
  readonly name: string;
  readonly crossing: Crossing;
  /** Its type, as it is written. */
  readonly type: string;
  readonly isKeyword: boolean;
  readonly isOwned: boolean;
}

export interface Export {
  readonly name: string;
  readonly declaration: FunctionDeclaration;
  readonly arguments: readonly Argument[];
  readonly result?: Crossing;
  readonly raises: boolean;
}

function dtypeOf(checker: Checker, type: Term): string | undefined {
  const inner = structOf(type)?.name === "SIMD" ? fieldsOf(checker, type)[0].type : undefined;
  const name = inner && knownLength(inner) === 1 ? knownDType(inner)?.name : undefined;
  return name !== undefined && name in ARRAYS ? name : undefined;
}

/** A view lasts only for the call, so it cannot be a field. */
function crossingOf(checker: Checker, type: Term, at: Span, isField: boolean = false): Crossing {
  const struct = structOf(type);
  if (struct && !struct.span.file.isLibrary) {
    const fields = fieldsOf(checker, type).map(
      ({ name, type }) => [name, crossingOf(checker, type, at, true)] as const,
    );
    return { kind: "struct", fields };
  }
  const dtype = [type, ...type.args].map((each) => dtypeOf(checker, each)).find(Boolean);
  if (struct?.name === "Bool") return { kind: "bool" };
  if (struct?.name === "String") return { kind: "string" };
  if (struct?.name === "StringSpan" && !isField) return { kind: "text" };
  if (dtype && struct?.name === "SIMD") return { kind: "number", dtype };
  if (dtype && struct?.name === "List") return { kind: "list", dtype };
  if (dtype && struct?.name === "Span" && !isField) {
    const [flag] = type.args;
    return { kind: "span", dtype, isMutable: boolValue(flag.args[0] ?? flag) === true };
  }
  return fail("unsupported-abi", at, `'${showTerm(type)}' cannot cross to JavaScript`, [
    { message: "numbers, 'Bool', 'String', a 'List' or a 'Span' of numbers, and your own structs of those can" },
  ]);
}

function exportOf(checker: Checker, declaration: FunctionDeclaration): Export {
  const { formals, parameters, result, error } = signatureOf(checker, declaration);
  const { span, node } = declaration;
  if (parameters.some(({ hidden }) => !hidden))
    fail("generic-export", span, `'${declaration.name}' has parameters, so it cannot be exported`);
  const written = node?.signature.arguments.filter(({ convention }) => convention !== "out") ?? [];
  const all = written.map(({ name, convention, variadic, passing, type }, i): Argument => {
    if (variadic || (convention !== "imm" && convention !== "var"))
      fail(
        "unsupported-abi",
        name.span,
        `JavaScript passes one value, so '${name.text}' cannot be ${variadic ? "variadic" : `'${convention}'`}`,
      );
    const crossing = crossingOf(checker, formals[i].type, type?.span ?? name.span);
    return {
      name: name.text,
      crossing,
      type: type ? textOf(type.span) : "",
      isKeyword: passing === "keyword",
      isOwned: convention === "var",
    };
  });
  const name = declaration.decoratorText("export") ?? declaration.name;
  if (!/^[A-Za-z_$][\w$]*$/.test(name)) fail("bad-symbol", span, `'${name}' cannot be a name in JavaScript`);
  const given = checker.known.is(result, "NoneType")
    ? undefined
    : crossingOf(checker, result, node?.signature.result?.span ?? span);
  return { name, declaration, arguments: all, result: given, raises: error !== undefined };
}

export function exportsOf(checker: Checker, module: Module): Export[] {
  const marked = module.declarations
    .filter((each) => each.kind === "function")
    .filter((each) => each.decorator("export"));
  const all = marked.flatMap((each) => checker.diagnostics.attempt(() => exportOf(checker, each)) ?? []);
  const twice = all.find(({ name }, i) => all.findIndex((other) => other.name === name) < i);
  if (twice) fail("duplicate-export", twice.declaration.span, `two functions are exported as '${twice.name}'`);
  if (marked.length === 0)
    fail("no-main", module.span, "this module has no '@export' function, so JavaScript would get nothing");
  return all;
}
