/** The command line itself, and how diagnostics look. */

import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { KILN, Project } from "../harness/kiln.ts";
import { hasTool } from "../harness/tools.ts";
import { MISTAKEN, OLD_SPELLING, succeeded } from "./programs.ts";

describe("the command line", () => {
  test("works through a link", async () => {
    const project = new Project();
    symlinkSync(KILN, project.path("a link"));
    expect((await project.run(project.path("a link"), ["--version"])).stdout).toMatch(/^kiln \d+\.\d+\.\d+\n$/);
  });

  test.each([
    "",
    "frobnicate",
    "build",
    "build -O7 a.mojo",
    "build --emit soup a.mojo",
    "run -j x a.mojo",
    "test",
    "check --what a",
  ])("'kiln %s' is a wrong call", async (line) => {
    const { exit, stdout, stderr } = await new Project().kiln(line.split(" ").filter(Boolean));
    expect({ exit, stdout }).toEqual({ exit: 2, stdout: "" });
    expect(stderr).toMatch(/^(kiln: error: |Usage: )/);
  });

  test.each(["run", "build", "check"])("'kiln %s' names a missing file", async (command) => {
    const stderr = "kiln: error: cannot read 'absent.mojo': no such file\n";
    expect(await new Project().kiln([command, "absent.mojo"])).toEqual({ exit: 1, stdout: "", stderr });
  });

  test.each([
    ["biuld app.mojo", "build"],
    ["run --stirct app.mojo", "--strict"],
    ["check -strict app.mojo", "--strict"],
    ["build --emit llvn app.mojo", "llvm"],
    ["opt --canonicalise", "--canonicalize"],
    ["run apq.mojo", "app.mojo"],
    ["run app", "app.mojo"],
  ])("'kiln %s' suggests %s", async (line, meant) => {
    const { stderr } = await new Project({ "app.mojo": "" }).kiln(line);
    expect(stderr).toMatch(new RegExp(`id you mean '?${meant}'?\\?`));
  });

  test("--help has every command, flag and variable of the manual", async () => {
    const project = new Project();
    const { stdout } = await project.kiln("--help");
    const commands = stdout.match(/(?<=^ {2})(?!help)[a-z]+\b/gm);
    const pages = await Promise.all(commands.map((command) => project.kiln([command, "--help"])));
    const help = stdout + pages.map((page) => page.stdout).join("");
    const manual = ["command-line", "limits"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join("");
    const promised = manual.match(/(?<=^\| `)(?:--[\w-]+|[A-Z_]{4,}|kiln [a-z]+)/gm);
    expect(promised.length).toBeGreaterThan(20);
    expect(promised.filter((word) => !help.includes(word))).toEqual([]);
  });

  test("doctor tries the toolchain, and says what to install if there is none", async () => {
    const project = new Project();
    expect(await project.kiln("doctor")).toEqual(succeeded(expect.stringContaining("builds, links and runs")));
    const without = await project.kiln("doctor", { env: { KILN_CLANG: "./absent" } });
    expect(without).toMatchObject({ exit: 1, stdout: expect.stringContaining("install clang 16 to 22") });
  });
});

describe("diagnostics", () => {
  test("show the place, the line and a caret", async () => {
    const { exit, stderr } = await new Project({ "a.mojo": MISTAKEN }).kiln("check a.mojo");
    expect(exit).toBe(1);
    expect(stderr).toMatch(/^a\.mojo:2:11: error: .*'nowhere'.*\n {4}print\(nowhere\)\n {10}\^~{6}\n/);
  });

  test.skipIf(!hasTool("script") || process.platform !== "linux")("are in colour only on a terminal", async () => {
    const project = new Project({ "a.mojo": OLD_SPELLING });
    const isColoured = async (redirection, NO_COLOR) => {
      const command = `"$KILN" check --syntax-only a.mojo ${redirection}`;
      const { stdout } = await project.run("script", ["-qc", command, "/dev/null"], {
        env: { KILN, NO_COLOR, TERM: "xterm" },
      });
      expect(stdout).toContain("warning");
      return stdout.includes("\x1b[");
    };
    expect([await isColoured("", ""), await isColoured("2>&1 | cat", ""), await isColoured("", "1")]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("come as one JSON object a line, with their fixes", async () => {
    const project = new Project({ "a.mojo": OLD_SPELLING });
    const { stderr } = await project.kiln("check --syntax-only --diagnostic-format json a.mojo");
    const location = { file: "a.mojo", line: 1, column: 1, endLine: 1, endColumn: 3 };
    expect(JSON.parse(stderr)).toMatchObject({
      severity: "warning",
      location,
      fixes: [{ replacement: "def", location }],
    });
  });

  test("cover every file of a folder, sorted by place", async () => {
    const broken = "def f(:\n    pass\n\ndef g():\n    var = 1\n";
    const project = new Project({ "src/b.mojo": broken, "src/a/c.mojo": broken, "src/notes.txt": "(" });
    const { exit, stderr } = await project.kiln("check --syntax-only src/b.mojo src");
    expect(exit).toBe(1);
    expect(stderr.match(/^\S+:\d+(?=:\d+: error)/gm)).toEqual([
      "src/a/c.mojo:1",
      "src/a/c.mojo:5",
      "src/b.mojo:1",
      "src/b.mojo:5",
    ]);
  });

  test.each([
    ["", 0, /warning: .*fix: replace 'fn' with 'def'/s],
    ["--Werror", 1, /error: /],
    ["--strict", 1, /error: /],
    ["--disable-warnings", 0, /^$/],
  ])("of an old spelling follow '%s'", async (flag, exit, stderr) => {
    const args = ["check", "--syntax-only", flag, "a.mojo"].filter(Boolean);
    expect(await new Project({ "a.mojo": OLD_SPELLING }).kiln(args)).toMatchObject({
      exit,
      stderr: expect.stringMatching(stderr),
    });
  });

  test("are unmoved by a byte-order mark, CRLF and tabs", async () => {
    const project = new Project({ "a.mojo": "\ufeffdef main():\r\n\tvar = 1" });
    expect((await project.kiln("check --syntax-only a.mojo")).stderr).toMatch(
      /^a\.mojo:2:6: .*\n\tvar = 1\n\t {4}\^\n/,
    );
  });

  test("show only the part of a long line that matters", async () => {
    const project = new Project({ "a.mojo": `comptime x = ${"1 + ".repeat(500)}$ ${"+ 1".repeat(500)}\n` });
    const [, source, caret] = (await project.kiln("check --syntax-only a.mojo")).stderr.split("\n");
    expect(source.length).toBeLessThan(200);
    expect(source[caret.indexOf("^")]).toBe("$");
  });
});

describe("imports", () => {
  test("a file is one module however its folder is spelled, and is named as the user would", async () => {
    const project = new Project({
      "app/a.mojo":
        "from pkg.inner import make\nfrom pkg.thing import Thing\n\ndef main():\n    var _t: Thing = make()\n",
      "pkg/__init__.mojo": "",
      "pkg/thing.mojo": "@fieldwise_init\nstruct Thing:\n    var n: Int\n",
      "pkg/inner.mojo": "from thing import Thing\n\ndef make() -> Thing:\n    return Thing(nowhere)\n",
    });
    const { stderr } = await project.kiln(["check", "-I", "./", "-I", project.path("pkg"), "app/a.mojo"]);
    expect(stderr.match(/^.*(?=: error)/gm)).toEqual(["pkg/inner.mojo:4:18"]);
  });
});

test("running out of stack is a diagnostic, and the other files are still checked", async () => {
  const deep = `comptime x = ${"[".repeat(150)}1${"]".repeat(150)}\n`;
  const project = new Project({ "deep.mojo": deep, "old.mojo": OLD_SPELLING });
  expect(await project.kiln("check --syntax-only deep.mojo")).toEqual(succeeded(""));
  const cramped = await project.run(process.execPath, ["--stack-size=100", KILN, "check", "--syntax-only", "."]);
  const stderr = expect.stringMatching(
    /^old\.mojo:1:1: warning.*error: in 'deep\.mojo', this nests or recurses too deeply/s,
  );
  expect(cramped).toMatchObject({ exit: 1, stderr });
});
