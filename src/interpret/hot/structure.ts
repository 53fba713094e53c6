/**
 * Turns links back into WebAssembly's blocks and loops, along the dominator tree.
 *
 * An instruction that several others lead to follows a block, which they break out of. The links come from
 * structured IR, so every loop is entered at its `Loop`.
 */

import { type Instruction, Opcode } from "../code.ts";
import { successorsOf } from "./flow.ts";
import { type Code, type FunctionWriter, i32, UNREACHABLE } from "./wasm.ts";

export interface Statements {
  /** Writes what an instruction does. If it forks, gives the condition for its first successor. */
  instruction(instruction: Instruction): Code | undefined;
  /** Writes what must be done before paths meet. */
  endOfRun(): void;
  /** Writes one arm of a fork, after which the other goes on from the fork. */
  arm(write: () => void): void;
  /** Writes the way out to an instruction that is not compiled. */
  exit(to: Instruction): void;
}

interface Node {
  readonly instruction: Instruction;
  readonly successors: readonly Instruction[];
  /** In reverse postorder. */
  position: number;
  dominator: Node | undefined;
  /** Edges into it, apart from those that repeat a loop. */
  arrivals: number;
  /** How many nodes it dominates. */
  weight: number;
  /** Those that it dominates directly and that have several arrivals, in order. */
  readonly joins: Node[];
}

function commonDominator(first: Node, second: Node): Node {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.position > b.position) a = a.dominator ?? b;
    else b = b.dominator ?? a;
  }
  return a;
}

/** The instructions to compile: those that `entry` reaches without leaving what `includes` picks. */
export class Region {
  private readonly nodes = new Map<Instruction, Node>();

  constructor(
    readonly entry: Instruction,
    includes: (instruction: Instruction) => boolean,
  ) {
    const order = includes(entry) ? this.postorder(includes).reverse() : [];
    for (const [position, node] of order.entries()) node.position = position;
    for (const node of order) {
      if (node.arrivals > 1) node.dominator?.joins.push(node);
      for (const successor of node.successors) {
        const next = this.nodes.get(successor);
        if (next === undefined || next.position <= node.position) continue;
        next.arrivals++;
        next.dominator = next.dominator ? commonDominator(next.dominator, node) : node;
      }
    }
    for (const node of order.reverse()) if (node.dominator) node.dominator.weight += node.weight;
  }

  get instructions(): Instruction[] {
    return [...this.nodes.keys()];
  }

  write(writer: FunctionWriter, statements: Statements): void {
    const goTo = (from: Node | undefined, to: Instruction): Node | undefined => {
      const node = this.nodes.get(to);
      const repeats = node && from && node.position <= from.position;
      if (node && !repeats && node.arrivals <= 1) return node;
      statements.endOfRun();
      if (node) writer.branch(repeats ? to : node);
      else statements.exit(to);
      return undefined;
    };
    const writeOwn = (node: Node): Node | undefined => {
      const condition = statements.instruction(node.instruction);
      const [first, second] = node.successors;
      if (first && (second === undefined || condition === undefined)) return goTo(node, first);
      if (condition === undefined) return void writer.emit(UNREACHABLE);
      // The smaller arm is nested, which keeps a long chain of tests flat.
      const weightOf = (arm: Instruction): number => {
        const next = this.nodes.get(arm);
        return next?.dominator === node && next.arrivals === 1 ? next.weight : 0;
      };
      const nestsFirst = weightOf(first) <= weightOf(second);
      writer.beginIf(nestsFirst ? condition : i32.isZero(condition));
      statements.arm(() => writeFrom(goTo(node, nestsFirst ? first : second)));
      writer.end();
      return goTo(node, nestsFirst ? second : first);
    };
    const writeFrom = (start: Node | undefined): void => {
      let openLoops = 0;
      for (let node = start; node; ) {
        const { instruction, joins } = node;
        if (instruction.opcode === Opcode.Loop) {
          statements.endOfRun();
          writer.begin("loop", instruction);
          openLoops++;
        }
        for (const join of joins.toReversed()) writer.begin("block", join);
        node = writeOwn(node);
        for (const join of joins) {
          writeFrom(node);
          writer.end();
          node = join;
        }
      }
      for (; openLoops > 0; openLoops--) writer.end();
    };
    writeFrom(goTo(undefined, this.entry));
  }

  private postorder(includes: (instruction: Instruction) => boolean): Node[] {
    const order: Node[] = [];
    const path: { node: Node; next: number }[] = [];
    const visit = (instruction: Instruction): void => {
      const successors = successorsOf(instruction);
      const node = { instruction, successors, position: 0, dominator: undefined, arrivals: 0, weight: 1, joins: [] };
      this.nodes.set(instruction, node);
      path.push({ node, next: 0 });
    };
    visit(this.entry);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const successor = step.node.successors.at(step.next++);
      if (successor === undefined) {
        order.push(step.node);
        path.pop();
      } else if (!this.nodes.has(successor) && includes(successor)) visit(successor);
    }
    return order;
  }
}
