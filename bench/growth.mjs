/**
 * Times the operations of text, collections and files at two sizes, ten times apart. Linear work takes about ten times
 * as long, or somewhat more as it leaves the caches, and quadratic work a hundred.
 *
 *     npm run bench:growth [-- --quick]
 *
 * `--quick` runs small sizes once: enough to see that all of it runs, too little to measure.
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileMojo, execute, runInFolder } from "./twins.mjs";

const SIZE = 5000;
const NANOSECONDS_PER_ROW = 30_000_000;

function main(folder) {
  const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
  const program = join(folder, "growth");
  compileMojo("growth/main", program, quick ? ["-O0"] : []);
  const [small, large] = [1, 10].map((factor) => {
    const args = quick ? [20 * factor, 0] : [SIZE * factor, NANOSECONDS_PER_ROW];
    return execute(program, args.map(String))
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"));
  });
  const rows = small.map(([name, time], i) => ({ name, time: large[i][1] / 1e6, ratio: large[i][1] / time }));
  console.log(" ratio  large ms");
  for (const { name, time, ratio } of rows.sort((a, b) => a.ratio - b.ratio))
    console.log(`${ratio.toFixed(1).padStart(6)}${time.toFixed(3).padStart(10)}  ${name}`);
}

runInFolder(main);
