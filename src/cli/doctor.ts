/** `kiln doctor`: tells what this machine can build and run. It succeeds if native programs work. */

import { writeFileSync } from "node:fs";
import { explainRefusal, withScratchFolder } from "../driver/files.ts";
import type { Installation } from "../driver/installation.ts";
import { join } from "../driver/paths.ts";
import { type Clang, findClang, HOW_TO_GET_CLANG, type Toolchain, toolchainFor } from "../driver/toolchain/clang.ts";
import { howToLinkFor } from "../driver/toolchain/linking.ts";
import { compileNative, partOf } from "../driver/toolchain/native.ts";
import { describeExit, type Exit, runTool } from "../driver/toolchain/processes.ts";
import { executableName, runnerFor } from "../driver/toolchain/runners.ts";
import { Abandoned, fail, unlessAbandoned } from "../support/diagnostics.ts";
import { TRIPLES } from "../targets/systems.ts";
import { defaultOptions } from "../workspace/options.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import { print } from "./render.ts";
import { run } from "./run.ts";

const TRIAL = "define i32 @main() { ret i32 0 }";

/** Clang can be installed without a linker, or without the C library's start-up files. */
async function tryToolchain(toolchain: Toolchain): Promise<void> {
  const bytes = await compileNative([partOf(TRIAL)], "exe", toolchain, defaultOptions());
  const { exit } = await withScratchFolder((folder) => {
    const executable = join(folder, executableName("trial"));
    explainRefusal(`write '${executable}'`, () => writeFileSync(executable, bytes, { mode: 0o700 }));
    return runTool(executable, []);
  });
  if (exit !== 0) fail("broken-toolchain", undefined, `a trial program ${describeExit(exit)}`);
}

async function stateOf(installation: Installation, clang: Clang, triple: string): Promise<string> {
  const orNothing = <T>(work: Promise<T>): Promise<T | undefined> =>
    work.catch((thrown) => (thrown instanceof Abandoned ? undefined : Promise.reject(thrown)));
  const toolchain = await orNothing(toolchainFor(installation, clang, { triple }));
  if (toolchain === undefined) return "this clang cannot build for it";
  const links = await orNothing(compileNative([partOf(TRIAL)], "exe", toolchain, defaultOptions()));
  if (links === undefined) return `does not link; ${howToLinkFor(toolchain)}`;
  return unlessAbandoned(() => runnerFor(installation.root, toolchain)) ? "builds, and can be run here" : "builds";
}

/** Runs the library's self-test on the GPU that was found or named. */
export async function doctorGpu(invocation: Invocation): Promise<Exit | undefined> {
  const [accelerator] = invocation.revision.options.accelerators;
  if (accelerator === undefined) {
    const notes = [
      { message: "name one with --target-accelerator, or test the CPU device with '--target-accelerator cpu'" },
    ];
    fail("no-gpu", undefined, "found no GPU on this machine", notes);
  }
  print(1, `accelerator: ${accelerator.name}\n`);
  const path = join(invocation.installation.root, "library", "max", "gpu", "_self_test.mojo");
  return run(invocation, { argv: [path], words: ["doctor", accelerator.name], engine: "native" });
}

export async function doctor({ installation, revision }: Invocation): Promise<Exit | undefined> {
  const { version, root, cache } = installation;
  const row = (name: string, value: string): void => print(1, `${name.padEnd(13)}${value}\n`);
  row("kiln", `${version} in ${root}`);
  row("node", process.versions.node);
  const writable = cache.writeJson("doctor", true);
  row("cache", `${cache.location} (${writable ? `${(cache.size / 2 ** 20).toFixed(1)} MB` : "not writable"})`);
  row("interpreter", "available");
  row("accelerator", revision.options.accelerators[0]?.name ?? "no GPU; kernels run on the CPU device");

  const clang = await findClang(installation);
  if ("reason" in clang) {
    row("clang", clang.reason);
    row("native code", `unavailable: ${HOW_TO_GET_CLANG}`);
    return ExitStatus.failure;
  }
  row("clang", `${clang.version} at ${clang.path}`);
  const toolchain = await toolchainFor(installation, clang, {});
  row("target", `${toolchain.target.triple}, ${toolchain.target.cpu}`);
  await tryToolchain(toolchain);
  row("native code", "builds, links and runs");
  for (const triple of TRIPLES) print(1, `${triple.padEnd(20)}${await stateOf(installation, clang, triple)}\n`);
  return ExitStatus.success;
}
