/** What a program's hints and intrinsics become in the generated code. */

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";

const HINTS = `
from std.sys import breakpointhook
from std.sys.intrinsics import expect

@export
def stream(data: Pointer[Float32, MutUntrackedOrigin], count: Int32) abi("C"):
    var x = data.unsafe_load[4, non_temporal=True](0)
    data.unsafe_store[non_temporal=True](4, x.fma[.FAST](x, x).fma[.NSZ](x, x).fma[.NONE](x, x).fma(x, x))
    data.unsafe_store(8, x)
    if expect[Int32(5)](count) == 0:
        breakpointhook()
`;

test("each hint reaches LLVM, and only where it was given", async () => {
  const project = new Project({ "hints.mojo": HINTS });
  expect(await project.kiln("build --emit llvm hints.mojo -o hints.ll")).toMatchObject({ exit: 0, stderr: "" });
  const text = project.read("hints.ll");
  const accesses = text.match(/(load|store) <4 x float>.*/g).map((line) => line.includes("!nontemporal"));
  expect(accesses).toEqual([true, true, false]);
  expect(text.match(/call (\w+ )?(?=<4 x float> @llvm\.fma)/g)).toEqual(["call fast ", "call nsz ", "call ", "call "]);
  expect(text).toMatch(/call i32 @llvm\.expect\.i32\(i32 %\w+, i32 5\)/);
  expect(text).toContain("call void @llvm.debugtrap()");
});

const AMD_KERNEL = `
from max.gpu.host import DeviceContext
from std.sys import has_amd_rdna_gpu_accelerator
from std.sys.intrinsics import ballot, implicitarg_ptr, readfirstlane, sendmsg
from std.time import global_perf_counter_ns

def kernel(data: Pointer[UInt64, MutUnsafeAnyOrigin]):
    comptime mask = DType.uint32 if has_amd_rdna_gpu_accelerator() else DType.uint64
    sendmsg(1, 0)
    data[] = readfirstlane(data[]) + UInt64(ballot[mask](data[] > 3)) + UInt64(implicitarg_ptr()[])
    data[] += global_perf_counter_ns()

def main() raises:
    var context = DeviceContext()
    context.enqueue_function[kernel](context.enqueue_create_buffer[.uint64](1), grid_dim=1, block_dim=1)
`;

test("AMD's own intrinsics build for both of its families", async () => {
  const project = new Project({ "k.mojo": AMD_KERNEL });
  const command = "build --emit device --target-accelerator gfx90a --target-accelerator gfx1100 k.mojo -o out";
  expect(await project.kiln(command)).toMatchObject({ exit: 0, stderr: "" });
  expect(readdirSync(project.path("out"))).toHaveLength(2);
});

const COMPILE_TIME_ONLY = `from std.sys import codegen_unreachable

def table() -> Int:
    codegen_unreachable[True, "make it ", "at compile time"]()
    return 1

def main():
    print(table())
`;

test.each(["native", "interpreter"])(
  "code that is only for compile time is refused by the %s engine",
  async (engine) => {
    const { exit, stderr } = await new Project({ "a.mojo": COMPILE_TIME_ONLY }).kiln(`run --engine ${engine} a.mojo`);
    expect(exit).toBe(1);
    expect(stderr).toMatch(/^a\.mojo:4:5: error: make it at compile time/);
  },
);

test("a function that calls itself starts a cache line", async () => {
  const source = `def depth(n: Int) -> Int:
    return 0 if n == 0 else twice(depth(n - 1))

def twice(n: Int) -> Int:
    return 2 * n + 1

def main():
    print(depth(5))
`;
  const { stdout } = await new Project({ "depth.mojo": source }).kiln("build --emit llvm depth.mojo -o -");
  expect(stdout).toMatch(/^define .*@mojo\.depth\..* align 64/m);
  expect(stdout.match(/^define .*@mojo\.twice\..*/m)?.[0]).not.toContain("align 64");
});
