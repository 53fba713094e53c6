/** Names that the compiler itself gives a meaning to. `docs/internals/library-interface.md` describes those meant for the library. */

import { AssertSame, InInterpreter } from "../../dialects/control.ts";
import { CastAddress, MakeStruct } from "../../dialects/memory.ts";
import { AllConform } from "../../dialects/meta.ts";
import { opTerm } from "../../ir/definition.ts";
import { fail } from "../../support/diagnostics.ts";
import { type Span, textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import { isConcrete, same, type Term } from "../../terms/term.ts";
import { isTrait, PointerType, pointerType, pointerTypeIn, StructType } from "../../terms/types.ts";
import { conformsTo, list, Stored, stringConstant } from "../../terms/values.ts";
import { matchFunction } from "../function-values/callables.ts";
import {
  callCompatibleOp,
  callKnown,
  compatibleConstant,
  compatibleType,
  splicedAttribute,
} from "../infer/compatibility.ts";
import { isRegisterType } from "../infer/conformance.ts";
import { materialize, settle } from "../infer/conversions.ts";
import { Inference } from "../infer/inference.ts";
import { atCompileTime, type Context, locate, unevaluated } from "../model/context.ts";
import {
  type Argument,
  constant,
  type Functions,
  freshConstant,
  type Intrinsic,
  NO_BINDINGS,
  type Operand,
  type Place,
  register,
} from "../model/operands.ts";
import { asTerm, asType, listIn } from "../resolve/parameters.ts";
import { signatureOf, uniteOrigins } from "../resolve/signatures.ts";
import { headerOf } from "../resolve/structs.ts";
import { evaluateArgument, evaluateArguments } from "./expressions.ts";
import { placeType, referenced, reinterpret, toPlace, toRegister } from "./places.ts";
import {
  callPrimitiveOp,
  constructPrimitiveType,
  isTypeConstructor,
  primitiveConstant,
  primitiveType,
} from "./primitives.ts";

type Handler = (cx: Context, parameters: readonly Argument[], args: readonly Argument[], span: Span) => Operand;

function only(args: readonly Argument[], span: Span): Argument {
  return args.length === 1 ? args[0] : fail("invalid-call", span, `'${textOf(span)}' takes one operand`);
}

function typeParameter(cx: Context, parameters: readonly Argument[], span: Span): Term {
  const [first] = parameters;
  return first
    ? asType(cx, first.operand, first.span)
    : fail("invalid-call", span, `'${textOf(span)}' needs a type parameter`);
}

function placeAt(cx: Context, type: Term, origin: Term, argument: Argument): Place {
  const pointer = settle(cx, argument);
  if (!pointer.type.is(PointerType))
    fail("invalid-call", argument.span, `expected a primitive pointer, not '${showTerm(pointer.type)}'`);
  const [addressSpace] = pointer.type.args;
  const address = cx.builder.value(
    CastAddress,
    [toRegister(cx, pointer, argument.span)],
    undefined,
    placeType(cx, type, origin, addressSpace),
  );
  return referenced(address, type, origin, addressSpace);
}

const addressOf: Handler = (cx, _, args, span) => {
  const operand = settle(cx, only(args, span));
  if (cx.comptime && operand.kind === "constant")
    return constant(cx.terms.intern(Stored, undefined, [operand.term], pointerType(cx.terms)));
  const place = toPlace(cx, operand, span);
  const type = pointerTypeIn(cx.terms, place.addressSpace);
  return register(locate(cx, span).value(CastAddress, [place.address], undefined, type), type);
};

const rebind: Handler = (cx, parameters, args, span) => {
  const to = typeParameter(cx, parameters, span);
  const operand = settle(cx, only(args, span));
  const from = operand.type;
  if (same(from, to)) return operand;
  const neverSame = from.is(StructType) && to.is(StructType) && from.data !== to.data;
  if (neverSame && isConcrete(from) && isConcrete(to))
    fail("bad-rebind", span, `cannot rebind '${showTerm(from)}' to '${showTerm(to)}'`);
  locate(cx, span).create(AssertSame, [], { from, to });
  // A register cannot hold a value of a type that is not known to be trivial.
  return reinterpret(
    cx,
    operand.kind === "register" && !isRegisterType(cx.checker, to) ? toPlace(cx, operand, span) : operand,
    to,
  );
};

/**
 * The functions of this module that can be called with nothing and return nothing, in the order they are written.
 * The names of the others follow theirs, so that a suite can tell which tests it would miss.
 */
const functionsInModule: Handler = (cx) => {
  const { checker, terms, known } = cx;
  const struct = known.struct("_ModuleFunctions");
  const type = headerOf(checker, struct).parameters[1].variable.type.args[0];
  const names: Term[] = [];
  const otherNames: Term[] = [];
  const values: Term[] = [];
  for (const declaration of cx.scope.module.declarations) {
    if (declaration.kind !== "function" || declaration.name === "main") continue;
    const takesNothing = checker.diagnostics.attempt(() => signatureOf(checker, declaration))?.formals.length === 0;
    const functions: Functions = {
      kind: "functions",
      name: declaration.name,
      candidates: [{ kind: "declared", declaration, bound: NO_BINDINGS }],
    };
    const value = takesNothing ? matchFunction(cx, new Inference(cx, [], NO_BINDINGS), functions, type) : undefined;
    (value?.kind === "constant" ? names : otherNames).push(stringConstant(terms, declaration.name));
    if (value?.kind === "constant") values.push(value.term);
  }
  names.push(...otherNames);
  return freshConstant(known.unit(known.instance("_ModuleFunctions", [list(terms, names), list(terms, values)])));
};

const CALLS: Readonly<Record<string, Handler>> = {
  type_of(cx, _, args, span) {
    const operand = settle(cx, only(args, span));
    return constant(operand.type);
  },
  origin_of: (cx, _, args) => constant(uniteOrigins(cx, args)),
  conforms_to(cx, _, args, span) {
    if (args.length !== 2) fail("invalid-call", span, "'conforms_to' takes a type and a trait");
    const trait = asTerm(cx, args[1].operand, args[1].span);
    if (!isTrait(trait)) fail("not-a-trait", args[1].span, `'${showTerm(trait)}' is not a trait`);
    const types = args[0].operand.kind === "constant" ? listIn(cx.checker, args[0].operand.term) : undefined;
    return constant(
      cx.known.bool(
        types
          ? opTerm(cx.terms, AllConform, [types.values, trait])
          : conformsTo(cx.terms, asType(cx, args[0].operand, args[0].span), trait),
      ),
    );
  },
  __address_of: addressOf,
  __get_mvalue_as_litref: addressOf,
  __place(cx, parameters, args, span) {
    const origin = parameters[1] ? uniteOrigins(cx, [parameters[1]]) : cx.known.untracked(true);
    return placeAt(cx, typeParameter(cx, parameters, span), origin, only(args, span));
  },
  __owned_place: (cx, parameters, args, span) => ({
    ...placeAt(cx, typeParameter(cx, parameters, span), cx.known.untracked(true), only(args, span)),
    owned: true,
  }),
  __uninitialized_place: (cx, parameters, args, span) => ({
    ...placeAt(cx, typeParameter(cx, parameters, span), cx.known.untracked(true), only(args, span)),
    uninitialized: true,
  }),
  __rebind: rebind,
  __materialize(cx, _, args, span) {
    const argument = only(args, span);
    return freshConstant(asTerm(cx, materialize(atCompileTime(cx), argument), argument.span));
  },
  __struct_field_ref: (cx, _, args, span) => callKnown(cx, "__struct_field_ref", args.slice(0, 1), args.slice(1), span),
  __functions_in_module: functionsInModule,
};

/** Their operands are looked at, but never evaluated. */
const UNEVALUATED: readonly string[] = ["type_of", "origin_of", "conforms_to"];
const OTHER_NAMES: readonly string[] = [
  "__mlir_op",
  "__mlir_type",
  "__mlir_attr",
  "SomeTypeList",
  "__is_run_in_comptime_interpreter",
];

export function isIntrinsicName(name: string): boolean {
  return Object.hasOwn(CALLS, name) || OTHER_NAMES.includes(name);
}

export function intrinsicOperand(cx: Context, name: string, span: Span): Operand {
  if (name !== "__is_run_in_comptime_interpreter") return { kind: "intrinsic", name };
  const type = cx.known.type("Bool");
  return register(cx.builder.value(MakeStruct, [locate(cx, span).value(InInterpreter, [])], undefined, type), type);
}

export function takesUnevaluatedOperands({ name }: Intrinsic): boolean {
  return UNEVALUATED.includes(name);
}

export function callUnevaluated(cx: Context, intrinsic: Intrinsic, node: tree.CallExpression): Operand {
  const inner = intrinsic.name === "conforms_to" ? atCompileTime(cx) : unevaluated(cx);
  return callIntrinsic(inner, intrinsic, evaluateArguments(inner, node.arguments), node.span);
}

export function callIntrinsic(
  cx: Context,
  { name, member, parameters = [] }: Intrinsic,
  args: readonly Argument[],
  span: Span,
): Operand {
  if (name === "__mlir_op" && member !== undefined)
    return (
      callCompatibleOp(member, { cx, parameters, args, span }) ?? callPrimitiveOp(cx, member, parameters, args, span)
    );
  return Object.hasOwn(CALLS, name)
    ? CALLS[name](cx, parameters, args, span)
    : fail("not-callable", span, `'${name}' cannot be called`);
}

export function intrinsicMember(cx: Context, intrinsic: Intrinsic, member: string, span: Span): Operand {
  const { name } = intrinsic;
  if (name === "__mlir_attr")
    return constant(compatibleConstant(cx.terms, member) ?? primitiveConstant(cx.terms, member, span));
  if (name === "__mlir_op")
    return { ...intrinsic, member: intrinsic.member === undefined ? member : `${intrinsic.member}.${member}` };
  if (name !== "__mlir_type") return fail("unknown-member", span, `'${name}' has no member '${member}'`);
  const type = primitiveType(cx.terms, member) ?? compatibleType(cx.terms, member);
  if (type) return constant(type);
  return isTypeConstructor(member)
    ? { ...intrinsic, member }
    : fail("unsupported", span, `the primitive type '${member}' is not supported`);
}

export function subscriptIntrinsic(cx: Context, intrinsic: Intrinsic, node: tree.SubscriptExpression): Operand {
  const { name, member } = intrinsic;
  if (name === "__mlir_attr") return splicedAttribute(cx, node);
  if (name === "__mlir_type" && member === undefined) fail("unsupported", node.span, `'${name}[...]' is not supported`);
  const parameters = evaluateArguments(atCompileTime(cx), node.arguments);
  return name === "__mlir_type" && member
    ? constant(constructPrimitiveType(cx, member, parameters, node.span))
    : { ...intrinsic, parameters };
}

/** `__mlir_type.pointer[space]`, whose base is a type in its own right. */
export function pointerInAddressSpace(cx: Context, node: tree.SubscriptExpression): Operand {
  return constant(
    constructPrimitiveType(cx, "pointer", [evaluateArgument(atCompileTime(cx), node.arguments[0].value)], node.span),
  );
}
