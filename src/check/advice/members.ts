/** Advice on a method or a conformance that a type lacks. */

import type { Span } from "../../support/source.ts";
import { showTerm } from "../../terms/print.ts";
import type { Term } from "../../terms/term.ts";
import { Variable } from "../../terms/terms.ts";
import type { Context } from "../model/context.ts";
import { structOf } from "../model/declarations.ts";
import { membersOf } from "../resolve/structs.ts";
import type { Advice } from "./advice.ts";

/** For a struct of the user's. */
export function addTrait(type: Term, trait: string): Advice {
  const struct = structOf(type);
  if (!struct?.outline || !struct.scope.module.isSource) return {};
  return { notes: [{ at: struct.span, message: `add '${trait}' to the traits of '${struct.name}'` }] };
}

/** Names the trait of the prelude that would give a type this method. */
export function adviceOnMethod({ checker }: Context, type: Term, method: string): Advice {
  const prelude = checker.modules.libraryModule("prelude");
  const trait = prelude.writtenNames.findLast((name) => {
    const entity = /^[A-Z]\w+(able|ed)$/.test(name) ? prelude.exported(name) : undefined;
    return entity?.kind === "trait" && membersOf(checker, entity).has(method);
  });
  if (trait === undefined) return {};
  if (!type.is(Variable)) return addTrait(type, trait);
  return { notes: [{ message: `add '${trait}' to the bound of '${showTerm(type)}'` }] };
}

/** For `self.name = value` in a struct that has no such field. */
export function undeclaredField({ scope }: Context, type: Term, name: string, at: Span): Advice | undefined {
  const isAssigned = /^\s*=[^=]/.test(at.file.text.slice(at.end, at.end + 20));
  if (!isAssigned || structOf(type) !== scope.owner) return undefined;
  return { ending: `a struct declares its fields, as in 'var ${name}: Int'` };
}
