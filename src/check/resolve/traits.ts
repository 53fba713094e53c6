/** Traits: what they refine, and which ones a type that is not known yet must conform to. */

import { AllConform, ListFilter, ListTabulate } from "../../dialects/meta.ts";
import { operandsOf } from "../../ir/definition.ts";
import { fail } from "../../support/diagnostics.ts";
import type * as tree from "../../syntax/tree.ts";
import { GeneratorType } from "../../terms/generators.ts";
import { showTerm } from "../../terms/print.ts";
import { substitute } from "../../terms/substitute.ts";
import { same, type Term } from "../../terms/term.ts";
import type { Terms } from "../../terms/terms.ts";
import { DeclaredTrait, isTrait, ListType, traitsIn, traitType } from "../../terms/types.ts";
import { ConformsTo, Downcast, ListElement, Witness } from "../../terms/values.ts";
import type { Checker } from "../checker.ts";
import { type Context, contextIn } from "../model/context.ts";
import { AliasDeclaration, type Header, type Parameter, structOf, TraitDeclaration } from "../model/declarations.ts";
import { isStored } from "../model/outlines.ts";
import { storedPart } from "../model/storage.ts";
import { definitionOf } from "./aliases.ts";
import { evaluateTerm } from "./parameters.ts";
import { membersOf } from "./structs.ts";

export function traitTerm(terms: Terms, declaration: TraitDeclaration): Term {
  return terms.intern(DeclaredTrait, declaration, [], traitType(terms));
}

export function traitOf(term: Term): TraitDeclaration | undefined {
  return term.data instanceof TraitDeclaration ? term.data : undefined;
}

export function evaluateTrait(cx: Context, node: tree.Expression): Term {
  const trait = evaluateTerm(cx, node);
  const advice = structOf(trait) ? "; a struct cannot inherit from another, but can have one as a field" : "";
  return isTrait(trait) ? trait : fail("not-a-trait", node.span, `'${showTerm(trait)}' is not a trait${advice}`);
}

/** Keeps the last of each, so that a trait still stands before all that it refines. */
function withoutRepeats(traits: readonly TraitDeclaration[]): TraitDeclaration[] {
  return traits.filter((trait, i) => traits.lastIndexOf(trait) === i);
}

/** The declared traits among `bounds`, and all that they refine. */
export function lineageOfAll(checker: Checker, bounds: readonly Term[]): readonly TraitDeclaration[] {
  const declarations = bounds.map(traitOf).filter((trait) => trait !== undefined);
  if (declarations.length === 1) return lineageOf(checker, declarations[0]);
  return withoutRepeats(declarations.flatMap((trait) => lineageOf(checker, trait)));
}

export function lineageOf(checker: Checker, trait: TraitDeclaration): readonly TraitDeclaration[] {
  return trait.lineage.get(checker.diagnostics, trait, () => {
    const stored = storedPart("lineage", trait);
    if (stored) return stored;
    const cx = contextIn(checker, trait.scope);
    const parents = (trait.node?.conformances ?? []).flatMap((entry) => traitsIn(evaluateTrait(cx, entry.trait)));
    return [trait, ...lineageOfAll(checker, parents)];
  });
}

export function traitHeader(checker: Checker, trait: TraitDeclaration): Header {
  return trait.header.get(checker.diagnostics, trait, () => {
    if (!isStored(trait.outline) && trait.outline.parameters.length > 0)
      fail("trait-parameters", trait.span, "a trait cannot have parameters");
    const variable = checker.terms.variable("Self", traitTerm(checker.terms, trait), trait.key);
    const self: Parameter = { name: "Self", variable, passing: "inferred", variadic: false, hidden: true };
    const scope = trait.scope.child();
    scope.owner = trait;
    scope.selfType = variable;
    scope.parameters.push(self);
    return { parameters: [self], scope };
  });
}

/** Whether conforming to all of `bounds` means conforming to `trait`, which is not a composition. */
export function implies(checker: Checker, bounds: readonly Term[], trait: Term): boolean {
  const declaration = traitOf(trait);
  if (declaration === undefined) return bounds.some((bound) => same(bound, trait));
  return declaration === checker.known.trait("AnyType") || lineageOfAll(checker, bounds).includes(declaration);
}

/** The traits that every element of a list of types is known to conform to. */
export function elementBounds(types: Term, facts: readonly Term[]): Term[] {
  const declared = types.type.is(ListType) && isTrait(types.type.args[0]) ? traitsIn(types.type.args[0]) : [];
  const assumed = facts.flatMap((fact) => {
    const operands = operandsOf(fact, AllConform);
    return operands && same(operands[0], types) ? traitsIn(operands[1]) : [];
  });
  const generator = operandsOf(types, ListTabulate)?.[1];
  const generated = generator?.type.is(GeneratorType) ? generator.type.args.slice(-1).filter(isTrait) : [];
  const unfiltered = operandsOf(types, ListFilter)?.[0];
  const kept = unfiltered ? elementBounds(unfiltered, facts) : [];
  return [...declared, ...assumed, ...generated.flatMap(traitsIn), ...kept];
}

/** The traits that a type which is not a known struct must conform to, by its declaration and by `facts`. */
export function boundsOf(checker: Checker, type: Term, facts: readonly Term[]): Term[] {
  const bounds = isTrait(type.type) ? [...traitsIn(type.type)] : [];
  for (const fact of facts) if (fact.is(ConformsTo) && same(fact.args[0], type)) bounds.push(fact.args[1]);
  if (type.is(ListElement)) bounds.push(...elementBounds(type.args[0], facts));
  if (type.is(Downcast)) bounds.push(...boundsOf(checker, type.args[0], facts));
  if (type.is(Witness) && type.data instanceof AliasDeclaration)
    bounds.push(...refinedBounds(checker, type, type.data.name, facts));
  return bounds;
}

/** A trait may declare its parent's associated type again, with a tighter bound. */
function refinedBounds(checker: Checker, witness: Term, name: string, facts: readonly Term[]): Term[] {
  const [owner] = witness.args;
  return lineageOfAll(checker, boundsOf(checker, owner, facts)).flatMap((trait) => {
    const member = membersOf(checker, trait).get(name);
    if (!(member instanceof AliasDeclaration) || member === witness.data || member.definition.isResolving) return [];
    const { type } = definitionOf(checker, member);
    const self = traitHeader(checker, trait).parameters[0].variable;
    return type && isTrait(type) ? traitsIn(substitute(checker.terms, type, new Map([[self, owner]]))) : [];
  });
}
