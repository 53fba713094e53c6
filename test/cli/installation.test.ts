// Installs the package outside the checkout, and uses it as an ordinary user who cannot write to it.
// Installing from git fetches the build's packages from the registry, so it runs only if KILN_TEST_GIT_INSTALL is set.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { deadLinksUnder, tutorialSteps } from "../harness/manual.ts";
import { MISTAKEN, OLD_SPELLING, SLEEPING } from "./programs.ts";

const NOBODY = 65534;
const USER = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

const FILES = {
  "hello.mojo": 'from std.sys import argv\n\ndef main() raises:\n    print("hello", argv()[1], input())\n',
  "mistaken.mojo": MISTAKEN,
  "old.mojo": OLD_SPELLING,
  "sleeping.mojo": SLEEPING,
  "use.mts": `
import { build, check, run, type Diagnostic, type Plugin } from "kiln-mojo";

export const plugin: Plugin = (kiln) => kiln.definePass({ name: "nothing", summary: "" });
const places = (all: readonly Diagnostic[]) => all.map(({ severity, location }) => severity + " " + location?.line);
const refusal = (call: Promise<unknown>) => call.catch((error: Error) => error.name + ": " + error.message);

const [mistaken, old] = await Promise.all([check("mistaken.mojo"), run("old.mojo", { engine: "interpreter" })]);
console.log(JSON.stringify({
  mistaken: [mistaken.ok, places(mistaken.diagnostics)],
  old: [old.ok, old.stderr, places(old.diagnostics)],
  ran: await run("hello.mojo", { args: ["--a b"], input: "there\\n" }),
  built: await build("hello.mojo", { output: "hello" }),
  // @ts-expect-error
  wrong: await refusal(build("hello.mojo", { output: "hello", emit: "objcet" })),
  stopped: await refusal(run("sleeping.mojo", { engine: "interpreter", signal: AbortSignal.timeout(100) })),
}));
`,
};

function output(command, args, cwd = ".") {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A checkout of the working tree in which nothing has been built. */
function copyOfSources(folder) {
  // An empty repository lists all that is not ignored, even where the sources came without their history.
  const repository = `${folder}.git`;
  output("git", ["init", "--bare", repository]);
  const listing = ["--git-dir", repository, "--work-tree", ".", "ls-files", "--others", "--exclude-standard"];
  for (const path of output("git", listing).split("\n"))
    if (!path.startsWith("test/")) cpSync(path, join(folder, path));
  return folder;
}

const ORIGINS = {
  tarball(home) {
    const checkout = copyOfSources(join(home, "checkout"));
    symlinkSync(resolve("node_modules"), join(checkout, "node_modules"));
    const [{ filename }] = JSON.parse(output("npm", ["pack", "--json", "--pack-destination", home], checkout));
    rmSync(checkout, { recursive: true });
    return join(home, filename);
  },
  git(home) {
    const checkout = copyOfSources(join(home, "checkout"));
    const commit =
      "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm All";
    output("sh", ["-c", commit], checkout);
    return `git+file://${checkout}`;
  },
};

for (const [name, makeOrigin] of Object.entries(ORIGINS)) {
  if (name === "git" && !process.env.KILN_TEST_GIT_INSTALL) continue;
  describe(`installed from ${name}`, () => {
    let home: string;
    const asUser = (script, env = {}) => {
      const PATH = `${home}/prefix/bin:${process.env.PATH}`;
      const options = { ...USER, cwd: join(home, "work"), env: { HOME: home, PATH, ...env }, encoding: "utf8" };
      const { status, stdout, stderr } = spawnSync("/bin/sh", ["-ec", script], options);
      return { status, stdout, stderr };
    };

    beforeAll(() => {
      home = mkdtempSync(join(tmpdir(), "kiln-installed-"));
      mkdirSync(join(home, "work/node_modules"), { recursive: true });
      for (const [file, text] of Object.entries(FILES)) writeFileSync(join(home, "work", file), text);
      symlinkSync(join(home, "prefix/lib/node_modules/kiln-mojo"), join(home, "work/node_modules/kiln-mojo"));
      mkdirSync(join(home, "only-node"));
      symlinkSync(process.execPath, join(home, "only-node/node"));
      const ORIGIN = makeOrigin(home);
      if (USER.uid) output("chown", ["-hR", `${NOBODY}:${NOBODY}`, home]);
      const install = 'npm install --global --prefix ~/prefix --no-audit "$ORIGIN"; chmod -R a-w ~/prefix';
      // Of the surroundings, only the way to the registry is kept.
      const registry = {
        npm_config_registry: output("npm", ["config", "get", "registry"]),
        npm_config_update_notifier: "false",
        NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      };
      const { status, stderr } = asUser(install, { ORIGIN, ...registry });
      expect(status, stderr).toBe(0);
    }, 900_000);

    afterAll(() => {
      output("chmod", ["-R", "u+w", home]);
      rmSync(home, { recursive: true });
    });

    test("runs a program with clang, from any folder", () => {
      const ran = asUser("cd /; echo there | kiln run --engine native ~/work/hello.mojo you");
      expect(ran).toEqual({ status: 0, stdout: "hello you there\n", stderr: "" });
    });

    test("runs a program without clang, and with nowhere to keep a cache", () => {
      const env = { PATH: `${home}/prefix/bin:${home}/only-node`, HOME: `${home}/prefix` };
      const stderr = expect.stringMatching(/^kiln: found no clang.*interpreter.*\n$/);
      expect(asUser("echo there | kiln run hello.mojo you", env)).toEqual({
        status: 0,
        stdout: "hello you there\n",
        stderr,
      });
    });

    test("has all that its manual links to", () => {
      expect(deadLinksUnder(join(home, "prefix/lib/node_modules/kiln-mojo"))).toEqual([]);
    });

    test("the tutorial works from start to end", () => {
      const steps = tutorialSteps(
        readFileSync(join(home, "prefix/lib/node_modules/kiln-mojo/docs/tutorial.md"), "utf8"),
      );
      expect(steps.length).toBeGreaterThan(20);
      let enter = "";
      for (const { path, text, command, output } of steps) {
        if (path) expect(asUser(`${enter} printf %s "$TEXT" > ${path}`, { TEXT: text }).status).toBe(0);
        else if (command.startsWith("cd ")) enter = `${command};`;
        else expect(asUser(`${enter} ${command} 2>&1`).stdout, command).toMatch(output);
      }
    });

    test("has the language server", () => {
      const request = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}';
      const send = `printf 'Content-Length: ${request.length}\\r\\n\\r\\n${request}'`;
      const wait = "for i in $(seq 600); do grep -q serverInfo answer || sleep 0.1; done";
      expect(asUser(`: > answer; { ${send}; ${wait}; } | kiln lsp > answer || cat answer`).stdout).toContain(
        "hoverProvider",
      );
    });

    test("checks, builds and runs from TypeScript", () => {
      const flags = ["--strict", "--module", "nodenext", "--target", "es2023", "--skipDefaultLibCheck"];
      output(resolve("node_modules/.bin/tsc"), [...flags, "use.mts"], join(home, "work"));
      const { stdout, stderr } = asUser("node use.mjs");
      expect(stderr).toBe("");
      expect(JSON.parse(stdout)).toEqual({
        mistaken: [false, ["error 2"]],
        old: [true, "", ["warning 1"]],
        ran: { ok: true, exit: 0, diagnostics: [], stdout: "hello --a b there\n", stderr: "" },
        built: { ok: true, diagnostics: [] },
        wrong: expect.stringMatching(/^TypeError: .*Did you mean object/s),
        stopped: expect.stringMatching(/^AbortError/),
      });
      expect(asUser("echo b | ./hello a").stdout).toBe("hello a b\n");
    });
  });
}
