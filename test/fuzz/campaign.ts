/** `npm run fuzz`: long runs of generated programs, hazards or mutants. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { mapInParallel } from "../../src/driver/toolchain/processes.ts";
import { Workers } from "../harness/workers.ts";
import { Engines } from "./engines.ts";
import { type Batch, essenceOf, type Failure, HAZARD_WORKER, reduce, tryHazards } from "./hazards/oracle.ts";
import { hazardFor, standAlone } from "./hazards/program.ts";
import { decisionsFor } from "./program.ts";
import { MUTANT_WORKER, type MutantRange, SHARES, showFailure, tryMutants } from "./trials.ts";

const PROGRAMS_AT_ONCE = 100;
const HAZARDS_AT_ONCE = 1000;
const MUTANTS_AT_ONCE = 2000;
/** A campaign is expected to share its machine. */
const TIME_LIMIT_MILLISECONDS = 3_600_000;

function save(folder: string, name: string, text: string) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
  console.log(`saved ${join(folder, name)}`);
}

function batchesOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

const seedsFrom = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);

/** Saves one program of each batch that goes wrong. */
async function programs({ seed, count, out, reduce, jobs, targetTriple }) {
  const workers = new Workers(TIME_LIMIT_MILLISECONDS);
  await workers.prepare();
  let agreeing = 0;
  await mapInParallel(batchesOf(seedsFrom(seed, count), PROGRAMS_AT_ONCE), jobs, async (seeds) => {
    const engines = new Engines(workers, undefined, targetTriple);
    const batch = seeds.map(decisionsFor);
    const found = await engines.disagreement(batch);
    if (found === undefined) {
      agreeing += seeds.length;
      console.log(`programs ${seeds[0]} to ${seeds.at(-1)} agree`);
    } else {
      const [name, culprit] = [`program${seeds[found.index]}`, batch[found.index]];
      console.log(`${name}, among ${seeds[0]} to ${seeds.at(-1)}, goes wrong:\n${found.problems.join("\n")}`);
      save(out, `${name}.mojo`, engines.caseOf([culprit]));
      if (reduce) save(out, `${name}_reduced.mojo`, engines.caseOf([await engines.reduce(culprit, found.problems)]));
      process.exitCode = 1;
    }
    engines.stop();
  });
  console.log(`${agreeing} of ${count} programs are in batches that agree`);
  workers.stop();
}

/** Takes from each symptom in turn, so that a common one does not crowd out the others. */
function sampleOf(failures: readonly Failure[], most: number): Failure[] {
  const counts = new Map<string, number>();
  const ranked = failures.map((failure) => {
    const { symptom } = failure.verdict;
    counts.set(symptom, (counts.get(symptom) ?? 0) + 1);
    return { failure, rank: counts.get(symptom) };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most)
    .map(({ failure }) => failure);
}

/** Carries on after a failure. At the end it reduces some, and saves each that is distinct. */
async function hazards({ seed, count, out, reduce: most, native, jobs }) {
  const workers = new Workers<Batch>(TIME_LIMIT_MILLISECONDS);
  await workers.prepare(HAZARD_WORKER);
  const seeds = seedsFrom(seed, count).map((seed) => ({ seed, owner: hazardFor(seed).owner }));
  seeds.sort((a, b) => a.owner.localeCompare(b.owner));
  const totals = { rejected: 0, clean: 0, stopped: 0, failed: 0 };
  const symptoms = new Map<string, number>();
  const failures: (Failure & { seed: number })[] = [];
  await mapInParallel(batchesOf(seeds, HAZARDS_AT_ONCE), jobs, async (entries) => {
    const own = entries.map(({ seed }) => seed);
    const batch = own.map(hazardFor);
    for (const [i, verdict] of (await tryHazards(workers, batch, native)).entries()) {
      totals[verdict.kind]++;
      const symptom = `${verdict.kind}: ${verdict.symptom}`;
      if (verdict.symptom) symptoms.set(symptom, (symptoms.get(symptom) ?? 0) + 1);
      if (verdict.kind === "failed") failures.push({ seed: own[i], hazard: batch[i], verdict });
    }
    const figures = Object.entries(totals).map(([kind, n]) => `${n} ${kind}`);
    console.log(`hazards: ${figures.join(", ")}`);
  });
  for (const symptom of [...symptoms.keys()].sort())
    console.log(`${`${symptoms.get(symptom)}`.padStart(7)} ${symptom}`);

  const sample = sampleOf(
    failures.sort((a, b) => a.seed - b.seed),
    most || failures.length,
  );
  const seen = new Set<string>();
  for (const [i, { hazard, verdict }] of (most > 0 ? await reduce(workers, sample) : sample).entries()) {
    if (seen.has(essenceOf(hazard))) continue;
    seen.add(essenceOf(hazard));
    const comment = `${verdict.symptom}: ${verdict.detail}`.trim().replace(/^/gm, "# ");
    save(out, `hazard${sample[i].seed}.mojo`, `${comment}\n\n${standAlone(hazard)}`);
    process.exitCode = 1;
  }
  workers.stop();
}

/** Carries on after a failure, and shows each distinct one once. */
async function mutants({ seed, count, out, stage, from }) {
  const workers = new Workers<MutantRange>(TIME_LIMIT_MILLISECONDS);
  await workers.prepare(MUTANT_WORKER);
  const totals = {};
  const seen = new Set<string>();
  for (let first = seed; first < seed + count; first += MUTANTS_AT_ONCE) {
    const length = Math.min(MUTANTS_AT_ONCE, seed + count - first);
    for (const outcome of await tryMutants(workers, first, length, { stage, folders: from })) {
      totals[outcome.stage] ??= { accepted: 0, refused: 0, failed: 0, seconds: 0 };
      totals[outcome.stage][outcome.verdict]++;
      totals[outcome.stage].seconds += outcome.seconds;
      const identity = outcome.fault?.replace(/'.*'/g, "").split("\n", 3).join();
      if (identity === undefined || seen.has(identity)) continue;
      seen.add(identity);
      console.log(showFailure({ ...outcome, text: "" }));
      save(out, `mutant${outcome.seed}.${{ ir: "mlir", package: "txt" }[outcome.stage] ?? "mojo"}`, outcome.text ?? "");
      process.exitCode = 1;
    }
    const sum = (key) => Math.round(Object.values(totals).reduce((all, total) => all + total[key], 0));
    console.log(`mutants ${seed} to ${first + length - 1}: ${sum("failed")} failed, in ${sum("seconds")} core-seconds`);
  }
  for (const total of Object.values(totals)) total.seconds = Math.round(total.seconds);
  console.table(totals);
  workers.stop();
}

const command = new Command("npm run fuzz --");
const campaign = (name: string, description: string, count: number) =>
  command
    .command(name)
    .description(description)
    .option("--seed <number>", "the first seed; each input has its own", Number, 1)
    .option("--count <number>", "how many inputs", Number, count)
    .option("--out <folder>", "where to save what fails", "dist/fuzz-failures");
const jobs = () => new Option("--jobs <number>", "how many batches to run at once").argParser(Number).default(1);

campaign("programs", "compare generated programs on every engine and with their C twins", 10_000)
  .addOption(jobs())
  .option("--target-triple <triple>", "build them for this system, and run only that")
  .option("--no-reduce", "leave a failing program as it is")
  .action(programs);
campaign("hazards", "run programs that may break the rules of ownership, if the checker accepts them", 50_000)
  .addOption(jobs())
  .option("--reduce <number>", "how many failures to reduce and save; 0 saves all as they are", Number, 30)
  .option("--no-native", "use only the interpreter")
  .action(hazards);
campaign("mutants", "feed damaged source, IR and packages to the compiler", 200_000)
  .addOption(new Option("--stage <name>", "only this stage").choices(Object.keys(SHARES)))
  .option("--from <folders...>", "mutate these sources, not test/cases and examples")
  .action(mutants);
command.parseAsync();
