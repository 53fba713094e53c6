/** Gives source files new text, and loses nothing else of them. */

import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { fail } from "../support/diagnostics.ts";
import { decodeSource } from "../workspace/sources.ts";
import { explainRefusal, partialPathFor } from "./files.ts";

export interface Rewrite {
  readonly path: string;
  /** As it was read. */
  readonly before: string;
  readonly after: string;
}

const BYTE_ORDER_MARK = "\ufeff";

/** All are written beside their files before any takes its file's place, so a failure leaves every one as it was. */
export function rewriteSources(rewrites: readonly Rewrite[]): void {
  const moves = new Map<string, string>();
  try {
    for (const { path, before, after } of rewrites) {
      explainRefusal(`write '${path}'`, () => {
        const target = realpathSync(path);
        const bytes = readFileSync(target);
        if (decodeSource(path, bytes) !== before)
          fail("system", undefined, `'${path}' has changed meanwhile; run this again`);
        accessSync(target, constants.W_OK);
        const partial = partialPathFor(target);
        moves.set(partial, target);
        writeFileSync(partial, (bytes.toString("utf8", 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : "") + after, {
          mode: 0o600,
        });
        chmodSync(partial, statSync(target).mode);
      });
    }
    for (const [partial, target] of moves) explainRefusal(`write '${target}'`, () => renameSync(partial, target));
  } finally {
    for (const partial of moves.keys()) rmSync(partial, { force: true });
  }
}
