/** Shows two types so that a reader sees where they differ. */

import { type Showable, showQualified, showTerm } from "./print.ts";
import { same, type Term } from "./term.ts";
import { StructType } from "./types.ts";
import { List } from "./values.ts";

/** A longer type is not taken in at a glance. */
const EVIDENT_LENGTH = 32;

interface Difference {
  readonly pair: readonly [Term, Term];
  /** The innermost struct that both are, and the position of the parameter that holds the pair. */
  readonly within?: { readonly struct: Showable; readonly position: number };
}

function innermost(difference: Difference): Difference {
  const [a, b] = difference.pair;
  const areAlike = a.kind === b.kind && a.data === b.data && a.args.length === b.args.length;
  const position = a.args.findIndex((arg, i) => areAlike && !same(arg, b.args[i]));
  const arePlain = [a, b].every((part) => !showTerm(part).includes("[")) && showTerm(a) !== showTerm(b);
  if (position < 0 || !(a.is(List) || (a.is(StructType) && !arePlain))) return difference;
  // A struct's data is its declaration.
  const within = a.is(List) ? difference.within : { struct: a.data as Showable, position };
  return innermost({ pair: [a.args[position], b.args[position]], within });
}

/** For a note. It is `undefined` if the difference is plain from `showApart`. */
export function differenceBetween(given: Term, wanted: Term): string | undefined {
  const texts = [given, wanted].map((type) => showTerm(type));
  if (texts[0] === texts[1] || texts.every(({ length }) => length <= EVIDENT_LENGTH)) return undefined;
  const { pair, within } = innermost({ pair: [given, wanted] });
  const subject =
    within &&
    `the difference: parameter '${within.struct.parameterName?.(within.position)}' of '${within.struct.name}'`;
  const [a, b] = pair.map((part) => showTerm(part));
  return subject && a !== b ? `${subject} is '${a}' where '${b}' is needed` : undefined;
}

/** The two, each with what tells it from the other if they would look alike. */
export function showApart(first: Term, second: Term, show: (term: Term) => string = showTerm): [string, string] {
  const [a, b] = [show(first), show(second)];
  if (a !== b || same(first, second)) return [`'${a}'`, `'${b}'`];
  const { pair, within } = innermost({ pair: [first, second] });
  const name = within?.struct.parameterName?.(within.position);
  const [x, y] = pair.map((part) => (part.is(StructType) && !within ? showQualified(part, true) : showTerm(part)));
  if (x === y) return [`'${a}'`, name ? `'${b}' with another '${name}'` : `another '${b}'`];
  return name ? [`'${a}' with '${name}=${x}'`, `'${b}' with '${name}=${y}'`] : [`'${x}'`, `'${y}'`];
}
