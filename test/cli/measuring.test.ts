/** Races, coverage, results for CI, and profiles. */

import { cpSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { HAS_BROWSER, openPage } from "../harness/browser.ts";
import { Project } from "../harness/kiln.ts";
import { succeeded } from "./programs.ts";

function sample() {
  const project = new Project();
  cpSync("test/cli/measured", project.folder, { recursive: true });
  return project;
}

test("the thread sanitizer finds races at their lines, on one core too, and nothing else", async () => {
  const project = sample();
  expect(await project.kiln("build --sanitize thread race.mojo")).toEqual(succeeded(""));
  for (const mode of ["loop", "tasks"]) {
    const line =
      project
        .read("race.mojo")
        .split("\n")
        .findIndex((text) => text.endsWith(`# ${mode}`)) + 1;
    const { exit, stderr } = await project.run("taskset", ["-c", "0", "./race", mode]);
    expect(exit).toBe(66);
    expect(stderr).toMatch(new RegExp(`data race.*\\n.* of size 8 .*\\n +#0 \\S+ race\\.mojo:${line}:`));
  }
  expect(await project.run("./race", ["none"])).toEqual(succeeded("0 4950 42\n"));
});

const SUMMARY = `
File                  Lines   Missed  Covered  Not run
shapes/square.mojo        1        1     0.0%  2
shapes/stack.mojo        11        6    45.4%  19, 24-28
Total                    12        7    41.6%
`;

test.skipIf(!HAS_BROWSER)(
  "coverage counts generic code once, and what has no instance or no import as not run",
  async () => {
    const project = sample();
    project.write(
      "tests/test_crash.mojo",
      "from shapes import Stack\n\ndef main():\n    print(Stack[Bool]().items[0], '\\x01')\n",
    );
    const { exit, stdout } = await project.kiln("test -O0 -I . --coverage --junit results/junit.xml tests");
    expect(exit).toBe(1);
    expect(stdout).toContain(SUMMARY);
    expect(project.read("coverage/lcov.info")).toContain(
      "SF:shapes/stack.mojo\nDA:8,2\nDA:11,1\nDA:15,1\nDA:18,1\nDA:19,0\n",
    );

    const { page, problems } = await openPage(pathToFileURL(project.path("coverage/index.html")).href);
    await page.getByRole("link", { name: "shapes/stack.mojo" }).click();
    expect(await page.locator(".missed:visible").first().innerText()).toContain('raise Error("the stack is <empty>")');
    expect(problems).toEqual([]);

    const cases = await page.evaluate((text) => {
      const found = new DOMParser().parseFromString(text, "text/xml").querySelectorAll("testcase");
      return Array.from(found, (each) => [
        each.getAttribute("name"),
        each.firstElementChild?.tagName,
        each.textContent,
      ]);
    }, project.read("results/junit.xml"));
    expect(cases).toEqual([
      ["tests/test_crash.mojo", "error", expect.stringMatching(/^was ended by SIGABRT\n.*out of bounds/)],
      ["test_ints", undefined, ""],
      ["test_text", "failure", expect.stringMatching(/right: <b>\n +at test_text/)],
    ]);

    // The lines follow an edit above them, though no function is built again.
    project.write("shapes/stack.mojo", `# One more line.\n${project.read("shapes/stack.mojo")}`);
    expect((await project.kiln("test -O0 -I . --coverage tests")).stdout).toContain("45.4%  20, 25-29");
  },
);

test.skipIf(!HAS_BROWSER)("a profile names the functions and lines, and its graph zooms", async () => {
  const project = sample();
  const hostile = "<img src=x onerror=alert(1)>";
  project.write("words.mojo", project.read("words.mojo").replace(/nearest(?=\()/g, `\`${hostile}\``));
  const { exit, stdout, stderr } = await project.kiln("run --profile words.mojo");
  expect({ exit, stdout }).toEqual({ exit: 0, stdout: expect.stringMatching(/^\d+ 450\n$/) });
  expect(stderr).toMatch(/% {2}distance\n.*words\.mojo:24 +var best = /s);
  expect(project.read("words.profile.folded")).toContain(`main;${hostile};distance `);

  const { page, problems } = await openPage(pathToFileURL(project.path("words.profile.html")).href);
  const [whole, box] = ["all", "distance"].map((name) => page.getByRole("button", { name, exact: true }));
  await box.click();
  expect((await box.boundingBox())?.width).toBe((await whole.boundingBox())?.width);
  await page.getByRole("searchbox").fill("onerror");
  expect(await page.locator(".found").allInnerTexts()).toEqual([hostile]);
  expect(problems).toEqual([]);
});
