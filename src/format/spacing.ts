/** Works out what each token of a statement is there for, and from that its spacing and where the line may be cut. */

import { type Brackets, type Leaf, Priority } from "./line.ts";
import { endsOperand } from "./statements.ts";

const PRIORITIES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    "**": Priority.power,
    "* / // % @": Priority.product,
    "+ -": Priority.sum,
    "<< >>": Priority.shift,
    "&": Priority.and,
    "^": Priority.xor,
    "|": Priority.or,
    "< <= > >= == != is in not": Priority.comparison,
    "and or": Priority.logic,
  }).flatMap(([kinds, priority]) => kinds.split(" ").map((kind) => [kind, priority] as const)),
);

const PREFIXES: ReadonlySet<string> = new Set(["+", "-", "~", "*", "**", "@", "."]);

/** A pair of brackets, or the statement itself. */
interface Frame {
  readonly opener?: Leaf;
  /** Where the element starts that is being read. */
  start: number;
  colons: number[];
  equals?: number;
  /** The element is more than names and numbers. */
  isComplex: boolean;
  isComprehension: boolean;
  awaitsIn: boolean;
  lambdas: number;
  hasComma: boolean;
}

function frameOf(opener: Leaf | undefined, start: number): Frame {
  return {
    opener,
    start,
    colons: [],
    isComplex: false,
    isComprehension: false,
    awaitsIn: false,
    lambdas: 0,
    hasComma: false,
  };
}

function isSignature(holds: Brackets | undefined): boolean {
  return holds === "arguments" || holds === "parameters";
}

class Spacing {
  private frame = frameOf(undefined, 0);
  private readonly outer: Frame[] = [];
  /** The last leaf that is no comment, and whether an operator may follow it. */
  private previous: Leaf | undefined;
  private afterOperand = false;
  /** A signature has begun, whose brackets are still to come. */
  private inHeader = false;

  /** The first `keywords` leaves are keywords, though some are names elsewhere. */
  constructor(
    private readonly leaves: readonly Leaf[],
    private readonly keywords: number,
  ) {}

  run(): void {
    for (const [i, leaf] of this.leaves.entries()) {
      leaf.opener = this.frame.opener;
      if (leaf.kind === "comment") continue;
      const { previous, afterOperand } = this;
      const isGlued =
        previous === undefined || previous.opens || previous.kind === "." || (previous.isUnary && !afterOperand);
      leaf.hasSpace = !isGlued;
      if (leaf.opens) this.open(leaf, i);
      else if (leaf.closes) this.close(leaf, i);
      else this.classify(leaf, i);
      const isKeyword = i < this.keywords || (leaf.text === "where" && afterOperand);
      this.afterOperand = endsOperand(leaf) && !isKeyword;
      this.previous = leaf;
    }
  }

  private open(leaf: Leaf, i: number): void {
    const { previous, afterOperand, inHeader } = this;
    const isAttached =
      afterOperand || previous?.kind === "def" || (previous?.kind === "ref" && leaf.kind === "[" && this.isInType(i));
    if (leaf.kind === "{" || !(isAttached || inHeader)) leaf.holds = "display";
    else if (inHeader) leaf.holds = leaf.kind === "(" ? "arguments" : "parameters";
    else leaf.holds = leaf.kind === "(" ? "call" : "subscript";
    if (leaf.holds !== "display") this.frame.isComplex = true;
    if (leaf.holds !== "display" && isAttached) leaf.hasSpace = false;
    this.inHeader = false;
    this.outer.push(this.frame);
    this.frame = frameOf(leaf, i + 1);
  }

  /** Elsewhere, `ref [a, b]` unpacks a list. */
  private isInType(i: number): boolean {
    return (
      isSignature(this.frame.opener?.holds) ||
      this.leaves[i - 2]?.kind === "->" ||
      this.leaves[i - 2]?.isHidden === true
    );
  }

  private close(leaf: Leaf, i: number): void {
    const { opener, isComplex } = this.frame;
    this.endElement(i);
    leaf.hasSpace = false;
    this.frame = this.outer.pop() ?? this.frame;
    this.frame.isComplex ||= isComplex;
    this.inHeader = opener?.holds === "parameters" && this.leaves[i + 1]?.kind === "(";
  }

  private classify(leaf: Leaf, i: number): void {
    const { frame, previous, afterOperand, leaves } = this;
    const { kind } = leaf;
    const startsDeclaration =
      i <= 2 && /^(struct|comptime|alias)$/.test(previous?.text ?? "") && leaves[i + 1]?.kind === "[";
    const isFunction =
      kind === "def" || kind === "lambda" || (leaf.text === "fn" && (i <= 1 || this.isFunctionType(i)));
    this.inHeader = isFunction || (kind === "name" && (startsDeclaration || this.inHeader));
    if (kind === ",") {
      leaf.hasSpace = false;
      frame.hasComma = true;
      this.endElement(i);
    } else if (kind === ":") this.colon(leaf, i);
    else if (kind === "=") frame.equals = i;
    else if (kind === "string") leaf.priority = previous?.kind === "string" ? Priority.strings : Priority.none;
    else if (kind === "for" && i >= this.keywords) this.comprehension(leaf);
    else if (kind === "for") frame.awaitsIn = true;
    else if (kind === "in" && frame.awaitsIn) {
      frame.awaitsIn = false;
      leaf.shielding = frame.opener ? -1 : 0;
    } else if (kind === "lambda") {
      frame.lambdas++;
      leaf.shielding = 1;
    } else if (kind === "." && afterOperand) {
      leaf.hasSpace = false;
      leaf.priority = previous?.closes ? Priority.dot : Priority.none;
      frame.isComplex = true;
    } else if (kind === "^" && leaf.isUnary) {
      leaf.hasSpace = false;
    } else if (
      !afterOperand ||
      (isSignature(frame.opener?.holds) && frame.colons.length === 0 && kind.startsWith("*"))
    ) {
      leaf.isUnary = PREFIXES.has(kind);
    } else this.operator(leaf);
  }

  private isFunctionType(i: number): boolean {
    return this.previous?.kind !== "." && this.leaves[i + 1]?.opens === true;
  }

  private operator(leaf: Leaf): void {
    const { frame } = this;
    leaf.priority =
      leaf.kind === "if" && frame.isComprehension
        ? Priority.comprehension
        : (PRIORITIES.get(leaf.kind) ?? Priority.none);
    frame.isComplex ||= leaf.priority > 0 || leaf.kind === "if";
  }

  private comprehension(leaf: Leaf): void {
    leaf.priority = Priority.comprehension;
    leaf.shielding = 1;
    this.frame.isComprehension = true;
    this.frame.awaitsIn = true;
  }

  private colon(leaf: Leaf, i: number): void {
    leaf.hasSpace = false;
    if (this.frame.lambdas === 0) this.frame.colons.push(i);
    else {
      this.frame.lambdas--;
      leaf.shielding = -1;
    }
  }

  /** A keyword hugs its value, and a slice is spaced like an operator if it is complex. */
  private endElement(end: number): void {
    const { frame, leaves } = this;
    const { opener, colons, equals, isComplex, start } = frame;
    const isSlice = opener?.holds === "subscript" && colons.length > 0;
    const isAnnotated = isSignature(opener?.holds) && colons.length > 0;
    if (
      equals !== undefined &&
      opener &&
      !opener.isHidden &&
      opener.kind !== "{" &&
      !isAnnotated &&
      !(isSlice && isComplex)
    )
      leaves[equals].hasSpace = leaves[equals + 1].hasSpace = false;
    for (const i of isSlice ? colons : []) {
      leaves[i].hasSpace =
        (i > start && (isComplex ? leaves[i - 1].kind !== ":" : false)) || (i === start && leaves[i - 1].kind === ",");
      if (i + 1 < end) leaves[i + 1].hasSpace = isComplex;
    }
    const own = leaves.slice(start, end).filter(({ kind }) => kind !== "comment");
    if (
      (opener?.holds === "display" || opener?.holds === "call") &&
      frame.hasComma &&
      own.every(({ kind }) => kind === "string")
    )
      for (const leaf of own) leaf.isElement = true;
    Object.assign(frame, { start: end + 1, colons: [], equals: undefined, isComplex: false });
    if (isComplex && opener?.holds === "display" && this.outer.length > 0)
      this.outer[this.outer.length - 1].isComplex = true;
  }
}

export function space(leaves: readonly Leaf[], keywords: number): void {
  new Spacing(leaves, keywords).run();
  if (leaves[0].kind !== "from" && leaves[0].kind !== "import") return;
  for (const [i, leaf] of leaves.entries()) {
    if (leaf.opens) leaf.holds = "imports";
    if (leaves[i - 1]?.kind === "..." && leaf.kind !== "import") leaf.hasSpace = false;
    if (leaf.kind === "import" && i > 0) leaf.hasSpace = true;
  }
}
