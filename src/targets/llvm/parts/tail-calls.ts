/**
 * A function that ends by jumping to another is missing from a trace. But a recursion that LLVM has turned into jumps
 * may be deeper than any stack, so only functions that cannot be part of one keep their frames.
 */

import type { Node } from "./graph.ts";

function isUsers({ piece, from }: Node): boolean {
  return piece.kind === "function" && piece.debug !== undefined && from.origin.audience !== "library";
}

/** `graph` is in the order in which a walk in depth leaves its nodes. This is the second half of Kosaraju's algorithm. */
function inCycles(graph: readonly Node[]): Set<Node> {
  const users = new Map(graph.map((node): [Node, Node[]] => [node, []]));
  for (const node of graph) for (const mentioned of node.mentions) users.get(mentioned)?.push(node);
  const cyclic = new Set<Node>();
  const seen = new Set<Node>();
  for (const root of graph.toReversed()) {
    if (seen.has(root)) continue;
    const component = [root];
    seen.add(root);
    for (const node of component)
      for (const user of users.get(node) ?? []) if (seen.size < seen.add(user).size) component.push(user);
    if (component.length > 1 || root.mentions.includes(root)) for (const node of component) cyclic.add(node);
  }
  return cyclic;
}

export function keepFrames(graph: readonly Node[]): void {
  const cyclic = inCycles(graph);
  // A call through a pointer may come round to any of the user's functions that lead to it.
  const leadToPointer = new Set<Node>();
  for (const node of graph.filter(isUsers)) {
    const { piece, mentions } = node;
    if ((piece.kind === "function" && piece.callsPointer) || mentions.some((each) => leadToPointer.has(each)))
      leadToPointer.add(node);
    else node.keepsFrame = !cyclic.has(node);
  }
}
