/** Each way to fail shows the functions and lines that led to it. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { hasTool, startWine } from "../harness/tools.ts";
import { succeeded } from "./programs.ts";

const SOURCE = readFileSync("test/cli/failing.mojo", "utf8");

/** Each frame as its function and the comment on its line. */
function framesIn(output: string, source = SOURCE): string[] {
  const lines = source.split("\n");
  return Array.from(
    output.matchAll(/^ +(?:at (\S+) \(app\.mojo:(\d+)(?::\d+)?\)(, \d+ times)?|(the missing.*|\.\.\..*))$/gm),
    ([, name, line, times, other]) =>
      other ??
      `${name.replace("main.", "")}: ${lines[Number(line) - 1].split("# ")[1]}${times?.replace(/\d{3,}/, "many") ?? ""}`,
  );
}

const RAISED = ["parse: raise", "parse: recur, 2 times", "load: parse", "load: raise again", "main: main error"];
const FAILURES = {
  error: [1, "cannot parse this", ...RAISED],
  key: [1, "DictKeyError", "the missing key is 'pear'", "price: look up", "main: main key"],
  test: [1, "FAIL", "the missing key is 'plum'", "price: look up", "test_price: test", "main: main test"],
  bounds: ["SIGABRT", "index 2 is out of bounds", "Shelf.at: index", "main: main bounds"],
  assert: ["SIGABRT", "not negative", "positive: assert", "main: main assert"],
  abort: ["SIGABRT", "gave up", "give_up: abort", "main: main abort"],
  fault: ["SIGSEGV", "segmentation fault at address 0x10", "peek: peek", "main: main fault"],
  callback: [
    "SIGABRT",
    "out of bounds",
    "Shelf.at: index",
    "less: compare",
    "... in the library",
    "main: main callback",
  ],
  collect: [0, "", "where_am_i: collect", "main: main collect"],
};

async function built(flags: string, source = SOURCE) {
  const project = new Project({ "app.mojo": source });
  expect(await project.kiln(`build ${flags} app.mojo`)).toEqual(succeeded(""));
  const run = async (mode: string, runner = "") => {
    const { exit, stdout, stderr } = await project.run("sh", [
      "-c",
      `ulimit -c 0; ulimit -S -s 8176; exec ${runner} ./app ${mode}`,
    ]);
    return { exit, output: stdout + stderr };
  };
  return { project, run };
}

test.each(["-O0", "-O3", "-O3 -g"])("failures at %s", async (flags) => {
  const { run } = await built(flags);
  for (const [mode, [exit, text, ...frames]] of Object.entries(FAILURES)) {
    const result = await run(mode);
    expect({ ...result, frames: framesIn(result.output) }, mode).toEqual({
      exit,
      output: expect.stringContaining(`${text}`),
      frames,
    });
  }
  // The stack may end at the call or in a prologue, and any thread may get the task.
  const overflow = await run("overflow");
  expect(overflow).toMatchObject({ exit: "SIGSEGV", output: expect.stringMatching(/^error: stack overflow\n/) });
  expect(framesIn(overflow.output).slice(-2)).toEqual(["descend: descend, many times", "main: main overflow"]);
  expect(framesIn((await run("thread")).output).slice(0, 2)).toEqual(["Shelf.at: index", "work: work"]);
  expect(framesIn((await run("thread_overflow")).output).join()).toContain("descend: descend, many times,work: work");
});

test.skipIf(!hasTool("qemu-aarch64"))("failures on AArch64", async () => {
  const { run } = await built("--target-triple aarch64-linux-gnu --static");
  for (const mode of ["error", "bounds", "fault", "callback"])
    expect(framesIn((await run(mode, "qemu-aarch64")).output), mode).toEqual(FAILURES[mode].slice(2));
});

test.skipIf(!hasTool("wine"))("failures on Windows", async () => {
  startWine();
  const { project } = await built("--target-triple x86_64-w64-mingw32");
  const run = async (mode: string) => {
    const { stdout, stderr } = await project.run("wine", ["app.exe", mode]);
    return stdout + stderr;
  };
  for (const [mode, [, text, ...frames]] of Object.entries(FAILURES)) {
    const output = await run(mode);
    expect([output, framesIn(output)], mode).toEqual([expect.stringContaining(`${text}`), frames]);
  }
  expect(framesIn(await run("overflow")).slice(-2)).toEqual(["descend: descend, many times", "main: main overflow"]);
  expect(framesIn(await run("thread_overflow")).join()).toContain("descend: descend, many times,work: work");
});

test("lines that are added above move the frames, and no code is compiled again", async () => {
  const { project, run } = await built("-O3");
  const moved = `# One more line.\n${SOURCE}`;
  project.write("app.mojo", moved);
  const { stderr } = await project.kiln("build --timing app.mojo");
  expect(stderr).not.toContain("instances made");
  for (const mode of ["error", "callback"])
    expect(framesIn((await run(mode)).output, moved)).toEqual(FAILURES[mode].slice(2));
});

test("a stripped program has no traces and no names", async () => {
  const { project, run } = await built(
    "--strip",
    SOURCE.replace("StackTrace.collect().value()", "Bool(StackTrace.collect())"),
  );
  expect(await run("error")).toEqual({
    exit: 1,
    output: "Unhandled exception caught during execution: cannot parse this\n",
  });
  expect(await run("fault")).toEqual({ exit: "SIGSEGV", output: "" });
  expect(await run("collect")).toEqual({ exit: 0, output: "False" });
  expect(readFileSync(project.path("app")).includes("descend")).toBe(false);
});
