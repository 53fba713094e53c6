/** Words a failure in interpreted code: at the user's innermost line, with the calls that led there as notes. */

import { describeInstance, isWorthNaming } from "../elaborate/instance-names.ts";
import type { Instance } from "../elaborate/resolver.ts";
import type { Note, Problem } from "../support/diagnostics.ts";
import { describeSpan, type Span } from "../support/source.ts";
import type { Instruction, Routine } from "./code.ts";

export interface StackEntry {
  readonly routine: Routine;
  readonly at: Instruction | undefined;
}

interface Place {
  readonly span: Span;
  readonly instance: Instance;
  /** In a function that was inlined into the instance. */
  readonly inlined: boolean;
}

/** Of a long stack, this many entries at each end are shown. */
const SHOWN_AT_EACH_END = 3;

function placesOf(stack: readonly StackEntry[]): Place[] {
  const places: Place[] = [];
  for (const { routine, at } of stack) {
    const { instance } = routine;
    if (instance === undefined) continue;
    for (let location = at?.location; location; location = location.inlinedAt) {
      // What adapts a function to another type has only that function's name for a place.
      if (places.length > 0 && location.span === instance.symbol.span) continue;
      places.push({ span: location.span, instance, inlined: location.inlinedAt !== undefined });
    }
  }
  return places;
}

function describePlace({ span, instance, inlined }: Place): string {
  return inlined || !isWorthNaming(instance)
    ? describeSpan(span)
    : `'${describeInstance(instance)}' at ${describeSpan(span)}`;
}

function callerNotes(callers: readonly Place[]): Note[] {
  const runs: { readonly place: Place; count: number }[] = [];
  for (const place of callers) {
    const last = runs.at(-1);
    if (last && last.place.span === place.span && last.place.instance === place.instance) last.count++;
    else runs.push({ place, count: 1 });
  }
  const hidden =
    runs.length > 2 * SHOWN_AT_EACH_END + 1 ? runs.splice(SHOWN_AT_EACH_END, runs.length - 2 * SHOWN_AT_EACH_END) : [];
  const notes = runs.map(({ place, count }) => ({
    message: `called from ${describePlace(place)}${count > 1 ? `, ${count} times` : ""}`,
  }));
  const more = hidden.reduce((sum, { count }) => sum + count, 0);
  return more === 0 ? notes : notes.toSpliced(SHOWN_AT_EACH_END, 0, { message: `and from ${more} more calls` });
}

/** `stack` has the innermost frame first. A problem that already lies in the user's code is left as it is. */
export function explainFault(problem: Problem, stack: readonly StackEntry[]): Problem {
  const places = placesOf(stack);
  if (places.length === 0 || problem.at?.file.isLibrary === false) return problem;
  const [lead, ...callers] = places.filter((place) => !place.span.file.isLibrary);
  const notes: Note[] = [...(problem.notes ?? [])];
  const [innermost] = places;
  // The place of an abort is always the same helper.
  if (innermost !== lead && notes.length === 0 && problem.code !== "aborted" && problem.code !== "index-out-of-range")
    notes.push({ message: `in the library, in ${describePlace(innermost)}` });
  // With no line of the user's here, whoever asked for the evaluation has the better place.
  if (lead === undefined) return { ...problem, notes };
  notes.push({ message: `while running '${describeInstance(lead.instance)}'` }, ...callerNotes(callers));
  return { ...problem, at: lead.span, notes };
}
