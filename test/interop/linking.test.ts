/** Kiln as one step in a larger build. */

import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { giving, importing, printing, succeeded } from "../cli/programs.ts";
import { KILN, Project } from "../harness/kiln.ts";
import { hasTool } from "../harness/tools.ts";
import { CLANG } from "../targets/native.ts";
import { ARM_LINUX, RUNS_ARM } from "./tools.ts";

const USES_THE_SYSTEM = `from std.algorithm import parallelize
from std.atomic import Atomic
from std.ffi import c_int, external_call, get_errno
from std.os import listdir, stat

def main() raises:
    var total = Atomic[Int](0)
    def add(i: Int) {mut total}:
        total += i
    parallelize(add, 100)
    _ = external_call["close", c_int](c_int(-1))
    var problem = get_errno()
    print(total.load(), problem, stat("data/five").st_size, listdir("data")[0], flush=True)
    _ = external_call["printf", c_int, num_fixed_args=1]("%.1f %d\\n".as_c_string_span(), Float32(1.5), Int8(-2))
`;
const ITS_OUTPUT = succeeded("4950 Bad file descriptor 5 five\n1.5 -2\n");
const systemProject = () => new Project({ "app.mojo": USES_THE_SYSTEM, "data/five": "12345" });

test.skipIf(process.platform !== "linux")("a static executable needs no loader", async () => {
  const project = systemProject();
  expect(await project.kiln("build -O0 --static app.mojo")).toEqual(succeeded(""));
  expect(readFileSync(project.path("app")).subarray(0, 4096).includes("ld-linux")).toBe(false);
  expect(await project.run("./app")).toEqual(ITS_OUTPUT);
});

const WOULD_LOAD = `from std.ffi import OwnedDLHandle
from std.os import Process, setenv
from std.pwd import getpwnam, getpwuid
from std.python import Python
from std.testing import assert_raises

def main() raises:
    _ = setenv("GREETING", "hello")
    _ = Process.run("sh", ["-c", "echo $GREETING"])
    print(getpwuid(0).pw_name, getpwnam("root").pw_uid)
    with assert_raises(contains="not found"):
        _ = getpwnam("no such user")
    with assert_raises(contains="not found"):
        _ = getpwuid(987_654)
    with assert_raises(contains="--static"):
        _ = OwnedDLHandle("libm.so.6")
    with assert_raises(contains="--static"):
        _ = Python.import_module("math")
`;

test.skipIf(process.platform !== "linux")("a static executable does without loading libraries", async () => {
  const project = new Project({ "app.mojo": WOULD_LOAD });
  expect(await project.kiln("run -O0 --static app.mojo")).toEqual(succeeded("hello\nroot 0\n"));
});

test.skipIf(!RUNS_ARM)("an executable for AArch64 is linked here, and runs there", async () => {
  const project = systemProject();
  expect(await project.kiln(`build --static --target-triple ${ARM_LINUX} app.mojo`)).toEqual(succeeded(""));
  expect(await project.run("qemu-aarch64", ["./app"])).toEqual(ITS_OUTPUT);
});

test("without the other system's libraries, the error says what to do", async () => {
  const project = new Project({ "app.mojo": printing("hello") });
  const { exit, stderr } = await project.kiln("build -O0 --target-triple aarch64-linux-gnu --sysroot . app.mojo");
  expect(exit).toBe(1);
  expect(stderr).toMatch(/note: .*install.* lld/);
});

const COMMAND = `${KILN} build -O0 app.mojo -I 'my $$ lib' -Xlinker extra.o --depfile app.d`;
const BUILD_TOOLS = [
  { tool: "make", file: "Makefile", text: `app:\n\t${COMMAND}\n-include app.d\n`, isIdle: /up to date/ },
  {
    tool: "ninja",
    file: "build.ninja",
    text: `rule kiln\n  command = ${COMMAND}\n  depfile = app.d\n  deps = gcc\nbuild app: kiln\n`,
    isIdle: /no work to do/,
  },
];

for (const { tool, file, text, isIdle } of BUILD_TOOLS) {
  test.skipIf(!hasTool(tool))(`${tool} learns from the dependency file when to build`, async () => {
    const module = "my $ lib/numbers.mojo";
    const project = new Project({ [file]: text, "app.mojo": importing("numbers"), [module]: giving(1), "extra.c": "" });
    await project.run(CLANG, ["-c", "extra.c"]);
    const plan = async () => (await project.run(tool, ["-n"], { env: { LC_ALL: "C" } })).stdout;
    expect(await project.run(tool)).toMatchObject({ exit: 0 });
    for (const input of [module, "extra.o"]) {
      expect(await plan()).toMatch(isIdle);
      utimesSync(project.path(input), 4e9, 4e9);
      expect(await plan()).toContain("--depfile");
      utimesSync(project.path(input), 1e9, 1e9);
    }
    rmSync(project.path(module));
    project.write("app.mojo", printing("alone"));
    expect(await project.run(tool)).toMatchObject({ exit: 0 });
    expect(await project.run("./app")).toEqual(succeeded("alone\n"));
  });
}

test("a dependency file replaces neither a source file nor the output", async () => {
  const project = new Project({ "app.mojo": printing("hello") });
  for (const flags of ["--depfile app.mojo", "--depfile ./app", "--depfile app.d -o -"]) {
    expect((await project.kiln(`build app.mojo ${flags}`)).exit).toBe(1);
  }
  expect([project.read("app.mojo"), existsSync(project.path("app"))]).toEqual([printing("hello"), false]);
});
