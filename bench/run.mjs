/**
 * Builds each benchmark and its C twin with the same clang, checks that they print the same, and compares their
 * run time and peak memory.
 *
 *     npm run bench [-- [--quick] NAME...]
 *
 * `--quick` runs small sizes once: enough to check the output, too little to measure.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileC, compileMojo, execute, printMachine, printRow, runInFolder } from "./twins.mjs";

/** Each program takes its size as its one argument. */
const SIZES = {
  binary_trees: { full: 19, quick: 8 },
  hash_table: { full: 4_000_000, quick: 5000 },
  mandelbrot: { full: 4096, quick: 64 },
  nbody: { full: 15_000_000, quick: 1000 },
  sieve: { full: 200_000_000, quick: 10_000 },
  sort: { full: 8_000_000, quick: 5000 },
  strings: { full: 30_000_000, quick: 5000 },
};
const ROUNDS = 3;

function measure(folder, executable, size) {
  const output = execute(join(folder, "measure"), [join(folder, "usage"), executable, String(size)]);
  const [seconds, kilobytes] = readFileSync(join(folder, "usage"), "utf8").split(" ").map(Number);
  return { output, seconds, megabytes: kilobytes / 1024 };
}

function compare(clang, folder, name, quick) {
  const executables = [join(folder, `${name}-kiln`), join(folder, `${name}-c`)];
  compileMojo(name, executables[0]);
  compileC(clang, name, executables[1]);
  // The two take turns, so that a busy moment on the machine does not fall on one of them alone.
  const rounds = Array.from({ length: quick ? 1 : ROUNDS }, () =>
    executables.map((executable) => measure(folder, executable, SIZES[name][quick ? "quick" : "full"])),
  );
  for (const [mojo, c] of rounds) {
    if (mojo.output !== c.output) throw new Error(`${name}: Kiln printed\n${mojo.output}but C printed\n${c.output}`);
  }
  const best = (side, figure) => Math.min(...rounds.map((round) => round[side][figure]));
  return { seconds: [best(0, "seconds"), best(1, "seconds")], megabytes: [best(0, "megabytes"), best(1, "megabytes")] };
}

/** The peer is the same program without traces. */
function compareRaising(folder, quick) {
  const executables = [[], ["--strip"]].map((flags, i) => {
    compileMojo("raising", join(folder, `raising${i}`), flags);
    return join(folder, `raising${i}`);
  });
  const rounds = Array.from({ length: quick ? 1 : ROUNDS }, () =>
    executables.map((executable) => measure(folder, executable, quick ? 1000 : 200_000_000).seconds),
  );
  const [traced, bare] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
  printRow("raising, against --strip", traced.toFixed(3), bare.toFixed(3), (traced / bare).toFixed(2));
}

function main(folder) {
  const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
  const unknown = positionals.find((name) => !Object.hasOwn(SIZES, name));
  if (unknown) throw new Error(`there is no benchmark '${unknown}'; there are ${Object.keys(SIZES).join(", ")}`);
  const clang = printMachine();
  compileC(clang, "measure", join(folder, "measure"));

  printRow("", "Kiln s", "C s", "ratio", "Kiln MB", "C MB", "ratio");
  const ratio = ([mojo, c]) => mojo / c;
  const cells = (pair, digits) => [...pair.map((figure) => figure.toFixed(digits)), ratio(pair).toFixed(2)];
  const results = (positionals.length > 0 ? positionals : Object.keys(SIZES)).map((name) => {
    const result = compare(clang, folder, name, values.quick);
    printRow(name, ...cells(result.seconds, 3), ...cells(result.megabytes, 1));
    return result;
  });
  const mean = (figure) => results.reduce((product, one) => product * ratio(one[figure]), 1) ** (1 / results.length);
  printRow("geometric mean", "", "", mean("seconds").toFixed(2), "", "", mean("megabytes").toFixed(2));
  if (positionals.length === 0) compareRaising(folder, values.quick);
}

runInFolder(main);
