/** Imports run one way, and only the outermost folders touch Node, so that the compiler proper can run anywhere. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const CORE = ["support", "terms", "numbers", "ir", "dialects"];
const COMPILER = [...CORE, "syntax", "passes", "check", "ownership", "elaborate", "interpret", "targets"];

/** What each folder of src may import besides itself. A folder names only those above it. */
const MAY_IMPORT = {
  support: [],
  syntax: ["support"],
  format: ["support", "syntax"],
  terms: ["support"],
  numbers: ["support", "terms"],
  ir: ["support", "terms", "numbers"],
  dialects: ["support", "terms", "numbers", "ir"],
  passes: CORE,
  check: [...CORE, "syntax"],
  ownership: CORE,
  elaborate: [...CORE, "passes"],
  interpret: [...CORE, "elaborate"],
  targets: [...CORE, "passes", "elaborate"],
  opt: [...CORE, "passes", "elaborate", "interpret"],
  stored: [...CORE, "syntax", "check"],
  measure: ["support", "syntax", "targets"],
  workspace: [...COMPILER, "stored"],
  document: [...CORE, "syntax", "check"],
  javascript: [...CORE, "syntax", "check", "document"],
  repl: [...COMPILER, "workspace"],
  driver: [...COMPILER, "stored", "opt", "measure", "workspace"],
  api: ["opt", "workspace", "driver"],
  lsp: [...COMPILER, "format", "document", "workspace", "driver"],
  cli: [...COMPILER, "format", "document", "javascript", "repl", "opt", "measure", "workspace", "driver", "lsp"],
  playground: [...COMPILER, "workspace", "lsp"],
};
const TOUCH_NODE = ["driver", "api", "lsp", "cli", "playground"];
/** These run in a browser too. */
const PORTABLE_PACKAGES = ["js-yaml", "markdown-it", "smol-toml"];

const files = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join("src", path), "utf8");
    const imports = text.matchAll(/(?:^import |^(?:import|export|\}).* from |\bimport\()"([^"]+)"/gm);
    return { path, folder: path.split("/")[0], text, imports: Array.from(imports, (match) => match[1]) };
  });

test("the table has every folder, and no cycle", () => {
  const order = Object.keys(MAY_IMPORT);
  expect(files.filter(({ folder }) => !order.includes(folder)).map(({ path }) => path)).toEqual([]);
  for (const [index, folder] of order.entries()) {
    expect(order.slice(0, index), folder).toEqual(expect.arrayContaining(MAY_IMPORT[folder]));
  }
});

test("imports follow the table", () => {
  const crossings = files.flatMap(({ path, folder, imports }) =>
    imports
      .filter((name) => name.startsWith("."))
      .map((name) => ({ path, folder, target: join(dirname(path), name).split("/")[0] }))
      .filter(({ target }) => target !== folder),
  );
  expect(crossings).not.toEqual([]);
  expect(crossings.filter(({ folder, target }) => !MAY_IMPORT[folder]?.includes(target))).toEqual([]);
});

/** What a room may import of the others in its folder, types apart. `.` is the folder's own files. */
const ROOMS = {
  "check/model": [],
  "targets/llvm/ir": [],
  "targets/llvm/passes": ["ir"],
  "targets/llvm/abi": ["ir", "lower"],
  "targets/llvm/lower": ["ir", "abi", "passes"],
  "targets/llvm/parts": ["ir", "abi", "lower"],
  "workspace/records": ["."],
  "workspace/pixi": [],
  "driver/cache": ["."],
  "driver/toolchain": [".", "cache"],
};

test.each(Object.entries(ROOMS))("%s keeps to its room", (room, neighbours) => {
  const inside = files.filter(({ path }) => path.startsWith(`${room}/`));
  const crossings = inside.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/^import (?!type )[^;]*"(\.[^"]+)";/gm), ([, name]) => join(dirname(path), name))
      .filter((target) => target.startsWith(`${dirname(room)}/`) && !target.startsWith(`${room}/`))
      .filter((target) => !neighbours.includes(relative(dirname(room), dirname(target)) || "."))
      .map((target) => `${path}: ${target}`),
  );
  expect(inside).not.toEqual([]);
  expect(crossings).toEqual([]);
});

test("only the outermost folders use Node or a package", () => {
  const uses = files
    .filter(({ folder }) => !TOUCH_NODE.includes(folder))
    .flatMap(({ path, text, imports }) => {
      const code = text.replace(/String\.raw`[^`]*`/g, "").replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
      const globals = code.match(/(?<![.\w])(process\.\w+|Buffer\.\w+|console\.\w+|require\(")/g) ?? [];
      return [...imports.filter((name) => !name.startsWith(".") && !PORTABLE_PACKAGES.includes(name)), ...globals].map(
        (name) => `${path}: ${name}`,
      );
    });
  expect(uses).toEqual([]);
});
