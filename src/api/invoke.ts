/** Runs a command of this installation's `kiln`, and keeps its diagnostics apart from a program's own output. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { kilnCommand } from "../driver/toolchain/runners.ts";
import type { Report } from "../workspace/reports.ts";
import type { RunOptions, RunResult } from "./index.ts";

/** From the bundle, in `dist/`. */
const [KILN, ...BEFORE] = kilnCommand(fileURLToPath(new URL("..", import.meta.url)));

export async function invoke(
  command: string,
  words: readonly string[],
  { cwd, env, signal, input }: RunOptions,
): Promise<Omit<RunResult, "ok">> {
  const variables = { ...process.env, ...env };
  // `kiln` looks for Node on the path, where this one may not be.
  const PATH = [variables.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  const child = spawn(KILN, [...BEFORE, command, "--diagnostic-channel", ...words], {
    cwd,
    env: { ...variables, PATH },
    signal,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  // A program need not read its input.
  child.stdin.on("error", () => {}).end(input);
  // The fourth stream was asked for as a pipe.
  const streams = [child.stdout, child.stderr, child.stdio[3] as Readable].map((stream) => text(stream));
  const [[status, endedBy], stdout, stderr, channel] = await Promise.all([once(child, "close"), ...streams]);

  const lines = channel.split("\n").filter(Boolean);
  const diagnostics: Report[] = lines.map((line) => JSON.parse(line));
  const wrongCall = diagnostics.find(({ code }) => code === "wrong-call");
  if (wrongCall) throw new TypeError(wrongCall.message);
  if (command !== "run" && status !== 0 && diagnostics.length === 0)
    throw new Error(`kiln ${command} ended with ${endedBy ?? `status ${status}`}\n${stderr}`);
  return { exit: endedBy ?? status, diagnostics, stdout, stderr };
}
