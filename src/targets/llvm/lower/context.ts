/** What the lowering of each op may use. */

import type { Resolver } from "../../../elaborate/resolver.ts";
import type { Value as IrValue, Operation } from "../../../ir/operation.ts";
import type { Span } from "../../../support/source.ts";
import type { LlvmVariable, Value } from "../ir/dialect.ts";
import type { Emitter } from "../ir/emitter.ts";
import type { Constants } from "./constants.ts";
import type { Registers, Shapes } from "./shapes.ts";

export interface OpContext {
  readonly b: Emitter;
  readonly resolver: Resolver;
  readonly shapes: Shapes;
  readonly constants: Constants;
  /** Whether a multiplication and an addition may be fused. */
  readonly contract: boolean;
  registers(value: IrValue): Registers;
  /** The address that a `device.code` op gives. */
  codeTable(op: Operation): Value;
  /** The text of a line in a trace: a place, with the name of its function. */
  frame(span: Span): LlvmVariable;
  /** A byte that all the instances of a statement share, and the text of its place. */
  statement(span: Span): readonly [flag: LlvmVariable, place: LlvmVariable];
}

/** Gives the op's result, if it has one. `operands` has the first register of each, which for most is the only one. */
export type OpLowering = (context: OpContext, op: Operation, operands: Registers) => Value | Registers | undefined;

/** Keyed on the names of ops. */
export type OpLowerings = Readonly<Record<string, OpLowering>>;
