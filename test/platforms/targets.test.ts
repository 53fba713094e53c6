/** The command line for other systems: running there, naming the output, and refusing what cannot be. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { HAS_ZIG, ZIG_LIBC } from "../harness/mach-o.ts";
import { HAS_WASI, hasTool, startWine } from "../harness/tools.ts";

const WINDOWS = "x86_64-w64-mingw32";
const env = { LC_ALL: "C.UTF-8" };
const EXPORTING = '@export\ndef twice(n: Int32) abi("C") -> Int32:\n    return 2 * n\n';

for (const [triple, hasTools] of [
  ["wasm32-wasi", HAS_WASI],
  [WINDOWS, hasTool("wine")],
])
  test.runIf(hasTools)(`files, arguments, time, threads and a failed check on ${triple}`, async () => {
    startWine();
    const project = new Project({ "system.mojo": readFileSync("test/platforms/system.mojo") });
    const ran = await project.kiln(["run", "-O1", "--target-triple", triple, "system.mojo", "ü x"], {
      env,
      input: "line\r\n",
    });
    expect(ran).toEqual({
      exit: 134,
      stdout: "ü x 63.0 line\n",
      stderr: expect.stringMatching(/^At: system.mojo:\d+:\d+: .*out of bounds/),
    });
  });

test.runIf(hasTool("wine"))("a DLL is loaded, and an overflow is told", async () => {
  const app = `from std.ffi import OwnedDLHandle
@no_inline
def down(n: Int) -> Int:
    var text = String(n)
    return down(n + 1) + text.byte_length() + Int(text.as_bytes()[0])
def main() raises:
    print(OwnedDLHandle("./twice.dll").call["twice", Int32](Int32(21)))
    print(down(0))
`;
  const project = new Project({ "twice.mojo": EXPORTING, "app.mojo": app });
  expect((await project.kiln(`build --target-triple ${WINDOWS} --emit shared-lib twice.mojo`)).stderr).toBe("");
  startWine();
  const ran = await project.kiln(`run -O0 --target-triple ${WINDOWS} app.mojo`, { env });
  expect(ran).toEqual({ exit: 139, stdout: "42\n", stderr: expect.stringMatching(/^error: stack overflow\n/) });
});

test("a library for macOS has an install name, and -g a bundle of debug information", async () => {
  const project = new Project({ "twice.mojo": EXPORTING });
  expect((await project.kiln("build --target-triple x86_64-apple-macos --emit shared-lib -g twice.mojo")).stderr).toBe(
    "",
  );
  expect((await project.run("llvm-objdump-22", ["--macho", "--dylib-id", "libtwice.dylib"])).stdout).toContain(
    "@rpath/libtwice.dylib",
  );
  expect((await project.run("llvm-dwarfdump-22", ["libtwice.dylib.dSYM"])).stdout).toContain("twice.mojo");
});

test.runIf(HAS_ZIG).each(["arm64", "x86_64"])(
  "what the library assumes of macOS is in Apple's headers, on %s",
  async (cpu) => {
    const errors = Array.from(
      readFileSync("library/std/ffi/errno.mojo", "utf8").matchAll(
        /comptime (E\w+) = (?:ErrNo\(|_by_system\[.*macos=)(\d+)/g,
      ),
      ([, name, number]) => `_Static_assert(${name} == ${number}, "${name}");`,
    );
    expect(errors.length).toBeGreaterThan(80);
    const project = new Project({ "check.c": [readFileSync("test/platforms/macos.c", "utf8"), ...errors].join("\n") });
    const headers = `${process.cwd()}/${ZIG_LIBC}/include/any-macos-any`;
    expect(
      (
        await project.run("clang-22", [
          `--target=${cpu}-apple-macos11`,
          "-isystem",
          headers,
          "-fsyntax-only",
          "check.c",
        ])
      ).stderr,
    ).toBe("");
  },
);

test("an unknown system is refused with the list, and what a system lacks at the user's line", async () => {
  const project = new Project({
    "app.mojo": 'from std.subprocess import run\ndef main() raises:\n    print(run("ls"))\n',
  });
  for (const triple of ["x86_64-pc-windows-msvc", "riscv64-linux-gnu"])
    expect((await project.kiln(`build --target-triple ${triple} app.mojo`)).stderr).toMatch(
      /not a target.*\n.*x86_64-w64-mingw32/,
    );
  expect((await project.kiln("build --target-triple wasm32-wasi app.mojo")).stderr).toMatch(
    /^app.mojo:3:\d+: error: .*WASI has no 'popen'/,
  );
});
