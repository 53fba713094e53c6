/** `kiln run`: what passes through to the program, and that the cache never changes an answer. */

import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";
import {
  ECHOING,
  exiting,
  giving,
  importing,
  MISTAKEN,
  OLD_SPELLING,
  printing,
  SLEEPING,
  succeeded,
} from "./programs.ts";

describe.each(["native", "interpreter"])("in the %s engine", (engine) => {
  test("arguments and standard input reach the program", async () => {
    const project = new Project({ "é dir/a b.mojo": ECHOING });
    const args = ["run", "--engine", engine, "é dir/a b.mojo", "--", "-O9", "two words", "b.mojo"];
    for (const input of ["first\n", "second\n"]) {
      expect(await project.kiln(args, { input })).toEqual(succeeded(`--\n-O9\ntwo words\nb.mojo\n${input}`));
    }
  });

  test("the program's exit status is Kiln's", async () => {
    expect((await new Project({ "a.mojo": exiting(42) }).kiln(`run --engine ${engine} a.mojo`)).exit).toBe(42);
  });

  test("a program with a mistake does not start", async () => {
    const result = await new Project({ "a.mojo": MISTAKEN }).kiln(`run --engine ${engine} a.mojo`);
    expect(result).toEqual({ exit: 1, stdout: "", stderr: expect.stringMatching(/^a\.mojo:2:11: error: /) });
  });
});

test("a signal reaches the program, and Kiln ends as it did", async () => {
  const project = new Project({ "a.mojo": SLEEPING });
  const { child, ended } = project.start(KILN, ["a.mojo"]);
  await Promise.race([once(child.stdout, "data"), ended]);
  child.kill("SIGTERM");
  // The streams close only once the program has let go of them too.
  expect(await ended).toEqual({ exit: "SIGTERM", stdout: "started\n", stderr: "" });
});

test("without clang, the interpreter runs the program and one line says so", async () => {
  const result = await new Project({ "a.mojo": printing("hello") }).kiln("a.mojo", { env: { KILN_CLANG: "./absent" } });
  expect(result).toEqual({ exit: 0, stdout: "hello\n", stderr: expect.stringMatching(/^kiln: .*interpreter.*\n$/) });
});

describe("the cache", () => {
  const entries = (project) => {
    const folder = join(project.cache, "kiln-entries");
    return readdirSync(folder).map((name) => join(folder, name));
  };

  test("serves an unchanged program until it is cleared, and repeats its warnings", async () => {
    const project = new Project({ "a.mojo": OLD_SPELLING });
    const first = await project.kiln("a.mojo");
    expect(first).toEqual({ exit: 0, stdout: "old\n", stderr: expect.stringContaining("warning") });
    expect(await project.kiln("a.mojo")).toEqual(first);
    expect((await project.kiln("run --timing a.mojo")).stderr).toMatch(/warning.*\bhit {2}a\.mojo/s);
    expect((await project.kiln("run --timing --no-cache a.mojo")).stderr).toContain("not used  a.mojo");
    expect(await project.kiln("--clear-cache")).toEqual(succeeded(""));
    expect((await project.kiln("run --timing a.mojo")).stderr).toContain("miss  a.mojo");
  });

  test("repeats a run without loading the compiler", async () => {
    const project = new Project({ "a.mojo": printing("hello") });
    for (const folder of ["bin", "library"]) cpSync(folder, project.path(`kiln/${folder}`), { recursive: true });
    for (const file of ["launcher.cjs", "compiler.cjs"]) cpSync(`dist/${file}`, project.path(`kiln/dist/${file}`));
    await project.run("kiln/bin/kiln", ["run", "-O1", "a.mojo", "one"]);
    rmSync(project.path("kiln/dist/compiler.cjs"));
    expect(await project.run("kiln/bin/kiln", ["run", "-O1", "a.mojo", "two"])).toEqual(succeeded("hello\n"));
  });

  test("notices an edit, and a file that comes to shadow an import or ceases to", async () => {
    const project = new Project({ "app/a.mojo": importing("m"), "lib/m.mojo": giving(1) });
    const run = () => project.kiln("run -I lib app/a.mojo");
    expect(await run()).toEqual(succeeded("1\n"));
    project.write("lib/m.mojo", giving(2));
    expect(await run()).toEqual(succeeded("2\n"));
    project.write("app/m.mojo", giving(3));
    expect(await run()).toEqual(succeeded("3\n"));
    rmSync(project.path("app/m.mojo"));
    expect(await run()).toEqual(succeeded("2\n"));
  });

  test("tells builds with different flags apart", async () => {
    const source = 'from std.sys import get_defined_int\n\ndef main():\n    print(get_defined_int["n"]())\n';
    const project = new Project({ "a.mojo": source });
    for (const n of [1, 2, 1]) expect(await project.kiln(`run -D n=${n} a.mojo`)).toEqual(succeeded(`${n}\n`));
  });

  test("can be damaged without harm", async () => {
    const project = new Project({ "a.mojo": printing("hello") });
    await project.kiln("a.mojo");
    const isExecutable = (path) => readFileSync(path).includes("hello");
    for (const chosen of [isExecutable, () => true]) {
      for (const path of entries(project).filter(chosen)) {
        writeFileSync(path, readFileSync(path, "latin1").replaceAll("hello", "jello").slice(0, -1), "latin1");
      }
      expect(await project.kiln("a.mojo")).toEqual(succeeded("hello\n"));
    }
  });

  test("can be unwritable", async () => {
    const project = new Project({ "a.mojo": printing("hello") });
    const env = { KILN_CACHE_DIR: project.path("a.mojo/cache") };
    expect(await project.kiln("a.mojo", { env })).toEqual(succeeded("hello\n"));
    expect(readdirSync(project.temporary)).toEqual([]);
  });

  test("can be filled by two builds at once", async () => {
    const project = new Project({ "a.mojo": printing("hello") });
    const results = await Promise.all([project.kiln("a.mojo"), project.kiln("a.mojo")]);
    expect(results).toEqual([succeeded("hello\n"), succeeded("hello\n")]);
  });

  test("keeps to its size", async () => {
    const project = new Project({ "a.mojo": printing("hello") });
    expect(await project.kiln("a.mojo", { env: { KILN_CACHE_MEGABYTES: "0.01" } })).toEqual(succeeded("hello\n"));
    const size = entries(project).reduce((sum, path) => sum + readFileSync(path).length, 0);
    expect(size).toBeLessThanOrEqual(0.01 * 2 ** 20);
  });
});

test.each([
  ["--unroll-limit 5", "    comptime for i in range(100):\n        print(i)\n"],
  ["--comptime-steps 2000", "    print(comptime(total(10000)))\n"],
  ["--comptime-depth 500", "    print(comptime(total(10000)))\n"],
])("%s refuses a program that builds without it", async (flag, body) => {
  const total = "def total(n: Int) -> Int:\n    return 0 if n == 0 else n + total(n - 1)\n";
  const project = new Project({ "a.mojo": `${total}\ndef main():\n${body}` });
  expect((await project.kiln("run --no-call-cache a.mojo")).exit).toBe(0);
  const stderr = expect.stringMatching(new RegExp(`error: .*\\b${flag.split(" ")[1]}\\b`));
  expect(await project.kiln(`run ${flag} a.mojo`)).toMatchObject({ exit: 1, stderr });
});

test("--sanitize address passes a sound program, and names the line of a bad access", async () => {
  const source = `from std.sys import argv

def main():
    var items: List[Int] = [1, 2]
    print(items.unsafe_ptr()[unsafe_offset=len(argv())])
    print(len(items))
`;
  const project = new Project({ "a.mojo": source });
  expect(await project.kiln("run --sanitize address -O0 a.mojo")).toEqual(succeeded("2\n2\n"));
  const { stderr } = await project.kiln("run --sanitize address -O0 a.mojo overflow");
  expect(stderr).toMatch(/heap-buffer-overflow.*a\.mojo:5/s);
});

test.each([
  ["--sanitize address", /heap-use-after-free.*a\.mojo:5.*freed by.*a\.mojo:4.*previously allocated/s],
  ["--engine interpreter", /^a\.mojo:5:5: error: .* has been freed.*a\.mojo:4:11: note: its owner was destroyed/s],
])("%s catches a use after free, and names the line where the owner was destroyed", async (flag, report) => {
  const source = `def main():
    var items: List[Int] = [1, 2, 3]
    var first = items.unsafe_ptr().unsafe_origin_cast[MutUntrackedOrigin]()
    print(len(items))
    print(first[])
`;
  const result = await new Project({ "a.mojo": source }).capped(`run ${flag} a.mojo`);
  expect(result).toEqual({ exit: 1, stdout: "3\n", stderr: expect.stringMatching(report) });
});

test("writing to a small buffer just after its owner's last use does not damage the heap", async () => {
  const source = `def main():
    for _ in range(3):
        var buffer = List[UInt8](capacity=8)
        var bytes = buffer.unsafe_ptr().unsafe_origin_cast[MutUntrackedOrigin]()
        bytes.unsafe_store[volatile=True](15)
    var a, b = List(length=8, fill=UInt8(1)), List(length=8, fill=UInt8(2))
    print(a[7], b[7])
`;
  expect(await new Project({ "app.mojo": source }).kiln("run -O0 app.mojo")).toEqual(succeeded("1 2\n"));
});
