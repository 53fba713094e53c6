/** Lowers the ops that keep the trace of an error, and the one for coverage. */

import { TRACE } from "../../../dialects/trace.ts";
import { placeOf } from "../../../elaborate/places.ts";
import type { Operation } from "../../../ir/operation.ts";
import { hashText } from "../../../support/hash.ts";
import { textOf } from "../../../support/source.ts";
import { boolValue } from "../../../terms/types.ts";
import { termAttribute } from "../abi/convention.ts";
import { addressOf, constant, I32, integerType, type LlvmFunction, PTR, type Value, VOID } from "../ir/dialect.ts";
import { Emitter } from "../ir/emitter.ts";
import type { OpContext, OpLowering, OpLowerings } from "./context.ts";

const WORD = { alignment: 8 };
const NOTE = { result: { type: VOID }, parameters: [{ type: PTR }] };
const REACH = { result: { type: VOID }, parameters: [{ type: PTR }, { type: PTR }] };
const FLAG = integerType(8);
const RELAXED = { alignment: 1, ordering: "monotonic" };

function field(b: Emitter, name: "length" | "caught" | "places"): Value {
  const trace = b.symbols.global(TRACE.name, 8 * (TRACE.places + TRACE.capacity), 8, "thread");
  return addressOf(trace, 8 * TRACE[name]);
}

/** The first half of the list keeps the earliest places, and the second goes round with the latest. */
function noteFunction({ b: { symbols }, resolver }: OpContext): LlvmFunction {
  return symbols.helper("#note_error", NOTE, () => {
    const b = new Emitter(symbols, NOTE, resolver.target.pointerWidth);
    const length = b.load(b.word, field(b, "length"), WORD);
    const half = TRACE.capacity / 2;
    const position = b.intrinsic("umin", [length, b.binary("or", b.binary("and", length, half - 1), half)]);
    b.store(b.arguments[0], b.element(field(b, "places"), position, 8), WORD);
    b.store(b.binary("add", length, 1), field(b, "length"), WORD);
    b.return([], VOID);
    return b.finish();
  });
}

/** It takes a statement's flag and its place. `std/_traces/log.mojo` has opened the descriptor. */
function reachFunction({ b: { symbols }, resolver }: OpContext): LlvmFunction {
  return symbols.helper("#reach", REACH, () => {
    const b = new Emitter(symbols, REACH, resolver.target.pointerWidth);
    const [flag, place] = b.arguments;
    const [isFirst, done] = b.branch(b.icmp("eq", b.load(FLAG, flag, RELAXED), 0), true);
    b.enter(isFirst);
    b.store(constant(FLAG, 1), flag, RELAXED);
    const descriptor = b.load(I32, addressOf(symbols.global("host.log", 4, 4)), { alignment: 4 });
    b.callLibrary("write", b.word, [descriptor, place, b.binary("add", b.callLibrary("strlen", b.word, [place]), 1)]);
    b.return([], VOID);
    b.enter(done);
    b.return([], VOID);
    return b.finish();
  });
}

function isOff({ resolver }: OpContext, op: Operation): boolean {
  const unless = termAttribute(op, "unless");
  return (unless && boolValue(unless)) || ["kernel", "trace.none"].some((name) => resolver.target.features.has(name));
}

function whenOn(lower: OpLowering): OpLowering {
  return (context, op, operands) => (isOff(context, op) ? constant(context.b.word, 0) : lower(context, op, operands));
}

export const TRACE_OPS: OpLowerings = {
  "trace.reach": (context, { location }) => {
    const { b } = context;
    if (location === undefined || b.symbols.rules) return undefined;
    const operands = context.statement(location.span).map((variable) => addressOf(variable));
    return b.call(addressOf(reachFunction(context)), REACH, operands);
  },
  "trace.note": whenOn((context, op) => {
    const place = placeOf(op.location, 0);
    return place && context.b.call(addressOf(noteFunction(context)), NOTE, [addressOf(context.frame(place))]);
  }),
  "trace.mark": whenOn(({ b }) => b.load(b.word, field(b, "length"), WORD)),
  // A token has the length in its lower half, and in the upper what tells one `except` from another.
  "trace.catch": whenOn(({ b }, { location }, [mark]) => {
    const own = constant(b.word, BigInt(hashText(location ? textOf(location.span) : "") >>> 1) << 32n);
    const token = b.binary("or", b.load(b.word, field(b, "length"), WORD), own);
    b.store(token, field(b, "caught"), WORD);
    b.store(mark, field(b, "length"), WORD);
    return token;
  }),
  "trace.resume": whenOn(({ b }, _, [token]) => {
    const isWhole = b.icmp("eq", b.load(b.word, field(b, "caught"), WORD), token);
    const length = b.select(isWhole, b.binary("and", token, 0xffff_ffff), b.load(b.word, field(b, "length"), WORD));
    return void b.store(length, field(b, "length"), WORD);
  }),
};
