/** Lowers the atomic ops. */

import { scopeNamed, type ThreadScope } from "../../../dialects/memory-order.ts";
import { textValue } from "../../../dialects/meta.ts";
import type { Operation } from "../../../ir/operation.ts";
import { fail } from "../../../support/diagnostics.ts";
import { showTerm } from "../../../terms/print.ts";
import type { Term } from "../../../terms/term.ts";
import { knownDType } from "../../../terms/types.ts";
import { termAttribute } from "../abi/convention.ts";
import { bundleOf, I1, I8, integerType, type Type, type Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import type { OpContext, OpLowerings } from "./context.ts";
import { FLOAT_LANES } from "./float-lanes.ts";
import { loadLeaf, storeLeaf } from "./shapes.ts";

const ORDERINGS: readonly string[] = [
  "not_atomic",
  "unordered",
  "monotonic",
  "acquire",
  "release",
  "acq_rel",
  "seq_cst",
];

/** What each kind of access does instead of an ordering that LLVM does not allow it. It is never weaker. */
const FOR_UPDATE: Readonly<Record<string, string>> = { not_atomic: "monotonic", unordered: "monotonic" };
const FOR_LOAD = { ...FOR_UPDATE, release: "monotonic", acq_rel: "acquire" };
const FOR_STORE = { ...FOR_UPDATE, acquire: "monotonic", acq_rel: "release" };

const UPDATES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  bool: { and: "and", or: "or", xor: "xor", min: "and", max: "or", xchg: "xchg" },
  signed: { add: "add", sub: "sub", and: "and", or: "or", xor: "xor", min: "min", max: "max", xchg: "xchg" },
  unsigned: { add: "add", sub: "sub", and: "and", or: "or", xor: "xor", min: "umin", max: "umax", xchg: "xchg" },
  float: { add: "fadd", sub: "fsub", min: "fmin", max: "fmax", xchg: "xchg" },
  bits: { xchg: "xchg" },
};

function orderingOf(op: Operation, name: string, substitutes: Readonly<Record<string, string>>): string {
  const ordering = textValue(op.term(name));
  if (!ORDERINGS.includes(ordering)) fail("bad-ordering", undefined, `'${ordering}' is not a memory ordering`);
  return substitutes[ordering] ?? ordering;
}

function scopeOf(op: Operation): ThreadScope | undefined {
  const name = termAttribute(op, "scope");
  return name && scopeNamed(textValue(name));
}

function scalarOf({ shapes, resolver }: OpContext, source: Term): { readonly type: Type; readonly size: number } {
  const { leaves, size } = shapes.of(source);
  if (leaves?.length !== 1 || leaves[0].type.kind === "vector" || size * 8 > resolver.target.pointerWidth) {
    fail("unsupported-atomic", undefined, `'${showTerm(source)}' cannot be accessed atomically`);
  }
  return { type: leaves[0].type, size };
}

function inMemory(b: Emitter, value: Value): Value {
  return value.type.text === I1.text ? b.cast("zext", value, I8) : value;
}

/** For a float of 16 bits that LLVM does not compute with. Gives the value from before. */
function updateByExchanging(context: OpContext, op: Operation, address: Value, update: (old: Value) => Value): Value {
  const { b } = context;
  const [bits, scope] = [integerType(16), scopeOf(op)];
  const [again, done] = [b.newBlock([bits], true), b.newBlock()];
  b.jump(again, [b.load(bits, address, { alignment: 2, ordering: "monotonic", scope })]);
  b.enter(again);
  const [old] = again.arguments;
  const form = {
    kind: "cmpxchg",
    success: orderingOf(op, "ordering", FOR_UPDATE),
    failure: "monotonic",
    scope,
  } as const;
  const [found, exchanged] = b.unbundle(b.emit(form, [address, old, update(old)], bundleOf([bits, I1])));
  const [, missed] = b.branch(exchanged, false, [done, b.newBlock()]);
  b.enter(missed);
  b.jump(again, [found]);
  b.enter(done);
  return old;
}

export const ATOMIC_OPS: OpLowerings = {
  "atomic.load"(context, op, [address]) {
    const { type, size } = scalarOf(context, op.result.type);
    const ordering = orderingOf(op, "ordering", FOR_LOAD);
    return loadLeaf(context.b, type, address, { alignment: size, ordering, scope: scopeOf(op) });
  },

  "atomic.store"(context, op, [value, address]) {
    const { size } = scalarOf(context, op.operands[0].type);
    const ordering = orderingOf(op, "ordering", FOR_STORE);
    storeLeaf(context.b, value, address, { alignment: size, ordering, scope: scopeOf(op) });
    return undefined;
  },

  "atomic.update"(context, op, [value, address]) {
    const { b } = context;
    const { type } = scalarOf(context, op.result.type);
    const dtype = knownDType(op.result.type);
    const name = textValue(op.term("operation"));
    const isHeldAsBits = dtype?.category === "float" && type.kind !== "float";
    if (isHeldAsBits && dtype.width === 16 && ["add", "sub", "min", "max"].includes(name))
      return updateByExchanging(context, op, address, (old) => FLOAT_LANES[name](b, [old, value], dtype, context));
    const available = UPDATES[isHeldAsBits ? "bits" : (dtype?.category ?? "bits")];
    if (!Object.hasOwn(available, name)) {
      fail("unsupported-atomic", undefined, `there is no atomic '${name}' on '${showTerm(op.result.type)}'`);
    }
    const operand = inMemory(b, value);
    const ordering = orderingOf(op, "ordering", FOR_UPDATE);
    const form = { kind: "atomicrmw", operation: available[name], ordering, scope: scopeOf(op) } as const;
    return b.cast("trunc", b.emit(form, [address, operand], operand.type), type);
  },

  "atomic.compare_exchange"(context, op, [address, expected, desired]) {
    const { b } = context;
    const { type, size } = scalarOf(context, op.operands[2].type);
    const bits = type.kind === "pointer" ? type : integerType(size * 8);
    const access = { alignment: size };
    const operands = [address, b.load(bits, expected, access), b.cast("bitcast", inMemory(b, desired), bits)];
    const orderings = { success: orderingOf(op, "success", FOR_UPDATE), failure: orderingOf(op, "failure", FOR_LOAD) };
    const form = { kind: "cmpxchg", ...orderings, scope: scopeOf(op) } as const;
    const [found, exchanged] = b.unbundle(b.emit(form, operands, bundleOf([bits, I1])));
    b.store(found, expected, access);
    return exchanged;
  },

  "atomic.fence"({ b }, op) {
    const ordering = orderingOf(op, "ordering", FOR_UPDATE);
    return ordering === "monotonic" ? undefined : b.emit({ kind: "fence", ordering, scope: scopeOf(op) }, []);
  },
};
