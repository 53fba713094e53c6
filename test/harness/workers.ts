/**
 * Processes that run cases. They run a bundle, which is several times faster than modules loaded by the test
 * framework; they have the stack that `bin/kiln` gives; and one that hangs or dies fails only its own case.
 */

import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import type { CaseRequest } from "./run-case.ts";

const TIME_LIMIT_MILLISECONDS = 180_000;
const NODE_FLAGS = ["--stack-size=7000", "--max-semi-space-size=64", "--enable-source-maps"];

export class Workers<Request extends object = CaseRequest> {
  private folder = "";
  private readonly idle: ChildProcess[] = [];

  constructor(private readonly timeLimit = TIME_LIMIT_MILLISECONDS) {}

  /** `entry` is the module that each process runs, and `plugins` may patch it as it is bundled. */
  async prepare(entry = "test/harness/worker.ts", plugins: Plugin[] = []) {
    this.folder = mkdtempSync(join(tmpdir(), "kiln-cases-"));
    await build({
      entryPoints: [entry],
      plugins,
      outfile: join(this.folder, "worker.cjs"),
      bundle: true,
      platform: "node",
      target: "node20",
      sourcemap: true,
      sourcesContent: false,
    });
  }

  /** What is wrong with the case; nothing if it passes. */
  run(request: Request): Promise<string[]> {
    const env = { ...process.env, KILN_CACHE_DIR: this.folder, TMPDIR: this.folder };
    const worker = this.idle.pop() ?? fork(join(this.folder, "worker.cjs"), { execArgv: NODE_FLAGS, env });
    return new Promise((resolve) => {
      const finish = (problems) => {
        clearTimeout(timer);
        worker.removeAllListeners("exit").removeAllListeners("message");
        resolve(problems);
      };
      const timer = setTimeout(() => {
        finish(["the case did not finish"]);
        worker.kill("SIGKILL");
      }, this.timeLimit);
      worker.on("exit", (status, signal) => finish([`the compiler died (${signal ?? status})`]));
      worker.on("message", (problems) => {
        this.idle.push(worker);
        finish(problems);
      });
      worker.send(request);
    });
  }

  stop() {
    for (const worker of this.idle) worker.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
