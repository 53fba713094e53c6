/** Child processes. None outlives Kiln when it is told to stop, and none is started through a shell. */

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { fail } from "../../support/diagnostics.ts";
import { isSystemError, reasonOf } from "../files.ts";

/** A status, or the signal that ended the process. */
export type Exit = number | NodeJS.Signals;

export interface Outcome {
  readonly exit: Exit;
  readonly timedOut: boolean;
  readonly seconds: number;
  /** Standard output and standard error as they arrived; only the end, if there was very much. */
  readonly output: string;
}

export interface ToolOptions {
  readonly input?: string;
  readonly stop?: AbortSignal;
  readonly timeoutSeconds?: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
}

export const IS_WINDOWS: boolean = process.platform === "win32";

const STOP_SIGNALS: readonly NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const KEPT_OUTPUT_LENGTH = 1 << 20;

async function handlingStopSignals<T>(handle: (signal: NodeJS.Signals) => void, work: () => Promise<T>): Promise<T> {
  for (const signal of STOP_SIGNALS) process.on(signal, handle);
  try {
    return await work();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, handle);
  }
}

/** If Kiln is told to stop meanwhile, `work` hears of it and cleans up before the signal takes effect. */
export async function interruptible<T>(work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  // Each child process listens.
  setMaxListeners(0, controller.signal);
  try {
    return await handlingStopSignals(
      (signal) => controller.abort(signal),
      () => work(controller.signal),
    );
  } finally {
    if (controller.signal.aborted) exitAs(controller.signal.reason);
  }
}

/** Ends this process in the way that another one ended. */
export function exitAs(exit: Exit): never {
  if (typeof exit === "number") process.exit(exit);
  if (IS_WINDOWS) process.exit(128 + (constants.signals[exit] ?? 0));
  // Node ignores SIGPIPE and takes SIGUSR1 for its debugger; removing a listener restores the system's default.
  if (exit !== "SIGKILL") process.on(exit, Boolean).removeAllListeners(exit);
  process.kill(process.pid, exit);
  process.exit(128 + constants.signals[exit]);
}

export function describeExit(exit: Exit): string {
  return typeof exit === "number" ? `exited with status ${exit}` : `was ended by ${exit}`;
}

async function explainingFailureToStart<T>(path: string, running: Promise<T>): Promise<T> {
  try {
    return await running;
  } catch (thrown) {
    if (!isSystemError(thrown)) throw thrown;
    return fail("cannot-start", undefined, `cannot start '${path}': ${reasonOf(thrown)}`);
  }
}

function endGently(send: (signal: NodeJS.Signals) => unknown): void {
  send("SIGTERM");
  setTimeout(send, 2000, "SIGKILL").unref();
}

/** Runs a tool and collects its output. It gets a process group, so that stopping it stops its own children too. */
export function runTool(path: string, args: readonly string[], options: ToolOptions = {}): Promise<Outcome> {
  const { input, stop, timeoutSeconds, env, cwd } = options;
  const running = new Promise<Outcome>((resolve, reject) => {
    const child = spawn(path, args, { detached: !IS_WINDOWS, windowsHide: true, env, cwd });
    child.on("error", reject);
    const { pid } = child;
    if (pid === undefined) return;

    const start = performance.now();
    let output = "";
    let timedOut = false;
    const signalGroup = (signal: NodeJS.Signals): void => {
      try {
        // Windows has no groups, and may give the number of a process that has ended to another.
        if (!IS_WINDOWS) process.kill(-pid, signal);
        else if (child.exitCode === null && spawnSync("taskkill", ["/pid", `${pid}`, "/t", "/f"]).status !== 0)
          child.kill();
      } catch {
        // The whole group has ended already.
      }
    };
    const end = (): void => endGently(signalGroup);
    const expire = (): void => {
      timedOut = true;
      end();
    };
    const timer = timeoutSeconds === undefined ? undefined : setTimeout(expire, timeoutSeconds * 1000);
    if (stop?.aborted) end();
    stop?.addEventListener("abort", end);

    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (output.length > 2 * KEPT_OUTPUT_LENGTH) output = output.slice(-KEPT_OUTPUT_LENGTH);
      });
    }
    // A tool that stops reading early explains itself through its exit.
    child.stdin.on("error", () => {}).end(input);
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      stop?.removeEventListener("abort", end);
      resolve({ exit: signal ?? status ?? 1, timedOut, seconds: (performance.now() - start) / 1000, output });
    });
  });
  return explainingFailureToStart(path, running);
}

/** Runs the user's program in Kiln's place: it has the standard streams, and gets the signals that are sent to Kiln. */
export function runProgram(
  path: string,
  [argv0, ...args]: readonly string[],
  { stop, env }: Pick<ToolOptions, "stop" | "env"> = {},
): Promise<Exit> {
  let child: ChildProcess | undefined;
  // The handlers come first: a signal that arrived just after the start would otherwise leave the program behind.
  const running = handlingStopSignals(
    (signal) => child?.kill(signal),
    () =>
      new Promise<Exit>((resolve, reject) => {
        child = spawn(path, args, { argv0, env, stdio: "inherit" });
        stop?.addEventListener("abort", () => endGently((signal) => child?.kill(signal)));
        child.on("error", reject).on("exit", (status, signal) => resolve(signal ?? status ?? 1));
      }),
  );
  return explainingFailureToStart(path, running);
}

/** Lets only so much work go on at once. The rest waits in order. */
export class Turns {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async take<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}

/** Like `Promise.all`, but all have ended when it returns or throws. */
export async function allEnded<T>(promises: readonly (Promise<T> | undefined)[]): Promise<(T | undefined)[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Like `Promise.all` over `items.map(work)`, with at most `jobs` going at once. All have ended when it returns. */
export function mapInParallel<T, R>(
  items: readonly T[],
  jobs: number,
  work: (item: T, index: number) => Promise<R>,
): Promise<(R | undefined)[]> {
  const turns = new Turns(jobs);
  return allEnded(items.map((item, index) => turns.take(() => work(item, index))));
}
