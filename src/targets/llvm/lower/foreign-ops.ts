/** Lowers calls to C, to LLVM's intrinsics and to inline assembly. */

import { textValue } from "../../../dialects/meta.ts";
import type { Operation } from "../../../ir/operation.ts";
import { fail } from "../../../support/diagnostics.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import { ArrayType } from "../../../terms/types.ts";
import { cConvention } from "../abi/c-abi.ts";
import { callC } from "../abi/c-calls.ts";
import { givenToC, takenFromC } from "../abi/callbacks.ts";
import { addressOf, bundleOf, PTR, type Signature, type Type, type Value } from "../ir/dialect.ts";
import { forwardConstants } from "../passes/forward.ts";
import type { OpContext, OpLowerings } from "./context.ts";
import { integerOf } from "./memory-ops.ts";
import { loadValue, type Registers } from "./shapes.ts";

/** Operands of the portable intrinsics that LLVM insists on having as constants. */
const IMMEDIATE_OPERANDS: readonly (readonly [name: RegExp, positions: readonly number[]])[] = [
  [/^(abs|ctlz|cttz|is\.fpclass)(\.|$)/, [1]],
  [/^prefetch(\.|$)/, [1, 2, 3]],
  [/^(memcpy|memmove|memset)(\.|$)/, [3]],
  [/^[su](mul|div)\.fix(\.|$)/, [2]],
];

function unpack({ b, shapes }: OpContext, op: Operation, packed: Value): Registers[] {
  const { size, alignment } = shapes.of(op.operands[op.operands.length - 1].type);
  return op.term("types").args.map((type, i) => {
    const shape = shapes.of(type);
    return shape.size === 0 ? [] : loadValue(b, shape, b.load(PTR, b.offset(packed, i * size), { alignment }));
  });
}

function callPacked(context: OpContext, op: Operation, packed: Value, callee: (of: Signature) => Value): Registers {
  const { b, shapes, resolver } = context;
  const count = integerOf(op.term("fixed"));
  const fixed = count < 0 ? undefined : count;
  const [types, resultType] = [op.term("types").args, op.results[0]?.type];
  const convention = cConvention(shapes, resolver.target, types, resultType, fixed);
  const values = unpack(context, op, packed).map((value, i) => givenToC(context, types[i], value));
  return takenFromC(context, resultType, callC(b, convention, callee, values));
}

function flatTypes({ shapes }: OpContext, type: Term | undefined): readonly Type[] {
  if (type === undefined) return [];
  const { leaves, registers } = shapes.of(type);
  return leaves ? registers : fail("unsupported-abi", undefined, `'${showTerm(type)}' does not fit in registers`);
}

const UNALIGNED = { alignment: 1 };

/** Assembly has a register for each scalar, even of an array. */
function leavesOf(context: OpContext, type: Term): readonly { readonly type: Type; readonly offset: number }[] {
  const { shapes } = context;
  const { leaves } = shapes.of(type);
  if (leaves) return leaves;
  const within = (inner: Term, start: number): ReturnType<typeof leavesOf> =>
    leavesOf(context, inner).map((leaf) => ({ type: leaf.type, offset: start + leaf.offset }));
  if (type.is(ArrayType)) {
    const [element, count] = type.args;
    return Array.from({ length: integerOf(count) }, (_, i) => within(element, i * shapes.of(element).size)).flat();
  }
  const members =
    shapes.members(type) ?? fail("unsupported-abi", undefined, `'${showTerm(type)}' does not fit in registers`);
  return members.flatMap((member) => within(member.type, member.offset));
}

/** For code that takes and gives registers as they are, and may need some to be constants. */
function inRegisters(context: OpContext, op: Operation, packed: Value): { operands: Registers; result: Type } {
  for (const type of op.term("types").args) flatTypes(context, type);
  const operands = forwardConstants(context.b.block, unpack(context, op, packed).flat());
  return { operands, result: bundleOf(flatTypes(context, op.results[0]?.type)) };
}

export const FOREIGN_OPS: OpLowerings = {
  "ffi.call": (context, op, [packed]) =>
    callPacked(context, op, packed, (signature) =>
      addressOf(context.b.symbols.external(textValue(op.term("name")), signature)),
    ),

  "ffi.variable": ({ b }, op) => [addressOf(b.symbols.externalVariable(textValue(op.term("name"))))],

  "ffi.call_pointer": (context, op, [callee, packed]) => callPacked(context, op, packed, () => callee),

  "ffi.intrinsic"(context, op, [packed]) {
    const fullName = textValue(op.term("name"));
    if (!/^llvm\.[\w.]+$/.test(fullName)) {
      fail("bad-symbol", undefined, `${JSON.stringify(fullName)} is not the name of an LLVM intrinsic`);
    }
    const name = fullName.slice("llvm.".length);
    const { operands, result } = inRegisters(context, op, packed);
    const variable = IMMEDIATE_OPERANDS.find(([pattern]) => pattern.test(name))?.[1].find(
      (position) => operands[position]?.kind === "local",
    );
    if (variable !== undefined) {
      fail("immediate-operand", undefined, `argument ${variable + 1} of '${fullName}' must be known at compile time`);
    }
    return context.b.unbundle(context.b.intrinsic(name, operands, result));
  },

  "ffi.assembly"(context, op, [packed]) {
    const { b, shapes } = context;
    const types = op.term("types").args;
    const spread = unpack(context, op, packed).flatMap((registers, i) =>
      shapes.of(types[i]).leaves
        ? registers
        : leavesOf(context, types[i]).map(({ type, offset }) =>
            b.load(type, b.offset(registers[0], offset), UNALIGNED),
          ),
    );
    const [text, constraints] = [op.term("assembly"), op.term("constraints")].map(textValue);
    const form = { kind: "asm", text, constraints, sideEffects: integerOf(op.term("side_effects")) !== 0 } as const;
    const shape = op.results[0] && shapes.of(op.result.type);
    const outputs = shape ? leavesOf(context, op.result.type) : [];
    const result = bundleOf(outputs.map(({ type }) => type));
    const values = b.unbundle(b.emit(form, forwardConstants(b.block, spread), result));
    if (!shape || shape.leaves) return values;
    const home = b.alloca(shape.size, shape.alignment);
    for (const [i, { offset }] of outputs.entries()) b.store(values[i], b.offset(home, offset), UNALIGNED);
    return [home];
  },
};
