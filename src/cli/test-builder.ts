/**
 * The processes that take test programs as far as LLVM text. Each keeps its workspace open, so it does the work on a
 * package once for all of its programs; and each is a process, so that a crash or a hang costs only one program.
 */

import { type ChildProcess, spawn } from "node:child_process";
import { on } from "node:events";
import { partsFor } from "../driver/build.ts";
import { findClang, requireClang, toolchainFor } from "../driver/toolchain/clang.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { Turns } from "../driver/toolchain/processes.ts";
import { SourceFile } from "../support/source.ts";
import type { Part } from "../targets/llvm/parts/assemble.ts";
import type { Observation } from "../workspace/platform.ts";
import type { Report } from "../workspace/reports.ts";
import { bugReport, ExitStatus, type Invocation } from "./invocation.ts";

/** The hidden command that a builder runs. */
export const BUILDER_COMMAND = "build-tests";

export interface Lowered {
  /** Absent if it did not build. */
  readonly parts?: readonly (Omit<Part, "text"> & { readonly text: string })[];
  readonly reports: readonly Report[];
  readonly observations: readonly Observation[];
  readonly timing: string;
}

/** With a text, it is not on the disk. */
export interface Order {
  readonly path: string;
  readonly text?: string;
}

/** Answers each order that it is sent, until the other side has gone. */
export async function serveBuilds(invocation: Invocation): Promise<Exit> {
  const { installation } = invocation;
  const toolchain = await toolchainFor(
    installation,
    requireClang(await findClang(installation)),
    invocation.workspace.options.target,
  );
  process.on("disconnect", () => process.exit());
  process.send?.("ready");
  for await (const [{ path, text }] of on(process, "message")) {
    const revision = invocation.revise();
    let outcome: Pick<Lowered, "parts" | "reports">;
    try {
      const { sources } = revision;
      sources.projects.name(path);
      if (text !== undefined) sources.provide(new SourceFile(path, text, false, sources.projects.versionOf(path)));
      const parts = partsFor(revision, { path, kind: "exe", isTest: true }, toolchain);
      outcome = { parts: parts?.map((part) => ({ ...part, text: part.text() })), reports: revision.reports };
      revision.save();
      installation.cache.prune();
    } catch (thrown) {
      outcome = { reports: [...revision.reports, bugReport(installation, path, thrown)] };
    }
    const timing = invocation.flags.timing ? revision.timing.report(process.resourceUsage().maxRSS) : "";
    process.send?.({ ...outcome, observations: revision.sources.observations, timing } satisfies Lowered);
  }
  return ExitStatus.success;
}

/** A builder has ended before it answered. */
export class Lost {
  constructor(
    readonly exit: Exit,
    readonly output: string,
  ) {}
}

class Builder {
  private readonly child: ChildProcess;
  private readonly ready: Promise<unknown>;
  private output = "";
  private waiter: { resolve(message: unknown): void; reject(lost: unknown): void } | undefined;

  constructor([command, ...words]: readonly string[], flags: readonly string[]) {
    // Programs are built side by side already, so it takes no helpers.
    this.child = spawn(command, [...words, BUILDER_COMMAND, ...flags, "-j1"], {
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
    });
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.output += text;
    });
    this.child.on("message", (message) => this.waiter?.resolve(message));
    this.child.on("error", (error) => this.waiter?.reject(error));
    this.child.on("close", (status, signal) => this.waiter?.reject(new Lost(signal ?? status ?? 1, this.output)));
    this.ready = this.answer();
  }

  async lower(order: Order): Promise<Lowered> {
    await this.ready;
    this.child.send(order);
    // That is what `serveBuilds` sends.
    return (await this.answer()) as Lowered;
  }

  end(): void {
    this.child.kill("SIGKILL");
  }

  private answer(): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiter = { resolve, reject };
    });
  }
}

export class Builders {
  private readonly idle: Builder[] = [];
  private readonly turns: Turns;

  /** Clang has more to do than they have, so `jobs` calls for fewer of them. */
  constructor(
    private readonly kiln: readonly string[],
    private readonly flags: readonly string[],
    jobs: number,
  ) {
    this.turns = new Turns(Math.ceil(jobs / 2));
  }

  /** Throws `Lost`. Once it is the program's turn, `start` is called, and what that gives ends the builder. */
  lower(order: Order, start: () => AbortSignal): Promise<Lowered> {
    return this.turns.take(async () => {
      const stop = start();
      if (stop.aborted) throw new Lost("SIGKILL", "");
      const builder = this.idle.pop() ?? new Builder(this.kiln, this.flags);
      const end = (): void => builder.end();
      stop.addEventListener("abort", end);
      const lowered = await builder.lower(order).finally(() => stop.removeEventListener("abort", end));
      this.idle.push(builder);
      return lowered;
    });
  }

  end(): void {
    for (const builder of this.idle.splice(0)) builder.end();
  }
}
