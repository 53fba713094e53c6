/** From a program's fragments to the modules that LLVM compiles. */

import { addTo } from "../../../support/sets.ts";
import type { UnitEntry } from "../../objects/frame-table.ts";
import { systemOf } from "../../systems.ts";
import { printCompileUnit, renumbered } from "../ir/debug-info.ts";
import type { Head } from "../ir/print.ts";
import { printDeclaration, printDefinition, printName, printVariableDeclaration, SHARED_NODES } from "../ir/print.ts";
import { quote, quoteBytes } from "../ir/quote.ts";
import type { AddressFacts, ParameterProofs } from "../lower/sole-addresses.ts";
import { proveParameters } from "../lower/sole-addresses.ts";
import { graphOf, type Node, type Placed } from "./graph.ts";
import { limitInlining } from "./inline-budget.ts";
import { type FunctionPiece, OVERLOAD_MARK } from "./pieces.ts";
import type { Home, PartSizes } from "./split.ts";
import { divide } from "./split.ts";
import { keepFrames } from "./tail-calls.ts";

/** A module of LLVM's. */
export interface Part {
  /** Stands for its text, and is had without that. */
  readonly digest: string;
  /** In instructions. */
  readonly weight: number;
  /** It has nothing of the user's. */
  readonly isLibrary: boolean;
  text(): string;
  /** Present if its object is to get a table of frames. One part of a program has the units that all the tables name. */
  readonly units?: readonly UnitEntry[];
  /** In a program's first part: the names of C's that it uses. */
  readonly externals?: readonly string[];
}

export interface AssemblyOptions {
  readonly triple: string;
  readonly digest: (text: string) => string;
  /** The text of a place, by its name. */
  readonly describePlace: (place: string) => string;
  /** Present if the program is to have tables of frames. */
  readonly describeUnit?: (unit: string) => UnitEntry;
  /** The path of a Python script that gdb is to load with the program. */
  readonly debuggerScript?: string;
  /** Without them, there is one part. */
  readonly sizes?: PartSizes;
  readonly isOptimized: boolean;
}

const MARKED_INTRINSIC = new RegExp(`@"((?:llvm|kiln)\\.[^"]*)\\${OVERLOAD_MARK}(\\w+)"`, "g");

/** LLVM gives an overloaded intrinsic its proper suffix on reading it, but one that is not overloaded must have none. */
function withIntrinsicsNamed(text: string): string {
  const overloads = new Map<string, string[]>();
  return text.replace(MARKED_INTRINSIC, (_, family: string, signature: string) => {
    if (!overloads.get(family)?.includes(signature)) addTo(overloads, family, signature);
    const position = overloads.get(family)?.indexOf(signature);
    return printName(position ? `${family}.${position}` : family);
  });
}

/** On a CPU, every address space is the one memory. LLVM gives the others meanings of their own for WebAssembly. */
function withOneAddressSpace(text: string): string {
  const replace = (found: string): string =>
    found.startsWith('"') ? found : found === "addrspacecast" ? "bitcast" : "";
  return text.replace(/"[^"]*"|,? addrspace\(\d+\)|addrspacecast/g, replace);
}

function proofsIn(graph: readonly Node[]): Map<string, ParameterProofs> {
  const facts = new Map<string, AddressFacts>();
  const calledUnseen = new Set<string>();
  for (const { piece, isOnlyCalled } of graph) {
    if (piece.kind !== "function") continue;
    if (piece.addresses) facts.set(piece.name, piece.addresses);
    else for (const name of piece.mentions) calledUnseen.add(name);
    if (!isOnlyCalled) calledUnseen.add(piece.name);
  }
  return proveParameters(facts, calledUnseen);
}

function withAttribute(head: Head, positions: readonly number[] | undefined, attribute: string): Head {
  const mark = (text: string, i: number): string =>
    positions?.includes(i) ? text.replace(/^ptr( addrspace\(\d+\))?/, `$& ${attribute}`) : text;
  return positions?.length ? { ...head, parameters: head.parameters.map(mark) } : head;
}

/** What all the parts of a program go by. */
interface Setting {
  readonly options: AssemblyOptions;
  readonly proofs: ReadonlyMap<string, ParameterProofs>;
  /** The pieces that are seen outside their part. */
  readonly shared: Set<Node>;
  readonly copied: ReadonlySet<Node>;
}

class Module {
  private readonly members: Set<Node>;
  private readonly imports = new Set<Node>();

  /** It adds to `shared`, which is complete once all modules have been made. */
  constructor(
    private readonly home: Home,
    private readonly setting: Setting,
  ) {
    this.members = new Set(home.nodes);
    for (const member of this.members) {
      for (const mentioned of member.mentions) {
        if (setting.copied.has(mentioned)) this.members.add(mentioned);
        else if (!this.members.has(mentioned)) this.imports.add(mentioned);
      }
    }
    for (const node of this.imports) setting.shared.add(node);
  }

  toPart(): Part {
    const { options, shared } = this.setting;
    let [summary, weight] = [`${options.triple} ${Boolean(options.describeUnit)}`, 0];
    for (const node of this.members) {
      summary += `\n${this.summary(node)} ${shared.has(node)}`;
      weight += node.weight;
    }
    for (const node of this.imports) summary += `\n${this.declaration(node)}`;
    const isLibrary = this.home.nodes.every(
      ({ piece, from }) => piece.kind === "function" && from.origin.audience === "library",
    );
    return {
      digest: options.digest(summary),
      weight,
      isLibrary,
      text: () => this.print(),
      units: options.describeUnit && [],
    };
  }

  private soleIn({ name }: FunctionPiece): readonly number[] | undefined {
    return this.home.standsAlone ? undefined : this.setting.proofs.get(name)?.sole;
  }

  /** The attributes that come from the rest of the program. */
  private addedTo(node: Node): string[] {
    const { isKeptApart, isAbsorbed, isUnoptimized, keepsFrame } = node;
    const added = isUnoptimized ? ["noinline", "optnone"] : isKeptApart && !this.home.standsAlone ? ["noinline"] : [];
    if (isAbsorbed) added.push("alwaysinline");
    if (this.setting.options.describeUnit) added.push("uwtable");
    if (keepsFrame) added.push('"disable-tail-calls"="true"');
    // Recursion is a loop that LLVM does not align. A short one is a quarter slower if it straddles two cache lines.
    if (node.mentions.includes(node)) added.push("align 64");
    return added;
  }

  /** All that `definition` depends on. */
  private summary(node: Node): string {
    const { piece } = node;
    switch (piece.kind) {
      case "function":
        return `${piece.digest} ${this.addedTo(node)} ${this.soleIn(piece)}`;
      case "variable":
        return `${piece.name} ${piece.text}`;
      case "declaration":
        return piece.declaration;
      case "place":
        return `${piece.name} ${this.setting.options.describePlace(piece.place)}`;
    }
  }

  /** LLVM would see for itself what a function does with an address, if it had the body. */
  private declaration({ piece }: Node): string {
    const name = printName(piece.name);
    if (piece.kind !== "function")
      return printVariableDeclaration(name, piece.kind === "variable" ? piece : { use: "data", alignment: 1 }, true);
    return printDeclaration(
      name,
      withAttribute(piece.head, this.setting.proofs.get(piece.name)?.unkept, "nocapture"),
      !piece.isExported,
    );
  }

  private definition(node: Node, isShared: boolean, nodesBefore: number): string {
    const { piece, from } = node;
    const name = printName(piece.name);
    const linkage = isShared ? "hidden" : "private";
    switch (piece.kind) {
      case "function":
        return `\n${this.function(node, piece, isShared, nodesBefore)}`;
      case "variable":
        return `${name} = ${linkage} ${from.textOf(piece.text)}`;
      case "declaration":
        return piece.declaration;
      case "place": {
        const bytes = new TextEncoder().encode(`${this.setting.options.describePlace(piece.place)}\0`);
        return `${name} = ${linkage} unnamed_addr constant [${bytes.length} x i8] c${quoteBytes(bytes)}, align 1`;
      }
    }
  }

  private function(node: Node, piece: FunctionPiece, isShared: boolean, nodesBefore: number): string {
    const attributes = [...new Set([...piece.head.attributes, ...this.addedTo(node)])];
    const linkage = piece.isExported ? "external" : isShared ? "hidden" : "internal";
    const body = node.from.textOf(piece.text);
    return printDefinition(
      printName(piece.name),
      withAttribute({ ...piece.head, attributes }, this.soleIn(piece), "noalias"),
      linkage,
      piece.debug ? renumbered(body, nodesBefore) : body,
    );
  }

  private print(): string {
    const { members, imports } = this;
    const { shared } = this.setting;
    // Without a name, the object would get that of a temporary file.
    const lines = ['source_filename = "kiln"', `target triple = ${quote(this.setting.options.triple)}`, ""];
    let nodes = 0;
    let described: string | undefined;
    const isFull = [...members].some(({ piece }) => piece.kind === "function" && piece.debug && !piece.units);
    for (const node of members) {
      lines.push(this.definition(node, shared.has(node), nodes));
      const [count, path] = (node.piece.kind === "function" && node.piece.debug) || [0, undefined];
      nodes += count;
      if (described === undefined || node.from.origin.audience === "own") described = path ?? described;
    }
    const ending = [
      ...Array.from(imports, (node) => this.declaration(node)),
      "",
      ...SHARED_NODES,
      ...(described === undefined ? [] : printCompileUnit(described, nodes, isFull)),
    ];
    const text = withIntrinsicsNamed([...lines, "", ...ending, ""].join("\n"));
    return systemOf(this.setting.options.triple) === "wasi" ? withOneAddressSpace(text) : text;
  }
}

/** gdb's manual describes the section, in which a 1 comes before the name of a Python file. */
function withScript(part: Part, { debuggerScript, digest }: AssemblyOptions): Part {
  if (debuggerScript === undefined) return part;
  const bytes = [1, ...new TextEncoder().encode(debuggerScript), 0];
  const lines = ['.pushsection .debug_gdb_scripts,"MS",%progbits,1', `.byte ${bytes.join()}`, ".popsection"];
  const ending = lines.map((line) => `module asm ${quote(line)}\n`).join("");
  return { ...part, digest: digest(part.digest + ending), text: () => part.text() + ending };
}

/** None of it depends on `-j`, or on which fragments came from a store. Throws `Clash` and `Missing`. */
export function assemble(fragments: readonly Placed[], options: AssemblyOptions): Part[] {
  const graph = graphOf(fragments);
  limitInlining(graph);
  if (options.describeUnit) keepFrames(graph);
  const { homes, copied } = options.sizes
    ? divide(graph, options.sizes, options.isOptimized)
    : { homes: [{ nodes: graph, standsAlone: false }], copied: new Set<Node>() };
  // Who else uses a function of a package or the library differs from program to program, and its part should not.
  const isCommon = ({ piece, from }: Node): boolean => piece.kind === "function" && from.origin.audience !== "own";
  const shared = new Set(homes.flatMap(({ nodes }) => (nodes.every(isCommon) ? nodes : [])));
  const setting = { options, proofs: proofsIn(graph), shared, copied };
  const [first, ...others] = homes.map((home) => new Module(home, setting)).map((module) => module.toPart());
  const units = new Set(graph.flatMap(({ piece }) => (piece.kind === "function" && piece.units) || []));
  const externals = graph.flatMap(({ piece }) =>
    piece.kind === "declaration" && !piece.name.includes(OVERLOAD_MARK) ? piece.name : [],
  );
  return [
    {
      ...withScript(first, options),
      externals,
      units: options.describeUnit && Array.from(units, options.describeUnit),
    },
    ...others,
  ];
}
