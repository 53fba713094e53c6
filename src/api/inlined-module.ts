/** A Mojo file as one ES module, with its WebAssembly inside, for Node's loader and for bundlers. */

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { build, type CheckOptions } from "./index.ts";

export interface InlinedModule {
  readonly code: string;
  /** The files that it was built from. */
  readonly inputs: readonly string[];
}

/** Rejects with the diagnostics, if there are errors. */
export async function inlinedModule(path: string, options: CheckOptions = {}): Promise<InlinedModule> {
  const output = await mkdtemp(join(tmpdir(), "kiln-js-"));
  try {
    const flags = [...(options.flags ?? []), "--depfile", join(output, "inputs")];
    const { ok, diagnostics } = await build(path, { ...options, flags, output, emit: "js" });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const said = errors.map(
      ({ location: at, message }) => `${at ? `${at.file}:${at.line}:${at.column}: ` : ""}${message}`,
    );
    if (!ok) throw new SyntaxError(said.join("\n"));
    const { name } = parse(path);
    const [code, wasm, rule] = await Promise.all(
      [`${name}.js`, `${name}.wasm`, "inputs"].map((file) => readFile(join(output, file))),
    );
    const address = `new URL("data:application/wasm;base64,${wasm.toString("base64")}")`;
    const words =
      rule
        .toString()
        .replaceAll("\\\n", " ")
        .split("\n")[0]
        .match(/(\\.|\S)+/g) ?? [];
    return {
      code: code.toString().replace(/new URL\(".*", import\.meta\.url\)/, address),
      inputs: words.slice(1).map((word) => resolve(options.cwd ?? ".", word.replace(/\\([ #:])|\$(\$)/g, "$1$2"))),
    };
  } finally {
    await rm(output, { recursive: true, force: true });
  }
}
