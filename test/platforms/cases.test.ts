/**
 * The cases that run, built for the other systems: run in Node, under Wine and under qemu, and for macOS only linked.
 * A sample is taken unless `TARGETS=all` is set; `-t wasm32` picks one system.
 */

import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sourceFilesUnder } from "../../src/driver/source-folders.ts";
import { hashText } from "../../src/support/hash.ts";
import { isCase, REFUSED, readExpectations } from "../harness/expectations.ts";
import { HAS_ZIG } from "../harness/mach-o.ts";
import { HAS_WASI, hasTool, startWine } from "../harness/tools.ts";
import { Workers } from "../harness/workers.ts";

const TARGETS = [
  ["wasm32-wasi", "wasi", HAS_WASI],
  ["x86_64-w64-mingw32", "windows", hasTool("wine")],
  ["aarch64-linux-gnu", "aarch64", hasTool("qemu-aarch64")],
  ["arm64-apple-macos", "macos", HAS_ZIG],
];

/** The cases beside this file are about faults of one target, and are always taken. */
const cases = [...sourceFilesUnder("test/cases"), ...sourceFilesUnder("test/platforms")]
  .map((path) => ({ path, text: readFileSync(path, "utf8") }))
  .filter(({ text }) => isCase(text))
  .map(({ path, text }) => ({ path, ...readExpectations(text) }))
  .filter(({ kind, engines }) => kind === "run" && engines.includes("native"));

const workers = new Workers();
beforeAll(() => Promise.all([workers.prepare(), startWine()]), 120_000);
afterAll(() => workers.stop());

describe.concurrent.each(TARGETS)("%s", (triple, system, hasTools) => {
  const isChosen = ({ path, notOn }) =>
    !notOn.includes(system) &&
    (process.env.TARGETS === "all" || path.startsWith("test/platforms") || hashText(path + system) % 64 === 0);
  for (const { path } of cases.filter(isChosen))
    test.runIf(hasTools)(path, async () => {
      const problems = await workers.run({ path, valgrind: false, triple });
      if (problems[0] === REFUSED && process.env.TARGETS) console.log(`${triple}: ${path}: ${REFUSED}`);
      expect(problems.filter((problem) => problem !== REFUSED)).toEqual([]);
    });
});
