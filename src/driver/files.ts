/** File and descriptor plumbing that the rest of the driver shares. */

import { createHash } from "node:crypto";
import { mkdtempSync, renameSync, rmSync, type Stats, statSync, writeFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { getSystemErrorMap } from "node:util";
import { fail } from "../support/diagnostics.ts";
import { basename, dirname, join } from "./paths.ts";

export type SystemError = NodeJS.ErrnoException & { readonly errno: number };

export function isSystemError(thrown: unknown): thrown is SystemError {
  return typeof thrown === "object" && thrown !== null && "errno" in thrown && "code" in thrown;
}

/** Runs `step`; if the system refuses, fails with `cannot <action>: <the system's reason>`. */
export function explainRefusal<T>(action: string, step: () => T): T {
  try {
    return step();
  } catch (thrown) {
    if (!isSystemError(thrown)) throw thrown;
    return fail("system", undefined, `cannot ${action}: ${reasonOf(thrown)}`);
  }
}

/** Runs `step`; if the system refuses, gives `undefined`. */
export function unlessRefused<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (thrown) {
    if (isSystemError(thrown)) return undefined;
    throw thrown;
  }
}

/** Such as `permission denied`. */
export function reasonOf(error: SystemError): string {
  return getSystemErrorMap().get(error.errno)?.[1] ?? error.message;
}

export function statusOf(path: string): Stats | undefined {
  return unlessRefused(() => statSync(path, { throwIfNoEntry: false }));
}

export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A hidden file beside `path`, which a rename can put in its place. */
export function partialPathFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.${process.pid}.partial`);
}

/** Whoever reads `path` sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode: number = 0o666): void {
  const partial = partialPathFor(path);
  try {
    writeFileSync(partial, content, { mode });
    renameSync(partial, path);
  } catch (thrown) {
    unlessRefused(() => rmSync(partial, { force: true }));
    throw thrown;
  }
}

export function sleepFor(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Repeats a read or write on an inherited descriptor that someone else has made non-blocking. */
export function whenReady<T>(transfer: () => T): T {
  for (;;) {
    try {
      return transfer();
    } catch (thrown) {
      if (!isSystemError(thrown) || thrown.code !== "EAGAIN") throw thrown;
      sleepFor(1);
    }
  }
}

export function writeFully(descriptor: number, content: string | Uint8Array, position?: number): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length; ) {
    const at = position === undefined ? null : position + done;
    done += whenReady(() => writeSync(descriptor, bytes, done, bytes.length - done, at));
  }
}

/** Lends `work` an empty folder, which is removed afterwards. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = explainRefusal(`make a folder in '${tmpdir()}'`, () => mkdtempSync(join(tmpdir(), "kiln-")));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
