/** The Mojo that ships with Kiln: every module of the library checks, every example runs, every benchmark is right. */

import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { STANDALONE_EXAMPLES } from "./harness/examples.ts";
import { Project } from "./harness/kiln.ts";
import { hasTool } from "./harness/tools.ts";

test("every module of the library checks", async () => {
  expect(await new Project().kiln(["check", resolve("library")])).toEqual({ exit: 0, stdout: "", stderr: "" });
});

for (const path of STANDALONE_EXAMPLES) {
  test(`${path} runs`, async () => {
    const { exit, stdout, stderr } = await new Project().kiln(["run", resolve(path)]);
    expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
    expect(stdout).not.toBe("");
  });
}

test("each benchmark prints what its C twin prints", async () => {
  const { exit, stdout, stderr } = await new Project().run(process.execPath, [resolve("bench/run.mjs"), "--quick"]);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  expect(stdout).toContain("geometric mean");
});

test("all of the benchmark of growth runs", async () => {
  const { exit, stdout, stderr } = await new Project().run(process.execPath, [resolve("bench/growth.mjs"), "--quick"]);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  expect(stdout).toContain("IntervalTree");
});

const HAS_OPENBLAS = readdirSync("/usr/lib").some((folder) => existsSync(`/usr/lib/${folder}/libopenblas.so`));

for (const [names, hasPeer] of [
  [["matmul"], HAS_OPENBLAS],
  [["dict", "sort", "text"], hasTool("rustc")],
  [["cliff", "maths"], hasTool("python3")],
]) {
  test.skipIf(!hasPeer)(`${names.join(" and ")} give what the peer library gives`, async () => {
    const command = [resolve("bench/libraries.mjs"), "--quick", ...names];
    const { exit, stdout, stderr } = await new Project().run(process.execPath, command);
    expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
    for (const name of names) expect(stdout).toContain(`\n${name}_`);
  });
}
