/**
 * Says whether a fact that lacked evidence is true all the same. The checker never runs code to decide anything;
 * by now the error is certain, and only its wording is at stake.
 */

import { Resolver } from "../elaborate/resolver.ts";
import { Interpreter, type Limits } from "../interpret/interpreter.ts";
import type { Program, Target } from "../ir/program.ts";
import { Abandoned, type Diagnostics, unlessAbandoned } from "../support/diagnostics.ts";
import { showTerm } from "../terms/print.ts";
import { HasVariable, Term } from "../terms/term.ts";
import { boolValue } from "../terms/types.ts";

/** A remark is not worth a long wait. */
const LIMITS: Partial<Limits> = { steps: 20_000_000, memory: 64 * 2 ** 20, depth: 10_000 };

function unknown(): never {
  throw new Abandoned();
}

/** Every `String` asks about these. */
const ASSUMED_ABSENT = ["kernel", "address.32"];

/** `kiln check` has no target, so a fact that asks anything else about one gets no verdict. */
const NO_TARGET: Target = {
  pointerWidth: 64,
  get triple() {
    return unknown();
  },
  get cpu() {
    return unknown();
  },
  features: Object.assign(new Set<string>(), {
    has: (name: string) => (ASSUMED_ABSENT.includes(name) ? false : unknown()),
  }),
};

/** Gives the values of terms that mention no parameter, where that is quick and nothing fails. */
export function quickEvaluator(
  program: Program,
  defines: ReadonlyMap<string, string>,
  target: Target = NO_TARGET,
): (term: Term) => Term | undefined {
  let resolver: Resolver | undefined;
  return (term) => {
    if (term.canonical.flags & HasVariable) return undefined;
    resolver ??= new Resolver(program, target, defines, (r) => new Interpreter(r, { limits: LIMITS }));
    return unlessAbandoned(() => resolver?.evaluate(resolver.erase(term)));
  };
}

/** Adds a note to each diagnostic from the `first` on whose fact mentions no parameter and can be evaluated. */
export function weighFacts(
  diagnostics: Diagnostics,
  first: number,
  program: Program,
  defines: ReadonlyMap<string, string>,
  target?: Target,
): void {
  const evaluate = quickEvaluator(program, defines, target);
  for (let i = first; i < diagnostics.all.length; i++) {
    const diagnostic = diagnostics.all[i];
    const notes = diagnostic.notes?.flatMap((note) => {
      const { fact } = note;
      if (!(fact instanceof Term)) return [note];
      const value = evaluate(fact);
      const verdict = value && boolValue(value);
      if (verdict === undefined) return [note];
      const subject = `'${showTerm(fact)}' is in fact`;
      return [{ message: verdict ? `${subject} true, but checking never runs code` : `${subject} false` }, note];
    });
    diagnostics.all[i] = { ...diagnostic, notes };
  }
}
