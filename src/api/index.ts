/**
 * What the package exports: checking, building and running from JavaScript, and the types of plug-ins.
 *
 * Each call runs `kiln` as a process, which has the large stack that the compiler needs, leaves the caller's event
 * loop free, and can be stopped. A mistake in the Mojo program is a result; only a wrong call rejects.
 */

import type { Location, Report } from "../workspace/reports.ts";
import { invoke } from "./invoke.ts";

export type * from "../opt/api.ts";
export type { Location, Report as Diagnostic };

export interface CheckOptions {
  /** What relative paths start from, and where a program runs. */
  readonly cwd?: string;
  /** Variables to add to this process's, or with `undefined` to take out. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Aborting it stops the work, and rejects the call. */
  readonly signal?: AbortSignal;
  /** `-I` */
  readonly importPaths?: readonly string[];
  /** `-D` */
  readonly defines?: Readonly<Record<string, string | number>>;
  /** `--language`, such as `"1.0.0b2"` */
  readonly language?: string;
  /** `--strict` */
  readonly strict?: boolean;
  /** Any other flags of the command, a word each. */
  readonly flags?: readonly string[];
}

interface CodeOptions extends CheckOptions {
  /** `-O`; 3 unless given. */
  readonly optimization?: 0 | 1 | 2 | 3;
  /** `-g` */
  readonly debug?: boolean;
}

export interface BuildOptions extends CodeOptions {
  /** The file to write, or for `js` the folder. */
  readonly output: string;
  /** An executable unless given. */
  readonly emit?: "exe" | "shared-lib" | "object" | "asm" | "llvm" | "mlir" | "js";
}

export interface RunOptions extends CodeOptions {
  /** For the program. */
  readonly args?: readonly string[];
  /** Its standard input; empty unless given. */
  readonly input?: string | Uint8Array;
  /** Unless given, native code if there is a clang, and otherwise the interpreter. */
  readonly engine?: "native" | "interpreter";
}

export interface Result {
  /** There was no error; and a program that was run has exited with status 0. */
  readonly ok: boolean;
  readonly diagnostics: readonly Report[];
}

export interface RunResult extends Result {
  /** The program's exit status, or the name of the signal that ended it. It is 1 if the program did not build. */
  readonly exit: number | string;
  readonly stdout: string;
  readonly stderr: string;
}

function flagsOf(options: CodeOptions): string[] {
  const { importPaths = [], defines = {}, language, strict, optimization, debug, flags = [] } = options;
  return [
    ...importPaths.flatMap((folder) => ["-I", folder]),
    ...Object.entries(defines).flatMap(([name, value]) => ["-D", `${name}=${value}`]),
    ...(language === undefined ? [] : ["--language", language]),
    ...(strict ? ["--strict"] : []),
    ...(optimization === undefined ? [] : [`-O${optimization}`]),
    ...(debug ? ["-g"] : []),
    ...flags,
  ];
}

/** Finds the mistakes in files and folders, as `kiln check` does. */
export async function check(paths: string | readonly string[], options: CheckOptions = {}): Promise<Result> {
  const { exit, diagnostics } = await invoke("check", [...flagsOf(options), "--", ...[paths].flat()], options);
  return { ok: exit === 0, diagnostics };
}

/** Writes an executable or a library, as `kiln build` does. */
export async function build(path: string, options: BuildOptions): Promise<Result> {
  if (!options?.output || options.output === "-") throw new TypeError("'output' must name the file to write");
  const own = ["--emit", options.emit ?? "exe", "-o", options.output];
  const { exit, diagnostics } = await invoke("build", [...flagsOf(options), ...own, "--", path], options);
  return { ok: exit === 0, diagnostics };
}

/** Builds a program and runs it to its end, as `kiln run` does. */
export async function run(path: string, options: RunOptions = {}): Promise<RunResult> {
  const { engine, args = [] } = options;
  const words = [...flagsOf(options), ...(engine ? ["--engine", engine] : []), "--", path, ...args];
  const outcome = await invoke("run", words, options);
  return { ok: outcome.exit === 0, ...outcome };
}
