/** `kiln build`: its products, and that a build that goes wrong harms nothing. */

import { existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";
import { realClang, wrappedClang } from "./clang.ts";
import { MISTAKEN, printing, succeeded } from "./programs.ts";

const HELLO = { "a.mojo": printing("hello") };
const EXPORTING = { "a.mojo": '@export\ndef twice(x: Int32) abi("C") -> Int32:\n    return 2 * x\n' };

describe("products", () => {
  test("an executable is named after its source, and is the same every time", async () => {
    const project = new Project(HELLO);
    expect(await project.kiln("build -g a.mojo")).toEqual(succeeded(""));
    expect(await project.run("./a")).toEqual(succeeded("hello\n"));
    await project.kiln("build a.mojo -g --no-cache -j 1 -o again");
    expect(readFileSync(project.path("again")).equals(readFileSync(project.path("a")))).toBe(true);
  });

  test.each([
    ["llvm", /^define .*@main\(/m],
    ["asm", /^_?main:/m],
    ["parametric-ir", /func\.func/],
    ["concrete-ir", /func\.func/],
  ])("--emit %s gives text", async (kind, pattern) => {
    const result = await new Project(HELLO).kiln(`build --emit ${kind} -o - a.mojo`);
    expect(result).toEqual(succeeded(expect.stringMatching(pattern)));
  });

  test.each(["object", "shared-lib"])("C can call into --emit %s", async (kind) => {
    const project = new Project({ ...EXPORTING, "use.c": "int twice(int); int main(void) { return twice(21); }" });
    expect(await project.kiln(`build --emit ${kind} -o product a.mojo`)).toEqual(succeeded(""));
    await project.run(await realClang(project), ["use.c", "./product", "-lm", "-o", "use"]);
    expect((await project.run("./use")).exit).toBe(42);
  });

  test("-Xlinker links a library in, and a change to that library is seen", async () => {
    const source = 'from std.ffi import external_call\n\ndef main():\n    print(external_call["answer", Int32]())\n';
    const project = new Project({ "a.mojo": source });
    expect(await project.kiln("build a.mojo")).toMatchObject({ exit: 1, stderr: expect.stringContaining("answer") });
    for (const answer of [1, 2]) {
      project.write("answer.c", `int answer(void) { return ${answer}; }`);
      await project.run(await realClang(project), ["-c", "answer.c"]);
      expect(await project.kiln("run -Xlinker answer.o a.mojo")).toEqual(succeeded(`${answer}\n`));
    }
  });

  test("a large program is compiled in parts, and comes out the same for any -j", async () => {
    const numbers = Array.from({ length: 2500 }, (_, i) => i);
    const functions = numbers.map(
      (i) => `@no_inline\ndef f${i}(n: Int) -> Int:\n    return ${"(n * 3 + 1) % 7 + ".repeat(3)}${i}\n`,
    );
    const calls = numbers.map((i) => `    total += f${i}(2)\n`);
    const source = `${functions.join("\n")}\ndef main():\n    var total = 0\n${calls.join("")}    print(total)\n`;
    const project = new Project({ "a.mojo": source });
    const counting = await wrappedClang(project, "echo >> parts");
    expect(await project.kiln("build -O0 --no-cache -j 4 a.mojo", counting)).toEqual(succeeded(""));
    expect(project.read("parts").length).toBeGreaterThan(1);
    expect(await project.run("./a")).toEqual(succeeded(`${(2500 * 2499) / 2}\n`));
    await project.kiln("build -O0 --no-cache -j 1 a.mojo -o again");
    expect(readFileSync(project.path("again")).equals(readFileSync(project.path("a")))).toBe(true);
  });

  test("the chosen CPU's instructions are used", async () => {
    const source = '@export\ndef add(mut a: SIMD[DType.float32, 8], b: Float32) abi("C"):\n    a += b\n';
    const project = new Project({ "a.mojo": source });
    const assembly = async (flags) => (await project.kiln(`build --emit asm -o - ${flags} a.mojo`)).stdout;
    expect(await assembly("--target-triple x86_64-linux-gnu --target-cpu haswell")).toMatch(/vaddps.*ymm/);
    expect(await assembly("--target-triple x86_64-linux-gnu --target-cpu x86-64")).toMatch(/\taddps.*xmm/);
    expect(await assembly("--target-triple aarch64-linux-gnu")).toMatch(/fadd\s+v\d+\.4s/);
    const unknown = await project.kiln("build --target-cpu abacus a.mojo");
    expect(unknown).toMatchObject({ exit: 1, stderr: expect.stringContaining("cannot build for 'abacus'") });
  });
});

describe("a build that goes wrong", () => {
  test("never overwrites a source file, under any name", async () => {
    const project = new Project({ ...HELLO, "b.mojo": "other" });
    linkSync(project.path("a.mojo"), project.path("alias"));
    for (const output of ["a.mojo", "b.mojo", "alias"]) {
      const before = project.read(output);
      const stderr = expect.stringContaining("source file");
      expect(await project.kiln(`build a.mojo -o ${output}`)).toMatchObject({ exit: 1, stderr });
      expect(project.read(output)).toBe(before);
    }
  });

  test("says why the output cannot be written", async () => {
    const stderr = "kiln: error: cannot write 'absent/a': no such file or directory\n";
    expect(await new Project(HELLO).kiln("build a.mojo -o absent/a")).toMatchObject({ exit: 1, stderr });
  });

  test("says what to install if there is no clang", async () => {
    const result = await new Project(HELLO).kiln("build a.mojo", { env: { KILN_CLANG: "./absent" } });
    expect(result).toMatchObject({ exit: 1, stderr: expect.stringContaining("install clang") });
  });

  test("keeps the previous output if the program is wrong or clang dies", async () => {
    const project = new Project({ ...HELLO, "wrong.mojo": MISTAKEN, a: "previous" });
    expect((await project.kiln("build wrong.mojo -o a")).exit).toBe(1);
    const died = await project.kiln("build a.mojo", await wrappedClang(project, "kill -KILL $$"));
    expect(died).toMatchObject({ exit: 1, stderr: "kiln: error: clang was ended by SIGKILL\n" });
    expect(project.read("a")).toBe("previous");
  });

  test("through a bug of ours has status 70, and a stack trace only on request", async () => {
    const project = new Project(HELLO);
    const { env } = await wrappedClang(project, "echo '<stdin>:1:1: error: expected top-level entity'; exit 1");
    const { exit, stderr } = await project.kiln("build a.mojo", { env });
    expect(exit).toBe(70);
    expect(stderr).toContain("internal error while compiling 'a.mojo'");
    expect(stderr).not.toMatch(/^\s+at /m);
    const traced = await project.kiln("build a.mojo", { env: { ...env, KILN_STACK_TRACE: "1" } });
    expect(traced.stderr).toMatch(/^\s+at .*toolchain\/\w+\.ts:\d+/m);
  });

  test("by Ctrl-C ends clang and leaves nothing behind", async () => {
    const project = new Project(HELLO);
    const options = await wrappedClang(project, "echo $$ > starting; mv starting started; exec sleep 600");
    const { child, ended } = project.start(KILN, ["build", "a.mojo"], options);
    await vi.waitUntil(() => existsSync(project.path("started")) || child.exitCode !== null, { timeout: 200_000 });
    child.kill("SIGINT");
    expect((await ended).exit).toBe("SIGINT");
    expect(() => process.kill(Number(project.read("started")), 0)).toThrow("ESRCH");
    expect([existsSync(project.path("a")), readdirSync(project.temporary)]).toEqual([false, []]);
  });
});
