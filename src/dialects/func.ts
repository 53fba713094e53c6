/** Functions and calls. */

import { defineOp, Removable, Terminator } from "../ir/definition.ts";
import type { Operation } from "../ir/operation.ts";
import type { Term } from "../terms/term.ts";
import { PointerType, pointerType } from "../terms/types.ts";
import { callSyntax, functionSyntax, returnSyntax } from "./func-syntax.ts";
import * as rules from "./structure-rules.ts";

/**
 * What a function does with an operand. All but `value` are addresses: `read` and `mut` borrow, `take` consumes,
 * `result` is initialized on return and `error` on raising. `deinit` is `take` for a callee that skips the destructor.
 * Arguments come first, then the result if it is in memory, then the error slot if the function can raise.
 */
export type Effect = "value" | "read" | "mut" | "take" | "deinit" | "result" | "error";

export function effectsOf(op: Operation): readonly Effect[] {
  // The verifier holds the attribute to these words.
  return op.words("effects") as readonly Effect[];
}

/** Whether C passes by value an argument that we pass by address. `cType` is its entry in `cTypes`. */
export function isCopiedByC(effect: Effect | undefined, cType: Term): boolean {
  return (effect ?? "value") !== "value" && !cType.is(PointerType);
}

/** A function can stand for `malloc` or `calloc`, taking the size first, or for `free`, taking the address first. */
export const HEAP_ROLES = ["allocate", "zeroed", "release"] as const;
export type HeapRole = (typeof HEAP_ROLES)[number];

/**
 * Attributes:
 * - `name`; `effects`, one for each argument of its block; `argumentNames`.
 * - `parameters`: a list of its variables, which a `FunctionRef` gives values for. Empty in concrete IR.
 * - `result`: the type that `func.return` takes, if the result is not in memory.
 * - `resultType` and `errorType`: the types in its `result` and `error` slots, if it has them.
 * - `inline`: `always`, `never` or `hint`; `abi`: `C`; `export`: a symbol for the linker.
 * - `cTypes`: with `abi`, the types of the arguments as C sees them, if those are not the block's.
 * - `heap`: one of `HEAP_ROLES`.
 */
export const Func = defineOp({
  name: "func.func",
  summary: "A function. With parameters it is a generator of functions.",
  attributes: ["parameters"],
  regions: 1,
  syntax: functionSyntax,
  verify: rules.verifyFunction,
});

export const Return = defineOp({
  name: "func.return",
  summary: "Returns, with the result unless that is in memory.",
  operands: ["result"],
  variadic: true,
  traits: Terminator,
  syntax: returnSyntax,
  verify: rules.verifyReturn,
});

export const Raise = defineOp({
  name: "func.raise",
  summary: "Returns with the error slot initialized.",
  traits: Terminator,
  verify: rules.verifyRaise,
});

/**
 * `callee` becomes a `FunctionRef`, whose `effects` match the operands one for one. If the call has a region, that
 * runs when the callee raises, and never falls through. With an `error` operand and no region, it cannot raise.
 */
export const Call = defineOp({
  name: "func.call",
  summary: "Calls a function that is known at compile time.",
  operands: ["arguments"],
  variadic: true,
  attributes: ["callee"],
  regions: 1,
  result: "given",
  syntax: callSyntax,
  verify: rules.verifyCall,
});

/** Like `func.call`. The pointer is to a uniform entry or, with `abi` and `cTypes`, to a C function. */
export const CallIndirect = defineOp({
  name: "func.call_indirect",
  summary: "Calls through a function pointer, which `effects` counts as a value.",
  operands: ["callee", "arguments"],
  variadic: true,
  regions: 1,
  result: "given",
  verify: rules.verifyCall,
});

export const BindEnvironment = defineOp({
  name: "closure.bind",
  summary: "From here on, the environment is at this address.",
  operands: ["address"],
  attributes: ["environment"],
});

export const EnvironmentAddress = defineOp({
  name: "closure.environment",
  summary: "The address of an environment that this function has bound or has been passed.",
  attributes: ["environment"],
  result: "given",
});

export const SaveEnvironments = defineOp({
  name: "closure.save",
  summary: "The address of a new stack array that holds the environments which a term mentions.",
  attributes: ["of"],
  result: "given",
});

export const CountEnvironments = defineOp({
  name: "closure.count",
  summary: "The length of the array that 'closure.save' gives for a term.",
  attributes: ["of"],
  result: "given",
});

export const RestoreEnvironments = defineOp({
  name: "closure.restore",
  summary: "Binds saved environments again, in a function entered through a pointer, which brings none.",
  operands: ["saved"],
  attributes: ["of"],
});

/**
 * `packed` is the address of an array of the arguments' addresses, and `types` lists their types. A result of size
 * zero is `void`. `name` is a string.
 */
const FOREIGN = { operands: ["packed"], result: "given" } as const;

export const ExternalCall = defineOp({
  ...FOREIGN,
  name: "ffi.call",
  summary: "Calls a C function. If `fixed` is not negative, arguments after that many are variadic.",
  attributes: ["name", "types", "fixed"],
});

export const ExternalVariable = defineOp({
  name: "ffi.variable",
  summary: "The address of a variable that C defines.",
  attributes: ["name"],
  traits: Removable,
  result: pointerType,
});

export const PointerCall = defineOp({
  name: "ffi.call_pointer",
  summary: "Calls the C function at an address, as `ffi.call` does.",
  operands: ["callee", "packed"],
  attributes: ["types", "fixed"],
  result: "given",
});

export const Intrinsic = defineOp({
  ...FOREIGN,
  name: "ffi.intrinsic",
  summary: "Calls an LLVM intrinsic.",
  attributes: ["name", "types"],
});

export const InlineAssembly = defineOp({
  ...FOREIGN,
  name: "ffi.assembly",
  summary: "Inline assembly, with LLVM's constraint string.",
  attributes: ["assembly", "constraints", "types", "side_effects"],
});
