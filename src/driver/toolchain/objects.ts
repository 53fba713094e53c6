/**
 * Parts to object files, by way of the cache.
 *
 * Starting clang takes as long as compiling a small part. Its compiler proper takes many modules in one run and treats
 * each apart, so parts go to that in batches, with the very arguments that clang's driver would give it.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "../../support/diagnostics.ts";
import type { Part } from "../../targets/llvm/parts/assemble.ts";
import { type UnitEntry, withFrameTable, withUnits } from "../../targets/objects/frame-table.ts";
import { systemOf } from "../../targets/systems.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import { keyFor } from "../../workspace/platform.ts";
import type { Cache } from "../cache/cache.ts";
import { digestOf, explainRefusal } from "../files.ts";
import { join } from "../paths.ts";
import type { Toolchain } from "./clang.ts";
import { jobsFor } from "./clang-jobs.ts";
import { allEnded, describeExit, runTool, Turns } from "./processes.ts";

/** These do not cache a decoded branch that touches a 32-byte boundary, and bounds checks make many branches. */
const SLOW_STRADDLING_BRANCHES: readonly string[] = ["skylake", "skylake-avx512", "cascadelake", "cooperlake"];

/** In instructions. A larger batch would save little, and leave other cores idle at the end. */
const LARGEST_BATCH = 6000;

export interface ObjectSetting {
  readonly folder: string;
  readonly stop: AbortSignal;
  /** The library's objects are kept in it whatever the options say. */
  readonly cache?: Pick<Cache, "read" | "write">;
  readonly onPart?: (wasCached: boolean) => void;
  /** Work for this process to do while it would wait. It is called each time that a clang has been started. */
  readonly meanwhile?: () => void;
}

/** Heaviest first, so that no process is left with a long one at the end. */
function batchesOf(parts: readonly Part[], jobs: number): Part[][] {
  const largest = Math.min(LARGEST_BATCH, parts.reduce((sum, { weight }) => sum + weight, 0) / jobs);
  const batches: Part[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const part of parts.toSorted((a, b) => b.weight - a.weight)) {
    if (filled >= largest) {
      batches.push([]);
      filled = 0;
    }
    batches[batches.length - 1].push(part);
    filled += part.weight;
  }
  return batches;
}

export class Objects {
  /** For compiling and for linking. */
  readonly commonFlags: readonly string[];
  readonly flags: readonly string[];
  /** All that an object depends on but its part. */
  private readonly recipe: string;
  private readonly made = new Map<string, Promise<void>>();
  private readonly turns: Turns;
  private programs = 0;
  private compiler: Promise<readonly string[]> | undefined;

  constructor(
    private readonly toolchain: Toolchain,
    private readonly options: NativeOptions,
    isForExecutable: boolean,
    private readonly setting: ObjectSetting,
  ) {
    const { target, targetFlags, clang } = toolchain;
    const isRelocated = ["windows", "wasi"].includes(systemOf(target.triple) ?? "");
    const placing = isRelocated ? [] : [isForExecutable ? "-fPIE" : "-fPIC"];
    const flags = [`-O${options.optimization}`, ...placing, "-Wno-override-module"];
    if (options.debug) flags.push("-gdwarf-4");
    if (SLOW_STRADDLING_BRANCHES.includes(target.cpu)) flags.push("-mbranches-within-32B-boundaries");
    this.flags = flags;
    this.commonFlags = [...targetFlags, ...(options.sanitizer ? [`-fsanitize=${options.sanitizer}`] : [])];
    // What `native` means depends on the machine, and a cache can be shared between machines.
    this.recipe = digestOf(keyFor([clang.stamp, target.cpu, target.features, this.commonFlags, flags]));
    this.turns = new Turns(options.jobs);
  }

  /** Their paths, in order. */
  async of(parts: readonly Part[]): Promise<string[]> {
    const missing = parts.filter((part) => !this.made.has(part.digest) && !this.restore(part));
    for (const batch of batchesOf(missing, this.options.jobs)) {
      const compiled = this.compile(batch);
      for (const { digest } of batch) this.made.set(digest, compiled);
    }
    await allEnded(parts.map(({ digest }) => this.made.get(digest)));
    return parts.map((part) => (part.units?.length ? this.withUnits(part, part.units) : this.pathOf(part, "o")));
  }

  private withUnits(part: Part, units: readonly UnitEntry[]): string {
    return this.write(this.pathOf(part, `${this.programs++}.o`), withUnits(this.read(part), units));
  }

  private read(part: Part): Uint8Array {
    return explainRefusal("read what clang built", () => readFileSync(this.pathOf(part, "o")));
  }

  /** Gives what it printed. `hints` has advice on a failure. */
  runClang(args: readonly string[], input?: string, hints: (said: string) => string[] = () => []): Promise<string> {
    return this.turns.take(() => this.run(args, input, hints));
  }

  private async run(
    args: readonly string[],
    input?: string,
    hints: (said: string) => string[] = () => [],
  ): Promise<string> {
    const running = runTool(this.toolchain.clang.path, args, { input, stop: this.setting.stop });
    // Other processes get their turn to start first.
    setImmediate(() => this.setting.meanwhile?.());
    const { exit, output } = await running;
    const said = output.trim();
    if (exit === 0) return said;
    // Clang points into its input only when that is not valid IR, which is never the user's doing.
    if (/^(<stdin>|-|.*\.ll):\d+:\d+: error:|invalid LLVM IR input/m.test(said))
      throw new Error(`clang rejected the generated code:\n${said}`);
    const notes = [...(said ? [said] : []), ...hints(said)].map((message) => ({ message }));
    return fail("clang-failed", undefined, `clang ${describeExit(exit)}`, notes);
  }

  private cacheFor({ isLibrary }: Part): ObjectSetting["cache"] {
    return this.options.useCache || isLibrary ? this.setting.cache : undefined;
  }

  private pathOf({ digest }: Part, extension: string): string {
    return join(this.setting.folder, `${digest}.${extension}`);
  }

  private write(path: string, content: string | Uint8Array): string {
    explainRefusal(`write '${path}'`, () => writeFileSync(path, content));
    return path;
  }

  /** It is copied, since someone may clear the cache before the linker has read it. */
  private restore(part: Part): boolean {
    const known = this.cacheFor(part)?.read(`object ${this.recipe} ${part.digest}`);
    if (known === undefined) return false;
    this.write(this.pathOf(part, "o"), known);
    this.made.set(part.digest, Promise.resolve());
    this.setting.onPart?.(true);
    return true;
  }

  private async compile(batch: readonly Part[]): Promise<void> {
    this.compiler ??= this.askForCompiler();
    const compiler = await this.compiler;
    await this.turns.take(() =>
      this.run([...compiler, ...batch.map((part) => this.write(this.pathOf(part, "ll"), part.text()))]),
    );
    for (const part of batch) {
      const built = this.read(part);
      const object = part.units ? withFrameTable(built, this.options.debug) : built;
      if (object !== built) this.write(this.pathOf(part, "o"), object);
      this.cacheFor(part)?.write(`object ${this.recipe} ${part.digest}`, object);
      this.setting.onPart?.(false);
    }
  }

  /** The arguments of the compiler proper, without those that name files. */
  private async askForCompiler(): Promise<readonly string[]> {
    const args = [...this.commonFlags, ...this.flags, "-c", "-xir", "-", "-o", "part.o"];
    const [job] = await jobsFor(this.toolchain.clang, args, this.setting.cache, this.setting.stop);
    if (job?.[1] !== "-cc1") {
      // If it refuses the flags, this says why.
      await this.runClang(["-###", ...args]);
      return fail("clang-failed", undefined, "clang does not tell how it would compile");
    }
    const namesFile = (word: string): boolean => word === "-o" || word === "-main-file-name";
    return job.filter(
      (word, i) =>
        i > 0 && word !== "-" && !namesFile(word) && !namesFile(job[i - 1]) && !word.includes("-compilation-dir="),
    );
  }
}
