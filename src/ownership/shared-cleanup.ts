/**
 * One piece of clean-up for many error edges.
 *
 * With n values alive across n calls that may raise, destroying them on each edge takes n * n ops. Instead each edge
 * notes its number and leaves for a common block, which destroys a value if the number is among those at which it was
 * alive. In straight code those are one range, so the block grows with n.
 */

import * as control from "../dialects/control.ts";
import { Raise } from "../dialects/func.ts";
import { Load, Slot, Store } from "../dialects/memory.ts";
import { And, Le, Or } from "../dialects/simd.ts";
import { NoteError } from "../dialects/trace.ts";
import { Builder } from "../ir/builder.ts";
import type { Block, Operation, Value } from "../ir/operation.ts";
import { addTo } from "../support/sets.ts";
import type { Terms } from "../terms/terms.ts";
import { boolConstant, indexConstant, indexType, pointerType } from "../terms/types.ts";
import type { PlaceNode, Places } from "./places.ts";

/** A call's error region that does nothing but leave, and the places that die on the way. */
export interface ErrorEdge {
  readonly region: Block;
  readonly call: Operation;
  readonly bits: bigint;
}

/** A place, and the runs of edges on which it dies. */
export interface Dying {
  readonly node: PlaceNode;
  readonly ranges: (readonly [first: number, last: number])[];
}

/** Fewer edges than this never repay sharing. */
const FEWEST_EDGES = 8;
/** What one test in the common block costs, in destructor calls. */
const COST_OF_A_TEST = 4;

/** The outermost block that can hold the clean-up: it lies inside where the edge leads, and has the same parameters. */
export function homeOf(region: Block): Block | undefined {
  const exit = region.first?.definition === NoteError ? region.first.next : region.first;
  if (
    exit === undefined ||
    exit.operands.length > 0 ||
    (exit.definition !== Raise && exit.definition !== control.Break)
  )
    return undefined;
  const plain: readonly unknown[] = [control.If, control.Scope, control.Loop];
  let home = region.parent?.block;
  while (home?.parent?.block && home.parent !== exit.target && plain.includes(home.parent.definition))
    home = home.parent.block;
  return home;
}

/** What dies on `edges`, newest first; `undefined` if destroying it on each edge is cheap enough, going by the places that `counts`. */
export function planCleanup(
  edges: readonly ErrorEdge[],
  places: Places,
  counts: (node: PlaceNode) => boolean,
): Dying[] | undefined {
  if (edges.length < FEWEST_EDGES) return undefined;
  const dying = new Map<PlaceNode, Dying["ranges"]>();
  const since = new Map<PlaceNode, number>();
  let [before, destroyed, tests] = [0n, 0, edges.length];
  for (let i = 0; i <= edges.length; i++) {
    const now = edges[i]?.bits ?? 0n;
    const changed = places.nodesIn(before ^ now).reduce((bits, { root }) => bits | root.bits, 0n);
    for (const node of places.nodesIn(before & changed)) {
      const first = since.get(node) ?? 0;
      addTo(dying, node, [first, i - 1]);
      if (!counts(node)) continue;
      destroyed += i - first;
      tests++;
    }
    for (const node of places.nodesIn(now & changed)) since.set(node, i);
    before = now;
  }
  if (destroyed <= COST_OF_A_TEST * tests) return undefined;
  const positions = new Map(places.roots.map((root, i) => [root, i]));
  const age = ({ root }: PlaceNode): number => positions.get(root) ?? 0;
  const lowest = ({ bits }: PlaceNode): bigint => bits & -bits;
  return Array.from(dying, ([node, ranges]) => ({ node, ranges })).sort(
    (a, b) => age(b.node) - age(a.node) || Number(lowest(a.node) - lowest(b.node)),
  );
}

/** Whether the number of the edge that was taken is in one of the ranges. */
function isAmong(builder: Builder, taken: Value, ranges: Dying["ranges"]): Value {
  const number = (value: number): Value =>
    builder.value(control.Constant, [], { value: indexConstant(builder.terms, value) });
  return ranges
    .map(([first, last]) =>
      builder.value(And, [builder.value(Le, [number(first), taken]), builder.value(Le, [taken, number(last)])]),
    )
    .reduce((any, next) => builder.value(Or, [any, next]));
}

/** Leads `edges` to a common block at the end of `home`. They all have one destination. */
export function shareCleanup(
  terms: Terms,
  home: Block,
  edges: readonly ErrorEdge[],
  dying: readonly Dying[],
  destroy: (builder: Builder, node: PlaceNode) => void,
): void {
  const ops = [...home.operations()];
  const { definition, target } = edges[0].region.last ?? ops[0];
  const builder = new Builder(terms, home, edges[0].call.location);
  const isInHome = (block: Block | undefined): boolean =>
    block !== undefined && (block === home || isInHome(block.parent?.block));
  const slots = new Set(
    dying.flatMap(({ node }) => node.root.address.definingOp ?? []).filter(({ block }) => isInHome(block)),
  );
  for (const op of new Set([...ops, ...slots])) op.detach();
  for (const slot of slots) home.insert(slot);

  const note = builder.value(Slot, [], { type: indexType(terms) }, pointerType(terms));
  const last = ops[ops.length - 1];
  const isYielding = last.definition === control.Yield;
  const done = builder.create(control.Scope, [], undefined, isYielding ? last.operands.map(({ type }) => type) : []);
  builder.create(isYielding ? control.Yield : control.Unreachable, done.results);
  builder.block = done.addRegion();
  const failing = builder.create(control.Scope);
  builder.within(failing.addRegion(), () => {
    for (const op of ops) if (!slots.has(op)) builder.block.insert(op);
    if (!isYielding) return;
    builder.exit(control.Break, done, last.operands);
    last.erase();
  });

  for (const { node, ranges } of dying) {
    // Given one value, LLVM would weigh each test against all the others, and copy the block for each edge again.
    const taken = builder.value(Load, [note], { volatile: boolConstant(terms, true) }, indexType(terms));
    const branch = builder.create(control.If, [isAmong(builder, taken, ranges)]);
    builder.within(branch.addRegion(), () => {
      destroy(builder, node);
      builder.create(control.Yield);
    });
    builder.within(branch.addRegion(), () => builder.create(control.Yield));
  }
  builder.create(definition).target = target;

  for (const [i, { region, call }] of edges.entries()) {
    const own = new Builder(terms, region, call.location);
    region.last?.erase();
    own.create(Store, [own.value(control.Constant, [], { value: indexConstant(terms, i) }), note]);
    own.exit(control.Break, failing);
  }
}
