/** What instances are called, for the linker and in messages. Names stay short however large the parameters are. */

import { isOriginValue, showSpoken } from "../terms/print.ts";
import type { Term } from "../terms/term.ts";
import { Variable } from "../terms/terms.ts";
import { List } from "../terms/values.ts";
import type { Instance } from "./resolver.ts";

const LONGEST_PARAMETER = 80;
const LONGEST_DESCRIPTION = 140;

/** A concrete term as the programmer would write it, cut short if it is long. */
export function showBriefly(term: Term): string {
  return showSpoken(term, { isErased: true, longest: LONGEST_PARAMETER });
}

/** Origins are erased, so they tell nothing. Nor does the list that a closure has of its own. */
function isOrigin(value: Term): boolean {
  return isOriginValue(value.is(List) ? (value.args[0] ?? value) : value);
}

function boundParameters(instance: Instance): string[] {
  const variables = instance.generator.term("parameters").args;
  return instance.reference.args.flatMap((value, i) =>
    isOrigin(value) ? [] : [`${variables[i].as(Variable)?.data.name}=${showBriefly(value)}`],
  );
}

/** Such as `add[p=1]`. */
export function describeInstance(instance: Instance): string {
  let length = 0;
  const all = boundParameters(instance);
  const shown = all.filter((parameter) => {
    length += parameter.length + 2;
    return length <= LONGEST_DESCRIPTION;
  });
  if (shown.length < all.length) shown.push("...");
  return instance.symbol.qualifiedName + (shown.length > 0 ? `[${shown.join(", ")}]` : "");
}

/** The library's private functions mean nothing to a reader. */
export function isWorthNaming({ symbol }: Instance): boolean {
  return !symbol.span.file.isLibrary || !/(^|\.)_[^_]/.test(symbol.qualifiedName);
}

/** Such as `add,p=1`. */
export function instanceName(instance: Instance): string {
  return [instance.symbol.qualifiedName, ...boundParameters(instance)].join(",");
}

/** Hands out names that are unique. Overloads, and instances that look alike, are numbered in order of arrival. */
export class InstanceNames {
  private readonly uses = new Map<string, number>();

  next(instance: Instance): string {
    const name = instanceName(instance);
    const count = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, count);
    return count === 1 ? name : `${name},#${count}`;
  }
}
