/**
 * Compares a call of an exported Mojo function with a bare call of the same WebAssembly, and watches memory over a
 * million calls with strings.
 *
 *     npm run bench:js
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileMojo, printRow, runInFolder } from "./twins.mjs";

const CALLS = 50_000_000;
const ROUNDS = 7;

/** Each callee gets a loop of its own, since V8 optimizes a call by what it has called before. */
function timerOf(callee) {
  const loop = new Function(
    "f",
    "n",
    `let x = 0; for (let i = 0; i < n; i++) x = f(x, 1); return x; // ${callee.name}`,
  );
  return () => {
    const start = performance.now();
    if (loop(callee, CALLS) !== CALLS) throw new Error("the sum is wrong");
    return ((performance.now() - start) * 1e6) / CALLS;
  };
}

function bareExports(path) {
  const system = new Proxy({}, { get: () => () => 0 });
  const compiled = new WebAssembly.Module(readFileSync(path));
  return new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: system }).exports;
}

await runInFolder(async (folder) => {
  compileMojo("calls", folder, ["--emit", "js"]);
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  const { add, shout } = await import(pathToFileURL(join(folder, "calls.js")).href);

  const timers = [add, bareExports(join(folder, "calls.wasm")).kiln_js_0].map(timerOf);
  const rounds = Array.from({ length: ROUNDS }, () => timers.map((timer) => timer()));
  const [checked, bare] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
  printRow("", "Kiln ns", "bare ns", "ratio");
  printRow("two numbers", checked.toFixed(2), bare.toFixed(2), (checked / bare).toFixed(2));

  const megabytes = Array.from({ length: 5 }, () => {
    for (let i = 0; i < 200_000; i++) shout(`a text that is too long to be held inline, number ${i}`);
    globalThis.gc();
    return (process.memoryUsage().rss / 2 ** 20).toFixed(1);
  });
  printRow("MB after each 200,000 strings", ...megabytes);
});
