/** The formatter. A file in `cases` has a text, a line of dashes, and what that becomes. */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { sourceFilesUnder } from "../../src/driver/source-folders.ts";
import { formatSource } from "../../src/format/format.ts";
import { Diagnostics } from "../../src/support/diagnostics.ts";
import { SourceFile } from "../../src/support/source.ts";
import { Project } from "../harness/kiln.ts";

const format = (text, limit?) => formatSource(new SourceFile("a.mojo", text), new Diagnostics(), limit);

test.each(readdirSync("test/format/cases"))("%s", (name) => {
  const [before, after] = readFileSync(`test/format/cases/${name}`, "utf8").split("---\n");
  expect(format(before)).toBe(after);
  expect(format(after)).toBe(after);
});

// It throws if the tree or the comments would change.
test.each([
  ["library", 80],
  ["test/cases", 40],
])("once is enough for all of %s, at %i columns", (folder, limit) => {
  const formatted = sourceFilesUnder(folder).map((path) => [path, format(readFileSync(path, "utf8"), limit)]);
  const parsed = formatted.filter(([, text]) => text !== undefined);
  expect(parsed.length).toBeGreaterThan(100);
  expect(parsed.filter(([, text]) => format(text, limit) !== text).map(([path]) => path)).toEqual([]);
});

test("the command keeps a file's mark, line endings and mode, and leaves one with mistakes alone", async () => {
  const project = new Project({ "bad.mojo": "def f( :\n" });
  project.write("a.mojo", "\ufeffdef f( ):\r\n\tpass", 0o750);
  expect(await project.kiln("format --check a.mojo")).toEqual({
    exit: 1,
    stdout: "",
    stderr: "would reformat a.mojo\n",
  });
  expect(await project.kiln("format -q .")).toMatchObject({ exit: 1, stderr: expect.stringMatching(/^bad.mojo:1:/) });
  expect([project.read("a.mojo"), project.read("bad.mojo")]).toEqual(["\ufeffdef f():\r\n    pass\r\n", "def f( :\n"]);
  expect(statSync(project.path("a.mojo")).mode & 0o777).toBe(0o750);
  expect(await project.kiln("format -q -l 12 -", { input: "x=f(alpha,beta)" })).toEqual({
    exit: 0,
    stdout: "x = f(\n    alpha,\n    beta,\n)\n",
    stderr: "",
  });
});
