/** `kiln lsp` as a process: by the protocol, and from a real editor. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { KILN, Project } from "../harness/kiln.ts";
import { Client } from "./client.mjs";

async function start(project, flags = []) {
  const client = new Client(project.folder, flags, { KILN_CACHE_DIR: project.cache });
  onTestFinished(() => void client.server.kill());
  return client.start();
}

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

test("renaming and formatting", async () => {
  const util = "def twice(n: Int) -> Int:\n    return 2 * n\n";
  const project = new Project({ "pixi.toml": "[workspace]\n", "src/util.mojo": util });
  const client = await start(project);
  const text = "from util import twice\ndef main( ):\n  var a = 1\n  if a:\n    var b = 2\n    print(twice(a), b)\n";
  expect(await client.open("app.mojo", text)).toEqual([]);
  const rename = (line, character, newName) =>
    client.ask("rename", "app.mojo", { position: { line, character }, newName }).catch((refusal) => refusal.message);
  const { changes } = await rename(5, 11, "double");
  expect(changes).toEqual({
    [client.uri("app.mojo")]: [range(0, 17, 22), range(5, 10, 15)].map((range) => ({ range, newText: "double" })),
    [client.uri("src/util.mojo")]: [{ range: range(0, 4, 9), newText: "double" }],
  });
  expect(await rename(5, 11, "for")).toContain("cannot be a name");
  expect(await rename(5, 11, "main")).toContain("that would be an error");
  expect(await rename(4, 8, "a")).toContain("already means something else");
  expect(await rename(5, 5, "say")).toContain("declared in this project");

  const [{ newText }] = await client.ask("formatting", "app.mojo", { options: { tabSize: 2, insertSpaces: true } });
  expect(newText).toContain("twice\n\n\ndef main():\n    var a = 1\n");
});

test("a session", async () => {
  const project = new Project({ "lib/util.mojo": "def twice(n: Int) -> Int:\n    return 2 * n\n" });
  const client = await start(project, ["--stdio", "-I", "lib"]);
  const name = "a b é.mojo";

  const text = 'from util import twice\r\ndef main():\r\n\tprint("😀", twise(1))';
  const [mistake] = await client.open(name, text);
  expect(mistake).toMatchObject({ code: "unknown-name", severity: 1, range: range(2, 13, 18) });
  const [fix] = await client.ask("codeAction", name, { range: range(2, 14, 14), context: { diagnostics: [] } });
  const [edit] = fix.edit.changes[client.uri(name)];
  expect(await client.edit(name, edit.newText, edit.range)).toEqual([]);

  const position = { line: 2, character: 14 };
  const util = { uri: client.uri("lib/util.mojo"), range: range(0, 4, 9) };
  expect(await client.ask("definition", name, { position })).toEqual([util]);
  expect(await client.ask("references", name, { position, context: { includeDeclaration: true } })).toHaveLength(3);
  expect(await client.ask("hover", name, { position: { line: 99, character: 99 } })).toBeNull();
  expect(await client.ask("hover", "never-opened.mojo", { position })).toBeNull();

  // An unsaved edit of an imported file reaches the files that import it.
  const importer = client.diagnostics(name);
  expect(await client.open("lib/util.mojo", "def twice(n: Int -> Int:\n    return 2 * n\n")).toHaveLength(1);
  expect(await importer).toMatchObject([{ message: expect.stringContaining("in 'util.mojo'"), range: range(0, 5, 9) }]);

  const old = "alias N = 1\nfn f(owned s: String, inout n: Int):\n    x = N\n    n = x\nfn g():\n    pass\n";
  expect(await client.open("untitled:1", old)).toHaveLength(6);
  const context = { diagnostics: [], only: ["source.fixAll"] };
  const [all] = await client.ask("codeAction", "untitled:1", { range: range(0, 0, 0), context });
  const mended = TextDocument.applyEdits(TextDocument.create("", "", 0, old), all.edit.changes["untitled:1"]);
  expect(await client.edit("untitled:1", mended)).toEqual([]);

  const deep = `def main():\n    print(x${".a".repeat(50_000)})\n`;
  expect(await client.edit("untitled:1", deep)).toHaveLength(1);
  expect(await client.edit("untitled:1", mended)).toEqual([]);
  expect(await client.stop()).toBe(0);
});

test("a precompiled package has hovers and completions, and may be replaced", async () => {
  const source = (field) => `comptime SIZE = 6 * 7\n@fieldwise_init\nstruct Box[n: Int]:\n    var ${field}: Int\n`;
  const project = new Project({ "source/boxes/__init__.mojo": source("width") });
  const precompile = async () => expect((await project.kiln("precompile source/boxes -o boxes.mojoc")).exit).toBe(0);
  await precompile();
  const client = await start(project);
  const text = "from boxes import Box, SIZE\ndef main():\n    print(Box[SIZE](1).width)\n";
  expect(await client.open("main.mojo", text)).toEqual([]);

  const ask = (method, character) => client.ask(method, "main.mojo", { position: { line: 2, character } });
  expect((await ask("hover", 11)).contents.value).toContain("struct Box[n: Int]");
  expect((await ask("hover", 15)).contents.value).toContain("# value: 42");
  expect(await ask("completion", 23)).toContainEqual(expect.objectContaining({ detail: "var width: Int" }));
  const { signatures, activeSignature } = await ask("signatureHelp", 20);
  expect(signatures[activeSignature].label).toContain("width: Int");
  expect(await ask("definition", 11)).toEqual([]);

  project.write("source/boxes/__init__.mojo", source("height"));
  await precompile();
  expect(await client.edit("main.mojo", text)).toMatchObject([{ code: "unknown-member" }]);
});

test("the compiler's bundle holds none of the server", () => {
  expect(readFileSync("dist/lsp.cjs", "utf8")).toContain("textDocument/hover");
  expect(readFileSync("dist/compiler.cjs", "utf8")).not.toContain("textDocument/hover");
});

test("the benchmark gets the diagnostics that it expects", async () => {
  const { exit, stderr } = await new Project().run(process.execPath, [resolve("bench/lsp.mjs"), "--quick", "latency"]);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
});

const PATH = [dirname(KILN), resolve("node_modules/.cache/neovim/bin"), process.env.PATH].join(delimiter);
const probe = ["--clean", "--headless", "-c", "if has('nvim-0.11') | quit | else | cquit | endif"];
const hasNeovim = spawnSync("nvim", probe, { env: { ...process.env, PATH, NVIM_LOG_FILE: "/dev/null" } }).status === 0;

test.skipIf(!hasNeovim)(
  "Neovim, set up as the manual says, gets diagnostics, fixes, hover and definitions",
  async () => {
    const project = new Project({
      "init.lua": readFileSync("docs/editors.md", "utf8").match(/```lua\n(.*?)```/s)[1],
      "main.mojo": 'def main():\n    var names = List[String]()\n    names.append("a")\n    print(len(nmes))\n',
    });
    const folders = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, project.temporary]);
    const args = ["--headless", "-n", "-u", "init.lua", "-l", resolve("test/lsp/neovim.lua")];
    const { exit, stdout, stderr } = await project.run("nvim", args, { env: { PATH, ...Object.fromEntries(folders) } });
    expect(exit, stderr).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      diagnostics: ["use of unknown name 'nmes'; did you mean 'names'?"],
      mended: "    print(len(names))",
      hover: "```mojo\nvar names: List[String]\n```",
      definition: expect.stringContaining("list.mojo: def append("),
    });
  },
);
