/** Random types, each spelled in C and in Mojo. */

export interface CType {
  readonly c: string;
  readonly mojo: string;
  /** At least its size. */
  readonly room: number;
  /** The C expression for each scalar inside, to follow a variable's name. */
  readonly leaves: readonly string[];
  /** The strongest trait that it has in Mojo, as an index into `TRAITS`. */
  readonly trait: number;
  /** What C makes of it as a variadic argument. */
  readonly promoted?: string;
  /** If all that it holds is one integer of under 32 bits, how both languages reach that. */
  readonly narrow?: string;
  /** Whether it or a member asks for more alignment than the stack has. */
  readonly overAligned?: boolean;
}

const TRAITS = ["Copyable", "ImplicitlyCopyable", "TrivialRegisterPassable"];
const MOST_ROOM = 512;

const scalar = (c: string, mojo: string, room: number, rest = {}): CType => ({
  c,
  mojo,
  room,
  leaves: [""],
  trait: 2,
  ...rest,
});
const narrow = (c: string, mojo: string) => scalar(c, mojo, 2, { promoted: "int", narrow: "" });
const vector = (element: string, dtype: string, length: number, size: number) =>
  scalar(`${element}_${size}`, `SIMD[DType.${dtype}, ${length}]`, size);

const BOOL = narrow("_Bool", "Bool");
const INTEGERS = [
  narrow("signed char", "Int8"),
  narrow("unsigned char", "UInt8"),
  narrow("short", "Int16"),
  narrow("unsigned short", "UInt16"),
  scalar("int", "Int32", 4),
  scalar("unsigned", "UInt32", 4),
  scalar("word", "Int", 8),
  scalar("POINTER", "Pointer[Int, MutUntrackedOrigin]", 8),
  scalar("POINTER", "Optional[Pointer[Int, MutUntrackedOrigin]]", 8, { trait: 1 }),
  scalar("__int128", "Int128", 16),
];
export const HALVES = [scalar("_Float16", "Float16", 2), scalar("__bf16", "BFloat16", 2)];
const FLOATS = [scalar("float", "Float32", 4, { promoted: "double" }), scalar("double", "Float64", 8)];
const VECTORS = [
  vector("char", "int8", 4, 4),
  vector("short", "int16", 4, 8),
  vector("float", "float32", 2, 8),
  vector("float", "float32", 4, 16),
  vector("word", "int64", 2, 16),
  vector("float", "float32", 8, 32),
];
const FLOATING = [...FLOATS, ...FLOATS, ...FLOATS, ...HALVES, ...VECTORS];
export const SCALARS = [BOOL, ...INTEGERS, ...INTEGERS, ...FLOATING];

export class CTypes {
  readonly c: string[] = [];
  readonly mojo: string[] = [];

  constructor(private readonly random: (bound: number) => number) {}

  pick<T>(choices: readonly T[]): T {
    return choices[this.random(choices.length)];
  }

  /** Conventions care most about small aggregates, and about those of one kind of float. */
  aggregate(): CType {
    for (;;) {
      const palette = this.pick([SCALARS, SCALARS, [this.pick(FLOATING)], [this.pick(FLOATING), this.pick(SCALARS)]]);
      const before = [this.c.length, this.mojo.length];
      const type = this.compound(palette, 2);
      if (type.room <= MOST_ROOM) return type;
      [this.c.length, this.mojo.length] = before;
    }
  }

  private member(palette: readonly CType[], depth: number): CType {
    const kind = this.random(8);
    if (depth === 0 || kind > 1) return this.pick(palette);
    return kind === 0 ? this.compound(palette, depth) : this.array(this.member(palette, depth - 1));
  }

  private array(element: CType): CType {
    const length = this.pick([1, 2, 2, 3, 4, 5, 17]);
    const c = `T${this.c.length}`;
    this.c.push(`typedef ${element.c} ${c}[${length}];`);
    const leaves = Array.from({ length }, (_, i) => element.leaves.map((leaf) => `[${i}]${leaf}`)).flat();
    return {
      c,
      mojo: `Array[${element.mojo}, ${length}]`,
      room: length * element.room,
      leaves,
      trait: 0,
      overAligned: element.overAligned,
    };
  }

  private compound(palette: readonly CType[], depth: number): CType {
    const members = Array.from({ length: this.pick([1, 1, 2, 2, 2, 3, 4, 5]) }, () => this.member(palette, depth - 1));
    const name = `T${this.c.length}`;
    const fields = members.map((member, i) => `${member.c} f${i};`).join(" ");
    const leaves = members.flatMap((member, i) => member.leaves.map((leaf) => `.f${i}${leaf}`));
    // Padding comes to less than the members do, or to the alignment asked for.
    const room = 2 * members.reduce((sum, member) => sum + member.room, 0) + 32;
    const trait = Math.min(this.random(4), ...members.map((member) => member.trait));
    const overAligned = members.some((member) => member.overAligned);
    // Another member could give a `_Bool` a value that it cannot have.
    if (!palette.includes(BOOL) && trait > 0 && this.random(4) === 0) {
      this.c.push(`typedef union { ${fields} } ${name};`);
      return {
        c: name,
        mojo: `UnsafeUnion[${members.map(({ mojo }) => mojo).join(", ")}]`,
        room,
        leaves,
        trait: 1,
        overAligned,
      };
    }
    const alignment = this.random(8) === 0 ? this.pick([8, 16, 16, 32]) : 0;
    this.c.push(`typedef struct ${alignment ? `__attribute__((aligned(${alignment}))) ` : ""}{ ${fields} } ${name};`);
    this.mojo.push(
      ...(alignment ? [`@align(${alignment})`] : []),
      `struct ${name}(${TRAITS[trait]}):`,
      ...members.map((member, i) => `    var f${i}: ${member.mojo}`),
    );
    const inner = members.length === 1 ? members[0].narrow : undefined;
    return {
      c: name,
      mojo: name,
      room,
      leaves,
      trait,
      overAligned: overAligned || alignment > 16,
      narrow: inner === undefined ? undefined : `.f0${inner}`,
    };
  }
}
