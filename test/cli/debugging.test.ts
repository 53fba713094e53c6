/** What gdb shows of a program that is built with `-g`. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { hasTool } from "../harness/tools.ts";

const source = readFileSync("test/cli/debugged.mojo", "utf8");
const lineOf = (comment: string) => source.split("\n").findIndex((line) => line.endsWith(`# ${comment}`)) + 1;

async function debug(flags: string, commands: string[]): Promise<string> {
  const project = new Project({ "app.mojo": source });
  expect(await project.kiln(`build -g ${flags} app.mojo`)).toMatchObject({ exit: 0, stderr: "" });
  const script = [
    "-iex",
    `add-auto-load-safe-path ${resolve("library")}`,
    ...commands.flatMap((each) => ["-ex", each]),
  ];
  const { stdout, stderr } = await project.run("gdb", ["-batch", "-nx", ...script, "./app"]);
  return stdout + stderr;
}

test.skipIf(!hasTool("gdb"))("gdb stops in a generic function, and prints its variables", async () => {
  const shown = await debug("-O0", [
    `tbreak app.mojo:${lineOf("second loop")}`,
    "run",
    ...["item", "held.value.y", "held.label", "numbers", "calls", "*address", "lanes", "i"].map(
      (name) => `print ${name}`,
    ),
    `break app.mojo:${lineOf("unrolled")}`,
    ...["continue", "print square", "next 2", "print square", "delete"],
    `tbreak app.mojo:${lineOf("inlined")}`,
    ...["continue", "print doubled", "backtrace 3", "break describe", "continue", "print item"],
  ]);
  expect(shown.match(/(?<=^\$\d+ = ).*/gm), shown).toEqual([
    "{x = 3, y = 1.5}",
    "1.5",
    '"held"',
    "List of 3 = {10, 20, 30}",
    "101",
    "101",
    "{1, 2, 3, 4}",
    "5",
    "4",
    "9",
    "266",
    "true",
  ]);
  expect(shown).toMatch(
    /#0 +Labelled\.show \(self=.*times=133\) at app\.mojo:15\n#1 +describe<T=Point>.*\(.*\) at app\.mojo:29\n#2 .* in main \(\) at app\.mojo:34/,
  );
});

test.skipIf(!hasTool("gdb"))("optimized code still has its lines and frames", async () => {
  const shown = await debug("-O3", [`break app.mojo:${lineOf("inlined")}`, "run", "backtrace"]);
  expect(shown).toMatch(/Labelled\.show .* at app\.mojo:15\n#\d +describe<T=Point>/);
});

const CONTAINERS = readFileSync("test/cli/containers.mojo", "utf8");
const STOP = `app.mojo:${CONTAINERS.split("\n").findIndex((line) => line.endsWith("# stop")) + 1}`;

test.skipIf(!hasTool("gdb"))("'kiln debug' opens gdb, which shows the library's types", async () => {
  const input = `break ${STOP}\nrun\ninfo args\n`;
  const { stdout } = await new Project({ "app.mojo": CONTAINERS }).kiln("debug --debugger gdb app.mojo", { input });
  expect(stdout).toContain(`ages = Dict of 2 = {["ann"] = 31, ["a name too long to be kept inline"] = 7}
wide = Dict of 1 = {[5 '\\005'] = {1, 2, 3, 4}}
seen = Set of 2 = {3, 1}
some = Optional = {{x = 1, y = 2.5}}
none = None
unowned = None
either = Variant holding String = {"two"}
middle = Span of 2 = {20, 30}
fixed = {7, 8, 9}
pair = Tuple of 2 = {1, "one"}
word = "é\\n"
nested = List of 2 = {List of 1 = {"a"}, List of 0}
`);
});

test.skipIf(!hasTool("lldb-22"))("so does lldb", async () => {
  const project = new Project({ "app.mojo": CONTAINERS });
  expect((await project.kiln("build -g -O0 app.mojo")).exit).toBe(0);
  const commands = [
    `command script import ${resolve("library/lldb/kiln_printers.py")}`,
    `b ${STOP}`,
    "run",
    "frame variable",
  ];
  const { stdout } = await project.run("lldb-22", [
    "--batch",
    "--no-lldbinit",
    ...commands.flatMap((each) => ["-o", each]),
    "./app",
  ]);
  const shown = stdout
    .split("frame variable")[1]
    .replace(/^\(.*\) (?=\w+ = )/gm, "")
    .replace(/\s+/g, " ");
  for (const expected of [
    'ages = Dict of 2 { ["ann"] = 31 ["a name too long to be kept inline"] = 7 }',
    "seen = Set of 2 { [0] = 3 [1] = 1 } some = Optional { value = { x = 1 y = 2.5 } } none = None unowned = None",
    'either = Variant holding String { value = "two" } middle = Span of 2 { [0] = 20 [1] = 30 }',
    'fixed = ([0] = 7, [1] = 8, [2] = 9) pair = Tuple of 2 { [0] = 1 [1] = "one" }',
  ])
    expect(shown).toContain(expected);
});
