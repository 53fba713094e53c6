/** The playground, in Chromium. One page serves all the tests, in order. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HAS_BROWSER, launchBrowser } from "../harness/browser.ts";
import { KILN } from "../harness/kiln.ts";

const SOLUTIONS = {
  "One thread for each element": ["= 0  #", "= Int32(me * me)  #"],
  "Blocks and bounds": ["    result[unsafe_offset=me] =", "    if me < SIZE: result[unsafe_offset=me] ="],
  "Shared memory and a race": ["# Change this.", "barrier()"],
  "A sum in few rounds": ["# Change this.", "if me < half: sums[unsafe_offset=me] += sums[unsafe_offset=me + half]"],
};
const GALLERY = readdirSync("examples/gallery")
  .map((name) => readFileSync(`examples/gallery/${name}`, "utf8"))
  .map((text) => [/^"""(.*?)\./.exec(text)[1], text]);

describe.runIf(HAS_BROWSER)("the playground", () => {
  let server: ChildProcess;
  let browser: Browser;
  let page: Page;
  let address: string;
  const problems = [];

  beforeAll(async () => {
    execFileSync(process.execPath, ["scripts/build-playground.mjs"]);
    server = spawn(KILN, ["playground", "--port", "0"]);
    [address] = /http:\S+\//.exec(`${await once(server.stdout, "data")}`);
    browser = await launchBrowser();
    page = await (await browser.newContext()).newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
    await page.goto(address);
  });
  afterAll(async () => {
    server.kill();
    await browser.close();
    expect(problems).toEqual([]);
  });

  const text = () =>
    page
      .locator(".cm-line")
      .allTextContents()
      .then((lines) => lines.join("\n"));
  const status = (pattern) => page.locator("#status", { hasText: pattern }).waitFor();
  async function type(program) {
    await page.click(".cm-content");
    await page.keyboard.press("Control+A");
    await page.keyboard.insertText(program);
  }
  async function run() {
    await page.click("#run");
    await status(/^Ended|failed/);
    return page.textContent("#output");
  }

  test("a first visit is small", () => {
    const sizes = readdirSync("dist/playground").map(
      (name) => gzipSync(readFileSync(`dist/playground/${name}`)).length,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_500_000);
  });

  test.each(GALLERY)("the gallery: %s", async (title, program) => {
    await page.selectOption("#program", title);
    const output = await run();
    if (!(title in SOLUTIONS)) return expect(await page.textContent("#status"), output).toContain("status 0");
    expect(output).toMatch(/Not yet|error: (out of bounds|data race|uninitialized)/);
    if (title.includes("race")) {
      expect(await page.textContent(".race")).toMatch(/Thread.*line \d+.*offset \d+.*Thread.*no barrier between them/);
      await page.click(".race .place >> nth=0");
      expect(await page.textContent(".cm-activeLine")).toContain("shared[");
    }
    await type(program.replace(...SOLUTIONS[title]));
    expect(await run()).toBe("Solved.\n");
  });

  test("diagnostics, a fix, hover and completion", async () => {
    await page.selectOption("#program", "Your program");
    await type("def main():\n    var total = 1\n    print(totl)\n");
    await page.hover(".cm-lintRange-error");
    await page.click(".cm-diagnosticAction");
    expect(await text()).toContain("print(total)");
    await page.hover(".cm-line >> nth=2", { position: { x: 55, y: 8 } });
    await page.locator(".hover", { hasText: "def print" }).waitFor();
    await page.keyboard.press("Control+End");
    await page.keyboard.type('String("a").upp');
    await page.locator(".cm-completionLabel", { hasText: /^upper$/ }).waitFor();
    await page.keyboard.press("Escape");
  });

  test("input is read, and output stays text, from the keyboard", async () => {
    await page.click("summary >> text=Standard input");
    await page.fill("#input", "<img src=x onerror=alert(1)>\n");
    await type("def main() raises:\n    print(input())\n");
    await page.keyboard.press("Control+Enter");
    await status("status 0");
    expect([await page.textContent("#output"), await page.locator("#output img").count()]).toEqual([
      "<img src=x onerror=alert(1)>\n",
      0,
    ]);
  });

  test("an endless loop, endless output and endless recursion leave the page usable", async () => {
    await type('def main():\n    print("begun")\n    while True:\n        pass\n');
    await page.click("#run");
    await page.locator("#output", { hasText: "begun" }).waitFor();
    await page.click("#stop");
    await status("Stopped");
    await type('def main():\n    while True:\n        print("more")\n');
    expect(await run()).toMatch(/more\n.*shows at most/s);
    await type("def down(n: Int) -> Int:\n    return down(n + 1) + 1\n\ndef main():\n    print(down(0))\n");
    expect(await run()).toContain("error: ");
    expect(await text()).toContain("def down");
  });

  test("the stages", async () => {
    await page.selectOption("#program", "Compile-time code");
    for (const [view, shown] of [
      ["Parametric IR", "primes_below"],
      ["Instances", "power,exponent=2"],
      ["Concrete IR", "simd.mul"],
    ]) {
      await page.click(`label >> text=${view}`);
      await page.locator("#stage", { hasText: shown }).waitFor();
    }
  });

  test("a link waits to be run, and a damaged one says so", async () => {
    await page.selectOption("#program", "Your program");
    await type('def main():\n    print("día")\n');
    await page.click("#share");
    await status("link");
    const link = page.url();
    await type("# mine\n");
    await page.goto(link.slice(0, -6));
    await status("damaged");
    await page.goto(link);
    await status("when you press Run");
    expect([await text(), await page.textContent("#output")]).toEqual(['def main():\n    print("día")\n', ""]);
    await page.selectOption("#program", "Your program");
    expect(await text()).toBe("# mine\n");
  });

  test("with the server gone, a reload keeps the text and still runs, at a phone's width", async () => {
    await type("def main():\n    print(6 * 7)\n");
    await page.evaluate("navigator.serviceWorker.ready.then(() => true)");
    server.kill();
    await once(server, "close");
    await page.setViewportSize({ width: 360, height: 700 });
    await page.reload();
    expect(await run()).toBe("42\n");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });
});
