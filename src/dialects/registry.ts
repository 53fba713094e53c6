/** Every built-in op, by name. */

import type { OpDefinition } from "../ir/definition.ts";
import * as control from "./control.ts";
import * as device from "./device.ts";
import * as func from "./func.ts";
import * as listing from "./listing.ts";
import * as literal from "./literal.ts";
import * as memory from "./memory.ts";
import * as meta from "./meta.ts";
import * as simd from "./simd.ts";
import * as trace from "./trace.ts";

const DIALECTS: readonly object[] = [control, device, func, listing, literal, memory, trace, meta, simd];

function isOpDefinition(exported: unknown): exported is OpDefinition {
  return typeof exported === "object" && exported !== null && "summary" in exported && "traits" in exported;
}

export const BUILTIN_OPS: ReadonlyMap<string, OpDefinition> = new Map(
  DIALECTS.flatMap((dialect) => Object.values(dialect).filter(isOpDefinition)).map((op) => [op.name, op]),
);
