/**
 * Lets C call a function value that lacks `abi("C")`, as real programs expect of `pthread_create` and `signal`.
 *
 * Such a value is the address of a uniform entry, and may be known only at run time. So each signature has a row of
 * entries for C, each of which calls the value in a slot of its own. A value takes the first free slot, for good.
 */

import { fail } from "../../../support/diagnostics.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import { ArrayType, FunctionType, pointerType, ReferenceType } from "../../../terms/types.ts";
import { addressSize, systemOf } from "../../systems.ts";
import {
  addressOf,
  bundleOf,
  constant,
  I1,
  I32,
  integerType,
  type LlvmFunction,
  PTR,
  type Signature,
  type Value,
} from "../ir/dialect.ts";
import { Emitter } from "../ir/emitter.ts";
import type { OpContext } from "../lower/context.ts";
import { type Registers, type Shapes, storeValue, viewValue } from "../lower/shapes.ts";
import { type CConvention, cConvention } from "./c-abi.ts";
import { answerC, cSignature } from "./c-calls.ts";

const SLOTS = 32;
const FULL = `error: over ${SLOTS} functions of one type have been given to C; declare them with 'abi("C")'\n`;
const SLOT_ACCESS = { alignment: 8, ordering: "acquire" };
const CONVERSION: Signature = { result: { type: PTR }, parameters: [{ type: PTR }] };

type Context = Pick<OpContext, "b" | "resolver" | "shapes" | "constants">;

class Row {
  private readonly convention: CConvention;
  /** For each argument, whether C gives its address. */
  private readonly areLent: readonly boolean[];
  private readonly name: string;

  constructor(
    private readonly context: Context,
    type: Term,
  ) {
    const { resolver, shapes } = context;
    const formals = type.as(FunctionType)?.data.arguments ?? [];
    const address = pointerType(resolver.terms);
    this.areLent = formals.map(({ convention }, i) => /mut|ref/.test(convention) || type.args[i].is(ReferenceType));
    const result = type.args[formals.length];
    const types = this.areLent.map((isLent, i) => (isLent ? address : type.args[i]));
    this.convention = cConvention(shapes, resolver.target, types, result.is(ReferenceType) ? address : result);
    const parts = [...this.convention.arguments, this.convention.result].map(
      ({ kind, shape, parameters }, i) =>
        `${this.areLent[i] ? "lent" : kind} ${shape.size} ${shape.alignment} ${parameters.map((each) => [each.type.text, each.attributes])}`,
    );
    this.name = `#callback(${parts.join("; ")})`;
  }

  entryFor(value: Value): Value {
    const { triple } = this.context.resolver.target;
    return this.convert("entry", value, (b, [wanted]) => {
      // Such as `SIG_DFL` and `SIG_IGN`. In WebAssembly, functions have small numbers too.
      const reserved = addressSize(triple) === 4 ? 1 : 4096;
      returnIf(b, b.icmp("ult", b.cast("ptrtoint", wanted, b.word), reserved), wanted);
      const none = addressOf(undefined);
      for (let i = 0; i < SLOTS; i++) {
        const form = { kind: "cmpxchg", success: "acq_rel", failure: "acquire" } as const;
        const [found, isNew] = b.unbundle(b.emit(form, [this.slot(i), none, wanted], bundleOf([PTR, I1])));
        returnIf(b, b.binary("or", isNew, b.icmp("eq", found, wanted)), addressOf(this.entry(i)));
      }
      const size = constant(integerType(8 * addressSize(triple)), FULL.length);
      b.callLibrary("write", size.type, [constant(I32, 2), addressOf(this.context.constants.text(FULL)), size]);
      b.abort();
      b.emit({ kind: "unreachable" }, []);
    });
  }

  valueBehind(entry: Value): Value {
    return this.convert("value", entry, (b, [given]) => {
      for (let i = 0; i < SLOTS; i++)
        returnIf(b, b.icmp("eq", given, addressOf(this.entry(i))), b.load(PTR, this.slot(i), SLOT_ACCESS));
      b.return([given], PTR);
    });
  }

  private convert(name: string, operand: Value, write: (b: Emitter, args: Registers) => void): Value {
    const helper = this.helper(name, CONVERSION, (b) => write(b, b.arguments));
    return this.context.b.call(addressOf(helper), CONVERSION, [operand]);
  }

  private slot(position: number): Value {
    return addressOf(this.context.b.symbols.global(this.name, 8 * SLOTS, 8), 8 * position);
  }

  private entry(position: number): LlvmFunction {
    const { convention } = this;
    return this.helper(`${position}`, cSignature(convention), (b) =>
      answerC(b, convention, (values) => {
        const addresses = values.map((value, i) => {
          if (this.areLent[i]) return value[0];
          const { shape } = convention.arguments[i];
          const place = b.alloca(shape.size, shape.alignment);
          storeValue(b, shape, value, place);
          return place;
        });
        const { shape } = convention.result;
        const result = b.alloca(shape.size, shape.alignment);
        // Nothing is raised, so any address will do for the error.
        const operands = [...addresses, result, result];
        const uniform = { result: { type: I1 }, parameters: operands.map(() => ({ type: PTR })) };
        b.call(b.load(PTR, this.slot(position), SLOT_ACCESS), uniform, operands, true);
        return viewValue(b, shape, result);
      }),
    );
  }

  private helper(name: string, signature: Signature, write: (b: Emitter) => void): LlvmFunction {
    const { symbols } = this.context.b;
    const { target } = this.context.resolver;
    return symbols.helper(`${this.name}.${name}`, signature, () => {
      const b = new Emitter(symbols, signature, target.pointerWidth, systemOf(target.triple));
      write(b);
      return b.finish();
    });
  }
}

function returnIf(b: Emitter, condition: Value, result: Value): void {
  const [yes, no] = b.branch(condition);
  b.enter(yes);
  b.return([result], PTR);
  b.enter(no);
}

/** C could not call one that raises or is variadic, so that can only be passing through. */
function needsEntry(type: Term): boolean {
  const shape = type.as(FunctionType)?.data;
  if (shape?.abi !== "" || shape.arguments.some(({ variadic }) => variadic)) return false;
  return showTerm(type.args[shape.arguments.length + 1]) === "Never";
}

/** An array or a union may hold no value at all, as that of an empty `Optional` does. */
function functionIn(shapes: Shapes, type: Term, where: "anywhere" | "uncertain"): Term | undefined {
  if (needsEntry(type)) return where === "anywhere" ? type : undefined;
  if (shapes.of(type).size === 0) return undefined;
  if (type.is(ArrayType)) return functionIn(shapes, type.args[0], "anywhere");
  const within = shapes.of(type).leaves ? where : "anywhere";
  return shapes
    .members(type)
    ?.map((member) => functionIn(shapes, member.type, within))
    .find(Boolean);
}

function converted(
  context: Context,
  type: Term | undefined,
  value: Registers,
  way: "entryFor" | "valueBehind",
): Registers {
  if (type === undefined) return value;
  const hidden = functionIn(context.shapes, type, "uncertain");
  if (hidden)
    fail("unsupported-abi", undefined, `C cannot call the '${showTerm(hidden)}' in a '${showTerm(type)}'`, [
      { message: "give the function and its type 'abi(\"C\")'" },
    ]);
  const { leaves } = context.shapes.of(type);
  return value.map((part, i) =>
    leaves?.[i] && needsEntry(leaves[i].source) ? new Row(context, leaves[i].source)[way](part) : part,
  );
}

/** Any value on its way to C. */
export function givenToC(context: Context, type: Term | undefined, value: Registers): Registers {
  return converted(context, type, value, "entryFor");
}

/** Any value on its way from C, which may be handing back what it was given. */
export function takenFromC(context: Context, type: Term | undefined, value: Registers): Registers {
  return converted(context, type, value, "valueBehind");
}
