/** Faults of the machine around a build. Those of clang are in build.test.ts, and of the cache in run.test.ts. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Project } from "../harness/kiln.ts";
import { wrappedClang } from "./clang.ts";
import { printing, succeeded } from "./programs.ts";

const BUILD = "build -O0 a.mojo";

/** Kills the process halfway through writing a file, unless an earlier one was killed there. */
const DYING = `const fs = require("node:fs");
const { writeFileSync } = fs;
fs.writeFileSync = (path, content, options) => {
  const entry = \`\${path.replace(process.pid, "").replace(/kiln-\\w{6}\\//, "")}\\n\`;
  if (fs.readFileSync("killed", "utf8").includes(entry)) return writeFileSync(path, content, options);
  writeFileSync("killed", entry, { flag: "a" });
  writeFileSync(path, content.slice(0, content.length / 2), options);
  process.kill(process.pid, "SIGKILL");
};
`;

test("a build that is killed in any of its writes leaves a whole output, and a cache that does no harm", async () => {
  const project = new Project({ "a.mojo": printing("hello"), "dying.cjs": DYING, killed: "", a: "previous" });
  const build = () => project.capped(BUILD, { env: { NODE_OPTIONS: "--require ./dying.cjs" } });
  let result = await build();
  for (let kills = 0; result.exit === "SIGKILL" && kills < 150; kills++) {
    if (project.read("a") !== "previous") expect(await project.run("./a")).toEqual(succeeded("hello\n"));
    result = await build();
  }
  expect(result).toEqual(succeeded(""));
  expect(project.read("killed")).toMatch(/kiln-entries.*^\.a\./ms);
  expect(await project.run("./a")).toEqual(succeeded("hello\n"));
});

test("a build that is killed while clang runs keeps the previous output", async () => {
  const project = new Project({ "a.mojo": printing("hello"), a: "previous" });
  expect((await project.capped(BUILD, await wrappedClang(project, "kill -KILL $PPID; exit"))).exit).toBe("SIGKILL");
  expect(project.read("a")).toBe("previous");
});

test("with no room to write, the previous output stays and the next build is right", async () => {
  const project = new Project({ "a.mojo": printing("hello"), a: "previous" });
  // A limit on the size of files fails a write midway, as a full disk does.
  const roomForClang = await wrappedClang(project, "ulimit -S -f unlimited");
  const noRoom = { ...roomForClang, ulimit: "-f 4" };
  expect((await project.capped(BUILD, noRoom)).stderr).toMatch(/^kiln: error: cannot write '.*': file too large\n$/);
  // With the objects in the cache, the output is the first thing to be written.
  expect(await project.capped(`${BUILD} -o /dev/null`, roomForClang)).toEqual(succeeded(""));
  const stderr = "kiln: error: cannot write 'a': file too large\n";
  expect(await project.capped(BUILD, noRoom)).toEqual({ exit: 1, stdout: "", stderr });
  expect((await project.capped(BUILD, { ulimit: "-f 4" })).exit).toBe(1);
  expect([project.read("a"), readdirSync(project.folder).sort()]).toEqual(["previous", ["a", "a.mojo", "clang"]]);
  expect(await project.capped(BUILD, roomForClang)).toEqual(succeeded(""));
  expect(await project.run("./a")).toEqual(succeeded("hello\n"));
});

test.runIf(existsSync("/dev/full"))("a full device is named as such", async () => {
  const result = await new Project({ "a.mojo": printing("hello") }).capped("build --emit llvm -o /dev/full a.mojo");
  expect(result).toMatchObject({ exit: 1, stderr: "kiln: error: cannot write '/dev/full': no space left on device\n" });
});

test("builds at once, into one file or in another folder, give the same bytes", async () => {
  const [here, there] = [0, 1].map(() => new Project({ "a.mojo": printing("hello") }));
  const results = await Promise.all([here, here, there].map((project) => project.capped(BUILD)));
  expect(results).toEqual(results.map(() => succeeded("")));
  expect(readFileSync(here.path("a")).equals(readFileSync(there.path("a")))).toBe(true);
  expect(await here.run("./a")).toEqual(succeeded("hello\n"));
});
