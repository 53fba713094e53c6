/**
 * The backward half of the ownership pass: destroys each value right after its last use, on every path.
 *
 * A value that is live before an op, or is made by it, and is not live on one of the op's outgoing edges dies on
 * that edge. Destructors are placed statically, so only `shared-cleanup` tests anything at run time.
 */

import * as control from "../dialects/control.ts";
import { Raise, Return } from "../dialects/func.ts";
import { Copy, Destroy, FieldAddress, Move, Slot } from "../dialects/memory.ts";
import { Builder } from "../ir/builder.ts";
import type { Block, Operation, Value } from "../ir/operation.ts";
import type { TypeRules } from "../ir/type-rules.ts";
import type { Problem } from "../support/diagnostics.ts";
import { addTo } from "../support/sets.ts";
import { showTerm } from "../terms/print.ts";
import type { Term } from "../terms/term.ts";
import { HasEnvironment } from "../terms/term.ts";
import type { Terms } from "../terms/terms.ts";
import { indexConstant } from "../terms/types.ts";
import { bitsOfRoles, neededAtExit, type Step } from "./initialization.ts";
import { type PlaceNode, type Places, Root } from "./places.ts";
import { type ErrorEdge, homeOf, planCleanup, shareCleanup } from "./shared-cleanup.ts";

/** What will still be used. On a path that is bound to abort, nothing needs destroying. */
interface Live {
  readonly bits: bigint;
  readonly aborts: boolean;
}

const NOTHING: Live = { bits: 0n, aborts: true };

export class Destruction {
  readonly problems: Problem[] = [];
  /** Copies that have a move beside them now, to be erased once the walk is over. */
  readonly replacedCopies: Operation[] = [];
  /** What is live where an exit to each enclosing op lands. */
  private readonly targets = new Map<Operation, Live>();
  /** Those that only leave, by the block that could hold their clean-up and by where they lead. */
  private readonly errorEdges = new Map<Block, Map<Operation | undefined, ErrorEdge[]>>();
  /** While a loop's live values are being worked out, nothing is inserted. */
  private isDry = false;

  constructor(
    private readonly terms: Terms,
    func: Operation,
    private readonly places: Places,
    private readonly steps: ReadonlyMap<Operation, Step>,
    private readonly rules: TypeRules,
  ) {
    const [entry] = func.regions;
    this.destroyAtStart(entry, bitsOfRoles(places, ["mut", "take", "deinit"]), this.block(entry, NOTHING), func);
  }

  private block(block: Block, after: Live): Live {
    let live = after;
    for (let op = block.last; op; ) {
      const { previous } = op;
      live = this.op(op, live);
      op = previous;
    }
    return live;
  }

  private op(op: Operation, after: Live): Live {
    const { definition, regions } = op;
    const step = this.steps.get(op);
    const uses = step
      ? step.access.reads |
        ((step.access.borrows | (step.access.keeps & ~step.access.initializes & ~step.access.raises)) &
          step.initialized)
      : 0n;
    switch (definition) {
      case Slot:
        return { ...after, bits: after.bits & ~(this.places.rootOf(op.result)?.bits ?? 0n) };
      case Return:
      case Raise:
        return { bits: neededAtExit(this.places, op), aborts: false };
      case control.Unreachable:
        return NOTHING;
      case control.Break:
      case control.Continue:
        return (op.target && this.targets.get(op.target)) ?? NOTHING;
      case control.Yield:
        return after;
      case control.Scope:
        this.targets.set(op, after);
        return this.block(regions[0], after);
      case control.If:
      case control.StaticIf: {
        const arms = regions.map((region) => this.block(region, after));
        const bits = arms[0].bits | arms[1].bits;
        for (const [i, region] of regions.entries()) this.destroyAtStart(region, bits, arms[i], op);
        return { bits, aborts: arms[0].aborts && arms[1].aborts };
      }
      case control.Loop:
      case control.StaticFor:
        return this.loop(op, definition === control.Loop ? NOTHING : after);
    }
    if (step === undefined && regions.length === 0) return after;
    const { consumes = 0n, initializes = 0n, raises = 0n } = step?.access ?? {};
    const onError = regions.length > 0 ? this.block(regions[0], NOTHING) : NOTHING;
    const replaced = step ? this.replacedFields(step) : 0n;
    const bits = uses | replaced | (after.bits & ~initializes) | (onError.bits & ~raises);
    const held = bits & ~consumes & ~replaced;
    if (regions.length > 0) this.destroyOnError(regions[0], held | raises, onError, op);
    if (!this.isDry && op.block) {
      this.destroy(replaced, op.block, op, op, step?.access.assignedField);
      const dying = (held | initializes) & ~after.bits;
      if (!after.aborts) this.destroy(dying & ~this.moveInsteadOfCopy(op, dying), op.block, op.next, op);
    }
    return { bits, aborts: after.aborts && onError.aborts };
  }

  /** A field that is assigned while it holds a value keeps that until then, so that its struct stays whole. */
  private replacedFields({ access, initialized }: Step): bigint {
    return (access.assignedField?.bits ?? 0n) & initialized & ~access.consumes;
  }

  /** Turns an implicit copy of a variable's last use into a move. Gives the bits that then need no destroying. */
  private moveInsteadOfCopy(op: Operation, dying: bigint): bigint {
    const source = op.definition === Copy && op.attributes.implicit ? this.places.nodeAt(op.operands[0]) : undefined;
    if (
      !(source instanceof Root) ||
      source.address !== op.operands[0] ||
      (source.bits & dying) !== source.bits ||
      source.role === "deinit"
    )
      return 0n;
    Builder.before(this.terms, op).create(Move, op.operands, { type: op.attributes.type });
    this.replacedCopies.push(op);
    return source.bits;
  }

  private loop(op: Operation, exit: Live): Live {
    const [body] = op.regions;
    const wasDry = this.isDry;
    this.isDry = true;
    this.targets.set(op, { bits: exit.bits, aborts: false });
    // What is live on entry without going round again is also what is live when it does go round.
    const header = { bits: this.block(body, NOTHING).bits | exit.bits, aborts: false };
    this.isDry = wasDry;
    if (wasDry) return header;
    this.targets.set(op, header);
    this.destroyAtStart(body, header.bits, this.block(body, NOTHING), op);
    if (!exit.aborts && op.block) this.destroy(header.bits & ~exit.bits, op.block, op.next, op);
    return header;
  }

  private destroyAtStart(block: Block, held: bigint, live: Live, cause: Operation): void {
    if (!this.isDry && !live.aborts) this.destroy(held & ~live.bits, block, block.first, cause);
  }

  private destroyOnError(region: Block, held: bigint, live: Live, call: Operation): void {
    const home = this.isDry || live.aborts ? undefined : homeOf(region);
    if (home === undefined) this.destroyAtStart(region, held, live, call);
    else {
      const byDestination = this.errorEdges.get(home) ?? new Map();
      this.errorEdges.set(home, byDestination);
      addTo(byDestination, region.last?.target, { region, call, bits: held & ~live.bits });
    }
  }

  /** It moves ops into scopes, so it comes after all else that the pass inserts. */
  cleanUpAfterErrors(): void {
    for (const [home, byDestination] of this.errorEdges) {
      for (const edges of byDestination.values()) {
        const all = planCleanup(edges.reverse(), this.places, (node) => this.needsDestroying(node));
        const dying = all?.filter(({ node }) => this.needsDestroying(node));
        if (dying && all?.every(({ node }) => this.canShare(node, home)))
          shareCleanup(this.terms, home, edges, dying, (builder, node) =>
            builder.create(Destroy, [this.addressOf(builder, node)], { type: node.type }),
          );
        else for (const { region, call, bits } of edges.reverse()) this.destroy(bits, region, region.first, call);
      }
    }
  }

  private needsDestroying(node: PlaceNode): boolean {
    return !node.isShell && !this.rules.isPlainData(node.type) && !(node instanceof Root && node.role === "deinit");
  }

  /** A mistake is reported at its own edge, and a closure's environment is at hand only where it was bound. */
  private canShare({ type, parent, root }: PlaceNode, home: Block): boolean {
    const isWhole = (outer: PlaceNode | undefined): boolean =>
      outer === undefined || (!this.mustStayWhole(outer) && isWhole(outer.parent));
    return (
      isWhole(parent) &&
      root.kept.length === 0 &&
      !(type.flags & HasEnvironment) &&
      this.rules.whyNotDestructible(type, this.factsAt(home)) === undefined
    );
  }

  private mustStayWhole(node: PlaceNode): boolean {
    const isBeingBuiltOrEnded = node instanceof Root && (node.role === "deinit" || node.role === "result");
    return !isBeingBuiltOrEnded && this.rules.hasOwnDestructor(node.type);
  }

  private destroy(
    bits: bigint,
    block: Block,
    before: Operation | undefined,
    cause: Operation,
    replacedField?: PlaceNode,
  ): void {
    if (bits === 0n) return;
    const builder = new Builder(this.terms, block, cause.location, before);
    // What a value keeps may be newer than it is, and has to outlast its destructor.
    const keepersFirst = (a: PlaceNode, b: PlaceNode): number =>
      Math.sign(b.root.kept.length) - Math.sign(a.root.kept.length);
    for (const node of this.places.nodesIn(bits, replacedField).sort(keepersFirst)) {
      const { type, root } = node;
      if (replacedField === undefined) this.checkWhole(node, cause);
      if (!this.needsDestroying(node)) continue;
      const reason = this.rules.whyNotDestructible(type, this.factsAt(block));
      if (reason === undefined) builder.create(Destroy, [this.addressOf(builder, node)], { type });
      else {
        const name = node.path ? `'${node.path}'` : `this '${showTerm(type)}'`;
        const notes =
          cause.location && root.span !== cause.location.span
            ? [{ at: cause.location.span, message: "it is abandoned after this" }]
            : [];
        this.problems.push({
          code: "abandoned-value",
          at: root.span,
          message: `${name} is abandoned without being explicitly destroyed: ${reason}`,
          notes,
        });
      }
    }
  }

  /** A struct with a destructor of its own cannot be destroyed in pieces, unless it was never whole. */
  private checkWhole(node: PlaceNode, cause: Operation): void {
    for (let whole = node.parent; whole; whole = whole.parent) {
      if (!this.mustStayWhole(whole)) continue;
      const message = `'${whole.path || "a temporary"}' cannot be destroyed, because a field of it has been transferred and not refilled`;
      this.problems.push({ code: "partly-transferred", at: cause.location?.span, message });
    }
  }

  private addressOf(builder: Builder, node: PlaceNode): Value {
    if (node.parent === undefined) return node.root.address;
    return builder.value(FieldAddress, [this.addressOf(builder, node.parent)], {
      type: node.parent.type,
      index: indexConstant(this.terms, node.index),
    });
  }

  /** What the enclosing `comptime if`s say at a point, and the assertions of its blocks. Those fail whole instances. */
  private factsAt(start: Block): () => readonly Term[] {
    return () => {
      const facts: Term[] = [];
      for (let block: Block | undefined = start; block?.parent; block = block.parent.block) {
        for (let op = block.first; op; op = op.next)
          if (op.definition === control.StaticAssert) this.rules.assume(facts, op.term("condition"), true);
        const { parent } = block;
        if (parent.definition === control.StaticIf)
          this.rules.assume(facts, parent.term("condition"), parent.regions[0] === block);
      }
      return facts;
    };
  }
}
