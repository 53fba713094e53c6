/** Output is gathered and input is looked into, and nobody can tell. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { succeeded } from "./programs.ts";

const SOURCE = `from std.ffi import external_call
from std.io import stderr, stdin
from std.os import abort, stat
from std.subprocess import run
from std.sys import argv, exit

@no_inline
def descend(depth: Int) -> Int:
    var room = Array[Int, 64](fill=depth)
    return descend(depth + 1) // 3 + Int(Pointer(to=room))

def main() raises:
    var mode = String(argv()[1])
    if mode == "echo":
        while True:
            print(input())
    if mode == "file":
        with open("written", "w") as file:
            for i in range(3000):
                file.write(i % 10, "\\n")
                if i % 1000 == 999:
                    print(stat("written").st_size)
        return
    if mode.startswith("read"):
        for _ in range(999):
            _ = input()
        print(input())
        if mode == "read_raw":
            var source, rest = stdin, List[Byte](length=5, fill=0)
            _ = source.read_bytes(rest)
            print(StringSpan(from_utf8=rest), end="")
        elif mode == "read_child":
            print(run("read line; echo $line"))
            print(input())
        return

    for i in range(1000):
        print(i)
    if mode == "stderr":
        print("end", file=stderr)
    elif mode == "c":
        _ = external_call["write", Int](Int32(1), "end\\n".unsafe_ptr(), 4)
        external_call["_exit", NoneType](Int32(0))
    elif mode == "exit":
        exit(3)
    elif mode == "abort":
        abort()
    elif mode == "fault":
        print(Pointer[Int, MutUntrackedOrigin](unsafe_from_address=8 * len(argv()))[])
    elif mode == "overflow":
        print(descend(0))
    elif mode == "busy":
        var spins = 0
        while Pointer(to=spins).unsafe_load[volatile=True]() == 0:
            pass
`;

function numbers(start, end) {
  return Array.from({ length: end - start }, (_, i) => `${start + i}\n`).join("");
}

async function built() {
  const project = new Project({ "app.mojo": SOURCE, lines: numbers(0, 1004) });
  expect(await project.kiln("build app.mojo")).toEqual(succeeded(""));
  return project;
}

test("gathered output", async () => {
  const project = await built();
  const shell = (script) => project.run("sh", ["-c", `ulimit -c 0; ${script}`]);
  const printed = numbers(0, 1000);
  for (const mode of ["stderr", "c"]) expect(await shell(`./app ${mode} 2>&1`)).toEqual(succeeded(`${printed}end\n`));
  for (const [mode, exit] of Object.entries({
    exit: 3,
    abort: expect.any(String),
    fault: "SIGSEGV",
    overflow: "SIGSEGV",
  })) {
    expect(await shell(`exec ./app ${mode}`), mode).toMatchObject({ exit, stdout: printed });
    await shell(`exec ./app ${mode} > printed`);
    expect(project.read("printed"), mode).toBe(printed);
  }
  expect(await shell("./app file")).toEqual(succeeded("2000\n4000\n6000\n"));
  // The file may grow to 3 blocks, which is past the writes that go out singly.
  const full = await shell("trap '' XFSZ; ulimit -f 3; ./app none > printed");
  expect(full).toMatchObject({ exit: 1, stderr: "error: cannot write to standard output: File too large\n" });

  const { child, ended } = project.start("./app", ["busy"]);
  for await (const line of createInterface(child.stdout)) if (line === "999") break;
  child.kill("SIGKILL");
  expect((await ended).stdout).toBe(printed);
});

test("input that is looked into", async () => {
  const project = await built();
  for (const feed of ["{ % ; } < lines", "cat lines | { % ; }", "%"]) {
    for (const mode of ["read", "read_raw", "read_child"]) {
      const script = feed.replace("%", `./app ${mode}; echo rest; cat`);
      const taken = { read: 1000, read_raw: 1001, read_child: 1002 }[mode];
      const result = await project.run("sh", ["-c", script], { input: project.read("lines") });
      expect(result, script).toEqual(succeeded(`${numbers(999, taken)}rest\n${numbers(taken, 1004)}`));
    }
  }

  const long = `${"é".repeat(100_000)}\n`;
  const echoed = await project.run("sh", ["-c", "cat | ./app echo"], { input: `a\r\n\n${long}last` });
  expect(echoed).toMatchObject({ stdout: `a\n\n${long}last\n`, stderr: expect.stringContaining("EOF") });

  // Each side waits for the other's line.
  const child = spawn("sh", ["-c", "cat | ./app echo"], { cwd: project.folder });
  let turn = 0;
  child.stdin.write("0\n");
  for await (const line of createInterface(child.stdout)) {
    expect(line).toBe(`${turn++}`);
    if (turn < 1000) child.stdin.write(`${turn}\n`);
    else child.stdin.end();
  }
  if (child.exitCode === null) await once(child, "exit");
  expect(turn).toBe(1000);
});
