/** What the formatter works on: a line of leaves, which are tokens with their spacing and their comments. */

import type { TokenKind } from "../syntax/tokens.ts";

/** A line is cut at its loosest operators first. */
export const Priority = {
  none: 0,
  dot: 1,
  power: 3,
  product: 4,
  sum: 5,
  shift: 6,
  and: 7,
  xor: 8,
  or: 9,
  comparison: 10,
  strings: 12,
  logic: 14,
  comma: 18,
  comprehension: 20,
} as const;

/** What a pair of brackets holds. A `display` is a tuple, a list, braces, or parentheses that only group. */
export type Brackets = "display" | "call" | "subscript" | "arguments" | "parameters" | "imports";

export class Leaf {
  hasSpace = false;
  /** Of a cut before it. */
  priority: number = Priority.none;
  /** It is a sign, a `*` that unpacks or a `^` that transfers. */
  isUnary = false;
  /** Between `for` and `in`, and in the head of a lambda, nothing is cut. */
  shielding = 0;
  /** For a closing bracket, its partner. For any other leaf, the bracket that it stands in. */
  opener: Leaf | undefined = undefined;
  holds: Brackets | undefined = undefined;
  /** Those that follow it on its line. */
  comments: string[] | undefined = undefined;
  /** For a string: where the pieces ended that it was joined from. */
  seams: number[] | undefined = undefined;
  /** For a string: it is all of one element among several in a display. */
  isElement = false;

  /** A `comment` is one on a line of its own. Optional parentheses have no text until they are needed. */
  constructor(
    public kind: TokenKind | "comment",
    public text: string,
  ) {}

  get opens(): boolean {
    return this.kind === "(" || this.kind === "[" || this.kind === "{";
  }

  get closes(): boolean {
    return this.kind === ")" || this.kind === "]" || this.kind === "}";
  }

  get isHidden(): boolean {
    return this.text === "";
  }

  get isMultiline(): boolean {
    return this.kind === "string" && this.text.includes("\n");
  }

  /** With the space before it. */
  get width(): number {
    return widthOf(this.text) + Number(this.hasSpace);
  }

  withText(text: string): Leaf {
    return Object.assign(new Leaf(this.kind, text), this, { text });
  }
}

export const INDENT = 4;

/** In code points. */
export function widthOf(text: string): number {
  return /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;
}

/** Whether what a closing bracket ends is a tuple of one, or a subscript with one, whose comma has a meaning. */
export function endsSingleton(leaves: readonly Leaf[], position: number): boolean {
  const { opener } = leaves[position];
  if (opener?.holds !== (opener?.kind === "(" ? "display" : "subscript")) return false;
  let commas = 0;
  for (let i = position - 1; i >= 0 && leaves[i] !== opener; i--)
    if (leaves[i].kind === "," && leaves[i].opener === opener) commas++;
  return commas < 2;
}

/** The author has left a comma before the bracket at `position`, and so asks for one element on each line. */
export function endsWithComma(leaves: readonly Leaf[], position: number): boolean {
  return leaves[position].closes && leaves[position - 1]?.kind === "," && !endsSingleton(leaves, position);
}

export interface LineRole {
  /** It lies between brackets that are on other lines. */
  readonly isInside?: boolean;
  /** It starts with a bracket that closes another line's. */
  readonly isTail?: boolean;
  /** It is cut at its commas even if it fits. */
  readonly explodes?: boolean;
}

export class Line {
  private found: Map<Leaf, number> | undefined;

  constructor(
    readonly leaves: readonly Leaf[],
    readonly depth: number,
    readonly role: LineRole = {},
  ) {}

  with(leaves: readonly Leaf[]): Line {
    return new Line(leaves, this.depth, this.role);
  }

  get last(): Leaf {
    return this.leaves[this.leaves.length - 1];
  }

  get isFunction(): boolean {
    const [first, second, third] = this.leaves;
    const isKeyword = (leaf: Leaf | undefined): boolean => leaf?.text === "def" || leaf?.text === "fn";
    const name = isKeyword(first) ? second : /^(__)?async$/.test(first.text) && isKeyword(second) ? third : undefined;
    return name?.kind === "name" || name?.opens === true;
  }

  get isImport(): boolean {
    return this.leaves[0].kind === "import" || this.leaves[0].kind === "from";
  }

  get hasComment(): boolean {
    return this.leaves.some(({ kind }) => kind === "comment");
  }

  get hasMultiline(): boolean {
    return this.leaves.some((leaf) => leaf.isMultiline);
  }

  get hasTrailingComma(): boolean {
    return !this.role.isTail && this.leaves.some((_, i) => endsWithComma(this.leaves, i));
  }

  /** The leaves outside all brackets after which it can be cut, with the priority of each cut. */
  get cuts(): ReadonlyMap<Leaf, number> {
    if (this.found) return this.found;
    this.found = new Map();
    let depth = 0;
    let previous: Leaf | undefined;
    for (const leaf of this.leaves) {
      if (leaf.closes) depth--;
      if (leaf.shielding < 0 && depth > 0) depth--;
      if (depth === 0 && leaf.priority > 0 && previous) this.found.set(previous, leaf.priority);
      else if (depth === 0 && leaf.kind === ",") this.found.set(leaf, Priority.comma);
      if (leaf.opens || leaf.shielding > 0) depth++;
      previous = leaf;
    }
    return this.found;
  }

  loosestCut(except?: Leaf): number {
    let loosest: number = Priority.none;
    for (const [leaf, priority] of this.cuts) if (leaf !== except) loosest = Math.max(loosest, priority);
    return loosest;
  }

  countCuts(priority: number): number {
    return [...this.cuts.values()].filter((each) => each === priority).length;
  }

  toString(): string {
    let [text, comments] = ["", ""];
    for (const leaf of this.leaves) {
      text += leaf.hasSpace && text !== "" ? ` ${leaf.text}` : leaf.text;
      if (leaf.comments) comments += `  ${leaf.comments.join("  ")}`;
    }
    return " ".repeat(INDENT * this.depth) + text + comments;
  }

  fits(limit: number, text: string = this.toString()): boolean {
    return (text.length <= limit || widthOf(text) <= limit) && !text.includes("\n") && !this.hasComment;
  }
}
