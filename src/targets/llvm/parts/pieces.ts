/**
 * Pieces: the symbols of a program as plain data, with their texts kept apart under their digests.
 *
 * A piece says all that splitting a program and proving `noalias` need, so a part whose object is at hand costs no
 * text. Its name and text depend on nothing but what it is, so it is the same in every program that has it.
 */

import type { Span } from "../../../support/source.ts";
import { mentionsOf, weightOf } from "../ir/call-graph.ts";
import type { FunctionFinder } from "../ir/debug-info.ts";
import { DebugInfo } from "../ir/debug-info.ts";
import type { BasicBlock, GlobalSymbol, LlvmFunction, LlvmModule, LlvmVariable } from "../ir/dialect.ts";
import { FrameInfo, type UnitLine } from "../ir/frame-info.ts";
import { type Head, headOf, Printer, printDeclaration, printName, printVariableDeclaration } from "../ir/print.ts";
import type { AddressFacts } from "../lower/sole-addresses.ts";

export interface FunctionPiece {
  readonly kind: "function";
  readonly name: string;
  /** The digest of its body's text. */
  readonly text: string;
  /** The digest of its head too. */
  readonly digest: string;
  readonly head: Head;
  readonly mentions: readonly string[];
  /** Those of `mentions` that it does more than call. */
  readonly escapes: readonly string[];
  /** In instructions. */
  readonly weight: number;
  readonly hasLoop: boolean;
  /** Those of `mentions` that it calls in a loop. */
  readonly repeats: readonly string[];
  readonly callsPointer: boolean;
  /** Its source is the user's, and not only the types that it is made for. */
  readonly isUsers: boolean;
  readonly isExported: boolean;
  /** Absent if it does not come straight from a concrete function, so that its calls are not accounted for. */
  readonly addresses?: AddressFacts;
  /** How many nodes of debug information follow its body, and the file that they are about. */
  readonly debug?: readonly [nodes: number, path: string];
  /** If that information is only for traces: the units that it names. */
  readonly units?: readonly string[];
}

export interface VariablePiece extends Pick<LlvmVariable, "kind" | "name" | "use" | "size" | "alignment"> {
  readonly text: string;
  readonly mentions: readonly string[];
}

/** What C or LLVM defines. */
export interface DeclarationPiece {
  readonly kind: "declaration";
  readonly name: string;
  readonly declaration: string;
  /** It counts before others of its name. */
  readonly isKnown?: boolean;
}

/** The text of a place in the user's source, which is worked out when the program is put together. */
export interface PlacePiece {
  readonly kind: "place";
  readonly name: string;
  readonly place: string;
}

export type Piece = FunctionPiece | VariablePiece | DeclarationPiece | PlacePiece;

/** Stands between an intrinsic's name and the digest of its signature. */
export const OVERLOAD_MARK = "|";

export interface PackingOptions {
  readonly digest: (text: string) => string;
  /** With it, there is debug information. It names the frames of inlined code. */
  readonly findFunction?: FunctionFinder;
  /** With this instead, there is enough for traces. */
  readonly lineInUnit?: (span: Span) => UnitLine | undefined;
  /** The one that may instrument the functions. */
  readonly sanitizer?: string;
}

/** Some symbols, with all that they mention but the functions that are lowered apart. */
export interface Fragment {
  readonly pieces: readonly Piece[];
  /** By their digests. */
  readonly texts: ReadonlyMap<string, string>;
}

/** Blocks are in the order of the source, so a loop runs from the target of a jump back to that jump. */
function blocksInLoops(blocks: readonly BasicBlock[]): BasicBlock[] {
  const positions = new Map(blocks.map((block, position) => [block, position]));
  const inside: BasicBlock[] = [];
  let head = blocks.length;
  for (let position = blocks.length - 1; position >= 0; position--) {
    const form = blocks[position].instructions.at(-1)?.form;
    if (form?.kind === "br") for (const target of form.targets) head = Math.min(head, positions.get(target) ?? head);
    if (head <= position) inside.push(blocks[position]);
  }
  return inside;
}

function calleesIn(blocks: readonly BasicBlock[]): GlobalSymbol[] {
  const callees: GlobalSymbol[] = [];
  for (const { instructions } of blocks)
    for (const { form, operands } of instructions)
      if (form.kind === "call" && operands[0].kind === "address" && operands[0].symbol?.linkage === "hidden")
        callees.push(operands[0].symbol);
  return callees;
}

interface Packed {
  readonly piece: Piece;
  readonly text?: string;
  readonly mentions: Iterable<GlobalSymbol>;
}

export class Packer {
  /** What stands for a place, and the name of the place. */
  readonly places = new WeakMap<GlobalSymbol, string>();
  readonly addresses = new WeakMap<GlobalSymbol, AddressFacts>();
  /** Variables are shared by the functions that use them, and may be large. */
  private readonly packed = new WeakMap<GlobalSymbol, Packed>();
  private isOfUser = false;

  constructor(
    private readonly module: Omit<LlvmModule, "symbols">,
    private readonly options: PackingOptions,
  ) {}

  pack(roots: readonly GlobalSymbol[], isOfUser: boolean): Fragment {
    this.isOfUser = isOfUser;
    const pieces: Piece[] = [];
    const texts = new Map<string, string>();
    const reached = new Set(roots);
    for (const symbol of reached) {
      if (symbol.linkage === "hidden") continue;
      const { piece, text, mentions } = this.packedOf(symbol);
      pieces.push(piece);
      if (text !== undefined && "text" in piece) texts.set(piece.text, text);
      for (const mentioned of mentions) reached.add(mentioned);
    }
    return { pieces, texts };
  }

  /** Plain data goes by its content, and an intrinsic by its signature too. */
  private nameOf(symbol: GlobalSymbol): string {
    const isOwn = symbol.kind === "variable" ? symbol.use === "data" : symbol.family !== undefined;
    return isOwn ? this.packedOf(symbol).piece.name : symbol.name;
  }

  private namesOf(symbols: Iterable<GlobalSymbol>): string[] {
    return [...new Set(Array.from(symbols, (symbol) => this.nameOf(symbol)))];
  }

  private printer(): Printer {
    return new Printer(this.module, (symbol) => printName(this.nameOf(symbol)));
  }

  private packedOf(symbol: GlobalSymbol): Packed {
    const packed =
      this.packed.get(symbol) ?? (symbol.kind === "variable" ? this.packVariable(symbol) : this.packFunction(symbol));
    this.packed.set(symbol, packed);
    return packed;
  }

  private packVariable(variable: LlvmVariable): Packed {
    const { kind, name, use, size, alignment } = variable;
    const place = this.places.get(variable);
    if (place !== undefined)
      return { piece: { kind: "place", name: `kiln.place.${this.options.digest(place)}`, place }, mentions: [] };
    if (variable.linkage === "external") {
      const declaration = printVariableDeclaration(printName(name), variable, false);
      return { piece: { kind: "declaration", name, declaration }, mentions: [] };
    }
    const mentions = mentionsOf(variable);
    const text = this.printer().contents(variable);
    const digest = this.options.digest(text);
    const own = use === "data" ? `kiln.data.${digest}` : name;
    return {
      piece: { kind, name: own, use, size, alignment, text: digest, mentions: this.namesOf(mentions) },
      text,
      mentions,
    };
  }

  private packFunction(func: LlvmFunction): Packed {
    const { digest, findFunction, lineInUnit, sanitizer } = this.options;
    const { body, family, isKnown } = func;
    const plain = headOf(func);
    if (body === undefined) {
      const name = family ? family + OVERLOAD_MARK + digest(`${plain.result}(${plain.parameters})`) : func.name;
      return {
        piece: { kind: "declaration", name, declaration: printDeclaration(printName(name), plain, false), isKnown },
        mentions: [],
      };
    }
    const head = sanitizer ? { ...plain, attributes: [...plain.attributes, `sanitize_${sanitizer}`] } : plain;
    const escapes = new Set<GlobalSymbol>();
    const mentions = mentionsOf(func, escapes);
    const frames = lineInUnit && body.source && this.isOfUser ? new FrameInfo(lineInUnit) : undefined;
    const debug = frames ?? (findFunction && body.source && new DebugInfo(findFunction));
    const text = this.printer().body(body, debug);
    const ofText = digest(text);
    const loops = blocksInLoops(body.blocks);
    const piece: FunctionPiece = {
      kind: "function",
      name: func.name,
      text: ofText,
      digest: digest(JSON.stringify([func.name, ofText, head])),
      head,
      mentions: this.namesOf(mentions),
      escapes: this.namesOf([...escapes].filter(({ kind }) => kind === "function")),
      weight: weightOf(func),
      hasLoop: loops.length > 0,
      repeats: this.namesOf(calleesIn(loops)),
      callsPointer: body.blocks.some(({ instructions }) =>
        instructions.some(({ form }) => form.kind === "call" && form.isThroughPointer),
      ),
      isUsers: body.source?.location.span.file.isLibrary === false,
      isExported: func.linkage === "external",
      addresses: this.addresses.get(func),
      debug: debug && body.source && [debug.nodes.length, body.source.location.span.file.path],
      units: frames && [...frames.units],
    };
    return { piece, text, mentions };
  }
}
