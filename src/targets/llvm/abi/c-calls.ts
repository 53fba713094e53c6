/** Both sides of a call in C's convention. */

import { bundleOf, F64, I32, I64, type Signature, type Value, VOID } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import { loadValue, type Registers, storeValue, viewValue } from "../lower/shapes.ts";
import type { CConvention } from "./c-abi.ts";
import { isSigned, type Passing } from "./c-passing.ts";

const PIECE = { alignment: 8 };

/** Room for a value, rounded up so that its last piece can be accessed whole. Windows wants a copy aligned to 16. */
function roomFor(b: Emitter, { shape, kind }: Passing): Value {
  return b.alloca(Math.ceil(shape.size / 8) * 8, Math.max(shape.alignment, kind === "memory" ? 16 : 8));
}

function toC(b: Emitter, passing: Passing, value: Registers): Registers {
  if (passing.kind === "direct") return value;
  const { leaves } = passing.shape;
  // Programs wrap an integer in a struct where C has an enum or flags, and C may count on those being widened.
  if (leaves?.length === 1 && leaves[0].type.kind === "integer" && passing.parameters[0].type === I64) {
    if (leaves[0].type.bits <= 64) return [b.cast(isSigned(leaves[0]) ? "sext" : "zext", value[0], I64)];
  }
  const room = roomFor(b, passing);
  storeValue(b, passing.shape, value, room);
  if (passing.kind === "memory") return [room];
  return passing.parameters.map(({ type }, i) => b.load(type, b.offset(room, 8 * i), PIECE));
}

function fromC(b: Emitter, passing: Passing, parts: Registers): Registers {
  if (passing.kind === "direct") return parts;
  if (passing.kind === "memory") return loadValue(b, passing.shape, parts[0]);
  const { leaves } = passing.shape;
  if (leaves?.length === 1 && leaves[0].type.text === I64.text && parts[0].type.text === I32.text)
    return [b.resize(parts[0], 64, isSigned(leaves[0]))];
  const room = roomFor(b, passing);
  for (const [i, part] of parts.entries()) b.store(part, b.offset(room, 8 * i), PIECE);
  return viewValue(b, passing.shape, room);
}

export function cSignature({ arguments: passed, result, fixed }: CConvention): Signature {
  const hidden = result.kind === "memory" ? result.parameters : [];
  const parametersOf = (count?: number) => [...hidden, ...passed.slice(0, count).flatMap((each) => each.parameters)];
  const returned = result.kind === "memory" ? [{ type: VOID }] : result.parameters;
  return {
    result: returned.length === 1 ? returned[0] : { type: bundleOf(returned.map(({ type }) => type)) },
    parameters: parametersOf(),
    fixed: fixed === undefined ? undefined : parametersOf(fixed).length,
  };
}

/** C's default promotions for a variadic argument. */
function promote(b: Emitter, passing: Passing, value: Registers): Value | undefined {
  const leaf = passing.kind === "direct" ? passing.shape.leaves?.[0] : undefined;
  if (leaf?.type.kind === "float") return b.cast("fpext", value[0], F64);
  if (leaf?.type.kind !== "integer" || leaf.type.bits >= 32) return undefined;
  return b.cast(isSigned(leaf) ? "sext" : "zext", value[0], I32);
}

export function callC(
  b: Emitter,
  convention: CConvention,
  callee: (signature: Signature) => Value,
  values: readonly Registers[],
): Registers {
  const { result, fixed } = convention;
  const operands = result.kind === "memory" ? [roomFor(b, result)] : [];
  const passed = convention.arguments.map((passing, i) => {
    const promoted = fixed !== undefined && i >= fixed ? promote(b, passing, values[i]) : undefined;
    operands.push(...(promoted ? [promoted] : toC(b, passing, values[i])));
    return promoted ? { ...passing, parameters: [{ type: promoted.type }] } : passing;
  });
  const signature = cSignature({ arguments: passed, result, fixed });
  const returned = b.call(callee(signature), signature, operands);
  return result.kind === "memory" ? viewValue(b, result.shape, operands[0]) : fromC(b, result, b.unbundle(returned));
}

/** Fills in a function whose signature is `cSignature(convention)`. */
export function answerC(b: Emitter, convention: CConvention, body: (values: Registers[]) => Registers): void {
  const { result } = convention;
  const remaining = b.arguments.slice(result.kind === "memory" ? 1 : 0);
  const value = body(convention.arguments.map((each) => fromC(b, each, remaining.splice(0, each.parameters.length))));
  if (result.kind === "memory") storeValue(b, result.shape, value, b.arguments[0]);
  b.return(result.kind === "memory" ? [] : toC(b, result, value), cSignature(convention).result.type);
}
