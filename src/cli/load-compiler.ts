/** Loads the compiler's bundle with a V8 code cache, so that its JavaScript is parsed once and not on every run. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { digestOf } from "../driver/files.ts";
import type { Installation } from "../driver/installation.ts";
import { join } from "../driver/paths.ts";
import type * as compiler from "./main.ts";

/**
 * The compiler's time is spread over thousands of functions. V8 serves that best by optimizing many of them cheaply, with
 * little inlining, and by not throwing the code away whenever it learns which objects live long.
 */
const TUNING = [
  "--interrupt-budget=50000",
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-allocation-site-pretenuring",
  // For the interpreter's hot tier.
  "--experimental-wasm-branch-hinting",
];

/** V8 caches only the functions that it has compiled, and would leave each one until its first call. */
function compileEverything(source: string, filename: string): Script {
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  return script;
}

export function loadCompiler({ root, cache }: Installation): typeof compiler {
  const filename = join(root, "dist", "compiler.cjs");
  const require = createRequire(filename);
  if (process.env.KILN_STACK_TRACE) {
    // Source maps apply only to what Node loads itself.
    process.setSourceMapsEnabled(true);
    Error.stackTraceLimit = 50;
    return require(filename);
  }

  const bundle = readFileSync(filename);
  const source = `(function (module, require) {${bundle.toString()}\n})`;
  // V8 checks little more than the length of the source, so the key is taken from the very bytes that were read.
  const key = JSON.stringify(["code", process.version, process.arch, digestOf(bundle)]);
  const cachedData = cache.read(key);
  let script = cachedData && new Script(source, { filename, cachedData });
  if (script === undefined || script.cachedDataRejected) {
    script = compileEverything(source, filename);
    cache.write(key, script.createCachedData());
    cache.prune();
  }
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  // This comes last, since Node's own modules load slowly under other flags than they were compiled with.
  // Its later versions lack some of these, and would say so. They have a middle tier, and take the hints unasked.
  if (process.version.startsWith("v20.")) setFlagsFromString(TUNING.join(" "));
  // The bundle's entry point is main.ts.
  return module.exports as typeof compiler;
}
