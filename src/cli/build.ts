/** `kiln build`: writes an executable, a library, or the program as some stage sees it. */

import type { Order } from "../driver/build.ts";
import { buildNative, buildText, type EmitKind, isText, targetOf } from "../driver/build.ts";
import { checkDepfilePath, dependencyRule } from "../driver/depfile.ts";
import { checkOutputPath, STANDARD_OUTPUT, writeOutput, writeReport } from "../driver/output.ts";
import { basename, parse } from "../driver/paths.ts";
import { baselineTarget, findClang, requireClang } from "../driver/toolchain/clang.ts";
import { isLinked } from "../driver/toolchain/native.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import type { System } from "../targets/systems.ts";
import { systemOf } from "../targets/systems.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";

/** Where each kind goes without `-o`, given the source file's name without its extension. */
export const DEFAULT_OUTPUT: Readonly<Record<EmitKind, (stem: string, system?: System) => string>> = {
  exe: (stem, system = "linux") => ({ linux: stem, macos: stem, windows: `${stem}.exe`, wasi: `${stem}.wasm` })[system],
  object: (stem) => `${stem}.o`,
  "shared-lib": (stem, system = "linux") =>
    ({ linux: `lib${stem}.so`, macos: `lib${stem}.dylib`, windows: `${stem}.dll`, wasi: `${stem}.wasm` })[system],
  asm: (stem) => `${stem}.s`,
  llvm: (stem) => `${stem}.ll`,
  mlir: (stem) => `${stem}.mlir`,
  "parametric-ir": () => STANDARD_OUTPUT,
  "concrete-ir": () => STANDARD_OUTPUT,
};

export interface BuildRequest extends Order<EmitKind> {
  readonly output?: string;
  readonly depfile?: { readonly path: string; readonly plugIns: readonly string[] };
}

export async function build(invocation: Invocation, request: BuildRequest): Promise<Exit | undefined> {
  const { installation, revision } = invocation;
  const { path, kind, depfile } = request;
  invocation.subject = path;
  revision.sources.require(path);
  const clang = await findClang(installation);
  const { triple } = revision.options.target;
  const system = systemOf(
    (triple === undefined ? baselineTarget() : await targetOf(installation, clang, { triple })).triple,
  );
  const output = request.output ?? DEFAULT_OUTPUT[kind](parse(path).name, system);
  checkOutputPath(output);
  if (depfile) checkDepfilePath(depfile.path, output);
  const installName =
    kind === "shared-lib" && (system === "macos" || system === "windows") ? basename(output) : undefined;
  const product = isText(kind)
    ? buildText(revision, { ...request, kind }, await targetOf(installation, clang, revision.options.target), clang)
    : await buildNative(installation, revision, { ...request, kind, installName }, requireClang(clang));
  if (product === undefined) return undefined;
  invocation.show(product.warnings);
  if (depfile) {
    const named = [...depfile.plugIns, ...(isLinked(kind) ? revision.options.linkerArguments : [])];
    const rule = dependencyRule(output, product.observations, named);
    writeOutput(depfile.path, Buffer.from(rule), false, product.observations);
  }
  writeOutput(output, product.bytes, isLinked(kind), product.observations);
  if (product.dwarf && output !== STANDARD_OUTPUT)
    writeReport(`${output}.dSYM/Contents/Resources/DWARF/${basename(output)}`, product.dwarf);
  return ExitStatus.success;
}
