/** The pieces that a program's exports reach, and which of them mention which. */

import type { Piece } from "./pieces.ts";

/** Where a piece comes from, which decides what it is compiled with. */
export interface Origin {
  /** The source file. */
  readonly home: string;
  /** Pieces with the same anchor belong together, and `position` orders anchors within the file. */
  readonly anchor: string;
  readonly position: number;
  /** `own`: only this program can have it. `library`: any program can. */
  readonly audience: "own" | "project" | "library";
}

export interface Placed {
  readonly pieces: readonly Piece[];
  readonly origin: Origin;
  /** Gives a text by its digest. */
  readonly textOf: (digest: string) => string;
}

export interface Node {
  readonly piece: Piece;
  readonly from: Placed;
  readonly weight: number;
  readonly mentions: Node[];
  /** Those of `mentions` that the walk first reached from here. */
  readonly children: Node[];
  /** How many pieces mention it. */
  users: number;
  /** Whether it is a function that nothing outside the program sees, and whose address is not taken. */
  isOnlyCalled: boolean;
  /** It is not to be inlined, whatever its own attributes say. */
  isKeptApart: boolean;
  /** It is to be inlined before it is optimized. */
  isAbsorbed: boolean;
  isUnoptimized: boolean;
  /** Its last call is not to become a jump. */
  keepsFrame: boolean;
}

/** Two pieces that differ have one name. */
export class Clash extends Error {}

/** Thrown with the name of a piece that is mentioned, and that no fragment has. */
export class Missing {
  constructor(readonly name: string) {}
}

/** The one that counts of two with one name. */
function preferred(first: Piece, second: Piece): Piece {
  if (first.kind === "declaration" && second.kind === "declaration") {
    if (first.isKnown !== second.isKnown) return first.isKnown ? first : second;
    return first.declaration <= second.declaration ? first : second;
  }
  if (first.kind === "declaration" || second.kind === "declaration")
    return first.kind === "declaration" ? second : first;
  if ("text" in first && "text" in second && first.text !== second.text)
    throw new Clash(`two symbols are called '${first.name}'`);
  return first;
}

function nodesByName(fragments: readonly Placed[]): Map<string, Node> {
  const nodes = new Map<string, Node>();
  for (const from of fragments) {
    for (const piece of from.pieces) {
      const earlier = nodes.get(piece.name)?.piece;
      if (earlier && preferred(earlier, piece) === earlier) continue;
      const weight = piece.kind === "function" ? piece.weight : 0;
      const isOnlyCalled = piece.kind === "function" && !piece.isExported;
      nodes.set(piece.name, {
        piece,
        from,
        weight,
        mentions: [],
        children: [],
        users: 0,
        isOnlyCalled,
        isKeptApart: false,
        isAbsorbed: false,
        isUnoptimized: false,
        keepsFrame: false,
      });
    }
  }
  return nodes;
}

/** A node comes after its children, and after all that it mentions but in a cycle. */
export function graphOf(fragments: readonly Placed[]): Node[] {
  const nodes = nodesByName(fragments);
  const entered = new Set<Node>();
  const order: Node[] = [];
  // A chain of calls can be deeper than the stack.
  const path: Node[] = [];
  for (const root of nodes.values()) {
    if (root.piece.kind !== "function" || !root.piece.isExported || entered.has(root)) continue;
    entered.add(root);
    path.push(root);
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const { piece } = node;
      const name = "mentions" in piece ? piece.mentions[node.mentions.length] : undefined;
      if (name === undefined) {
        order.push(node);
        path.pop();
        continue;
      }
      const mentioned = nodes.get(name);
      if (mentioned === undefined) throw new Missing(name);
      node.mentions.push(mentioned);
      mentioned.users++;
      if (piece.kind !== "function" || piece.escapes.includes(name)) mentioned.isOnlyCalled = false;
      if (entered.has(mentioned)) continue;
      entered.add(mentioned);
      node.children.push(mentioned);
      path.push(mentioned);
    }
  }
  return order;
}

export function hasAttribute({ piece, isKeptApart }: Node, attribute: string): boolean {
  return (
    piece.kind === "function" &&
    (piece.head.attributes.includes(attribute) || (isKeptApart && attribute === "noinline"))
  );
}
