/** `kiln build --emit js`: writes an ES module of a file's exports, its types, and the WebAssembly behind it. */

import { mkdirSync } from "node:fs";
import { buildNative } from "../driver/build.ts";
import { dependencyRule } from "../driver/depfile.ts";
import { explainRefusal } from "../driver/files.ts";
import { writeOutput } from "../driver/output.ts";
import { dirname, join, parse, resolve } from "../driver/paths.ts";
import { findClang, requireClang } from "../driver/toolchain/clang.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { withEntries } from "../javascript/entries.ts";
import { exportsOf } from "../javascript/exports.ts";
import { declarationsOf, moduleOf } from "../javascript/module.ts";
import { fail } from "../support/diagnostics.ts";
import { SourceFile } from "../support/source.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";

export const WASI = "wasm32-wasi";

export async function buildJavaScript(
  invocation: Invocation,
  path: string,
  folder: string = ".",
  depfile?: string,
): Promise<Exit | undefined> {
  const { installation, revision, workspace, flags } = invocation;
  invocation.subject = path;
  if (!flags.targetTriple?.startsWith(WASI))
    fail("bad-flags", undefined, `'--emit js' builds for ${WASI}, and no other target`);
  const file = revision.sources.require(path);
  const { checker } = revision.newFrontend(
    revision.sources.searchPathsFor(path, revision.options.importPaths),
    workspace.openLibrary(),
  );
  const module = checker.modules.entry(resolve(path));
  revision.requireSuccess();
  const exports = exportsOf(checker, module);
  revision.requireSuccess();

  revision.diagnostics.clear();
  revision.sources.provide(new SourceFile(file.path, withEntries(file.text, exports), false, file.language));
  // Its name keeps it apart in the cache from a plain library of the same file.
  const order = { path, kind: "shared-lib", installName: "javascript.wasm" } as const;
  const product = await buildNative(installation, revision, order, requireClang(await findClang(installation)));
  if (product === undefined) return undefined;
  const written = file.text.split(/\r\n?|\n/).length;
  invocation.show(product.warnings.filter(({ location }) => location?.file !== file.path || location.line <= written));
  revision.diagnostics.clear();
  const { name } = parse(path);
  const script = join(folder, `${name}.js`);
  const files: [string, string | Uint8Array][] = [
    [join(folder, `${name}.wasm`), product.bytes],
    [join(folder, `${name}.d.ts`), declarationsOf(exports)],
    [script, moduleOf(exports, `./${encodeURIComponent(name)}.wasm`)],
  ];
  if (depfile !== undefined) files.push([depfile, dependencyRule(script, product.observations, [])]);
  for (const [output, content] of files) {
    explainRefusal(`make the folder of '${output}'`, () => mkdirSync(dirname(output), { recursive: true }));
    writeOutput(output, Buffer.from(content), false, product.observations);
  }
  return ExitStatus.success;
}
