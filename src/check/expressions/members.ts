/** `base.name`: fields, methods, parameters and `comptime` members, of values, types and modules. */

import { Abandoned, fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { showTerm } from "../../terms/print.ts";
import type { Bindings } from "../../terms/substitute.ts";
import { isConcrete, same, type Term } from "../../terms/term.ts";
import { boolValue, isType } from "../../terms/types.ts";
import { conformsTo } from "../../terms/values.ts";
import { adviceName, failWith } from "../advice/advice.ts";
import { adviceOnMethod, undeclaredField } from "../advice/members.ts";
import { knownMistake, otherName } from "../advice/names.ts";
import { callFunctions } from "../calls/calls.ts";
import { compatibleMember } from "../infer/compatibility.ts";
import { conformancesOf, declaredCondition, isPrimitiveType } from "../infer/conformance.ts";
import { prove } from "../infer/constraints.ts";
import { describeOperand, materialize, settle } from "../infer/conversions.ts";
import { Inference } from "../infer/inference.ts";
import type { Context } from "../model/context.ts";
import {
  AliasDeclaration,
  type StructDeclaration,
  structOf,
  type TraitDeclaration,
  variablesOf,
} from "../model/declarations.ts";
import {
  type Argument,
  type Callee,
  constant,
  type Functions,
  type Generic,
  isTyped,
  NO_BINDINGS,
  type Operand,
} from "../model/operands.ts";
import { aliasOperand, associatedOperand } from "../resolve/aliases.ts";
import { closeGeneric } from "../resolve/generics.ts";
import { noteUse, operandOf } from "../resolve/names.ts";
import {
  bindingsOf,
  extensionsOf,
  fieldIndex,
  headerOf,
  materializedType,
  membersOf,
  parameterOfType,
} from "../resolve/structs.ts";
import { failMisspelled, nearest } from "../resolve/suggestions.ts";
import { boundsOf, lineageOf, lineageOfAll, traitHeader, traitTerm } from "../resolve/traits.ts";
import { stringLiteral } from "./displays.ts";
import { intrinsicMember } from "./intrinsics.ts";
import { fieldOf } from "./places.ts";

/** The traits that declare `name` and that `type` is known to conform to, each before its parents. */
function traitsDeclaring(cx: Context, type: Term, name: string): TraitDeclaration[] {
  const { checker, known } = cx;
  const declares = (trait: TraitDeclaration): boolean => membersOf(checker, trait).has(name);
  const struct = structOf(type);
  if (struct === undefined) {
    const bounds = isPrimitiveType(type)
      ? [known.traitTerm("TrivialRegisterPassable")]
      : boundsOf(checker, type, cx.scope.allFacts());
    return [...new Set([...lineageOfAll(checker, bounds), known.trait("AnyType")])].filter(declares);
  }
  // A struct's own conformance list may use its members.
  if (struct.conformances.isResolving) return [];
  const implied = struct.outline ? (["Movable"] as const) : (["ImplicitlyCopyable", "_PassesAsBytes"] as const);
  const unlisted = implied.flatMap((name) => lineageOf(checker, known.trait(name)));
  const owners = [struct, ...extensionsOf(type)];
  const listed = owners.flatMap((owner) => [...conformancesOf(checker, owner).traits.keys()]);
  const candidates = [...new Set([...listed, ...unlisted, known.trait("Deinitable")])].filter(declares);
  const holds = (trait: TraitDeclaration): boolean => {
    const isMethod = Array.isArray(membersOf(checker, trait).get(name));
    return isMethod
      ? prove(cx, conformsTo(cx.terms, type, traitTerm(cx.terms, trait))) === true
      : owners.some((owner) => boolValue(declaredCondition(checker, owner, trait)) !== false);
  };
  return candidates.filter(holds).sort((a, b) => lineageOf(checker, b).length - lineageOf(checker, a).length);
}

function ownMethods(cx: Context, struct: StructDeclaration, name: string, bound: () => Bindings): Callee[] {
  const member = membersOf(cx.checker, struct).get(name);
  if (!Array.isArray(member)) return [];
  const bindings = bound();
  return member.map((declaration) => ({ kind: "declared", declaration, bound: bindings }));
}

/** The methods called `name`: the struct's own, then those that its traits supply. */
export function methodsOf(cx: Context, type: Term, name: string): readonly Callee[] {
  cx.checker.portability?.askedMember(cx, type, name);
  // What a type conforms to can depend on the facts in scope.
  const isFixed = isConcrete(type) || cx.scope.allFacts().length === 0;
  return isFixed
    ? rememberedCandidates(cx, type, name, () => findMethods(cx, type, name))
    : findMethods(cx, type, name);
}

/** Giving the same array each time lets overload choices be remembered by it. */
export function rememberedCandidates(
  cx: Context,
  type: Term,
  name: string,
  find: () => readonly Callee[],
): readonly Callee[] {
  const cache = cx.scope.frame && structOf(type)?.candidates;
  if (!cache) return find();
  const key = `${type.id} ${name}`;
  const candidates = cache.get(key) ?? find();
  cache.set(key, candidates);
  return candidates;
}

/** An extension of this very type takes the place of those of its whole struct. */
function withNarrowMethods(cx: Context, type: Term, name: string, general: Callee[]): Callee[] {
  const narrow = extensionsOf(type).flatMap((extension) => ownMethods(cx, extension, name, () => NO_BINDINGS));
  if (narrow.length === 0) return general;
  return [
    ...narrow,
    ...general.filter((callee) => callee.kind === "declared" && callee.declaration.span.file.isLibrary),
  ];
}

function findMethods(cx: Context, type: Term, name: string): Callee[] {
  const { checker } = cx;
  const struct = structOf(type);
  const general = struct ? ownMethods(cx, struct, name, () => bindingsOf(checker, type)) : [];
  const methods = withNarrowMethods(cx, type, name, general);
  for (const trait of traitsDeclaring(cx, type, name)) {
    const member = membersOf(checker, trait).get(name);
    const bound = new Map([[traitHeader(checker, trait).parameters[0].variable, type]]);
    for (const declaration of Array.isArray(member) ? member : []) {
      if (struct === undefined) methods.push({ kind: "declared", declaration, bound, viaWitness: true });
      else if (!declaration.isRequired) methods.push({ kind: "declared", declaration, bound, isDefault: true });
    }
  }
  return methods;
}

/** The constructors of a struct some of whose parameters may have to be inferred. */
export function constructorsOf(
  cx: Context,
  struct: StructDeclaration,
  bound: Bindings,
  implicitOnly: boolean,
): Functions {
  const member = membersOf(cx.checker, struct).get("__init__");
  const candidates: Callee[] = [];
  for (const declaration of Array.isArray(member) ? member : []) {
    if (!implicitOnly || declaration.isImplicit) candidates.push({ kind: "declared", declaration, bound });
  }
  for (const extension of struct.narrowExtensions) {
    const own = extension.extended ? bindingsOf(cx.checker, extension.extended) : NO_BINDINGS;
    if ([...own].every(([variable, value]) => same(bound.get(variable) ?? variable, value)))
      candidates.push(...constructorsOf(cx, extension, NO_BINDINGS, implicitOnly).candidates);
  }
  if (implicitOnly && candidates.length === 0) cx.checker.portability?.foundNoConversion(struct);
  return { kind: "functions", name: struct.name, candidates };
}

/** The parameters of the struct that `generic` stands for, as far as it binds them. */
export function knownParameters(cx: Context, generic: Generic): Map<Term, Term> {
  const inference = new Inference(cx, generic.parameters, generic.bound);
  const struct = structOf(generic.body);
  const parameters = struct ? headerOf(cx.checker, struct).parameters : [];
  // The struct's own defaults wait for what a constructor infers; those of an alias for it have nothing to wait for.
  const waiting = generic.body.args.filter((_, i) => parameters[i]?.defaultValue).map((arg) => arg.canonical);
  inference.applyDefaults(generic.parameters.filter(({ variable }) => !waiting.includes(variable)));
  return new Map(
    variablesOf(parameters).flatMap((variable, i) =>
      inference.isClosed(generic.body.args[i]) ? [[variable, inference.resolve(generic.body.args[i])]] : [],
    ),
  );
}

/** A parameter or a `comptime` member of a type. */
function comptimeMember(cx: Context, type: Term, name: string, span: Span): Operand | undefined {
  const { checker } = cx;
  const struct = structOf(type);
  checker.portability?.askedMember(cx, type, name);
  const parameter = struct && parameterOfType(checker, type, name);
  if (parameter) return parameter;
  const owners = struct ? [...extensionsOf(type), struct] : [];
  const own = owners.map((owner) => membersOf(checker, owner).get(name)).find(Boolean);
  if (own instanceof AliasDeclaration) {
    noteUse(cx, own, span);
    return aliasOperand(cx, own, bindingsOf(checker, type), span);
  }
  if (own) return undefined;
  const declared = traitsDeclaring(cx, type, name)
    .map((trait) => membersOf(checker, trait).get(name))
    .filter((member) => member instanceof AliasDeclaration);
  // The outermost declaration names the member, so that it is one term under any bound.
  if (struct === undefined)
    return declared.length > 0 ? associatedOperand(cx, declared[declared.length - 1], type) : undefined;
  const supplied = declared.find((alias) => alias.hasValue);
  return supplied && aliasOperand(cx, supplied, new Map([[supplied.scope.allParameters()[0].variable, type]]), span);
}

/** A static method that the library once had beside an instance method is named `Type.name`, so no value offers it. */
function withFormerStatics(cx: Context, type: Term, name: string): readonly Callee[] {
  const methods = methodsOf(cx, type, name);
  const struct = structOf(type);
  if (!struct?.span.file.isLibrary) return methods;
  const former = ownMethods(cx, struct, `${struct.name}.${name}`, () => bindingsOf(cx.checker, type));
  return former.length > 0 ? [...methods, ...former] : methods;
}

export function memberOfType(cx: Context, type: Term, name: string, span: Span): Operand | undefined {
  const member = comptimeMember(cx, type, name, span);
  const candidates = member ? [] : withFormerStatics(cx, type, name);
  return member ?? (candidates.length > 0 ? { kind: "functions", name, candidates } : undefined);
}

export function hasStaticMember(cx: Context, type: Term, name: string): boolean {
  const struct = structOf(type);
  cx.checker.portability?.askedMember(cx, type, name);
  return (
    (struct !== undefined && membersOf(cx.checker, struct).has(name)) || traitsDeclaring(cx, type, name).length > 0
  );
}

/** The methods called `name` of a value, bound to it. A literal also has those of what it becomes. */
export function methodCall(cx: Context, receiver: Argument, name: string): Functions | undefined {
  const operand = settle(cx, receiver);
  const settled = operand === receiver.operand ? receiver : { operand, span: receiver.span };
  const candidates = methodsOf(cx, operand.type, name);
  if (candidates.length > 0) return { kind: "functions", name, candidates, receiver: settled };
  const materialized = materializedType(cx.checker, operand.type);
  if (materialized === operand.type || methodsOf(cx, materialized, name).length === 0) return undefined;
  return methodCall(cx, { operand: materialize(cx, settled), span: receiver.span }, name);
}

function memberNames(cx: Context, type: Term): string[] {
  const struct = structOf(type);
  const owners = struct ? [struct] : lineageOfAll(cx.checker, boundsOf(cx.checker, type, cx.scope.allFacts()));
  return owners.flatMap((owner) => (owner.outline?.members ?? []).map((member) => member.name.text));
}

function failUnknownMember(cx: Context, type: Term, name: tree.Identifier, base: Span): never {
  const { text, span } = name;
  const isOpaque = structOf(type) === undefined && !isPrimitiveType(type);
  const notes = isOpaque
    ? [{ message: `all that is known of '${showTerm(type)}' is that it conforms to '${showTerm(type.type)}'` }]
    : [];
  const message = `'${showTerm(type)}' has no member '${text}'`;
  if (fieldIndex(type, text) >= 0) fail("unknown-member", span, `${message}; it is a field, and needs a value`);
  const advice =
    knownMistake(cx.checker, name, [`${adviceName(type)}.${text}`], base) ??
    otherName(name, nearest(text, memberNames(cx, type))) ??
    undeclaredField(cx, type, text, span) ??
    adviceOnMethod(cx, type, text);
  return failWith("unknown-member", span, message, { ...advice, notes: [...notes, ...(advice.notes ?? [])] });
}

function memberOfGeneric(cx: Context, generic: Generic, name: tree.Identifier, span: Span): Operand {
  const struct = structOf(generic.body);
  const member = struct && membersOf(cx.checker, struct).get(name.text);
  const bound = knownParameters(cx, generic);
  cx.checker.portability?.askedMember(cx, generic.body, name.text);
  if (struct && Array.isArray(member))
    return { kind: "functions", name: name.text, candidates: ownMethods(cx, struct, name.text, () => bound) };
  const closed = closeGeneric(cx, generic, span);
  if (closed) return memberOf(cx, { operand: constant(closed), span }, name, span);
  const parameters = struct ? headerOf(cx.checker, struct).parameters : [];
  const value = bound.get(parameters.find((parameter) => parameter.name === name.text)?.variable ?? generic.body);
  if (value) return constant(value);
  const materialized = materializedType(cx.checker, generic.body);
  if (member === undefined && materialized !== generic.body)
    return memberOf(cx, { operand: constant(materialized), span }, name, span);
  if (!(member instanceof AliasDeclaration)) {
    const advice = knownMistake(cx.checker, name, [`${adviceName(generic.body)}.${name.text}`], span);
    const reason = advice ? "" : " while its parameters are unbound";
    return failWith("unknown-member", name.span, `'${generic.name}' has no member '${name.text}'${reason}`, advice);
  }
  return aliasOperand(
    cx,
    member,
    bound,
    name.span,
    variablesOf(parameters).filter((variable) => !bound.has(variable)),
  );
}

/** `__getattr_param__` takes the name as a parameter, `__getattr__` as an argument. */
function computedMember(cx: Context, base: Argument, { text, span }: tree.Identifier): Operand | undefined {
  const named = (): Argument[] => [{ operand: stringLiteral(cx, text), span }];
  const byParameter = methodCall(cx, base, "__getattr_param__");
  if (byParameter) return callFunctions(cx, { ...byParameter, parameters: named() }, [], span);
  const byArgument = methodCall(cx, base, "__getattr__");
  return byArgument && callFunctions(cx, byArgument, named(), span);
}

export function memberOf(cx: Context, base: Argument, name: tree.Identifier, span: Span): Operand {
  // A function has no members, so `memory.alloc.Layout` goes through the module of that name.
  const module = base.operand.kind === "functions" && base.operand.askedOf?.submodule(base.operand.name, base.span);
  const operand: Operand = module ? { kind: "module", module } : base.operand;
  const { text } = name;
  switch (operand.kind) {
    case "module": {
      const entity = operand.module.member(text, name.span);
      cx.checker.portability?.askedName(cx.scope.module, operand.module, text);
      const member = entity && operandOf(cx, entity, name.span);
      if (member) return member.kind === "functions" ? { ...member, askedOf: operand.module } : member;
      if (operand.module.isDamaged) throw new Abandoned();
      const message = `${describeOperand(cx, operand)} has no '${text}'`;
      return failMisspelled("unknown-member", name, message, operand.module.visibleNames());
    }
    case "intrinsic":
      return intrinsicMember(cx, operand, text, span);
    case "generic":
      return memberOfGeneric(cx, operand, name, base.span);
    case "contextual":
      return {
        ...operand,
        resolve: (inner, type) =>
          memberOf(inner, { operand: operand.resolve(inner, type), span: base.span }, name, span),
      };
    default:
      if (!isTyped(operand)) return memberOf(cx, { operand: settle(cx, base), span: base.span }, name, span);
  }
  if (operand.kind === "constant" && isType(operand.term))
    return memberOfType(cx, operand.term, text, name.span) ?? failUnknownMember(cx, operand.term, name, base.span);
  const { type } = operand;
  const index = fieldIndex(type, text);
  if (index >= 0) return fieldOf(cx, operand, index, span);
  // On a value, a method of the struct hides a parameter of the same name.
  const struct = structOf(type);
  const isMethod = struct !== undefined && Array.isArray(membersOf(cx.checker, struct).get(text));
  const known = isMethod ? undefined : comptimeMember(cx, type, text, name.span);
  const member =
    known ?? methodCall(cx, base, text) ?? computedMember(cx, base, name) ?? compatibleMember(cx, operand, text);
  if (member) return member;
  return materializedType(cx.checker, type) === type
    ? failUnknownMember(cx, type, name, base.span)
    : memberOf(cx, { operand: materialize(cx, base), span: base.span }, name, span);
}
