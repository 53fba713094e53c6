/** Under what condition a type conforms to a trait. Whether a struct keeps its promise is for `witnesses`. */

import { fail } from "../../support/diagnostics.ts";
import type * as tree from "../../syntax/tree.ts";
import { GeneratorType } from "../../terms/generators.ts";
import { showTerm } from "../../terms/print.ts";
import { substitute } from "../../terms/substitute.ts";
import { isConcrete, type Term } from "../../terms/term.ts";
import { TypeType } from "../../terms/terms.ts";
import * as types from "../../terms/types.ts";
import { boolConstant, ClosureTrait, traitsIn } from "../../terms/types.ts";
import { conformsTo, conjunction, disjunction, identical } from "../../terms/values.ts";
import type { Checker } from "../checker.ts";
import { evaluateProposition } from "../expressions/logic.ts";
import { fitsClosureTrait } from "../function-values/callables.ts";
import { contextIn } from "../model/context.ts";
import {
  type Conformance,
  type Conformances,
  Lazy,
  type ListedConformance,
  type StructDeclaration,
  type StructPart,
  structOf,
  type TraitDeclaration,
} from "../model/declarations.ts";
import type { Scope } from "../model/scope.ts";
import { storedPart } from "../model/storage.ts";
import { bindingsOf, declaredFields, headerScopeIn, memberScope, membersOf } from "../resolve/structs.ts";
import { boundsOf, evaluateTrait, implies, lineageOf, traitOf, traitTerm } from "../resolve/traits.ts";
import { decide } from "./constraints.ts";

const STORAGE_KINDS: readonly unknown[] = [types.ArrayType, types.PackType, types.UnionType];

const PRIMITIVE_KINDS: readonly unknown[] = [
  ...STORAGE_KINDS,
  ...[types.ScalarType, types.SimdType, types.PointerType, types.DTypeType, types.FunctionType, GeneratorType],
  ...[types.StringType, types.IntLiteralType, types.FloatLiteralType, types.OriginType, types.ListType, TypeType],
];

export function isPrimitiveType(type: Term): boolean {
  return PRIMITIVE_KINDS.includes(type.kind);
}

/** Whether values of `type` are kept in registers, as told by its declaration alone. */
export function isRegisterType(checker: Checker, type: Term): boolean {
  const struct = structOf(type);
  if (struct === undefined) return isPrimitiveType(type) && !STORAGE_KINDS.includes(type.kind);
  if (struct.isRegisterType === undefined) {
    const entries = conformancesOf(checker, struct).traits.get(checker.known.trait("TrivialRegisterPassable"));
    struct.isRegisterType = entries?.some((entry) => entry.condition === undefined) ?? false;
  }
  return struct.isRegisterType;
}

/** Whether nothing ever has to be done to copy, move or destroy a `type`. */
export function isPlainData(checker: Checker, type: Term): boolean {
  return isPrimitiveType(type) || isRegisterType(checker, type);
}

function entryFor(
  checker: Checker,
  struct: StructDeclaration,
  scope: Scope,
  node: tree.Conformance,
): ListedConformance {
  const { condition, negated } = node;
  const cx = contextIn(checker, scope);
  const message = node.message?.kind === "string" ? node.message.value : undefined;
  const entry = { trait: evaluateTrait(cx, node.trait), negated, span: node.trait.span, message };
  if (negated) return { ...entry, condition: () => boolConstant(checker.terms, false) };
  const lazy = new Lazy<Term>();
  const resolve =
    condition && ((): Term => lazy.get(checker.diagnostics, struct, () => evaluateProposition(cx, condition)));
  return { ...entry, condition: resolve };
}

export function listedConformances(checker: Checker, part: StructPart): readonly ListedConformance[] {
  part.listed ??= storedPart("conformances", part);
  if (part.listed) return part.listed;
  const scope = headerScopeIn(checker, part.struct, part.scope);
  const nodes = part.scope.module.syntaxOf(part.outline)?.conformances ?? [];
  part.listed = nodes.map((node) => entryFor(checker, part.struct, scope, node));
  return part.listed;
}

export function conformancesOf(checker: Checker, struct: StructDeclaration): Conformances {
  return struct.conformances.get(checker.diagnostics, struct, () => {
    const listed = new Map<TraitDeclaration, Conformance[]>();
    const inherited = new Map<TraitDeclaration, Conformance[]>();
    const closureTraits: Term[] = [];
    for (const entry of [...struct.parts].flatMap((part) => listedConformances(checker, part))) {
      for (const term of traitsIn(entry.trait)) {
        const trait = traitOf(term);
        if (term.is(ClosureTrait)) closureTraits.push(term);
        else if (trait === undefined) fail("not-a-trait", entry.span, `cannot conform to '${showTerm(term)}'`);
        else {
          listed.set(trait, [...(listed.get(trait) ?? []), entry]);
          const parents = entry.negated ? [] : lineageOf(checker, trait).slice(1);
          for (const parent of parents) inherited.set(parent, [...(inherited.get(parent) ?? []), entry]);
        }
      }
    }
    // What is said of a trait itself overrules what its children bring.
    return { traits: new Map([...listed, ...[...inherited].filter(([trait]) => !listed.has(trait))]), closureTraits };
  });
}

/** `Movable` and `Deinitable` need no listing, and a closure is as copyable as what it holds. */
function comesWithFields(checker: Checker, struct: StructDeclaration, trait: TraitDeclaration): boolean {
  const { known } = checker;
  if (trait === known.trait("Deinitable")) return struct.decorator("explicit_destroy") === undefined;
  if (trait === known.trait("Movable")) return true;
  return struct.outline === undefined && lineageOf(checker, known.trait("TrivialRegisterPassable")).includes(trait);
}

/** A closure can be a kernel's argument. Whether what it holds may go there is checked at the launch. */
function isForKernels(checker: Checker, trait: TraitDeclaration): boolean {
  const { known } = checker;
  return trait !== known.trait("AnyType") && lineageOf(checker, known.trait("_PassesAsBytes")).includes(trait);
}

/** The condition, in terms of the struct's own parameters. */
export function declaredCondition(checker: Checker, struct: StructDeclaration, trait: TraitDeclaration): Term {
  const cached = struct.conditions.get(trait);
  if (cached) return cached;
  const { terms, known } = checker;
  const always = boolConstant(terms, true);
  const entries = conformancesOf(checker, struct).traits.get(trait);
  let condition: Term;
  if (entries?.some((entry) => entry.condition === undefined)) condition = always;
  else if (struct.outline === undefined && isForKernels(checker, trait)) {
    condition = declaredCondition(checker, struct, known.trait("Copyable"));
  } else {
    const conditions = (entries ?? []).map((entry) => entry.condition?.() ?? always);
    condition = conditions.reduce((a, b) => disjunction(terms, a, b), boolConstant(terms, false));
    if (!isListed(checker, struct, trait) && comesWithFields(checker, struct, trait)) {
      // A struct that holds a list of itself conforms if nothing else stands in the way.
      if (struct.fields.isResolving) return always;
      struct.conditions.set(trait, always);
      const ownDestructor = trait === known.trait("Deinitable") && writesItself(checker, struct, "__deinit__");
      const fields = ownDestructor ? [] : declaredFields(checker, struct);
      const each = fields.map((field) => conformsTo(terms, field.type, traitTerm(terms, trait)));
      const fromFields = each.reduceRight((rest, first) => conjunction(terms, first, rest), always);
      condition = disjunction(terms, fromFields, condition);
    }
  }
  struct.conditions.set(trait, condition);
  checker.innerConformances?.clear();
  return condition;
}

export function writesItself(checker: Checker, struct: StructDeclaration, name: string): boolean {
  const member = membersOf(checker, struct).get(name);
  return Array.isArray(member) && member.some((method) => method.outline !== undefined);
}

/** Whether the struct names this very trait, and not just one that refines it. */
function isListed(checker: Checker, struct: StructDeclaration, trait: TraitDeclaration): boolean {
  const entries = struct.outline ? listedConformances(checker, struct.parts[0]) : [];
  return entries.some((entry) => traitsIn(entry.trait).some((term) => traitOf(term) === trait));
}

/** Whether the struct is `Deinitable` only because its fields happen to be so for some parameters. */
export function isDeinitableByChance(checker: Checker, struct: StructDeclaration): boolean {
  const trait = checker.known.trait("Deinitable");
  if (struct.node === undefined || conformancesOf(checker, struct).traits.has(trait)) return false;
  const facts = memberScope(checker, struct).allFacts();
  return decide(checker, facts, declaredCondition(checker, struct, trait)) === undefined;
}

/** Why values of `type` cannot simply be dropped, in its author's words. */
export function destructionHint(checker: Checker, type: Term): string | undefined {
  const struct = structOf(type);
  if (struct === undefined) return undefined;
  const written = struct.decoratorText("explicit_destroy");
  if (written !== undefined) return written;
  return conformancesOf(checker, struct).traits.get(checker.known.trait("Deinitable"))?.[0].message;
}

/** `undefined` while it depends on what `type` turns out to be. */
export function conformanceCondition(checker: Checker, type: Term, traitValue: Term): Term | undefined {
  const { terms, known } = checker;
  const trait = traitOf(traitValue);
  if (trait === known.trait("AnyType")) return boolConstant(terms, true);
  const struct = structOf(type);
  if (struct === undefined && !isPrimitiveType(type)) {
    if (implies(checker, boundsOf(checker, type, []), traitValue)) return boolConstant(terms, true);
    return isConcrete(type) ? boolConstant(terms, false) : undefined;
  }
  if (trait === undefined)
    return type.looseDepth + traitValue.looseDepth > 0
      ? undefined
      : boolConstant(terms, fitsClosureTrait(checker, type, traitValue));
  if (struct === undefined)
    return boolConstant(terms, lineageOf(checker, known.trait("TrivialRegisterPassable")).includes(trait));
  const declared = declaredCondition(checker, struct, trait);
  let condition = isConcrete(declared) ? declared : conditionFor(checker, type, declared);
  for (const { extended } of narrowExtensionsListing(checker, struct, trait))
    if (extended) condition = disjunction(terms, identical(terms, type, extended), condition);
  return condition;
}

export function narrowExtensionsListing(
  checker: Checker,
  { narrowExtensions }: StructDeclaration,
  trait: TraitDeclaration,
): readonly StructDeclaration[] {
  if (narrowExtensions.length === 0) return narrowExtensions;
  return narrowExtensions.filter((extension) => conformancesOf(checker, extension).traits.has(trait));
}

/** A type may hold one other many times over. Answers are not kept for longer, since some are provisional. */
function conditionFor(checker: Checker, type: Term, declared: Term): Term {
  const outer = checker.innerConformances;
  const known = outer ?? new Map<string, Term>();
  const key = `${type.id} ${declared.id}`;
  checker.innerConformances = known;
  try {
    const condition = known.get(key) ?? substitute(checker.terms, declared, bindingsOf(checker, type));
    known.set(key, condition);
    return condition;
  } finally {
    checker.innerConformances = outer;
  }
}
