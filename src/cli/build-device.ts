/** `kiln build --emit device`: writes the code of each kernel for each GPU, into a folder. */

import { mkdirSync } from "node:fs";
import { targetOf } from "../driver/build.ts";
import { explainRefusal } from "../driver/files.ts";
import { writeOutput } from "../driver/output.ts";
import { join } from "../driver/paths.ts";
import { findClang } from "../driver/toolchain/clang.ts";
import { gpuCompilerOf } from "../driver/toolchain/gpu-code.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import type { Pass } from "../ir/pass.ts";
import { fail } from "../support/diagnostics.ts";
import { elaborateWhole } from "../workspace/elaboration.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";

export async function buildDevice(
  invocation: Invocation,
  path: string,
  passes: readonly Pass[],
  folder: string = ".",
): Promise<Exit | undefined> {
  const { installation, revision } = invocation;
  invocation.subject = path;
  const clang = await findClang(installation);
  const machine = await targetOf(installation, clang, revision.options.target);
  const files = revision.attempt(path, () =>
    elaborateWhole(revision, { path, machine, roots: "exports" }, { passes }).kernels.deviceFiles({
      ...revision.options,
      compileForGpu: gpuCompilerOf(clang),
    }),
  );
  if (files === undefined) return undefined;
  if (files.length === 0) {
    const notes = [{ message: "name a GPU with --target-accelerator, such as sm_80, gfx942 or apple-m2" }];
    fail("no-kernels", undefined, `'${path}' launches no kernel on a GPU`, notes);
  }
  explainRefusal(`make the folder '${folder}'`, () => mkdirSync(folder, { recursive: true }));
  for (const { name, bytes } of files) writeOutput(join(folder, name), bytes, false, revision.sources.observations);
  return ExitStatus.success;
}
