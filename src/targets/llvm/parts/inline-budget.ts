/**
 * Keeps LLVM from making one huge function of a program.
 *
 * It inlines a function that is called once almost whatever its size, and several of its passes take more than linear
 * time. Where a function without loops merely calls one large function after another, that inlining gains nothing.
 */

import { hasAttribute, type Node } from "./graph.ts";

/** In instructions, with those of the callees that have no other user. */
const LARGE_CALLER = 2000;
const LARGE_CALLEE = 250;
const FEWEST_CALLEES = 3;
/** Down a chain of calls, each link is optimized again with all that it has absorbed. */
const MOST_ROUNDS = 12;

export function limitInlining(graph: readonly Node[]): void {
  const sizes = new Map<Node, number>();
  /** How many instructions LLVM goes over in a function, and in those that it has absorbed. */
  const work = new Map<Node, number>();
  const sizeOf = (node: Node): number => sizes.get(node) ?? 0;
  const total = (nodes: readonly Node[]): number => nodes.reduce((sum, node) => sum + sizeOf(node), 0);
  for (const node of graph) {
    if (node.piece.kind !== "function") continue;
    const absorbed = node.children.filter(
      (child) => child.users === 1 && child.isOnlyCalled && !hasAttribute(child, "noinline"),
    );
    const large = absorbed.filter((child) => sizeOf(child) > LARGE_CALLEE && !hasAttribute(child, "alwaysinline"));
    const size = node.weight + total(absorbed);
    const isDriver = size > LARGE_CALLER && large.length >= FEWEST_CALLEES && !node.piece.hasLoop;
    const isWorn = (child: Node): boolean => (work.get(child) ?? 0) > MOST_ROUNDS * sizeOf(child);
    for (const child of large) child.isKeptApart = isDriver || isWorn(child);
    const inlined = absorbed.filter(({ isKeptApart }) => !isKeptApart);
    sizes.set(node, node.weight + total(inlined));
    work.set(
      node,
      inlined.reduce((sum, child) => sum + (work.get(child) ?? 0), sizeOf(node)),
    );
  }
}

/** A call costs next to nothing beside a function of this size that has a loop. */
const SMALLEST_WORKER = 40;
/** LLVM inlines one of this size wherever it is called. */
const LARGEST_TRIFLE = 30;

/**
 * For a program of many parts. LLVM optimizes a function, and then again wherever it has been inlined, and it takes each
 * part's copy for a function with one caller. So a function of the user's that has a loop is inlined only into a loop, and
 * a small one without is optimized only where it lands. The library's loops often fold away, as that of a list display does.
 */
export function optimizeOnce(graph: readonly Node[]): void {
  const sizes = new Map<Node, number>();
  for (const node of graph) {
    const inlinable = node.mentions.filter(
      (callee) => !hasAttribute(callee, "noinline") && !hasAttribute(callee, "cold"),
    );
    // One that has no size yet is in a cycle.
    const size = inlinable.reduce((sum, callee) => sum + (sizes.get(callee) ?? Infinity), node.weight);
    sizes.set(node, size);
    const isFree = node.isOnlyCalled && !hasAttribute(node, "noinline") && !hasAttribute(node, "cold");
    node.isAbsorbed = isFree && size <= LARGEST_TRIFLE && node.piece.kind === "function" && !node.piece.hasLoop;
  }

  const calmUsers = new Map<Node, number>();
  for (const node of graph.toReversed()) {
    const { piece } = node;
    if (piece.kind !== "function") continue;
    const isCalm = (calmUsers.get(node) ?? 0) === node.users;
    const isAsked = hasAttribute(node, "alwaysinline") || hasAttribute(node, "inlinehint");
    if (isCalm && piece.isUsers && piece.hasLoop && node.weight >= SMALLEST_WORKER && !isAsked) node.isKeptApart = true;
    if (!isCalm && !hasAttribute(node, "noinline")) continue;
    for (const callee of node.mentions)
      if (!piece.repeats.includes(callee.piece.name)) calmUsers.set(callee, (calmUsers.get(callee) ?? 0) + 1);
  }
}

/**
 * For a test program. Most of its own code is straight, and is run once, through a pointer; optimizing that takes a
 * thousand times as long as it saves. What has a loop, or is called by something that has, is optimized as usual.
 */
export function spareStraightCode(graph: readonly Node[]): void {
  const straightUsers = new Map<Node, number>();
  for (const node of graph.toReversed()) {
    const { piece, from, users, isOnlyCalled } = node;
    if (piece.kind !== "function" || piece.hasLoop || from.origin.audience !== "own" || piece.isExported) continue;
    if (isOnlyCalled && straightUsers.get(node) !== users) continue;
    node.isUnoptimized = !hasAttribute(node, "alwaysinline");
    for (const mentioned of node.mentions) straightUsers.set(mentioned, (straightUsers.get(mentioned) ?? 0) + 1);
  }
}
