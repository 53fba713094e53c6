/**
 * Runs every Mojo file under test/cases that begins with `# test:`. Other files there are modules to import.
 *
 *     npm run cases -- test/cases/ownership/           one folder (any part of a path will do)
 *     npm run cases -- ownership/transfer.mojo         one case
 *     VALGRIND=all npm run cases -- ownership/         under valgrind too; by default a sample is, `none` skips it
 *     MLIR=all npm run cases -- ownership/             by way of `--emit mlir` too; by default a sample is
 *     HOT=all npm run cases -- ownership/              wholly in the interpreter's hot tier too; by default a sample is
 *     ASAN=all npm run cases -- ownership/             under `--sanitize address` too; by default a sample is
 *     CLANG_16=all npm run cases -- ownership/         with the oldest clang too; by default a sample is
 *     KILN_CLANG=clang-19 npm run cases -- ownership/  with that clang throughout
 *     ASAN=all CLANG_16=all npm run cases -- "with clang-16"     those two alone, on every native program
 *
 * The first line says what is done with the file:
 *
 *     # test: check     it is checked
 *     # test: build     it is checked and elaborated
 *     # test: run       it is built and run, natively at -O0 and -O3 and in the interpreter, which must all agree
 *
 * The IR of what is built must also print, parse and print the same, and be read by mlir-opt. For concrete IR, that is
 * tried on a sample of the programs that run, which `MLIR=all` widens too.
 *
 * Diagnostics are expected in comments at the end of the line concerned, and match by substring. An error or a
 * warning that is not mentioned fails the case; a note need not be mentioned. So does any message that is long, has an
 * internal spelling or shows two types alike.
 *
 *     # error: text     # warning: text     # note: text     # error@12: text (at column 12)
 *
 * One that lies in another file belongs to the line of its first note in the case, or failing that to line 1.
 * The remaining comments may stand anywhere:
 *
 *     # out: text       the next line of standard output; without any, there must be none
 *     # stderr: text    standard error contains this
 *     # exit: 3         the exit status, if not 0; a signal counts as 128 plus its number
 *     # flags: -D n=4   as for `kiln build`; -I is relative to the case's folder
 *     # not on: wasi    (or `windows`, `macos`, `aarch64`) where it has no meaning, for test/platforms
 *     # engines: native (or `interpreter`) for a program that only one of them can run
 */

import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sourceFilesUnder } from "../src/driver/source-folders.ts";
import { hashText } from "../src/support/hash.ts";
import { isCase, readExpectations } from "./harness/expectations.ts";
import { hasTool, OLDEST_CLANG } from "./harness/tools.ts";
import { Workers } from "./harness/workers.ts";
import { HAS_MLIR } from "./opt/tools.ts";

const cases = sourceFilesUnder("test/cases")
  .map((path) => ({ path, text: readFileSync(path, "utf8") }))
  .filter(({ text }) => isCase(text));

/** Chosen by name, so that adding a case leaves the rest of the sample alone. */
function isSampled({ path, text }) {
  if (process.env.VALGRIND === "none" || (process.env.VALGRIND !== "all" && hashText(path) % 8 !== 0)) return false;
  const { kind, exit, engines } = readExpectations(text);
  return kind === "run" && exit === 0 && engines.includes("native");
}

function goesThroughMlir(path) {
  return HAS_MLIR && (process.env.MLIR === "all" || hashText(path) % 8 === 1);
}

function runsHot({ path, text }) {
  const { kind, engines } = readExpectations(text);
  const isPicked = process.env.HOT === "all" || path.includes("/interpreter/") || hashText(path) % 32 === 2;
  return isPicked && kind !== "check" && engines.includes("interpreter");
}

/** Whether the environment's `choice`, or else the sample, takes in a program that runs natively. */
function isChosen({ path, text }, choice) {
  const { kind, engines } = readExpectations(text);
  const isPicked = choice === "all" || (choice !== "none" && hashText(path) % 16 === 3);
  return isPicked && kind === "run" && engines.includes("native");
}

const HAS_OLDEST_CLANG = hasTool(OLDEST_CLANG);
const workers = new Workers();
beforeAll(() => workers.prepare());
afterAll(() => workers.stop());

async function expectToPass(request) {
  const problems = await workers.run(request);
  if (problems.length > 0) expect.fail(`\n${problems.join("\n")}`);
}

describe.concurrent("case", () => {
  for (const { path } of cases) test(path, () => expectToPass({ path, valgrind: false, mlir: goesThroughMlir(path) }));
  for (const { path } of cases.filter(runsHot))
    test(`${path} in the hot tier`, () => expectToPass({ path, valgrind: false, hot: true }));
  for (const { path } of cases.filter(isSampled)) {
    test.runIf(hasTool("valgrind"))(`${path} under valgrind`, () => expectToPass({ path, valgrind: true }));
  }
  for (const found of cases) {
    const { path } = found;
    const sanitized = isChosen(found, process.env.ASAN);
    const wantsOldest = isChosen(found, process.env.CLANG_16);
    const otherClang = wantsOldest && HAS_OLDEST_CLANG ? OLDEST_CLANG : undefined;
    const ways = [otherClang && `with ${otherClang}`, sanitized && "under AddressSanitizer"].filter(Boolean);
    if (wantsOldest && !otherClang) test.skip(`${path} with ${OLDEST_CLANG}`);
    if (ways.length > 0)
      test(`${path} ${ways.join(" and ")}`, () => expectToPass({ path, valgrind: false, sanitized, otherClang }));
  }
});
