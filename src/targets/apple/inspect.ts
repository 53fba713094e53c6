/** Questions that several passes ask about instructions and values. */

import type { Location } from "../../ir/operation.ts";
import type { Code } from "../../support/codes.ts";
import { fail } from "../../support/diagnostics.ts";
import {
  type FunctionBody,
  type Instruction,
  type LlvmVariable,
  laneBits,
  type Type,
  type Value,
} from "../llvm/ir/dialect.ts";

export function instructionsOf(body: FunctionBody): Instruction[] {
  return body.blocks.flatMap((block) => block.instructions);
}

/** The name of the function that an instruction calls directly. */
export function calleeOf({ form, operands: [callee] }: Instruction): string | undefined {
  return form.kind === "call" && callee.kind === "address" ? callee.symbol?.name : undefined;
}

/** The name of an LLVM intrinsic, without the `llvm.` before it and the types after it. */
export function intrinsicOf(instruction: Instruction): string | undefined {
  const name = calleeOf(instruction);
  if (!name?.startsWith("llvm.")) return undefined;
  return name.replace(/^llvm\.(experimental\.)?/, "").replace(/(\.(v\d+)?(\d+|([ifp]|bf)\d+))+$/, "");
}

export function isCopy(instruction: Instruction): boolean {
  return /^mem(cpy|move)$/.test(intrinsicOf(instruction) ?? "");
}

export function spaceOf({ type }: Value): number {
  return type.kind === "pointer" ? type.space : 0;
}

export function variableOf(value: Value): LlvmVariable | undefined {
  return value.kind === "address" && value.symbol?.kind === "variable" ? value.symbol : undefined;
}

export function isFunction(value: Value): boolean {
  return value.kind === "address" && value.symbol?.kind === "function";
}

export function variablesOf(body: FunctionBody): LlvmVariable[] {
  const used = body.blocks.flatMap(({ incoming, instructions }) => [
    ...incoming.flatMap(({ values }) => values),
    ...instructions.flatMap(({ operands }) => operands),
  ]);
  return [...new Set(used.flatMap((value) => variableOf(value) ?? []))];
}

export function definitionOf(value: Value): Instruction | undefined {
  return value.kind === "local" ? value.definition : undefined;
}

export function isAlloca(value: Value): boolean {
  return definitionOf(value)?.form.kind === "alloca";
}

/** The value of an integer constant, read as signed. */
export function signedValue(value: Value): bigint | undefined {
  if (value.kind !== "number" || value.type.kind !== "integer") return undefined;
  return BigInt.asIntN(value.type.bits, BigInt(value.value));
}

/** The bytes that a load or store of `type` touches. */
export function sizeOf(type: Type): number {
  if (type.kind === "vector" || type.kind === "array") return type.length * sizeOf(type.element);
  return type.kind === "pointer" ? 8 : Math.ceil(laneBits(type) / 8);
}

export interface Place {
  readonly base: Value;
  readonly offset: number;
}

/** An address as a constant distance from one that is not such a sum. */
export function placeOf(address: Value): Place {
  const definition = definitionOf(address);
  if (definition === undefined) return { base: address, offset: 0 };
  const { form, operands } = definition;
  if (form.kind === "cast" && form.op === "addrspacecast") return placeOf(operands[0]);
  const index = form.kind === "getelementptr" ? signedValue(operands[1]) : undefined;
  if (form.kind !== "getelementptr" || index === undefined) return { base: address, offset: 0 };
  const { base, offset } = placeOf(operands[0]);
  return { base, offset: offset + Number(index) * form.stride };
}

/** The innermost line outside the library that led to `location`. */
export function usersPlace(location: Location | undefined): Location | undefined {
  return location?.span.file.isLibrary ? usersPlace(location.inlinedAt) : location;
}

/** Reports something that Apple's GPUs cannot do, at the user's line. */
export function refuse(code: Code, location: Location | undefined, message: string): never {
  const place = usersPlace(location) ?? location;
  const notes = [];
  if (location && place !== location) notes.push({ at: location.span, message: "it is needed here" });
  for (let caller = usersPlace(place?.inlinedAt); caller; caller = usersPlace(caller.inlinedAt)) {
    notes.push({ at: caller.span, message: "called from here" });
  }
  return fail(code, place?.span, message, notes);
}
