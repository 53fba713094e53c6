/**
 * Parts to object files, by way of the cache.
 *
 * Starting clang takes as long as compiling a small part. Its compiler proper takes many modules in one run and treats
 * each apart, so parts go to that in batches, with the very arguments that clang's driver would give it.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fail } from "../../support/diagnostics.ts";
import type { Part } from "../../targets/llvm/parts/assemble.ts";
import { type UnitEntry, withFrameTable, withUnits } from "../../targets/objects/frame-table.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import { keyFor } from "../../workspace/platform.ts";
import type { Cache } from "../cache/cache.ts";
import { digestOf, explainRefusal } from "../files.ts";
import { join } from "../paths.ts";
import type { Compiler, Standby } from "./compiler.ts";
import { allEnded, describeExit, runTool, Turns } from "./processes.ts";

/** In instructions. Starting clang is a tenth of the time of a small batch. It frees nothing, so none may be huge. */
const SMALL_BATCH = 3000;
const LARGEST_BATCH = 24_000;

export interface ObjectSetting {
  readonly folder: string;
  readonly stop: AbortSignal;
  /** The library's objects are kept in it whatever the options say. */
  readonly cache?: Pick<Cache, "read" | "write">;
  /** It must have been started for the same compiler. */
  readonly standby?: Standby;
  readonly onPart?: (wasCached: boolean) => void;
  /** Work for this process to do while it would wait. It is called each time that a clang has been started. */
  readonly meanwhile?: () => void;
}

/** Batches shrink towards the end, heaviest parts first, so that no process is left with a long one. */
function batchesOf(parts: readonly Part[], jobs: number): Part[][] {
  let left = parts.reduce((sum, { weight }) => sum + weight, 0);
  const smallest = Math.min(SMALL_BATCH, left / jobs);
  const batches: Part[][] = [];
  let room = 0;
  for (const part of parts.toSorted((a, b) => b.weight - a.weight)) {
    if (room <= 0 && (left > 0 || batches.length === 0)) {
      batches.push([]);
      room = Math.min(LARGEST_BATCH, Math.max(smallest, left / jobs / 3));
    }
    batches[batches.length - 1].push(part);
    room -= part.weight;
    left -= part.weight;
  }
  return batches;
}

export class Objects {
  /** All that an object depends on but its part. */
  private readonly recipe: string;
  private readonly made = new Map<string, Promise<void>>();
  private readonly turns: Turns;
  private programs = 0;
  private properArguments: Promise<readonly string[]> | undefined;

  constructor(
    readonly compiler: Compiler,
    private readonly options: NativeOptions,
    private readonly setting: ObjectSetting,
  ) {
    const { toolchain, commonFlags, flags } = compiler;
    const { target, clang } = toolchain;
    // What `native` means depends on the machine, and a cache can be shared between machines.
    this.recipe = digestOf(keyFor([clang.stamp, target.cpu, target.features, commonFlags, flags]));
    this.turns = new Turns(options.jobs);
  }

  /** Their paths, in order. */
  async of(parts: readonly Part[]): Promise<string[]> {
    this.start(parts.filter(({ isLibrary }) => !isLibrary));
    // The library's are nearly always in the cache, and are fetched once clang is at work.
    await nextTurn();
    this.start(parts.filter(({ isLibrary }) => isLibrary));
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
    const running = runTool(this.compiler.toolchain.clang.path, args, { input, stop: this.setting.stop });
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

  private start(parts: readonly Part[]): void {
    const missing = parts.filter((part) => !this.made.has(part.digest) && !this.restore(part));
    for (const batch of batchesOf(missing, this.options.jobs)) {
      const compiled = this.compile(batch);
      // It is awaited a turn later.
      compiled.catch(() => {});
      for (const { digest } of batch) this.made.set(digest, compiled);
    }
  }

  private async compile(batch: readonly Part[]): Promise<void> {
    this.properArguments ??= this.askForArguments();
    const args = await this.properArguments;
    await this.turns.take(async () => {
      if (batch.length > 1 || !(await this.compileOnStandby(batch[0])))
        await this.run([...args, ...batch.map((part) => this.write(this.pathOf(part, "ll"), part.text()))]);
    });
    for (const part of batch) {
      const built = this.read(part);
      const object = part.units ? withFrameTable(built, this.options.debug) : built;
      if (object !== built) this.write(this.pathOf(part, "o"), object);
      this.cacheFor(part)?.write(`object ${this.recipe} ${part.digest}`, object);
      this.setting.onPart?.(false);
    }
  }

  private async compileOnStandby(part: Part): Promise<boolean> {
    const { standby, stop, meanwhile } = this.setting;
    const compiling = standby?.compile(part.text, stop);
    if (meanwhile) setImmediate(() => setImmediate(meanwhile));
    const object = await compiling;
    if (object) this.write(this.pathOf(part, "o"), object);
    return object !== undefined;
  }

  private async askForArguments(): Promise<readonly string[]> {
    const args = await this.compiler.properArguments(this.setting.cache, this.setting.stop);
    if (args) return args;
    // If it refuses the flags, this says why.
    await this.runClang(["-###", ...this.compiler.driverArguments]);
    return fail("clang-failed", undefined, "clang does not tell how it would compile");
  }
}
