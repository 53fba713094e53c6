/** An executable on a CPU that is older than the one it was built for, and one that is built for several. */

import { resolve } from "node:path";
import { expect, test } from "vitest";
import { printing, succeeded } from "../cli/programs.ts";
import { Project } from "../harness/kiln.ts";
import { hasTool } from "../harness/tools.ts";
import { ARM_LINUX, RUNS_ARM } from "./tools.ts";

const IS_X86_LINUX = process.platform === "linux" && process.arch === "x64";
const HELLO = succeeded("hello\n");

function refused(cpu, feature) {
  return { exit: 1, stdout: "", stderr: expect.stringMatching(`'${cpu}'.* lacks its '${feature}'.*--target-cpu`) };
}

async function built(flags, source = printing("hello")) {
  const project = new Project({ "app.mojo": source });
  expect(await project.kiln(`build app.mojo ${flags}`)).toEqual(succeeded(""));
  return project;
}

test.runIf(IS_X86_LINUX && hasTool("qemu-x86_64")).for(["-O3", "-O0 --static"])("x86-64, with %s", async (flags) => {
  const project = await built(`${flags} --target-cpu x86-64-v3`);
  const on = (cpu) => project.run("qemu-x86_64", ["-cpu", cpu, "./app"]);
  expect(await on("max")).toEqual(HELLO);
  expect(await on("qemu64,-pni")).toEqual(refused("x86-64-v3", "sse3"));
  expect(await on("Nehalem")).toEqual(refused("x86-64-v3", "avx"));
  // Without the first, a count of leading zeros would not even stop, but be wrong.
  for (const [missing, feature] of Object.entries({ abm: "lzcnt", avx2: "avx2", fma: "fma", xsave: "avx" })) {
    expect(await on(`max,-${missing}`)).toEqual(refused("x86-64-v3", feature));
  }
});

test.runIf(IS_X86_LINUX && hasTool("valgrind"))("valgrind runs what it can, whatever CPU it claims to be", async () => {
  // Valgrind never claims the SHA instructions of that CPU.
  const project = await built("-O0 --target-cpu goldmont", "def main():\n    pass\n");
  expect(await project.run("valgrind", ["-q", "./app"])).toEqual(succeeded(""));
});

test.runIf(IS_X86_LINUX && hasTool("qemu-x86_64"))("cryptography is needed only where it is used", async () => {
  const encrypting = `from std.sys import argv, llvm_intrinsic

def main():
    var block = SIMD[DType.int64, 2](Int64(len(argv())))
    print(llvm_intrinsic["llvm.x86.aesni.aesenc", type_of(block)](block, block))
`;
  const run = async (source) =>
    (await built("-O0 --target-cpu goldmont", source)).run("qemu-x86_64", ["-cpu", "max,-aes", "./app"]);
  expect(await run(printing("hello"))).toEqual(HELLO);
  expect(await run(encrypting)).toEqual(refused("goldmont", "aes"));
});

test.runIf(RUNS_ARM)("AArch64", async () => {
  const project = await built(`--static --target-triple ${ARM_LINUX} --target-cpu neoverse-v1`);
  const on = (cpu) => project.run("qemu-aarch64", ["-cpu", cpu, "./app"]);
  expect(await on("max")).toEqual(HELLO);
  expect(await on("cortex-a53")).toEqual(refused("neoverse-v1", "lse"));
  expect(await on("max,sve=off")).toEqual(refused("neoverse-v1", "sve"));
});

const WIDTH = `from std.sys import simd_width_of

def main():
    print(simd_width_of[DType.float32](), "@main @mojo.main")
`;

test.runIf(IS_X86_LINUX && hasTool("qemu-x86_64"))(
  "an executable for several CPUs picks its best version",
  async () => {
    const project = await built("--target-cpu x86-64-v2 --target-cpu x86-64-v4 --target-cpu x86-64-v3", WIDTH);
    const on = (cpu) => project.run("qemu-x86_64", ["-cpu", cpu, "./app"]);
    expect(await on("max,-avx512f")).toEqual(succeeded("8 @main @mojo.main\n"));
    expect(await on("Nehalem")).toEqual(succeeded("4 @main @mojo.main\n"));
    expect(await on("qemu64,-pni")).toEqual(refused("x86-64-v2", "sse3"));

    const several = "--target-cpu x86-64 --target-cpu haswell";
    project.write("exports.mojo", `${WIDTH}\n@export\ndef callback() abi("C"):\n    pass\n`);
    const refusals = {
      "build exports.mojo": /^exports\.mojo:7:5: error: .* cannot export/,
      "build --emit object app.mojo": /can be repeated only/,
      "test app.mojo": /can be repeated only/,
    };
    for (const [command, message] of Object.entries(refusals))
      expect(await project.kiln(`${command} ${several}`)).toMatchObject({
        exit: 1,
        stderr: expect.stringMatching(message),
      });
  },
);

/** The library has other code for these than for this machine. */
const OTHER_TARGETS = [
  {
    flags: "--target-cpu x86-64-v2",
    isAvailable: IS_X86_LINUX,
    runner: "env",
    cases: ["properties/sorting", "math/accuracy"],
  },
  {
    flags: `--static --target-triple ${ARM_LINUX}`,
    isAvailable: RUNS_ARM,
    runner: "qemu-aarch64",
    cases: ["properties/sorting", "properties/searching", "properties/encodings"],
  },
];

for (const { flags, isAvailable, runner, cases } of OTHER_TARGETS) {
  test.runIf(isAvailable)(`the library's vectors and maths, with ${flags}`, async () => {
    const project = new Project();
    for (const name of cases) {
      const source = resolve(`test/cases/${name}.mojo`);
      expect(await project.kiln(["build", source, "-o", "app", ...flags.split(" ")])).toEqual(succeeded(""));
      expect(await project.run(runner, ["./app"]), name).toMatchObject({ exit: 0, stderr: "" });
    }
  });
}
