/** `kiln repl`, from a pipe and in a terminal. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";

const SESSION = readFileSync("test/cli/session.txt", "utf8");

test("a session, whose expected output follows each #>", async () => {
  const project = new Project({ "util.mojo": "def twice(n: Int) -> Int:\n    return 2 * n\n" });
  const { exit, stdout } = await project.run("sh", ["-c", '"$0" repl 2>&1', KILN], {
    input: SESSION.replace(/^#>.*\n/gm, ""),
  });
  const said = stdout.split("\n").filter((line, i, all) => !/^ *\^~*$/.test(line) && !/^ *\^~*$/.test(all[i + 1]));
  expect(said.slice(0, -1)).toEqual(SESSION.match(/(?<=^#> ).*/gm).map((line) => expect.stringContaining(line)));
  expect(exit).toBe(1);
});

test("text as it is saved, and 'exit'", async () => {
  const input =
    "\ufeffx = 2\r\nif x:\r\n\tprint(x)\r\nelse:\r\n\tpass\r\nfrom std.sys import exit\r\nexit(3)\r\nprint(4)";
  expect(await new Project().kiln("repl", { input })).toEqual({ exit: 3, stdout: "2\n", stderr: "" });
});

test("in a terminal: blocks, completion, history and Ctrl-C", async () => {
  const steps = [
    ["", ">>> "],
    ["var numbers: List = [20]\r", ">>> "],
    ["numb\t", "numbers"],
    [".appe\t", "append"],
    ["(22)\r", ">>> "],
    ["while True:\r", "\\.\\.\\. "],
    ["\tif len(numbers) == 2: numbers.append(0); print('go' + 'ing')\r", "\\.\\.\\. "],
    ["\r", "going"],
    ["\x03", "interrupted.*>>> "],
    ["half a line\x03", "\\^C.*>>> "],
    ["numbers[0] + numbers[1]\r", "42.*>>> "],
    ["\x1b[A\r", "42.*>>> "],
    ["\x04", ""],
  ];
  const project = new Project();
  const drive = (all) =>
    project.run("python3", [resolve("test/cli/terminal.py"), KILN], {
      input: JSON.stringify(all),
      env: { TERM: "xterm" },
    });
  expect(await drive(steps)).toEqual({ exit: 0, stdout: "", stderr: "" });
  expect(
    await drive([
      ["", ">>> "],
      ["\x1b[A", "numbers\\[1\\]"],
      ["\x15\x04", ""],
    ]),
  ).toEqual({ exit: 0, stdout: "", stderr: "" });
});
