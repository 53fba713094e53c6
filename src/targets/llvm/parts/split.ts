/**
 * Splits a program into parts that LLVM compiles apart. An edit changes few of them, and programs that use the same
 * code come to the same parts.
 *
 * A function that is small, and only ever called, is copied into each part that uses it, so that it can still be
 * inlined. Any other has one home, with its neighbours in the source. Names decide where a part ends, since an end
 * that went by size alone would move all later ones with it.
 */

import { hashText } from "../../../support/hash.ts";
import { addTo } from "../../../support/sets.ts";
import { hasAttribute, type Node, type Origin } from "./graph.ts";
import { optimizeOnce, spareStraightCode } from "./inline-budget.ts";

/** In instructions. */
export interface PartSizes {
  /** A program below this is one part, so that LLVM sees all of it. */
  readonly whole: number;
  /** Smaller parts make an edit cheaper and are shared more often, but each has its own copies to optimize. */
  readonly usual: Readonly<Record<Origin["audience"], number>>;
  /** The largest function to copy, with all that is copied along with it. */
  readonly copied: number;
  /** Build time counts for more than the speed of the program's own code, and every part stands alone. */
  readonly isForTests?: boolean;
}

export const PART_SIZES: PartSizes = {
  whole: 16_000,
  usual: {
    own: 1000,
    project: 1000,
    library: 1000,
  },
  copied: 250,
};

/** Test programs have most of their code in common, however small they are, and their own code is run once. */
export const PART_SIZES_OF_TESTS: PartSizes = {
  ...PART_SIZES,
  whole: 0,
  isForTests: true,
  usual: { ...PART_SIZES.usual, own: 6000 },
};

const MAXIMUM_COPIED_BYTES = 4096;

/** A function of the library's is worth a part of its own once it has this many instructions, with all that it calls. */
const SMALLEST_OUTPOST = 30;

/** The pieces that one part alone defines. */
export interface Home {
  readonly nodes: readonly Node[];
  /** Nothing that is proved from the rest of the program goes into it, so that it is the same in every program. */
  readonly standsAlone: boolean;
}

export interface Division {
  readonly homes: readonly Home[];
  /** Each part that uses one of these has its own. */
  readonly copied: ReadonlySet<Node>;
}

function chooseCopied(graph: readonly Node[], largest: number): Set<Node> {
  const costs = new Map<Node, number>();
  for (const node of graph) {
    const { piece } = node;
    const cost = node.mentions.reduce((sum, mentioned) => sum + (costs.get(mentioned) ?? 0), node.weight);
    const isInlinable =
      node.isOnlyCalled && !hasAttribute(node, "noinline") && !node.isUnoptimized && !hasAttribute(node, "cold");
    const isCopied =
      piece.kind === "variable"
        ? piece.use === "data" && piece.size <= MAXIMUM_COPIED_BYTES
        : piece.kind === "declaration" || (isInlinable && (cost <= largest || hasAttribute(node, "alwaysinline")));
    if (isCopied) costs.set(node, cost);
  }
  return new Set(costs.keys());
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function inSourceOrder({ from: { origin: a }, piece }: Node, { from: { origin: b }, piece: other }: Node): number {
  return a.position - b.position || compareText(a.anchor, b.anchor) || compareText(piece.name, other.name);
}

/** A part that is being filled. */
class Run {
  readonly nodes: Node[] = [];
  /** With its copies. */
  weight = 0;
  private readonly copies = new Set<Node>();

  constructor(private readonly copied: ReadonlySet<Node>) {}

  add(node: Node): void {
    this.nodes.push(node);
    const brought = [node];
    for (const each of brought) {
      this.weight += each.weight;
      for (const mentioned of each.mentions)
        if (this.copied.has(mentioned) && this.copies.size < this.copies.add(mentioned).size) brought.push(mentioned);
    }
  }
}

/** `functions` are of one file. */
function runsOf(functions: readonly Node[], usual: number, copied: ReadonlySet<Node>): Node[][] {
  const runs = [new Run(copied)];
  const end = (): number => runs.push(new Run(copied));
  for (const node of functions.toSorted(inSourceOrder)) {
    const isLarge = node.weight >= usual / 2;
    if (isLarge) end();
    const run = runs[runs.length - 1];
    run.add(node);
    // The chance that a function ends the run goes with its weight.
    const isChosen = (hashText(node.piece.name) >>> 8) % Math.ceil(usual / 4) < node.weight;
    if (isLarge || run.weight >= (isChosen ? usual / 2 : 1.5 * usual)) end();
  }
  return runs.map(({ nodes }) => nodes);
}

/** What C's `main` reaches without passing through the user's code, which is the same in every program. */
function runtimeOf(main: Node | undefined): Set<Node> {
  const reached = new Set(main && [main]);
  for (const { mentions } of reached)
    for (const node of mentions) if (node.piece.kind === "function" && !node.piece.isUsers) reached.add(node);
  return reached;
}

/**
 * A small program stays in one part, but for the library's functions that are never inlined, such as those that print
 * or that C calls back. These outposts have copies of all that they call, and so are compiled once for all programs.
 * Those of the runtime share a part, and any other has its own.
 */
function withOutposts(graph: readonly Node[]): Division {
  const copied = new Set(
    graph.filter(
      (node) =>
        node.isOnlyCalled ||
        node.piece.kind === "declaration" ||
        (node.piece.kind === "variable" && node.piece.use === "data"),
    ),
  );
  const isLibrarys = (node: Node): boolean => node.piece.kind === "function" && node.from.origin.audience === "library";
  const outposts = new Set(graph.filter((node) => isLibrarys(node) && !copied.has(node)));
  const main = [...outposts].find(({ piece }) => piece.name === "main");
  // It leads into the program.
  for (const callee of main?.mentions ?? []) if (callee.piece.kind === "function") copied.delete(callee);
  for (const node of graph.filter(isLibrarys)) {
    if (!hasAttribute(node, "cold") && !(hasAttribute(node, "noinline") && !node.isKeptApart)) continue;
    const run = new Run(copied);
    run.add(node);
    if (run.weight < SMALLEST_OUTPOST) continue;
    copied.delete(node);
    outposts.add(node);
  }
  const own = graph.filter((node) => !copied.has(node) && !outposts.has(node));
  const runtime = [...runtimeOf(main)].filter((node) => outposts.delete(node));
  const apart = [runtime, ...Array.from(outposts, (node) => [node])].filter((nodes) => nodes.length > 0);
  const homes = apart.map((nodes) => ({ nodes, standsAlone: true }));
  return { homes: [{ nodes: own, standsAlone: false }, ...homes], copied };
}

export function divide(graph: readonly Node[], sizes: PartSizes, isOptimized: boolean): Division {
  if (graph.reduce((sum, { weight }) => sum + weight, 0) < sizes.whole) return withOutposts(graph);
  if (sizes.isForTests) spareStraightCode(graph);
  else if (isOptimized) optimizeOnce(graph);
  const copied = chooseCopied(graph, sizes.copied);
  const functions = new Map<string, Node[]>();
  // The text of a place changes whenever a line is added above it, so places are kept from other data.
  const [variables, places]: Node[][] = [[], []];
  for (const node of graph) {
    if (copied.has(node)) continue;
    if (node.piece.kind === "function") addTo(functions, node.from.origin.home, node);
    else (node.piece.kind === "place" ? places : variables).push(node);
  }
  const runs = [...functions.values()].flatMap((nodes) =>
    runsOf(nodes, sizes.usual[nodes[0].from.origin.audience], copied),
  );
  const byName = (a: Node, b: Node): number => compareText(a.piece.name, b.piece.name);
  const homes = [...runs, variables.sort(byName), places.sort(byName)].filter((nodes) => nodes.length > 0);
  return { homes: homes.map((nodes) => ({ nodes, standsAlone: sizes.isForTests === true })), copied };
}
