/**
 * Compile-time values at run time: as constant registers, as static data, or as memory that is made afresh.
 *
 * A value is first drawn as *pieces*: its own bytes, and one for each allocation that it reaches and that must be
 * fresh. A pointer to anything else is a constant address.
 */

import { textValue } from "../../../dialects/meta.ts";
import { showBriefly } from "../../../elaborate/instance-names.ts";
import type { Resolver } from "../../../elaborate/resolver.ts";
import { arithmeticOf } from "../../../numbers/arithmetic.ts";
import { FLOAT_FORMATS } from "../../../numbers/formats.ts";
import { fail, invariant } from "../../../support/diagnostics.ts";
import type { DType, Lane } from "../../../terms/dtype.ts";
import * as frozen from "../../../terms/frozen.ts";
import { HasMemory, type Term } from "../../../terms/term.ts";
import { DTypeConstant, knownDType, SimdConstant } from "../../../terms/types.ts";
import * as values from "../../../terms/values.ts";
import {
  addressOf,
  type Constant,
  constant,
  type Image,
  type LlvmFunction,
  type LlvmVariable,
  laneType,
  PTR,
  type Type,
  undef,
  type Value,
} from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import type { Symbols } from "../ir/symbols.ts";
import { materialize, type Piece } from "./materialize.ts";
import { type Registers, type Shapes, storeValue, viewValue } from "./shapes.ts";

const MAXIMUM_MEGABYTES = 1024;

export function lanesConstant(type: Type, dtype: DType, lanes: readonly Lane[]): Constant {
  const asBits = dtype.category === "float" && laneType(type).kind !== "float";
  const held = asBits ? lanes.map((lane) => FLOAT_FORMATS[dtype.name].encode(Number(lane))) : lanes;
  return held.every((lane) => Object.is(lane, held[0]))
    ? constant(type, held[0])
    : { kind: "lanes", type, values: held };
}

function allocationOf(graph: Term, index: number): frozen.FrozenAllocation {
  const allocation = graph.as(frozen.MemoryGraph)?.data[index];
  invariant(allocation, "a frozen value names no allocation of its graph");
  return allocation;
}

function noRunTimeForm(value: Term): never {
  return fail("compile-time-only", undefined, `'${showBriefly(value)}' exists only at compile time`);
}

/** The pieces of one materialization. Without one, everything that a value reaches is static. */
type Drawing = Piece[];

/** One occurrence of frozen memory in a value, which shares its heap and stack allocations with no other. */
interface Copy {
  readonly graph: Term;
  readonly drawing: Drawing | undefined;
  /** Positions in `drawing`, by allocation. */
  readonly positions: Map<number, number>;
}

function copyOf(graph: Term, drawing: Drawing | undefined): Copy {
  return { graph, drawing, positions: new Map() };
}

type Canvas = Pick<Piece, "image" | "links">;

export class Constants {
  private readonly variables = new Map<string, LlvmVariable>();
  private readonly drawings = new Map<Term, Drawing>();
  /** Allocations still to be drawn. A long chain of them would overflow the stack if they were drawn at once. */
  private readonly pending: (() => void)[] = [];

  constructor(
    private readonly resolver: Resolver,
    private readonly shapes: Shapes,
    private readonly symbols: Symbols,
    private readonly pointedTo: (functionValue: Term) => LlvmFunction,
    /** For functions that are lowered apart, which must all come to the same variable for one value. */
    private readonly nameOf?: (value: Term) => string,
  ) {}

  inRegisters(b: Emitter, value: Term): Registers {
    const shape = this.shapes.of(value.type);
    if (shape.size === 0 || (shape.leaves && (value.flags & HasMemory) === 0)) return this.leaves(value);
    const pieces = this.piecesOf(value);
    if (pieces.length === 1) return viewValue(b, shape, addressOf(this.dataOf(value, pieces[0], 0)));
    const room = b.alloca(shape.size, shape.alignment);
    this.write(b, value, room);
    return viewValue(b, shape, room);
  }

  /** Initializes memory with a fresh copy. */
  write(b: Emitter, value: Term, destination: Value): void {
    const shape = this.shapes.of(value.type);
    if (shape.size === 0 || value.is(values.Undefined)) return;
    if (shape.leaves && (value.flags & HasMemory) === 0) storeValue(b, shape, this.leaves(value), destination);
    else materialize(b, this.piecesOf(value), (piece, i) => this.dataOf(value, piece, i), destination);
  }

  /** The address of the one read-only copy. */
  address(value: Term): Constant {
    const variable = this.staticValue(value);
    this.drawPending();
    return addressOf(variable);
  }

  global(name: string, type: Term, use: "writable" | "thread"): Constant {
    const { size, alignment } = this.shapes.of(type);
    const variable = this.symbols.global(name, size, alignment, use);
    if (variable.size !== size || variable.alignment !== alignment) {
      fail("conflicting-global", undefined, `the global '${name}' is used with types that are laid out differently`);
    }
    return addressOf(variable);
  }

  private variable(key: string, use: LlvmVariable["use"], size: number, alignment: number, image: Image): LlvmVariable {
    const variable = this.variables.get(key) ?? this.symbols.variable(use, size, alignment, image);
    this.variables.set(key, variable);
    return variable;
  }

  /** The first is the value itself. */
  private piecesOf(value: Term): readonly Piece[] {
    let drawing = this.drawings.get(value);
    if (drawing === undefined) {
      drawing = [];
      this.drawPiece(value, drawing);
      this.drawPending();
      this.drawings.set(value, drawing);
    }
    return drawing;
  }

  private dataOf(value: Term, { used, alignment, image }: Piece, position: number): LlvmVariable {
    return this.variable(`piece ${value.id} ${position}`, "data", used, alignment, image);
  }

  private staticValue(value: Term): LlvmVariable {
    const key = `value ${value.id}`;
    const known = this.variables.get(key);
    if (known) return known;
    const { size, alignment } = this.shapes.of(value.type);
    const image = blank(size);
    this.draw(value, { image, links: [] }, 0, undefined);
    return this.named(this.variable(key, "constant", size, alignment, image), value, "value");
  }

  private named(variable: LlvmVariable, value: Term, part: string): LlvmVariable {
    if (this.nameOf) variable.name = `kiln.${this.nameOf(value)}.${part}`;
    return variable;
  }

  private drawPending(): void {
    for (let step = this.pending.pop(); step; step = this.pending.pop()) step();
  }

  /** The registers of a flat value that holds no frozen memory. */
  private leaves(value: Term): Registers {
    const { size, registers } = this.shapes.of(value.type);
    if (size === 0) return [];
    if (value.is(values.Undefined)) return registers.map(undef);
    if (value.is(values.Aggregate)) return value.args.flatMap((part) => this.leaves(part));
    const lanes = value.as(SimdConstant)?.data;
    const dtype = knownDType(value.type);
    if (lanes && dtype) return [lanesConstant(registers[0], dtype, lanes)];
    const code = value.as(DTypeConstant)?.data.code;
    return [code === undefined ? this.staticPointer(value, 0, registers[0]) : constant(registers[0], code)];
  }

  private staticPointer(value: Term, offset: number, type: Type): Constant {
    switch (value.kind) {
      case frozen.IntegerAddress:
        return addressOf(undefined, value.args[0].as(SimdConstant)?.data[0], type);
      case frozen.OffsetAddress:
        return this.staticPointer(value.args[0], offset + Number(value.data), type);
      case values.StringAddress:
        return addressOf(this.text(textValue(value.args[0])), offset, type);
      case values.FunctionValue:
      case values.FunctionRef:
        return addressOf(this.pointedTo(value), offset, type);
      case values.Stored:
        return addressOf(this.staticValue(value.args[0]), offset, type);
      default:
        return noRunTimeForm(value);
    }
  }

  text(text: string): LlvmVariable {
    const key = `text ${text}`;
    const known = this.variables.get(key);
    if (known) return known;
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.variable(key, "data", bytes.length, 1, { bytes, addresses: [] });
  }

  private draw(value: Term, canvas: Canvas, offset: number, drawing: Drawing | undefined): void {
    const { size, registers } = this.shapes.of(value.type);
    if (size === 0 || value.is(values.Undefined)) return;
    const { bytes, addresses } = canvas.image;
    const lanes = value.as(SimdConstant)?.data;
    const dtype = knownDType(value.type);
    const pointer = value.as(frozen.FrozenPointer)?.data;
    if (lanes && dtype) {
      const { write, size: step } = arithmeticOf(dtype, this.resolver.target.pointerWidth);
      const view = new DataView(bytes.buffer, offset);
      for (const [i, lane] of lanes.entries()) write(view, i * step, lane);
    } else if (value.is(DTypeConstant)) {
      bytes[offset] = value.as(DTypeConstant)?.data.code ?? 0;
    } else if (value.is(values.Aggregate)) {
      const members = this.shapes.members(value.type) ?? noRunTimeForm(value);
      for (const [i, part] of value.args.entries()) this.draw(part, canvas, offset + members[i].offset, drawing);
    } else if (value.is(frozen.FrozenValue)) {
      this.drawAllocation(copyOf(value.args[0], drawing), Number(value.data), canvas, offset);
    } else if (pointer) {
      this.drawPointer(copyOf(value.args[0], drawing), pointer.allocation, pointer.offset, canvas, offset);
    } else if (drawing && value.is(values.Stored) && value.flags & HasMemory) {
      canvas.links.push({ offset, target: this.drawPiece(value.args[0], drawing), addend: 0 });
    } else {
      addresses.push({ offset, value: this.staticPointer(value, 0, registers[0]) });
    }
  }

  /** Gives the position of a new piece that holds `value`. */
  private drawPiece(value: Term, drawing: Drawing): number {
    const { size, alignment } = this.shapes.of(value.type);
    const piece: Piece = { onHeap: false, size, used: size, alignment, image: blank(size), links: [] };
    const position = drawing.push(piece) - 1;
    this.draw(value, piece, 0, drawing);
    return position;
  }

  private drawAllocation(copy: Copy, index: number, canvas: Canvas, start: number): void {
    const { graph } = copy;
    const { bytes, pointers } = allocationOf(graph, index);
    canvas.image.bytes.set(bytes, start);
    for (const { offset, external, target, addend } of pointers) {
      if (external) {
        canvas.image.addresses.push({
          offset: start + offset,
          value: this.staticPointer(graph.args[target], addend, PTR),
        });
      } else {
        this.drawPointer(copy, target, addend, canvas, start + offset);
      }
    }
  }

  private drawPointer(copy: Copy, index: number, addend: number, canvas: Canvas, offset: number): void {
    const { graph, drawing, positions } = copy;
    const { region, bytes, initialized, alignment } = allocationOf(graph, index);
    const size = bytes.length;
    if (drawing && (region === "heap" || region === "stack")) {
      let target = positions.get(index);
      if (target === undefined) {
        const used = initialized ? initialized.findLastIndex((flag) => flag !== 0) + 1 : size;
        const piece: Piece = { onHeap: region === "heap", size, used, alignment, image: blank(size), links: [] };
        target = drawing.push(piece) - 1;
        positions.set(index, target);
        this.pending.push(() => this.drawAllocation(copy, index, piece, 0));
      }
      canvas.links.push({ offset, target, addend });
      return;
    }
    const key = `allocation ${graph.id} ${index}`;
    let variable = this.variables.get(key);
    if (variable === undefined) {
      const image = blank(size);
      // What a read-only value points to may still change: copying a string counts a reference.
      variable = this.variable(key, region === "constant" ? "constant" : "writable", size, alignment, image);
      this.named(variable, graph, `${index}`);
      this.pending.push(() => this.drawAllocation({ ...copy, drawing: undefined }, index, { image, links: [] }, 0));
    }
    canvas.image.addresses.push({ offset, value: addressOf(variable, addend) });
  }
}

function blank(size: number): Image {
  if (size > MAXIMUM_MEGABYTES * 2 ** 20)
    fail("constant-too-large", undefined, `this constant is larger than the limit of ${MAXIMUM_MEGABYTES} MB`);
  return { bytes: new Uint8Array(size), addresses: [] };
}
