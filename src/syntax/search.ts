/** Searching a piece of syntax. */

import type { Span } from "../support/source.ts";
import type { Expression, FunctionDeclaration, ModuleTree, Statement, TypeDeclaration } from "./tree.ts";

/** The first node in `root`, itself included, for which `test` holds. The caller says what kinds of node it may meet. */
export function findNode<Node>(root: object, test: (node: Node) => boolean): Node | undefined {
  const pending: unknown[] = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node !== "object" || node === null) continue;
    // The tree is plain data, in which only nodes have both a kind and a span.
    if ("kind" in node && "span" in node && test(node as Node)) return node as Node;
    for (const [key, part] of Object.entries(node).reverse())
      if (part && key !== "span" && key !== "operatorSpan" && key !== "file") pending.push(part);
  }
  return undefined;
}

/** Whether `test` holds for `root` or any expression inside it. */
export function someExpression(root: Expression, test: (node: Expression) => boolean): boolean {
  return findNode(root, test) !== undefined;
}

export interface NamedSpan {
  readonly name: string;
  readonly span: Span;
}

/** Every function, outer ones first. A method's name follows its type's, as in `Stack.push`. */
export function functionsIn(module: ModuleTree): NamedSpan[] {
  const functions: NamedSpan[] = [];
  const owners = new Map<FunctionDeclaration | TypeDeclaration["members"][number], string>();
  findNode<Statement>(module, (node) => {
    if ("members" in node) for (const member of node.members) owners.set(member, `${node.name.text}.`);
    if (node.kind === "function")
      functions.push({ name: `${owners.get(node) ?? ""}${node.name.text}`, span: node.span });
    return false;
  });
  return functions;
}

const RUNNING: ReadonlySet<string> = new Set<Statement["kind"]>([
  ...(["assign", "augmented", "return", "raise", "break", "continue", "pass"] as const),
  ...(["if", "while", "for", "try", "with", "match"] as const),
]);

/** Whether a statement does its work as the program runs, and so counts for coverage. */
export function isExecutable(node: Statement): boolean {
  if (node.kind === "expression") return node.value.kind !== "string" && node.value.kind !== "ellipsis";
  return node.kind === "assert" ? !node.comptime : RUNNING.has(node.kind);
}
