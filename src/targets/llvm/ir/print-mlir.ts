/**
 * The `llvm` dialect as a module in MLIR's own LLVM dialect, in the syntax of MLIR 22.
 *
 * MLIR has no constant operands, so each use of a constant is preceded by the ops that make it.
 */

import { locationText } from "../../../ir/print.ts";
import { floatText } from "../../../ir/text/spelling.ts";
import { invariant } from "../../../support/diagnostics.ts";
import {
  addressOf,
  type BasicBlock,
  type Constant,
  type FunctionBody,
  type GlobalSymbol,
  type Instruction,
  type LlvmFunction,
  type LlvmModule,
  type LlvmVariable,
  laneType,
  type Parameter,
  PTR,
  type Signature,
  type Type,
  type Value,
} from "./dialect.ts";
import { quote, quoteBytes } from "./quote.ts";

/** The bits of infinity in each width of float. A quiet NaN has the next bit too. */
const INFINITY_BITS: Readonly<Record<number, bigint>> = { 16: 0x7c00n, 32: 0x7f800000n, 64: 0x7ff0000000000000n };
/** These are keywords of MLIR's. */
const ATOMIC_OPERATIONS: Readonly<Record<string, string>> = { and: "_and", or: "_or", xor: "_xor" };

/** A run of zeros this long is not worth spelling out. */
const LONG_RUN = 32;
const MOST_LISTED_ADDRESSES = 16;

function typeText(type: Type): string {
  switch (type.kind) {
    case "void":
      return "()";
    case "integer":
      return type.text;
    case "float":
      return `f${type.bits}`;
    case "pointer":
      return type.space === 0 ? "!llvm.ptr" : `!llvm.ptr<${type.space}>`;
    case "vector":
      return `vector<${type.length}x${typeText(type.element)}>`;
    case "array":
      return `!llvm.array<${type.length} x ${typeText(type.element)}>`;
    case "struct":
      return `!llvm.struct<(${type.fields.map(typeText).join(", ")})>`;
  }
}

function bytesType(size: number | string): string {
  return `!llvm.array<${size} x i8>`;
}

function numberText(type: Type, value: number | bigint): string {
  if (type.kind !== "float") {
    return type.text === "i1"
      ? `${Number(value) !== 0}`
      : `${BigInt.asIntN(type.kind === "integer" ? type.bits : 64, BigInt(value))}`;
  }
  const number = Number(value);
  if (Number.isFinite(number)) return floatText(number);
  const infinity = INFINITY_BITS[type.bits];
  const extra = Number.isNaN(number) ? (infinity & -infinity) >> 1n : number < 0 ? 1n << BigInt(type.bits - 1) : 0n;
  return `0x${(infinity | extra).toString(16).toUpperCase()}`;
}

/** From LLVM's spelling: `noalias`, `align 8`, `dereferenceable(8)` or `byval([8 x i8])`. */
function parameterAttribute(text: string): string {
  const [name, size] = text.match(/\w+/g) ?? [];
  if (size === undefined) return `llvm.${name}`;
  return `llvm.${name} = ${text.includes("[") ? bytesType(size) : `${size} : i64`}`;
}

/** One with a value is `"key"="value"` to LLVM. */
function functionAttribute(attribute: string): string {
  return attribute.startsWith('"') ? `[${attribute.replace('"="', '", "')}]` : quote(attribute);
}

function parameterText({ type, attributes = [] }: Parameter): string {
  return typeText(type) + (attributes.length > 0 ? ` {${attributes.map(parameterAttribute).join(", ")}}` : "");
}

function resultText(result: Parameter): string {
  return result.attributes?.length ? `(${parameterText(result)})` : typeText(result.type);
}

function functionType({ result, parameters, fixed }: Signature): string {
  const declared = parameters.slice(0, fixed).map(({ type }) => typeText(type));
  const all = fixed === undefined ? declared : [...declared, "..."];
  return `!llvm.func<${result.type.kind === "void" ? "void" : typeText(result.type)} (${all.join(", ")})>`;
}

function symbolName({ name }: GlobalSymbol): string {
  return `@${/^[a-zA-Z_][\w.]*$/.test(name) ? name : quote(name)}`;
}

function isIntrinsic(symbol: GlobalSymbol): boolean {
  return symbol.name.startsWith("llvm.");
}

function typesOf(values: readonly Value[]): string {
  return values.map(({ type }) => typeText(type)).join(", ");
}

/** A part of a variable. Without content it is zero. */
interface Piece {
  readonly type: string;
  readonly content?: Uint8Array | Constant;
}

/** The addresses in a variable, and the runs of bytes between them. */
function runsOf({ image: { bytes, addresses }, size }: LlvmVariable, pointerSize: number): Piece[] {
  const pieces: Piece[] = [];
  let position = 0;
  const fillTo = (end: number): void => {
    const run = bytes.subarray(position, end);
    const used = run.findLastIndex((byte) => byte !== 0) + 1;
    const spelled = used > 0 && run.length - used < LONG_RUN ? run.length : used;
    if (spelled > 0) pieces.push({ type: bytesType(spelled), content: run.subarray(0, spelled) });
    if (position + spelled < end) pieces.push({ type: bytesType(end - position - spelled) });
  };
  for (const { offset, value } of addresses) {
    fillTo(offset);
    pieces.push({ type: typeText(value.type), content: value });
    position = offset + pointerSize;
  }
  fillTo(size);
  return pieces;
}

/** A variable as nothing but pointers, its other bytes being read as little-endian addresses. */
function wordsOf({ image: { bytes, addresses }, size }: LlvmVariable, pointerSize: number): Piece[] {
  const placed = new Map(addresses.map(({ offset, value }) => [offset, value]));
  return Array.from({ length: Math.ceil(size / pointerSize) }, (_, i) => {
    const word = bytes.subarray(i * pointerSize, (i + 1) * pointerSize);
    const number = word.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    const content = placed.get(i * pointerSize) ?? (number === 0n ? undefined : addressOf(undefined, number));
    return { type: typeText(PTR), content };
  });
}

class Printer {
  private readonly lines: string[] = [];
  private temporaries = 0;
  /** What the one jump that ends a block passes to its target. */
  private readonly passed = new Map<BasicBlock, readonly Value[]>();

  constructor(
    private readonly module: LlvmModule,
    private readonly locations: boolean,
  ) {}

  print(): string {
    this.lines.push(`module attributes {llvm.target_triple = ${quote(this.module.triple)}} {`);
    for (const symbol of this.module.symbols) if (symbol.kind === "variable") this.variable(symbol);
    for (const symbol of this.module.symbols)
      if (symbol.kind === "function" && !isIntrinsic(symbol)) this.function(symbol);
    return [...this.lines, "}", ""].join("\n");
  }

  /** Writes an op that makes part of a constant, and gives its name. */
  private temporary(text: string): string {
    const name = `%c${this.temporaries++}`;
    this.lines.push(`    ${name} = ${text}`);
    return name;
  }

  private value(value: Value): string {
    const type = typeText(value.type);
    const lane = laneType(value.type);
    const literal = (text: string): string =>
      this.temporary(`llvm.mlir.constant(${type === "i1" ? text : `${text} : ${type}`}) : ${type}`);
    switch (value.kind) {
      case "local":
        return `%v${value.id}`;
      case "undef":
        return this.temporary(`llvm.mlir.undef : ${type}`);
      case "number":
        return literal(lane === value.type ? numberText(lane, value.value) : `dense<${numberText(lane, value.value)}>`);
      case "lanes":
        return literal(`dense<[${value.values.map((number) => numberText(lane, number)).join(", ")}]>`);
      case "address":
        return this.address(value, type);
    }
  }

  private address({ symbol, offset }: Constant & { kind: "address" }, type: string): string {
    const isZero = Number(offset) === 0;
    const bytes = (): string => this.temporary(`llvm.mlir.constant(${BigInt.asIntN(64, BigInt(offset))} : i64) : i64`);
    if (symbol === undefined)
      return this.temporary(isZero ? `llvm.mlir.zero : ${type}` : `llvm.inttoptr ${bytes()} : i64 to ${type}`);
    const base = this.temporary(`llvm.mlir.addressof ${symbolName(symbol)} : !llvm.ptr`);
    const moved = isZero
      ? base
      : this.temporary(`llvm.getelementptr ${base}[${bytes()}] : (!llvm.ptr, i64) -> !llvm.ptr, i8`);
    return type === "!llvm.ptr" ? moved : this.temporary(`llvm.addrspacecast ${moved} : !llvm.ptr to ${type}`);
  }

  private list(values: readonly Value[]): string {
    return values.map((value) => this.value(value)).join(", ");
  }

  private variable(variable: LlvmVariable): void {
    if (variable.linkage === "external") {
      this.lines.push(`  llvm.mlir.global external ${symbolName(variable)}() : !llvm.array<0 x i8>`);
      return;
    }
    const { bytes, addresses } = variable.image;
    const use = { data: "unnamed_addr constant ", constant: "constant ", writable: "", thread: "thread_local " }[
      variable.use
    ];
    const head = `  llvm.mlir.global private ${use}${symbolName(variable)}`;
    const alignment = `{alignment = ${variable.alignment} : i64}`;
    if (addresses.length === 0 && bytes.length === variable.size && bytes.length > 0) {
      this.lines.push(`${head}(${quoteBytes(bytes)}) ${alignment}`);
      return;
    }

    const { pointerSize } = this.module;
    // Every op of the initializer repeats the type, so that of a long table must not list its pieces.
    const isTable =
      addresses.length > MOST_LISTED_ADDRESSES &&
      addresses.every(({ offset, value }) => offset % pointerSize === 0 && value.type.text === PTR.text);
    const pieces = isTable ? wordsOf(variable, pointerSize) : runsOf(variable, pointerSize);
    const type = isTable
      ? `!llvm.array<${pieces.length} x !llvm.ptr>`
      : `!llvm.struct<packed (${pieces.map((piece) => piece.type).join(", ")})>`;
    this.lines.push(`${head}() ${alignment} : ${type} {`);
    let whole = this.temporary(`llvm.mlir.zero : ${type}`);
    for (const [i, { type: pieceType, content }] of pieces.entries()) {
      if (content === undefined) continue;
      const piece =
        content instanceof Uint8Array
          ? this.temporary(`llvm.mlir.constant(${quoteBytes(content)}) : ${pieceType}`)
          : this.value(content);
      whole = this.temporary(`llvm.insertvalue ${piece}, ${whole}[${i}] : ${type}`);
    }
    this.lines.push(`    llvm.return ${whole} : ${type}`, "  }");
  }

  private function(symbol: LlvmFunction): void {
    const { signature, body, linkage } = symbol;
    // MLIR passes on no attribute with arguments. Those only allow optimizations.
    const attributes = symbol.attributes.filter((attribute) => !attribute.endsWith(")"));
    const parameters = signature.parameters.map(
      (parameter, i) => (body ? `%v${body.arguments[i].id}: ` : "") + parameterText(parameter),
    );
    if (signature.fixed !== undefined) parameters.push("...");
    let head = `  llvm.func ${linkage === "external" ? "" : `${linkage} `}${symbolName(symbol)}(${parameters.join(", ")})`;
    if (signature.result.type.kind !== "void") head += ` -> ${resultText(signature.result)}`;
    if (attributes.length > 0) head += ` attributes {passthrough = [${attributes.map(functionAttribute).join(", ")}]}`;
    this.lines.push(body ? `${head} {` : head);
    if (body) this.body(body);
  }

  private body({ blocks }: FunctionBody): void {
    this.temporaries = 0;
    this.passed.clear();
    for (const block of blocks) for (const { from, values } of block.incoming) this.passed.set(from, values);
    for (const block of blocks) {
      const formals = block.arguments.map(({ id, type }) => `%v${id}: ${typeText(type)}`).join(", ");
      if (block !== blocks[0]) this.lines.push(`  ^b${block.id}${formals && `(${formals})`}:`);
      for (const instruction of block.instructions) {
        const { result, location } = instruction;
        const text = this.instruction(instruction, block);
        const place = this.locations && location ? ` loc(${locationText(location)})` : "";
        this.lines.push(`    ${result ? `%v${result.id} = ` : ""}${text}${place}`);
      }
    }
    this.lines.push("  }");
  }

  private instruction(instruction: Instruction, block: BasicBlock): string {
    const { form, operands, result } = instruction;
    const [first, second, third] = operands;
    const type = result ? typeText(result.type) : "()";
    const own = first && typeText(first.type);
    switch (form.kind) {
      case "binary": {
        const flags = form.contract ? " {fastmathFlags = #llvm.fastmath<contract>}" : "";
        return `llvm.${form.op} ${this.list(operands)}${flags} : ${type}`;
      }
      case "cast":
        return `llvm.${form.op} ${this.value(first)} : ${own} to ${type}`;
      case "icmp":
      case "fcmp":
        return `llvm.${form.kind} "${form.predicate}" ${this.list(operands)} : ${own}`;
      case "fneg":
        return `llvm.fneg ${this.value(first)} : ${type}`;
      case "select":
        return `llvm.select ${this.list(operands)} : ${own}, ${type}`;
      case "extractelement":
        return `llvm.extractelement ${this.value(first)}[${this.value(second)} : ${typesOf([second])}] : ${own}`;
      case "insertelement":
        return `llvm.insertelement ${this.list([second, first])}[${this.value(third)} : ${typesOf([third])}] : ${own}`;
      case "shufflevector":
        return `llvm.shufflevector ${this.list([first, second])} [${maskOf(third).join(", ")}] : ${own}`;
      case "extractvalue":
        return `llvm.extractvalue ${this.value(first)}[${form.index}] : ${own}`;
      case "insertvalue":
        return `llvm.insertvalue ${this.list([second, first])}[${form.index}] : ${own}`;
      case "alloca": {
        const one = this.temporary("llvm.mlir.constant(1 : i32) : i32");
        return `llvm.alloca ${one} x ${bytesType(form.size)} {alignment = ${form.alignment} : i64} : (i32) -> ${type}`;
      }
      case "load":
      case "store": {
        const head = `llvm.${form.kind}${form.volatile ? " volatile" : ""} ${this.list(operands)}`;
        const attributes = `alignment = ${form.alignment} : i64${form.nonTemporal ? ", nontemporal" : ""}`;
        const tail = `${form.ordering ? ` atomic ${form.ordering}` : ""} {${attributes}}`;
        return `${head}${tail} : ${typesOf(operands)}${result ? ` -> ${type}` : ""}`;
      }
      case "getelementptr": {
        const types = `(${typesOf(operands)}) -> ${type}, ${form.stride === 1 ? "i8" : bytesType(form.stride)}`;
        return `llvm.getelementptr inbounds ${this.value(first)}[${this.value(second)}] : ${types}`;
      }
      case "atomicrmw": {
        const operation = ATOMIC_OPERATIONS[form.operation] ?? form.operation;
        return `llvm.atomicrmw ${operation} ${this.list(operands)} ${form.ordering} : ${typesOf(operands)}`;
      }
      case "cmpxchg":
        return `llvm.cmpxchg ${this.list(operands)} ${form.success} ${form.failure} : ${typesOf([first, second])}`;
      case "fence":
        return `llvm.fence ${form.ordering}`;
      case "call":
        return this.call(form.signature, first, operands.slice(1));
      case "asm": {
        const code = `${form.sideEffects ? "has_side_effects " : ""}${quote(form.text)}, ${quote(form.constraints)}`;
        return `llvm.inline_asm ${code} ${this.list(operands)} : (${typesOf(operands)}) -> ${type}`;
      }
      case "br": {
        const labels = form.targets.map((target) => `^b${target.id}`).join(", ");
        if (first) return `llvm.cond_br ${this.value(first)}${form.unlikely ? " weights([1, 2000])" : ""}, ${labels}`;
        const values = this.passed.get(block) ?? [];
        return `llvm.br ${labels}${values.length > 0 ? `(${this.list(values)} : ${typesOf(values)})` : ""}`;
      }
      case "ret":
        return first ? `llvm.return ${this.value(first)} : ${own}` : "llvm.return";
      case "unreachable":
        return "llvm.unreachable";
    }
  }

  private call(signature: Signature, callee: Value, operands: readonly Value[]): string {
    const types = `(${signature.parameters.map(parameterText).join(", ")}) -> ${resultText(signature.result)}`;
    const symbol = callee.kind === "address" && Number(callee.offset) === 0 ? callee.symbol : undefined;
    if (symbol && isIntrinsic(symbol)) {
      return `llvm.call_intrinsic ${quote(symbol.name.replace(/\.\d+$/, ""))}(${this.list(operands)}) : ${types}`;
    }
    const variadic = signature.fixed === undefined ? "" : ` vararg(${functionType(signature)})`;
    // MLIR holds a call by name to the declaration, and a C function may be called under several signatures.
    if (symbol?.kind === "function" && functionType(symbol.signature) === functionType(signature)) {
      return `llvm.call ${symbolName(symbol)}(${this.list(operands)})${variadic} : ${types}`;
    }
    return `llvm.call ${this.value(callee)}(${this.list(operands)})${variadic} : !llvm.ptr, ${types}`;
  }
}

function maskOf(mask: Value): readonly (number | bigint)[] {
  invariant(mask.kind === "lanes", "the mask of a shuffle is not a list of lanes");
  return mask.values;
}

/** `module` must be a whole program, with no imports. */
export function printMlirModule(module: LlvmModule, locations: boolean): string {
  return new Printer(module, locations).print();
}
