/**
 * WebAssembly's binary format, as much of it as the hot tier writes.
 *
 * Code is made of opcodes and numbers alone. The only text in a module is the fixed names of its imports and sections, so there is
 * no way for a program's names or strings to become code.
 */

/** Bytes, nested so that joining them copies nothing. */
export type Code = number | readonly Code[];

export const I32 = 0x7f;
export const I64 = 0x7e;
export const V128 = 0x7b;
export type ValueType = typeof I32 | typeof I64 | typeof V128;

export interface Signature {
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** The most that 32-bit addresses reach. */
export const MOST_PAGES = 0x1_0000;
export const PAGE_SIZE = 0x1_0000;

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

function signedLong(value: bigint): Code {
  if (value === BigInt.asIntN(32, value)) return signed(Number(value));
  return [Number(value & 0x7fn) | 0x80, signedLong(value >> 7n)];
}

/** Takes no byte, and marks the branch after it as seldom taken. V8 then keeps what that leads to from costing registers. */
const SELDOM = -1;

function flatten(code: Code, bytes: number[] = [], seldom: number[] = []): number[] {
  if (code === SELDOM) seldom.push(bytes.length);
  else if (typeof code === "number") bytes.push(code);
  else for (let i = 0; i < code.length; i++) flatten(code[i], bytes, seldom);
  return bytes;
}

const unary =
  (opcode: Code) =>
  (a: Code): Code => [a, opcode];
const binary =
  (opcode: Code) =>
  (a: Code, b: Code): Code => [a, b, opcode];
const load =
  (opcode: Code) =>
  (address: Code, offset: number): Code => [address, opcode, 0, unsigned(offset)];
const store =
  (opcode: Code) =>
  (address: Code, offset: number, value: Code): Code => [address, value, opcode, 0, unsigned(offset)];

export const i32 = {
  constant: (value: number): Code => [0x41, signed(value | 0)],
  load: load(0x28),
  store: store(0x36),
  isZero: unary(0x45),
  eq: binary(0x46),
  ne: binary(0x47),
  lt: binary(0x48),
  ltUnsigned: binary(0x49),
  add: binary(0x6a),
  sub: binary(0x6b),
  and: binary(0x71),
  or: binary(0x72),
  shr: binary(0x76),
  wrap: unary(0xa7),
} as const;

export const i64 = {
  constant: (value: bigint | number): Code => [0x42, signedLong(BigInt.asIntN(64, BigInt(value)))],
  load: load(0x29),
  store: store(0x37),
  isZero: unary(0x50),
  eq: binary(0x51),
  ne: binary(0x52),
  lt: binary(0x53),
  ltUnsigned: binary(0x54),
  le: binary(0x57),
  leUnsigned: binary(0x58),
  clz: unary(0x79),
  ctz: unary(0x7a),
  popcount: unary(0x7b),
  add: binary(0x7c),
  sub: binary(0x7d),
  mul: binary(0x7e),
  div: binary(0x7f),
  divUnsigned: binary(0x80),
  rem: binary(0x81),
  remUnsigned: binary(0x82),
  and: binary(0x83),
  or: binary(0x84),
  xor: binary(0x85),
  shl: binary(0x86),
  shr: binary(0x87),
  shrUnsigned: binary(0x88),
  extend: unary(0xad),
  extendSigned: unary(0xac),
  /** Of 1, 2, 4 or 8 bytes. */
  loadPart: (size: number, isSigned: boolean, address: Code, offset: number): Code =>
    load(size === 8 ? 0x29 : 0x30 + 2 * Math.log2(size) + (isSigned ? 0 : 1))(address, offset),
  storePart: (size: number, address: Code, offset: number, value: Code): Code =>
    store(size === 8 ? 0x37 : 0x3c + Math.log2(size))(address, offset, value),
} as const;

/** A value that costs nothing to repeat: a local or a constant. */
export type Word = Code;

/** Known by its identity, which spares the tests and the locals for what is certainly initialized. */
export const ZERO: Word = i64.constant(0);

/** The opcodes of the two float types come in the same order. Each takes and gives floats, but as named. */
function floats(comparisons: number, arithmetic: number, conversions: number, truncations: number) {
  return {
    eq: binary(comparisons),
    ne: binary(comparisons + 1),
    lt: binary(comparisons + 2),
    le: binary(comparisons + 4),
    abs: unary(arithmetic),
    neg: unary(arithmetic + 1),
    ceil: unary(arithmetic + 2),
    floor: unary(arithmetic + 3),
    trunc: unary(arithmetic + 4),
    nearest: unary(arithmetic + 5),
    sqrt: unary(arithmetic + 6),
    add: binary(arithmetic + 7),
    sub: binary(arithmetic + 8),
    mul: binary(arithmetic + 9),
    div: binary(arithmetic + 10),
    min: binary(arithmetic + 11),
    max: binary(arithmetic + 12),
    fromSigned: unary(conversions),
    fromUnsigned: unary(conversions + 1),
    fromOtherFloat: unary(conversions + 2),
    toSigned: unary([0xfc, truncations]),
    toUnsigned: unary([0xfc, truncations + 1]),
  } as const;
}

/** Bits are an `i64`. */
export const f32 = { ...floats(0x5b, 0x8b, 0xb4, 4), fromBits: unary([0xa7, 0xbe]), toBits: unary([0xbc, 0xad]) };
export const f64 = { ...floats(0x61, 0x99, 0xb9, 6), fromBits: unary(0xbf), toBits: unary(0xbd) };

const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];

export const VECTOR_SIZE = 16;

/** What takes no account of lanes, or takes them as bytes. A comparison sets all the bits of a byte. */
export const v128 = {
  load: load(simd(0)),
  store: store(simd(11)),
  constant: (byteAt: (position: number) => number): Code => [
    simd(12),
    Array.from({ length: VECTOR_SIZE }, (_, i) => byteAt(i)),
  ],
  swizzle: binary(simd(14)),
  eq: binary(simd(35)),
  ne: binary(simd(36)),
  lt: binary(simd(37)),
  ltUnsigned: binary(simd(38)),
  le: binary(simd(41)),
  leUnsigned: binary(simd(42)),
  not: unary(simd(77)),
  and: binary(simd(78)),
  or: binary(simd(80)),
  xor: binary(simd(81)),
  select: (mask: Code, a: Code, b: Code): Code => [a, b, mask, simd(82)],
  /** The top bit of each byte, in an `i32`. */
  topBits: unary(simd(100)),
} as const;

/** For lanes of 1, 2, 4 or 8 bytes. A lane comes and goes as an `i64`. Bytes have no `mul`, and words no `min` or `max`. */
export function integerLanes(size: number, isSigned: boolean) {
  const rank = Math.log2(size);
  const arithmetic = (opcode: number): Code => simd(opcode + 32 * rank);
  const narrowed = (lane: Code): Code => (size === 8 ? lane : i32.wrap(lane));
  const extraction = [21, 24, 27, 29][rank] + Number(size < 4 && !isSigned);
  const widen = size === 8 ? (lane: Code): Code => lane : isSigned ? i64.extendSigned : i64.extend;
  return {
    splat: (lane: Code): Code => [narrowed(lane), simd(15 + rank)],
    extract: (vector: Code, position: number): Code => widen([vector, simd(extraction), position]),
    replace: (vector: Code, lane: Code, position: number): Code => [
      vector,
      narrowed(lane),
      simd([23, 26, 28, 30][rank]),
      position,
    ],
    neg: unary(arithmetic(97)),
    add: binary(arithmetic(110)),
    sub: binary(arithmetic(113)),
    mul: binary(arithmetic(117)),
    min: binary(arithmetic(isSigned ? 118 : 119)),
    max: binary(arithmetic(isSigned ? 120 : 121)),
  } as const;
}

/** For lanes of 4 or 8 bytes. */
export function floatLanes(size: number) {
  const arithmetic = (opcode: number): Code => simd(size === 4 ? opcode : opcode + 12);
  return {
    abs: unary(arithmetic(224)),
    neg: unary(arithmetic(225)),
    sqrt: unary(arithmetic(227)),
    add: binary(arithmetic(228)),
    sub: binary(arithmetic(229)),
    mul: binary(arithmetic(230)),
    div: binary(arithmetic(231)),
  } as const;
}

export const UNREACHABLE: Code = 0x00;
export const RETURN: Code = 0x0f;
export const DROP: Code = 0x1a;

export const get = (local: number): Code => [0x20, unsigned(local)];
export const set = (local: number, value: Code): Code => [value, 0x21, unsigned(local)];
export const select = (condition: Code, a: Code, b: Code): Code => [a, b, condition, 0x1b];
export const call = (index: number, ...args: readonly Code[]): Code => [args, 0x10, unsigned(index)];
export const copyMemory = (to: Code, from: Code, size: Code): Code => [to, from, size, 0xfc, 10, 0, 0];

/** For statements with no branch out of them. */
export const when = (condition: Code, ...statements: readonly Code[]): Code => [
  condition,
  0x04,
  0x40,
  statements,
  0x0b,
];

export const rarely = (condition: Code, ...statements: readonly Code[]): Code => when([condition, SELDOM], statements);

/** Names a block or a loop that is open. */
export type Label = object;

export class FunctionWriter {
  private readonly locals: ValueType[] = [];
  private readonly body: Code[] = [];
  private readonly open: Label[] = [];

  constructor(readonly signature: Signature) {}

  /** Parameters included. */
  get localCount(): number {
    return this.signature.parameters.length + this.locals.length;
  }

  get localBytes(): number {
    return [...this.signature.parameters, ...this.locals].reduce(
      (sum, type) => sum + (type === V128 ? VECTOR_SIZE : 8),
      0,
    );
  }

  addLocal(type: ValueType): number {
    this.locals.push(type);
    return this.localCount - 1;
  }

  emit(...code: readonly Code[]): void {
    this.body.push(code);
  }

  /** For what is known only once the rest is written. */
  prepend(code: Code): void {
    this.body.unshift(code);
  }

  /** A branch to a block leaves it, and one to a loop repeats it. */
  begin(kind: "block" | "loop", label: Label = {}): Label {
    this.emit(kind === "block" ? 0x02 : 0x03, 0x40);
    this.open.push(label);
    return label;
  }

  beginIf(condition: Code): void {
    this.emit(condition, 0x04, 0x40);
    this.open.push({});
  }

  end(): void {
    this.emit(0x0b);
    this.open.pop();
  }

  /** A `condition` is taken to hold seldom. */
  branch(label: Label, condition?: Code): void {
    const depth = unsigned(this.open.length - 1 - this.open.lastIndexOf(label));
    this.emit(condition === undefined ? [0x0c, depth] : [condition, SELDOM, 0x0d, depth]);
  }

  encode(): { readonly body: Code; readonly hints: Code } {
    const seldom: number[] = [];
    const bytes = flatten([vector(this.locals.map((type) => [1, type])), this.body, 0x0b], [], seldom);
    return { body: vector(bytes), hints: vector(seldom.map((offset) => [unsigned(offset), 1, 0])) };
  }
}

function vector(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

function sized(code: Code): Code {
  return vector(flatten(code));
}

function name(text: "kiln" | "memory" | "table" | "outside" | "enter" | "metadata.code.branch_hint"): Code {
  return vector([...new TextEncoder().encode(text)]);
}

/** Every module imports a shared memory, a table, and one function, which is function 0. */
export class ModuleWriter {
  private readonly types = new Map<string, Code>();
  private readonly functions: FunctionWriter[] = [];

  constructor(private readonly outside: Signature) {}

  add(writer: FunctionWriter): number {
    return this.functions.push(writer);
  }

  callIndirect(signature: Signature, entry: Code, args: readonly Code[]): Code {
    return [args, entry, 0x11, this.typeOf(signature), 0];
  }

  /** With a number, its functions go into the table from that entry on. Else they are exported as these names. */
  encode(destination: number | readonly ("outside" | "enter")[]): Uint8Array<ArrayBuffer> {
    const imports = [
      [name("kiln"), name("outside"), 0, this.typeOf(this.outside)],
      [name("kiln"), name("table"), 1, 0x70, 0, 0],
      [name("kiln"), name("memory"), 2, 3, 0, unsigned(MOST_PAGES)],
    ];
    const functionTypes = this.functions.map(({ signature }) => this.typeOf(signature));
    const section = (id: number, items: readonly Code[]): Code => [id, sized(vector(items))];
    const indices = this.functions.map((_, i) => unsigned(i + 1));
    const entries = typeof destination === "number" ? [[0, i32.constant(destination), 0x0b, vector(indices)]] : [];
    const exports = typeof destination === "number" ? [] : destination.map((each, i) => [name(each), 0, indices[i]]);
    const encoded = this.functions.map((writer) => writer.encode());
    const sections = [
      section(1, [...this.types.values()]),
      section(2, imports),
      section(3, functionTypes),
      section(7, exports),
      section(9, entries),
      [0, sized([name("metadata.code.branch_hint"), vector(encoded.map(({ hints }, i) => [indices[i], hints]))])],
      section(
        10,
        encoded.map(({ body }) => body),
      ),
    ];
    return Uint8Array.from(flatten([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, sections]));
  }

  private typeOf({ parameters, results }: Signature): Code {
    const key = `${parameters} ${results}`;
    if (!this.types.has(key)) this.types.set(key, [0x60, vector(parameters), vector(results)]);
    return unsigned([...this.types.keys()].indexOf(key));
  }
}
