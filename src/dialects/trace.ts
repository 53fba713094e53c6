/**
 * The trace of an error: the places that it has passed through, which each thread keeps in a list.
 *
 * Raising adds to the list, and catching cuts it back to where it stood at the `try`, so an error that comes and goes
 * while another is on its way disturbs nothing. Each op may have the term attribute `unless`, which turns it off.
 * Only native code on a CPU keeps the list.
 */

import { defineOp, Removable } from "../ir/definition.ts";
import { indexType } from "../terms/types.ts";

/** The thread's variable, which `std/_traces/errors.mojo` reads. The offsets are of words. */
export const TRACE = { name: "error.trace", length: 0, caught: 1, places: 2, capacity: 64 } as const;

export const NoteError = defineOp({ name: "trace.note", summary: "Adds its own place to the trace." });

export const MarkTrace = defineOp({
  name: "trace.mark",
  summary: "How long the trace is.",
  traits: Removable,
  result: indexType,
});

export const CatchTrace = defineOp({
  name: "trace.catch",
  summary: "Cuts the trace back to a mark, and gives a token for what it has cut.",
  operands: ["mark"],
  result: indexType,
});

export const ResumeTrace = defineOp({
  name: "trace.resume",
  summary: "Undoes the `trace.catch` that gave the token, if there has been no other since.",
  operands: ["token"],
});

export const ReachStatement = defineOp({
  name: "trace.reach",
  summary: "Logs its own place, the first time that it runs. It has nothing to do with errors.",
});
