/** How clang is to compile the parts of a build, and one that is started ahead of them. */

import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { systemOf } from "../../targets/systems.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import type { Cache } from "../cache/cache.ts";
import type { Toolchain } from "./clang.ts";
import { jobsFor } from "./clang-jobs.ts";

/** These do not cache a decoded branch that touches a 32-byte boundary, and bounds checks make many branches. */
const SLOW_STRADDLING_BRANCHES: readonly string[] = ["skylake", "skylake-avx512", "cascadelake", "cooperlake"];

/** LLVM would unroll their loops to 512 instructions, which costs build time. Below 150, programs run more slowly. */
const OVER_UNROLLED: readonly string[] = ["znver3", "znver4", "znver5"];

export class Compiler {
  /** For compiling and for linking. */
  readonly commonFlags: readonly string[];
  readonly flags: readonly string[];

  constructor(
    readonly toolchain: Toolchain,
    options: NativeOptions,
    isForExecutable: boolean,
  ) {
    const { target, targetFlags } = toolchain;
    const isRelocated = ["windows", "wasi"].includes(systemOf(target.triple) ?? "");
    const placing = isRelocated ? [] : [isForExecutable ? "-fPIE" : "-fPIC"];
    const flags = [`-O${options.optimization}`, ...placing, "-Wno-override-module"];
    if (options.debug) flags.push("-gdwarf-4");
    if (SLOW_STRADDLING_BRANCHES.includes(target.cpu)) flags.push("-mbranches-within-32B-boundaries");
    if (OVER_UNROLLED.includes(target.cpu)) flags.push("-mllvm", "-unroll-partial-threshold=150");
    this.flags = flags;
    this.commonFlags = [...targetFlags, ...(options.sanitizer ? [`-fsanitize=${options.sanitizer}`] : [])];
  }

  get driverArguments(): string[] {
    return [...this.commonFlags, ...this.flags, "-c", "-xir", "-", "-o", "part.o"];
  }

  /** Those of the compiler proper, without those that name files. None, if the driver does not tell them. */
  async properArguments(cache?: Pick<Cache, "read" | "write">, stop?: AbortSignal): Promise<string[] | undefined> {
    const [job] = await jobsFor(this.toolchain.clang, this.driverArguments, cache, stop);
    if (job?.[1] !== "-cc1") return undefined;
    const namesFile = (word: string): boolean => word === "-o" || word === "-main-file-name";
    return job.filter(
      (word, i) =>
        i > 0 && word !== "-" && !namesFile(word) && !namesFile(job[i - 1]) && !word.includes("-compilation-dir="),
    );
  }
}

/**
 * A clang that loads while the front end works, and then waits for one part. Loading takes as long as compiling a small
 * program. It needs no file, and ends by itself if Kiln dies.
 */
export class Standby {
  private isFree = true;
  private readonly object: Promise<Buffer | undefined>;

  private constructor(private readonly child: ChildProcessByStdio<Writable, Readable, null>) {
    const chunks: Buffer[] = [];
    this.object = new Promise((resolve) => {
      child.on("error", () => resolve(undefined));
      child.on("close", (status) => resolve(status === 0 ? Buffer.concat(chunks) : undefined));
    });
    // Without descriptors to spare, it has no streams.
    child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.stdin?.on("error", () => {});
  }

  static async start(compiler: Compiler, cache: Pick<Cache, "read" | "write">): Promise<Standby | undefined> {
    const args = await compiler.properArguments(cache);
    const { path } = compiler.toolchain.clang;
    return (
      args &&
      new Standby(spawn(path, [...args, "-", "-o", "-"], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true }))
    );
  }

  /** Gives nothing if it has been used, or fails. The usual way then tells why. */
  async compile(text: () => string, stop: AbortSignal): Promise<Buffer | undefined> {
    if (!this.isFree) return undefined;
    this.isFree = false;
    stop.addEventListener("abort", () => this.dismiss());
    this.child.stdin?.end(text());
    return this.object;
  }

  dismiss(): void {
    this.child.kill("SIGKILL");
  }
}
