/** The forward half of the ownership pass: which places hold a value at each op, and uses of those that may not. */

import * as control from "../dialects/control.ts";
import { type Effect, Raise, Return } from "../dialects/func.ts";
import { Slot } from "../dialects/memory.ts";
import type { Block, Operation } from "../ir/operation.ts";
import type { Note, Problem } from "../support/diagnostics.ts";
import type { Span } from "../support/source.ts";
import type { Access, PlaceNode, Places } from "./places.ts";

export interface Step {
  readonly access: Access;
  /** What certainly holds a value just before the op. */
  readonly initialized: bigint;
}

/** `undefined` where control does not reach. */
type State = bigint | undefined;

function meet(a: State, b: State): State {
  return a === undefined ? b : b === undefined ? a : a & b;
}

export function bitsOfRoles(places: Places, roles: readonly Effect[]): bigint {
  return places.arguments.reduce(
    (bits, { role, bits: own }) => (roles.some((each) => each === role) ? bits | own : bits),
    0n,
  );
}

/** What the caller must find in place when the function ends by `op`. */
export function neededAtExit(places: Places, op: Operation): bigint {
  return bitsOfRoles(places, ["mut", op.definition === Return ? "result" : "error"]);
}

export class Initialization {
  readonly steps = new Map<Operation, Step>();
  /** Keyed on the op, so that going round a loop again replaces what was found before. */
  readonly problems = new Map<Operation, Problem>();
  private readonly exits = new Map<Operation, State>();
  private readonly transfers: { readonly bits: bigint; readonly at: Span | undefined }[] = [];

  constructor(
    private readonly func: Operation,
    private readonly places: Places,
  ) {
    this.block(func.regions[0], bitsOfRoles(places, ["mut", "take", "deinit"]));
  }

  private block(block: Block, entry: State): State {
    let state = entry;
    for (let op = block.first; op && state !== undefined; op = op.next) state = this.op(op, state);
    return state;
  }

  private op(op: Operation, before: bigint): State {
    const { definition, regions } = op;
    if (definition === Slot) return before & ~(this.places.rootOf(op.result)?.bits ?? 0n);
    const access = this.places.accessOf(op);
    const state = access ? this.apply(op, access, before) : before;
    switch (definition) {
      case control.Scope:
        this.exits.delete(op);
        return meet(this.block(regions[0], state), this.exits.get(op));
      case control.If:
      case control.StaticIf:
        return meet(this.block(regions[0], state), this.block(regions[1], state));
      case control.Loop:
      case control.StaticFor:
        return this.loop(op, state);
      case control.Break:
      case control.Continue:
        if (op.target) this.exits.set(op.target, meet(this.exits.get(op.target), state));
        return undefined;
      case Return:
      case Raise:
        this.checkExit(op, state);
        return undefined;
      case control.Unreachable:
        return undefined;
    }
    if (regions.length > 0) this.block(regions[0], state | (access?.raises ?? 0n));
    return state | (access?.initializes ?? 0n);
  }

  private loop(op: Operation, entry: bigint): State {
    let header = entry;
    for (;;) {
      this.exits.delete(op);
      this.block(op.regions[0], header);
      const next = header & (this.exits.get(op) ?? header);
      if (next === header) return op.definition === control.StaticFor ? header : undefined;
      header = next;
    }
  }

  /** The state once the op has taken its operands. */
  private apply(op: Operation, access: Access, before: bigint): bigint {
    const missing = (access.reads | access.borrows) & ~before;
    if (missing !== 0n) this.reportUse(op, missing, (access.reads & missing) === 0n);
    if (access.consumes !== 0n) this.transfers.push({ bits: access.consumes, at: op.location?.span });
    this.steps.set(op, { access, initialized: before });
    // Taking the missing values as present keeps one mistake from being reported at every later use.
    return (before | missing) & ~access.consumes;
  }

  private transferOf(node: PlaceNode, use?: Span): Note[] {
    const transfer = this.transfers.findLast(({ bits }) => (bits & node.bits) !== 0n);
    const when = use && transfer?.at === use ? ", in an earlier round" : "";
    return transfer ? [{ at: transfer.at, message: `it is transferred here${when}` }] : [];
  }

  private reportUse(op: Operation, missing: bigint, throughOrigin: boolean): void {
    const [node] = this.places.nodesIn(missing);
    const name = node.path ? `'${node.path}'` : "a temporary";
    const notes = this.transferOf(node, op.location?.span);
    const used = throughOrigin ? "is used through a reference" : "is used";
    const at = op.location?.span;
    if (
      op.next?.definition === Return &&
      this.func.attributes.result &&
      notes.length === 0 &&
      at === this.func.location?.span
    ) {
      this.problems.set(op, {
        code: "uninitialized-result",
        at,
        message: `${name} is not initialized when the function returns`,
      });
    } else if (notes.length > 0)
      this.problems.set(op, {
        code: "use-after-transfer",
        at,
        message: `${name} ${used} after its value was transferred`,
        notes,
      });
    else
      this.problems.set(op, {
        code: "use-of-uninitialized",
        at,
        message: `${name} ${used} here, but not every path has given it a value`,
      });
  }

  private checkExit(op: Operation, state: bigint): void {
    const missing = neededAtExit(this.places, op) & ~state;
    if (missing === 0n) return;
    const node = this.places.nodesIn(missing).at(-1);
    if (node === undefined) return;
    const when = op.definition === Return ? "returns" : "raises";
    const notes = this.transferOf(node);
    const message =
      notes.length > 0
        ? `'${node.path}' has been transferred, and must have a value again when the function ${when}`
        : `'${node.path || "the result"}' is not initialized when the function ${when}`;
    this.problems.set(op, { code: "uninitialized-result", at: op.location?.span, message, notes });
  }
}
