/** Runs a module for WASI, given its path and its arguments. It is a bundle and a process of its own, and may use all files. */

import { readFileSync, writeSync } from "node:fs";
import { WASI } from "node:wasi";

/** As a shell reports the signals that would end a native program. */
const [ABORTED, FAULTED] = [134, 139];

const args = process.argv.slice(2);
const env = { ...process.env, PWD: process.cwd().replace(/^\w:/, "").replaceAll("\\", "/") };
const wasi = new WASI({ version: "preview1", args, env, preopens: { "/": "/" }, returnOnExit: true });
// Called straight from WebAssembly, these take a path in V8 on which growing the memory can crash Node.
const calls = Object.entries(wasi.wasiImport).map(([name, call]) => [name, (...given: unknown[]) => call(...given)]);
const instance = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(args[0])), {
  wasi_snapshot_preview1: Object.fromEntries(calls),
});
try {
  process.exitCode = wasi.start(instance);
} catch (thrown) {
  const { message } = thrown as Error;
  // An abort has said why.
  if (message !== "unreachable") writeSync(2, `error: ${thrown instanceof RangeError ? "stack overflow" : message}\n`);
  process.exitCode = message === "unreachable" ? ABORTED : FAULTED;
}
