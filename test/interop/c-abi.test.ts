/** Kiln and clang must agree on random signatures, each calling the other. `SEED=n SIGNATURES=n` tries others. */

import { resolve } from "node:path";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { hasTool, startWine } from "../harness/tools.ts";
import { CLANG, HOST } from "../targets/native.ts";
import { generateSignatures } from "./c-signatures.ts";
import { ARM_LINUX, RUNS_ARM } from "./tools.ts";

const SEED = Number(process.env.SEED ?? 1);
const COUNT = Number(process.env.SIGNATURES ?? 40);
const SUPPORT = resolve("test/interop/c");
const STATIC_ARM = [`--target=${ARM_LINUX}`, "-fuse-ld=lld", "-static"];
const AGREED = { exit: 0, stdout: `${2 * COUNT} calls agree\n`, stderr: "" };

async function clang(project: Project, args: string[]) {
  expect(await project.run(CLANG, ["-w", "-I", SUPPORT, ...args])).toMatchObject({ exit: 0, stderr: "" });
}

/** Gives the project, and the objects that hold both sides. */
async function compileBoth(seed: number, kilnFlags: string, clangFlags: string[]) {
  const { c, mojo } = generateSignatures(seed, COUNT);
  const project = new Project({ "theirs.c": c, "ours.mojo": mojo });
  expect(await project.kiln(`build ours.mojo --emit object -O1 ${kilnFlags}`)).toMatchObject({ exit: 0, stderr: "" });
  const bare = ["-O1", "-fno-inline", "-ffreestanding", "-fno-stack-protector", "-fno-strict-aliasing"];
  await clang(project, [...clangFlags, ...bare, "-c", "theirs.c", `${SUPPORT}/slots.c`]);
  return { project, objects: ["ours.o", "theirs.o", "slots.o"] };
}

// How a wide vector is passed depends on the CPU.
test.skipIf(!HOST?.startsWith("x86_64")).for(["x86-64", "native"])("x86-64, for the CPU '%s'", async (cpu) => {
  const { project, objects } = await compileBoth(cpu === "native" ? SEED + 1 : SEED, `--target-cpu ${cpu}`, [
    `-march=${cpu}`,
  ]);
  await clang(project, [...objects, `${SUPPORT}/main.c`, "-o", "both"]);
  expect(await project.run("./both")).toEqual(AGREED);
});

test.skipIf(!hasTool("wine"))("Windows, under Wine", async () => {
  const target = "x86_64-w64-mingw32";
  const { project, objects } = await compileBoth(SEED + 4, `--target-triple ${target}`, [`--target=${target}`]);
  const libraries = "-L/usr/lib/gcc/x86_64-w64-mingw32/12-win32";
  const linking = ["-fuse-ld=lld", libraries, "-Wl,--allow-multiple-definition"];
  await clang(project, [`--target=${target}`, ...linking, ...objects, `${SUPPORT}/main.c`, "-o", "both.exe"]);
  startWine();
  expect((await project.run("wine", ["both.exe"])).stdout.replaceAll("\r", "")).toBe(AGREED.stdout);
});

test.skipIf(!RUNS_ARM)("AArch64 Linux, under qemu", async () => {
  const { project, objects } = await compileBoth(SEED + 2, `--target-triple ${ARM_LINUX}`, [`--target=${ARM_LINUX}`]);
  await clang(project, [...STATIC_ARM, ...objects, `${SUPPORT}/main.c`, "-o", "both"]);
  expect(await project.run("qemu-aarch64", ["./both"])).toEqual(AGREED);
});

test.skipIf(!RUNS_ARM)("Apple's arm64, as a Mach-O file that a Linux program loads under qemu", async () => {
  const triple = "arm64-apple-macos13";
  const { project, objects } = await compileBoth(SEED + 3, `--target-triple ${triple}`, [`--target=${triple}`]);
  await clang(project, [`--target=${triple}`, "-fuse-ld=lld", "-nostdlib", "-Wl,-e,_run", ...objects, "-o", "both"]);
  await clang(project, [...STATIC_ARM, '-DMACH_O="both"', `${SUPPORT}/main.c`, "-o", "loader"]);
  expect(await project.run("qemu-aarch64", ["./loader"])).toEqual(AGREED);
});
