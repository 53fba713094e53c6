/** Mojo from JavaScript: `--emit js`, Node's loader and the plug-in for Vite. */

import { cpSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { HAS_BROWSER, openPage } from "../harness/browser.ts";
import { Project } from "../harness/kiln.ts";
import { HAS_WASI } from "../harness/tools.ts";

const LIBRARY = readFileSync("test/web/library.mojo", "utf8");
const USE = `
import * as lib from "./out/library.js";
const thrown = (call: () => unknown) => { try { call(); } catch (error) { return String(error); } };
const shape = lib.moved({ name: "\\ufeffé", center: { x: 1, is_shown: true }, sides: BigInt64Array.of(-5n) }, { x: 2, is_shown: false });
const floats = Float32Array.of(1, 2, 3).subarray(1);
console.log(lib.add(1, 0.5), lib.wide(-2n, 2 ** 32 - 1, 0) + 0n, lib.greet("día", true), lib.double(floats), [...floats]);
console.log(shape.name === "\\ufeffé", shape.center, [...shape.sides], lib.parse("12"));
console.log(thrown(() => lib.parse("x"))?.slice(0, 6));
// @ts-expect-error
console.log(thrown(() => lib.wide(1, 2, 3)));
console.log(thrown(() => lib.wide(1n, 2, 300)));
// @ts-expect-error
console.log(thrown(() => lib.moved({ name: "", center: {} }, null)));
console.log(thrown(() => lib.third(new Int16Array(2))));
console.log(lib.third(Int16Array.of(1, 2, -3)));
const memory = () => (globalThis as any).process.memoryUsage().external;
const calls = () => { for (let i = 0; i < 100_000; i++) lib.greet("a name that is too long to be inline", true); (globalThis as any).gc(); (globalThis as any).gc(); };
calls();
const before = memory();
calls();
console.log(memory() - before < 1e6);
`;

describe.runIf(HAS_WASI)("from JavaScript", () => {
  test("values cross, wrong ones are refused, and the types hold", async () => {
    const project = new Project({ "library.mojo": LIBRARY, "use.mts": USE, "package.json": '{"type":"module"}' });
    expect(await project.kiln("build --emit js library.mojo -o out")).toEqual({ exit: 0, stdout: "", stderr: "" });
    const flags = ["--strict", "--module", "nodenext", "--target", "es2023", "--skipDefaultLibCheck"];
    expect(await project.run(resolve("node_modules/.bin/tsc"), [...flags, "use.mts"])).toMatchObject({
      exit: 0,
      stdout: "",
    });
    expect((await project.run(process.execPath, ["--expose-gc", "use.mjs"])).stdout.split("\n")).toEqual([
      "1.5 4294967293n HELLO, DÍA 2 [ 4, 6 ]",
      "parsing 12",
      "true { x: 3, is_shown: true } [ -5n, 1n ] 12n",
      "parsing x",
      "Error:",
      "TypeError: wide: 'a' must be a bigint that fits 64 signed bits, not the number 1",
      "TypeError: wide: 'c' must be a whole number that fits 8 signed bits, not the number 300",
      "TypeError: moved: 'shape'.center.x must be a number, not undefined",
      expect.stringMatching(/^Error: third failed: .*library.mojo:\d+:\d+.*out of bounds/),
      "-3",
      "true",
      "",
    ]);
  });

  test("Node imports a file, and a type that cannot cross is an error at its line", async () => {
    const project = new Project({
      "a b/good.mojo": "\ufeff@export\r\ndef next(n: Int) -> Int:\r\n\treturn n + 1",
      "bad.mojo": "@export\ndef f(xs: List[String]):\n    pass\n",
      "main.mjs":
        'import { next } from "./a b/good.mojo";\nconsole.log(next(1n));\nawait import("./bad.mojo").catch((error) => console.log(error.message));',
    });
    const { stdout } = await project.run(process.execPath, ["--import", resolve("dist/register.mjs"), "main.mjs"]);
    expect(stdout).toMatch(/^2n\n.*bad.mojo:2:11: 'List\[String\]' cannot cross to JavaScript\n$/);
  });

  test.runIf(HAS_BROWSER)("the example, built by Vite, draws in a browser", async () => {
    const project = new Project();
    cpSync("examples/javascript", project.folder, { recursive: true });
    const { default: mojo } = await import(pathToFileURL(resolve("dist/vite.mjs")).href);
    const settings = {
      root: project.folder,
      configFile: false,
      logLevel: "error",
      preview: { host: "127.0.0.1", port: 0 },
    };
    await build({ ...settings, plugins: [mojo({ env: { KILN_CACHE_DIR: project.cache } })] });
    const server = await preview(settings);
    onTestFinished(() => server.close());
    const { page, problems } = await openPage(server.resolvedUrls.local[0]);
    const hasInk = `(x) => document.querySelector("canvas").getContext("2d").getImageData(x, 0, 320, 400).data.some((byte) => byte < 20)`;
    await page.waitForFunction(`(${hasInk})(320) && !(${hasInk})(0)`);
    expect(problems).toEqual([]);
  });
});

test.runIf(HAS_WASI)("a small program is a small module", async () => {
  const project = new Project({ "hello.mojo": 'def main():\n    print("Hello")\n' });
  expect((await project.kiln("build --target-triple wasm32-wasi hello.mojo")).exit).toBe(0);
  expect(statSync(project.path("hello.wasm")).size).toBeLessThan(30_000);
});
