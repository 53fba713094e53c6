/** Words a failed instantiation: the user's own line first, then a short account of how the instance came about. */

import type { Location } from "../ir/operation.ts";
import type { Note, Problem } from "../support/diagnostics.ts";
import { describeSpan, type Span } from "../support/source.ts";
import { describeInstance, isWorthNaming } from "./instance-names.ts";
import type { Instance } from "./resolver.ts";

/** A place in an instance, and the place that first asked for that instance. */
export interface Trail {
  readonly instance: Instance;
  readonly location: Location | undefined;
  readonly from: Trail | undefined;
}

interface Frame {
  readonly span: Span;
  readonly instance: Instance;
}

/** Innermost first. */
function framesOf(trail: Trail): Frame[] {
  const frames: Frame[] = [];
  for (let step: Trail | undefined = trail; step; step = step.from) {
    for (let at = step.location; at; at = at.inlinedAt) frames.push({ span: at.span, instance: step.instance });
  }
  return frames;
}

function callerNotes(callers: readonly Frame[]): Note[] {
  const outermost = callers.at(-1);
  if (outermost === undefined) return [];
  const notes: Note[] = [];
  const [nearest] = callers;
  if (callers.length > 1) {
    const more = callers.length > 2 ? `, and through ${callers.length - 2} more` : "";
    notes.push({
      message: `needed by '${describeInstance(nearest.instance)}' at ${describeSpan(nearest.span)}${more}`,
    });
  }
  return [...notes, { at: outermost.span, message: `first needed here, in '${describeInstance(outermost.instance)}'` }];
}

export function explainFailure(problem: Problem, trail: Trail): Problem {
  const frames = framesOf(trail);
  if (problem.at && problem.at.start !== frames[0]?.span.start) {
    frames.unshift({ span: problem.at, instance: trail.instance });
  }
  const [lead = frames.at(0), ...callers] = frames.filter((frame) => !frame.span.file.isLibrary);
  if (lead === undefined) return { ...problem, at: trail.instance.symbol.span };

  const notes: Note[] = [...(problem.notes ?? [])];
  const elsewhere = lead === frames[0] ? "" : ` at ${describeSpan(frames[0].span)}`;
  if (isWorthNaming(trail.instance) && (elsewhere || trail.instance.reference.args.length > 0)) {
    notes.push({ message: `while instantiating '${describeInstance(trail.instance)}'${elsewhere}` });
  }
  if (lead.instance !== trail.instance && lead.instance.reference.args.length > 0) {
    notes.push({ message: `this line is in '${describeInstance(lead.instance)}'` });
  }
  // A function without parameters fails whoever calls it, so its callers explain nothing.
  const chain = [lead, ...callers];
  const firstPlain = chain.findIndex(
    (frame, i) => frame.instance.reference.args.length === 0 && chain[i + 1]?.instance !== frame.instance,
  );
  notes.push(...callerNotes(firstPlain < 0 ? callers : callers.slice(0, firstPlain)));
  return { ...problem, at: lead.span, notes };
}
