/** `kiln fix`. */

import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { succeeded } from "./programs.ts";

const OLD = `from memory import memcpy

alias limit = 3

@register_passable("trivial")
struct Pair[T: TrivialRegisterPassable](Copyable):
    var first: T

fn bump(inout n: Int):
    n += limit  # é

fn main():
    total = 1
    @parameter
    for _ in range(2):
        bump(total)
    var copied = InlineArray[Int, 1](fill=0)
    memcpy(dest=copied.unsafe_ptr(), src=UnsafePointer(to=total), count=1)
    memcpy(dest=copied.unsafe_ptr(), src=UnsafePointer(to=total), count=1)
    print(copied.unsafe_ptr().load())
`;

const NEW = `from std.memory import unsafe_memcpy

comptime limit = 3

struct Pair[T: TrivialRegisterPassable](TrivialRegisterPassable, Copyable):
    var first: Self.T

def bump(mut n: Int):
    n += limit  # é

def main():
    var total = 1
    comptime for _ in range(2):
        bump(total)
    var copied = Array[Int, 1](fill=0)
    unsafe_memcpy(dest=copied.unsafe_ptr(), src=Pointer(to=total), count=1)
    unsafe_memcpy(dest=copied.unsafe_ptr(), src=Pointer(to=total), count=1)
    print(copied.unsafe_ptr().unsafe_load())
`;

const asSaved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

test("old code comes up to date, and keeps its line endings, mark, mode and links", async () => {
  const project = new Project({ "kept/app.txt": asSaved(OLD) });
  symlinkSync("kept/app.txt", project.path("app.mojo"));
  chmodSync(project.path("kept/app.txt"), 0o750);
  expect(await project.kiln("fix --check app.mojo")).toMatchObject({ exit: 1, stdout: "app.mojo: 15 fixes to make\n" });
  expect(project.read("app.mojo")).toBe(asSaved(OLD));
  expect(await project.kiln("fix .")).toEqual(succeeded("app.mojo: 15 fixes\n"));
  expect(project.read("app.mojo")).toBe(asSaved(NEW));
  expect([
    lstatSync(project.path("app.mojo")).isSymbolicLink(),
    statSync(project.path("app.mojo")).mode & 0o777,
  ]).toEqual([true, 0o750]);
  expect(await project.kiln("run --strict -O0 app.mojo")).toEqual(succeeded("7\n"));
  expect(await project.kiln("fix --check .")).toEqual(succeeded(""));
});

test("no guess is applied, no other file is touched, and what would break is left", async () => {
  const files = {
    "helper.mojo": "fn help():\n    pass\n",
    "app.mojo": `from helper import help

struct Array:
    pass

fn main():
    help()
    if True:
        word = "inside"
    else:
        word = "outside"
    print(word, len(InlineArray[Int, 1](fill=0)))
    prnt(1)
`,
  };
  const project = new Project(files);
  const { exit, stdout, stderr } = await project.kiln("fix app.mojo");
  expect({ exit, stdout }).toEqual({ exit: 1, stdout: "app.mojo: 1 fix\n" });
  expect(stderr).toContain("did you mean 'print'?");
  expect(project.read("app.mojo")).toBe(files["app.mojo"].replace("fn ", "def "));
  expect(project.read("helper.mojo")).toBe(files["helper.mojo"]);
});

test("a fix that brings an error is dropped alone", async () => {
  const text =
    "from std.memory import memcpy\n\nfn copy(to: MutPointer[Int, _], of: Pointer[Int, _]):\n    memcpy(dest=to, src=of, count=1)\n";
  const project = new Project({ "low.mojo": text, "app.mojo": "from low import memcpy\n" });
  expect((await project.kiln("fix .")).stdout).toBe("low.mojo: 1 fix\n");
  expect(project.read("low.mojo")).toBe(text.replace("fn ", "def "));
});

test("a project keeps to its own version until it is told to leave it", async () => {
  const text = "def main():\n    total = 1\n    print(total)\n";
  const project = new Project({ "pixi.toml": '[dependencies]\nmojo = "==1.0.0b2"\n', "app.mojo": text });
  expect(await project.kiln("fix .")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("add '--language 1.2'"),
  });
  expect(await project.kiln("fix --language 1.2 .")).toEqual(succeeded("app.mojo: 1 fix\n"));
});
