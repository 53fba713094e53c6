/**
 * Modular's own ops, types and attributes that real code reaches for, each restated in Kiln's.
 *
 * This is the only place that knows their spellings; `docs/internals/private-names.md` lists the same entries.
 * Anything that is not here is an error where it is used.
 */

import { FieldNames, HasFeature, ListIndexOf, TargetCpu, TargetTriple } from "../../dialects/meta.ts";
import { operandsOf, opTerm } from "../../ir/definition.ts";
import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { integerLane } from "../../terms/dtype.ts";
import { substitute } from "../../terms/substitute.ts";
import type { Term } from "../../terms/term.ts";
import type { Terms } from "../../terms/terms.ts";
import * as types from "../../terms/types.ts";
import { StringConstant, stringConstant } from "../../terms/values.ts";
import { callFunctions } from "../calls/calls.ts";
import { evaluateArgument } from "../expressions/expressions.ts";
import { callPrimitiveOp, primitiveConstant, primitiveTerm, primitiveType } from "../expressions/primitives.ts";
import { atCompileTime, type Context } from "../model/context.ts";
import { structOf, variablesOf } from "../model/declarations.ts";
import { type Argument, constant, freshConstant, type Operand, type Typed } from "../model/operands.ts";
import { parameterOfType } from "../resolve/structs.ts";
import { settle } from "./conversions.ts";

interface Call {
  readonly cx: Context;
  readonly parameters: readonly Argument[];
  readonly args: readonly Argument[];
  readonly span: Span;
}

/** Ops that differ from one of ours in name alone. */
const RENAMED_OPS: ReadonlyMap<string, string> = new Map([
  ["lit.ownership.mark_initialized", "ownership.initialized"],
  ["lit.ownership.mark_destroyed", "ownership.consumed"],
  ["index.add", "simd.add"],
  ["index.sub", "simd.sub"],
  ["index.mul", "simd.mul"],
  ["index.divs", "simd.div"],
  ["index.floordivs", "simd.floordiv"],
  ["index.rems", "simd.rem"],
  ["index.mins", "simd.min"],
  ["index.maxs", "simd.max"],
  ["index.and", "simd.and"],
  ["index.or", "simd.or"],
  ["index.xor", "simd.xor"],
  ["index.shl", "simd.shl"],
  ["index.shrs", "simd.shr"],
  ["pop.add", "simd.add"],
  ["pop.sub", "simd.sub"],
  ["pop.mul", "simd.mul"],
  ["pop.and", "simd.and"],
  ["pop.or", "simd.or"],
  ["pop.xor", "simd.xor"],
  ["pop.select", "simd.select"],
  ["pop.cast", "simd.cast"],
  ["pop.cast_from_builtin", "simd.cast"],
  ["pop.cast_to_builtin", "simd.cast"],
  ["pop.bitcast", "simd.bitcast"],
  ["pop.simd.splat", "simd.splat"],
  ["pop.simd.extractelement", "simd.extract"],
  ["pop.simd.insertelement", "simd.insert"],
]);

function apply({ cx, span }: Call, name: string, args: readonly Argument[], type?: Term): Argument {
  const parameters = type ? [{ operand: constant(type), span, keyword: "_type" }] : [];
  return { operand: callPrimitiveOp(cx, name, parameters, args, span), span };
}

function attribute({ cx, parameters, span }: Call, name: string): Term {
  const parameter = parameters.find(({ keyword }) => keyword === name);
  return parameter ? primitiveTerm(cx, parameter) : fail("bad-op", span, `this op needs the attribute '${name}'`);
}

function asUnsigned(call: Call, argument: Argument): Argument {
  const dtype = types.knownDType(settle(call.cx, argument).type);
  const unsigned = dtype && primitiveType(call.cx.terms, dtype.name.replace(/^int/, "uint"));
  return apply(call, "simd.cast", [argument], unsigned ?? fail("bad-op", argument.span, "expected an integer"));
}

function compare(call: Call): Operand {
  const predicate = attribute(call, "pred").as(StringConstant)?.data ?? "";
  const [, equality, sign, direction, strictness] = /^(?:(eq|ne)|([su])([lg])([te]))$/.exec(predicate) ?? [];
  if (equality) return apply(call, `simd.${equality}`, call.args).operand;
  if (!sign) fail("bad-op", call.span, `'index.cmp' has no predicate '${predicate}'`);
  const args = sign === "u" ? call.args.map((argument) => asUnsigned(call, argument)) : call.args;
  return apply(call, `simd.l${strictness}`, direction === "g" ? args.toReversed() : args).operand;
}

/** Unlike `simd.cast`, this treats `i1` as an integer of one bit. */
function truncateOrExtend(call: Call): Operand {
  const { cx, span } = call;
  const type = attribute(call, "_type");
  const args = call.args.map((argument) => asUnsigned(call, argument));
  if (args.length !== 1 || type !== types.boolType(cx.terms)) return apply(call, "simd.cast", args, type).operand;
  const one = constant(types.simdConstant(cx.terms, settle(cx, args[0]).type, [integerLane(1n)]));
  return apply(call, "simd.cast", [apply(call, "simd.and", [args[0], { operand: one, span }])], type).operand;
}

/** Calls the library function that does the work of one of Modular's intrinsics. */
export function callKnown(
  cx: Context,
  name: "__struct_field_ref" | "_global_alloc",
  parameters: readonly Argument[],
  args: readonly Argument[],
  span: Span,
): Operand {
  const callee = cx.known.operand(name);
  if (callee.kind !== "functions") return fail("broken-library", span, `the library's '${name}' is not a function`);
  return callFunctions(cx, { ...callee, parameters }, args, span);
}

/** `origin.get_owned_interior`, which waits for the interior's name, and `origin.subtree`, which is the one interior. */
export function compatibleMember(cx: Context, base: Typed, name: string): Operand | undefined {
  if (!/^(_?get_owned_interior|_?subtree)$/.test(name) || base.kind !== "constant") return undefined;
  const generic = cx.known.operand("_named_interior");
  if (structOf(base.type) !== cx.known.struct("Origin") || generic.kind !== "generic") return undefined;
  const [mutable, origin] = variablesOf(generic.parameters);
  const bound = new Map([
    [mutable, base.type.args[0]],
    [origin, base.term],
  ]);
  return name.endsWith("subtree") ? constant(substitute(cx.terms, generic.body, bound)) : { ...generic, bound };
}

function allocateGlobal(call: Call): Operand {
  const { cx, span } = call;
  const type = attribute(call, "_type");
  const element = structOf(type) && parameterOfType(cx.checker, type, "T");
  if (!element)
    return fail("bad-op", span, "the '_type' of 'pop.global_alloc' must be the '_mlir_type' of a 'Pointer'");
  const operands = [element, ...["name", "count", "alignment"].map((name) => constant(attribute(call, name)))];
  return callKnown(
    cx,
    "_global_alloc",
    operands.map((operand) => ({ operand, span })),
    [],
    span,
  );
}

const REWRITTEN_OPS: ReadonlyMap<string, (call: Call) => Operand> = new Map([
  ["index.cmp", compare],
  ["pop.global_alloc", allocateGlobal],
  ["index.castu", truncateOrExtend],
  ["index.constant", (call) => freshConstant(attribute(call, "value"))],
]);

export function callCompatibleOp(name: string, call: Call): Operand | undefined {
  const renamed = RENAMED_OPS.get(name);
  if (renamed) return callPrimitiveOp(call.cx, renamed, call.parameters, call.args, call.span);
  return REWRITTEN_OPS.get(name)?.(call);
}

/** A target is its triple, since code can only ask about the one that it is being built for. */
const TYPE_NAMES: ReadonlyMap<string, string> = new Map([
  ["!kgen.string", "string"],
  ["!kgen.target", "string"],
  ["!kgen.dtype", "dtype"],
]);

export function compatibleType(terms: Terms, text: string): Term | undefined {
  const name = TYPE_NAMES.get(text);
  if (name) return primitiveType(terms, name);
  const [, length = "1", lane] = /^!(?:kgen|pop)\.(?:scalar<|simd<(\d+), ?)(\w+)>$/.exec(text) ?? [];
  const scalar = lane === undefined ? undefined : primitiveType(terms, lane === "bf16" ? "bfloat16" : lane);
  if (!scalar?.is(types.ScalarType)) return undefined;
  return terms.make(
    types.SimdType,
    undefined,
    [scalar.args[0], types.indexConstant(terms, Number(length))],
    terms.type,
  );
}

function aboutCurrentTarget(target: Term, span: Span, answer: Term): Term {
  if (operandsOf(target, TargetTriple)) return answer;
  return fail("unsupported", span, "only '_current_target()' can be asked about");
}

/** Keyed by their text without spaces, with `$` for each value spliced in. */
const ATTRIBUTES: ReadonlyMap<string, (terms: Terms, values: readonly Term[], span: Span) => Term> = new Map([
  [
    '#kgen.param.expr<target_get_field,$,"triple":!kgen.string>:!kgen.string',
    (terms, [target], span) => aboutCurrentTarget(target, span, opTerm(terms, TargetTriple, [])),
  ],
  [
    '#kgen.param.expr<target_get_field,$,"arch":!kgen.string>:!kgen.string',
    (terms, [target], span) => aboutCurrentTarget(target, span, opTerm(terms, TargetCpu, [])),
  ],
  [
    "#kgen.param.expr<target_has_feature,$,$>:i1",
    (terms, [target, name], span) => aboutCurrentTarget(target, span, opTerm(terms, HasFeature, [name])),
  ],
  [
    "#kgen.struct_field_index_by_name<$,$>:index",
    (terms, [type, name]) => opTerm(terms, ListIndexOf, [opTerm(terms, FieldNames, [type]), name]),
  ],
]);

const SPECIAL_FLOATS: Readonly<Record<string, number>> = { inf: Infinity, "-inf": -Infinity, nan: NaN };

export function compatibleConstant(terms: Terms, text: string): Term | undefined {
  const [, special, typeText] = /^#(?:pop|kgen)\.simd<"(-?inf|nan)"> ?: ?(.*)$/.exec(text) ?? [];
  const type = special === undefined ? undefined : compatibleType(terms, typeText);
  if (type?.is(types.ScalarType) && types.knownDType(type)?.category === "float")
    return types.simdConstant(terms, type, [SPECIAL_FLOATS[special]]);
  const predicate = /^#index<cmp_predicate (\w+)>$/.exec(text)?.[1];
  return predicate === undefined ? undefined : stringConstant(terms, predicate);
}

/** `__mlir_attr[...]`: quoted pieces of text with compile-time values between them. */
export function splicedAttribute(cx: Context, node: tree.SubscriptExpression): Operand {
  const values: Term[] = [];
  const pieces = node.arguments.map(({ value }) => {
    if (value.kind === "name" && value.span.file.text[value.span.start] === "`") return value.name;
    values.push(primitiveTerm(cx, evaluateArgument(atCompileTime(cx), value)));
    return "$";
  });
  const text = pieces.join("");
  if (values.length === 0)
    return freshConstant(compatibleConstant(cx.terms, text) ?? primitiveConstant(cx.terms, text, node.span));
  const meaning = ATTRIBUTES.get(text.replaceAll(" ", ""));
  if (meaning === undefined || text.split("$").length !== values.length + 1)
    return fail("unsupported", node.span, `the attribute '${text}' is not supported`);
  return freshConstant(meaning(cx.terms, values, node.span));
}
