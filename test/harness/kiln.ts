/** The real `bin/kiln`, for tests that use it as a person would. */

import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const KILN = resolve("bin/kiln");

/** A folder with its own cache and temporary folder, removed when the test ends. */
export class Project {
  private readonly home = realpathSync(mkdtempSync(join(tmpdir(), "kiln-project-")));
  readonly folder = join(this.home, "work");
  readonly cache = join(this.home, "cache");
  readonly temporary = join(this.home, "tmp");

  constructor(files: Record<string, string | Uint8Array> = {}) {
    onTestFinished(() => rmSync(this.home, { recursive: true, force: true }));
    for (const folder of [this.folder, this.temporary]) mkdirSync(folder);
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array, mode?: number) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content, { mode });
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  start(command: string, args: string[], { env = {}, input = "" } = {}) {
    const own = { KILN_CACHE_DIR: this.cache, TMPDIR: this.temporary, KILN_VERIFY: "1", KILN_STACK_TRACE: "" };
    const child = spawn(command, args, { cwd: this.folder, env: { ...process.env, ...own, ...env } });
    const streams = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        streams[name] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    const ended = new Promise<{ exit: number | string | null; stdout: string; stderr: string }>((end, reject) => {
      child.on("error", reject).on("close", (status, signal) => end({ exit: signal ?? status, ...streams }));
    });
    return { child, ended };
  }

  run(command: string, args: string[] = [], options = {}) {
    return this.start(command, args, options).ended;
  }

  /** A command line is split at its spaces. */
  kiln(args: string | string[], options = {}) {
    return this.run(KILN, typeof args === "string" ? args.split(" ") : args, options);
  }

  /** As `kiln`, under a cap on time and memory and with the usual stack. `ulimit` sets one more limit. */
  capped(args: string | string[], { env = {}, ulimit = "-c 0" } = {}) {
    const script = `ulimit -t 60 && ulimit -S -s 8176 && ulimit -S ${ulimit} && exec "$0" "$@"`;
    const words = typeof args === "string" ? args.split(" ") : args;
    const NODE_OPTIONS = `--max-old-space-size=1024 ${env.NODE_OPTIONS ?? ""}`;
    return this.run("sh", ["-c", script, KILN, ...words], { env: { ...env, NODE_OPTIONS } });
  }
}
