/** `kiln doc`, its site in a browser, and the examples in docstrings. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { HAS_BROWSER, openPage } from "../harness/browser.ts";
import { Project } from "../harness/kiln.ts";

const FENCE = "```";
const FILES = {
  "pixi.toml": '[workspace]\nname = "shapes"\n',
  "src/shapes/__init__.mojo": '"""Shapes."""\nfrom ._hidden import Square\n',
  "src/shapes/_hidden.mojo": `@fieldwise_init
struct Square(Copyable, Sized):
    """A <script>alert(1)</script> square ![x](x.png) [y](javascript:alert(2))."""

    var side: Int
    """In metres."""

    def __len__(self) -> Int:
        return 4

    def _secret(self):
        pass
`,
  "src/shapes/measure.mojo": `"""Measures."""
from shapes import Square

def area[scale: Int = 1](square: Square, *, mut calls: Int) raises -> Int:
    """The area
    of a square.

    ${FENCE}mojo
    %# var calls = 0
    print(area(Square(3), calls=calls))
    ${FENCE}

    Parameters:
        scale: A factor.

    Args:
        square: What is
            measured.

    Returns:
        Square metres.
    """
    return scale * square.side**2

def wrong():
    """Has a mistake.

    ${FENCE}mojo no_run
    not Mojo
    ${FENCE}

    ${FENCE}mojo
    wrong(1)
    ${FENCE}
    """
    pass
`,
};

test("the JSON, and what lacks a description", async () => {
  const project = new Project(FILES);
  const { stdout, stderr } = await project.kiln("doc --docs-base-path api --diagnose-missing-doc-strings");
  const [start, measure] = JSON.parse(stdout).decl.modules;
  expect(start.structs).toMatchObject([
    {
      name: "Square",
      fields: [{ name: "side", summary: "In metres.", type: "Int" }],
      functions: [{ name: "__len__" }],
    },
  ]);
  expect(measure.functions[0].overloads).toMatchObject([
    {
      signature: "area[scale: Int = 1](square: Square, *, mut calls: Int) raises -> Int",
      summary: "The area of a square.",
      description: `${FENCE}mojo\nprint(area(Square(3), calls=calls))\n${FENCE}`,
      parameters: [{ name: "scale", default: "1", description: "A factor." }],
      args: [
        { path: "/api/shapes/Square", description: "What is\nmeasured." },
        { convention: "mut", passingKind: "kw" },
      ],
      returns: { type: "Int", doc: "Square metres." },
    },
  ]);
  expect(stderr.match(/warning: .*/g)).toEqual([
    "warning: '__len__' is public, and has no docstring",
    "warning: the docstring of 'area' lacks 'calls' under 'Args:'",
  ]);
  expect((await project.kiln("doc src/shapes -o api.json -Werror --diagnose-missing-doc-strings")).exit).toBe(1);
  expect(existsSync(project.path("api.json"))).toBe(false);
});

test("examples run, and fail at their own lines", async () => {
  const { exit, stdout } = await new Project(FILES).kiln("test --doc -v -O0 -j1");
  expect(stdout).toMatch(/PASS src\/shapes\/measure.mojo:8 .*\n +9\n/);
  expect(stdout).toMatch(/FAIL src\/shapes\/measure.mojo:32: did not build.*\n.*measure.mojo:33:/);
  expect(exit).toBe(1);
});

test.skipIf(!HAS_BROWSER)("a site can be searched and followed, and docstrings stay text", async () => {
  const project = new Project(FILES);
  expect((await project.kiln("doc --html")).exit).toBe(0);
  const { page, problems } = await openPage(pathToFileURL(project.path("reference/index.html")).href);
  await page.keyboard.type("/area\n");
  await page.waitForURL(/measure\/index.html#area/);
  await page.click(".signature >> text=Square");
  await page.waitForURL(/struct.Square.html/);
  expect(await page.textContent("main")).toContain("A <script>alert(1)</script> square");
  expect(await page.locator("main img, main script, main a[href^=javascript]").count()).toBe(0);
  expect(problems).toEqual([]);
});

test("the library's site describes every name, and has no dead link", async () => {
  const project = new Project();
  expect((await project.kiln("doc --library")).exit).toBe(0);
  const entries = JSON.parse(/\[.*\]/.exec(project.read("reference/search.js"))[0]);
  expect(entries.length).toBeGreaterThan(3000);
  expect(entries.filter(([, , summary]) => !summary).map(([name]) => name)).toEqual([]);
  const paths = readdirSync(project.path("reference"), { recursive: true }).filter((path) => path.endsWith(".html"));
  const pages = new Map(
    paths.map((path) => project.path(`reference/${path}`)).map((path) => [path, readFileSync(path, "utf8")]),
  );
  const isDead = (link: URL) => !pages.get(fileURLToPath(link))?.includes(link.hash && `id="${link.hash.slice(1)}"`);
  const links = [...pages].flatMap(([path, html]) =>
    Array.from(html.matchAll(/<a href="(?!http)(.*?)"/g), ([, address]) => new URL(address, pathToFileURL(path))),
  );
  const searched = entries.map(([, address]) => new URL(address, pathToFileURL(project.path("reference/index.html"))));
  expect([...links, ...searched].filter(isDead).map(String)).toEqual([]);
});
