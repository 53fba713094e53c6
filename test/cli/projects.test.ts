/** Projects: their packages, their dependencies, and tasks that were written for `mojo`. */

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";
import { succeeded } from "./programs.ts";

const RUN = "run --engine interpreter app/main.mojo";
const giving = (value) => `def value() -> Int:\n    return ${value}\n`;
const MAIN = "from lib import value\n\ndef main():\n    print(value())\n";

function commit(project, folder, files, ...then) {
  for (const [name, text] of Object.entries(files)) project.write(`${folder}/${name}`, text);
  const git = "git -c user.name=test -c user.email=test@example.invalid";
  const script = ["git init -q -b main", "git add -A", `${git} commit -qm Change`, ...then, "git rev-parse HEAD"].join(
    " && ",
  );
  return execFileSync("sh", ["-c", script], { cwd: project.path(folder), encoding: "utf8" }).trim();
}

function needing(project, spec) {
  project.write("app/main.mojo", MAIN);
  project.write(
    "app/pixi.toml",
    `[workspace]\n[dependencies]\nlib = { git = "file://${project.path("lib")}"${spec} }\n`,
  );
}

const inApp = (project, line) => project.run("sh", ["-c", `cd app && "$0" ${line}`, KILN]);

test("a tag, a branch, a revision and the lock file each choose their commit", async () => {
  const project = new Project();
  const first = commit(project, "lib", { "lib/__init__.mojo": giving(1) }, "git tag v1");
  const second = commit(project, "lib", { "lib/__init__.mojo": giving(2) });
  commit(project, "lib", { "lib/__init__.mojo": giving(3) });
  for (const [spec, value] of [
    [', tag = "v1"', 1],
    [`, rev = "${second.slice(0, 8)}"`, 2],
    ["", 3],
    [', branch = "main"', 3],
  ]) {
    needing(project, spec);
    expect(await project.kiln(RUN), `${spec}`).toEqual(succeeded(`${value}\n`));
  }
  const lock = (query) => `version: 6\npackages:\n- conda: git+file://${project.path("lib")}.git?${query}#${first}\n`;
  project.write("app/pixi.lock", lock("branch=main"));
  expect(await project.kiln(RUN)).toEqual(succeeded("1\n"));
  project.write("app/pixi.lock", lock("branch=other"));
  expect(await project.kiln(RUN)).toEqual(succeeded("3\n"));
});

test("a branch stays where it was, offline too, until it is updated", async () => {
  const project = new Project();
  commit(project, "lib", { "src/__init__.mojo": giving(1) });
  needing(project, ', branch = "main"');
  expect(await project.kiln("run -O0 app/main.mojo")).toEqual(succeeded("1\n"));
  commit(project, "lib", { "src/__init__.mojo": giving(2) });
  renameSync(project.path("lib"), project.path("away"));
  expect(await project.kiln(RUN)).toEqual(succeeded("1\n"));
  expect(await inApp(project, "fetch --update")).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/pixi.toml:3:1: error: cannot fetch/),
  });
  expect(await project.kiln(RUN)).toEqual(succeeded("1\n"));
  renameSync(project.path("away"), project.path("lib"));
  expect(await inApp(project, "fetch --update")).toEqual(succeeded(expect.stringMatching(/^lib: /)));
  expect(await project.kiln("run -O0 app/main.mojo")).toEqual(succeeded("2\n"));
  expect(readdirSync(`${project.cache}/kiln-git`)).toHaveLength(1);
});

test("dependencies have dependencies, and only their sources are taken", async () => {
  const project = new Project({ "outside/__init__.mojo": giving(9) });
  commit(project, "deep", {
    "part/code/__init__.mojo": giving(20),
    "part/pixi.toml": '[package.build.config.pkg]\nname = "inner"\npath = "code"\n',
  });
  project.write("lib/build.sh", "touch ran");
  symlinkSync(project.path("outside/__init__.mojo"), project.path("lib/link.mojo"));
  commit(project, "lib", {
    "lib/__init__.mojo": "import inner\nimport near\n\ndef value() -> Int:\n    return inner.value() + near.value()\n",
    "vendor/near/__init__.mojo": giving(1),
    "pixi.toml": `[dependencies]\nlib = { path = "." }\nmojo-near = { path = "vendor" }\ndeep = { git = "file://${project.path("deep")}", subdirectory = "part" }\n`,
  });
  needing(project, "");
  expect(await project.kiln(RUN)).toEqual(succeeded("21\n"));
  const kept = readdirSync(`${project.cache}/kiln-git`, { recursive: true });
  expect(kept.filter((path) => /build\.sh|link/.test(path))).toEqual([]);

  const escaping = commit(project, "lib", {
    "pixi.toml": `[dependencies]\nnear = { path = "${project.path("outside")}" }\n`,
  });
  needing(project, `, rev = "${escaping}"`);
  expect((await project.kiln(RUN)).stderr).toContain("the path of 'near' leads out of the repository");
});

test("a precompiled dependency is given a source, in pyproject.toml too", async () => {
  const manifest = '\ufeff[project]\r\nname = "app"\r\n[tool.pixi.dependencies]\r\nlib = ">=0.3.4,<1"\r\n';
  const project = new Project({ "app/pyproject.toml": manifest, "app/main.mojo": MAIN, "lib/lib.mojo": giving(4) });
  expect((await project.kiln(RUN)).stderr).toMatch(
    /pyproject.toml:4:1: error.*\[tool.kiln.dependencies\]\nlib = \{ git = "URL", tag = "v0.3.4" \}/s,
  );
  project.write("app/pyproject.toml", `${manifest}[tool.kiln.dependencies]\nlib = { path = "../lib" }`);
  expect(await project.kiln(RUN)).toEqual(succeeded("4\n"));
});

test("a new project passes its test from any of its folders, and scripts for 'mojo' work in it", async () => {
  const project = new Project({ "my app/.gitignore": "mine\n" });
  expect((await project.kiln(["init", "my app"])).exit).toBe(0);
  expect((await project.kiln(["init", "my app"])).stderr).toContain("nothing was written");
  expect(project.read("my app/.gitignore")).toBe("mine\n");
  // A folder of tests is often named as the package is.
  project.write("my app/tests/my_app/notes.txt", "");
  symlinkSync(KILN, project.path("mojo"));
  const script = `cd "my app/tests"; mojo test -O0; mojo check; mojo format -q --check; cd ..
    mojo package my_app -o other.mojopkg -Werror --diagnose-missing-doc-strings
    mojo --no-optimization -debug-level=none --num-threads 0 main.mojo -Werror`;
  const ran = await project.run("sh", ["-ec", script], { env: { PATH: `${project.folder}:${process.env.PATH}` } });
  expect(ran).toEqual(succeeded(expect.stringMatching(/1 passed, 0 failed.*Hello, world!/s)));
  expect(existsSync(project.path("my app/other.mojopkg"))).toBe(true);
});
