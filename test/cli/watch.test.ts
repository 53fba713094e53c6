/** `--watch`. */

import { mkdirSync, renameSync, rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";
import { giving, importing, MISTAKEN, printing, SLEEPING } from "./programs.ts";

const SETTLED = /watching for changes\n/;

/** `after(edit)` gives what is printed from the edit on, once that matches `until`. */
function watching(project, line) {
  const { child, ended } = project.start(KILN, line.split(" "));
  onTestFinished(() => child.kill("SIGKILL"));
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const after = async (edit, ...until) => {
    edit();
    for (const pattern of until.length > 0 ? until : [SETTLED])
      await vi.waitFor(() => expect(printed).toMatch(pattern), { timeout: 120_000, interval: 10 });
    const all = printed;
    printed = "";
    return all;
  };
  return { child, ended, after };
}

const nothing = () => {};

test("check follows edits, mistakes, saves by renaming, and files that come and go", async () => {
  const project = new Project({ "src/a.mojo": importing("m"), "src/m.mojo": giving(1) });
  const { child, ended, after } = watching(project, "check --watch src");
  expect(await after(nothing)).toMatch(/^kiln: done/);
  const mistaken = await after(() => project.write("src/m.mojo", "def value() -> Int:\n    return nowhere\n"));
  expect(mistaken).toMatch(/m\.mojo:2:12: error.*kiln: failed/s);

  const byRenaming = () => {
    project.write("src/.m.swap", giving(2));
    renameSync(project.path("src/m.mojo"), project.path("src/m.mojo~"));
    renameSync(project.path("src/.m.swap"), project.path("src/m.mojo"));
  };
  expect(await after(byRenaming)).toMatch(/^kiln: done/);
  expect(await after(() => rmSync(project.path("src/m.mojo")))).toContain("cannot find module 'm'");
  await after(() => project.write("src/m/__init__.mojo", giving(3)), /kiln: done.*\n/);
  await after(() => project.write("src/deep/er/new.mojo", MISTAKEN), /new\.mojo:2:11: error/, /failed.*\n$/);

  child.kill("SIGINT");
  expect((await ended).exit).toBe("SIGINT");
});

test("build keeps the last good output, and waits for an import that is not there yet", async () => {
  const project = new Project({ "a.mojo": importing("m") });
  const { after } = watching(project, "build --watch -O0 -I lib a.mojo");
  expect(await after(nothing)).toContain("cannot find module 'm'");
  const appear = () => {
    mkdirSync(project.path("lib"));
    project.write("lib/m.mojo", giving(7));
  };
  await after(appear, /kiln: done/);
  expect((await project.run("./a")).stdout).toBe("7\n");
  await after(() => project.write("lib/m.mojo", "def value(:\n"), /kiln: failed/);
  expect((await project.run("./a")).stdout).toBe("7\n");
  await after(() => project.write("lib/m.mojo", giving(8)), /kiln: done/);
  expect((await project.run("./a")).stdout).toBe("8\n");
});

test("run stops a program that is out of date, and runs the new one", async () => {
  const project = new Project({ "a.mojo": SLEEPING });
  const { child, ended, after } = watching(project, "run --watch -O0 a.mojo");
  await after(nothing, /started/);
  await after(() => project.write("a.mojo", printing("second")), /second/, SETTLED);
  await after(() => project.write("a.mojo", SLEEPING), /started/);
  child.kill("SIGTERM");
  // The streams close only once the program has ended too.
  expect((await ended).exit).toBe("SIGTERM");
});

test("test runs again only the programs whose code has changed", async () => {
  const both = (first) => `${giving(first)}\ndef other() -> Int:\n    return 2\n`;
  const project = new Project({
    "lib/m.mojo": both(1),
    "tests/test_value.mojo": importing("m"),
    "tests/test_other.mojo": "from m import other\n\ndef main():\n    print(other())\n",
    "tests/test_alone.mojo": printing("alone"),
  });
  const { after } = watching(project, "test --watch -O0 -I lib tests");
  const ran = async (edit) =>
    Array.from(
      (await after(edit, /passed, /, SETTLED)).matchAll(/(PASS|FAIL) tests\/test_(\w+)/g),
      ([, verdict, name]) => `${verdict} ${name}`,
    ).sort();
  expect(await ran(nothing)).toEqual(["PASS alone", "PASS other", "PASS value"]);
  expect(await ran(() => project.write("lib/m.mojo", both(5)))).toEqual(["PASS value"]);
  expect(await ran(() => project.write("lib/m.mojo", `${both(5)}# A comment.\n`))).toEqual([]);
  expect(await ran(() => project.write("tests/test_new.mojo", MISTAKEN))).toEqual(["FAIL new"]);
  expect(await ran(() => project.write("tests/test_new.mojo", printing("mended")))).toEqual(["PASS new"]);
});
