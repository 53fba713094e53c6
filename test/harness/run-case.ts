/** Takes one case through the compiler, once, and hands the result to each engine. */

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { addBuildingFlags, optionsFrom } from "../../src/cli/flags.ts";
import { Cache } from "../../src/driver/cache/cache.ts";
import { LibraryCache } from "../../src/driver/cache/library-cache.ts";
import { withScratchFolder } from "../../src/driver/files.ts";
import { findClang, requireClang, type Toolchain, toolchainFor } from "../../src/driver/toolchain/clang.ts";
import { gpuCompilerOf } from "../../src/driver/toolchain/gpu-code.ts";
import { compileNative, partOf } from "../../src/driver/toolchain/native.ts";
import { executableName, runnerFor } from "../../src/driver/toolchain/runners.ts";
import { standAlone } from "../../src/elaborate/stand-alone.ts";
import { hashText } from "../../src/support/hash.ts";
import type { Part } from "../../src/targets/llvm/parts/assemble.ts";
import { type Elaborated, elaborateWhole, interpret } from "../../src/workspace/elaboration.ts";
import { lowerToMlir, lowerWhole } from "../../src/workspace/native-code.ts";
import type { CompileOptions } from "../../src/workspace/options.ts";
import type { Revision } from "../../src/workspace/revision.ts";
import { throughMlir } from "../opt/tools.ts";
import { CapturingHost } from "./capturing-host.ts";
import { compareDiagnostics, compareRun, REFUSED, type Run, readExpectations, showReport } from "./expectations.ts";
import { textProblems } from "./ir-text.ts";
import { machOProblems } from "./mach-o.ts";
import { wordingProblems } from "./wording.ts";
import { revisionWith } from "./workspaces.ts";

export interface CaseRequest {
  readonly path: string;
  /** Run it under valgrind, in place of the engines. */
  readonly valgrind: boolean;
  /** Run it under AddressSanitizer, in place of the engines. */
  readonly sanitized?: boolean;
  /** Build it with this clang, in place of the engines. With `sanitized`, one lowering serves both. */
  readonly otherClang?: string;
  /** Build it for this target alone, and run it if this machine can. */
  readonly triple?: string;
  /** Run it in the interpreter alone, with all code compiled to the hot tier before it runs. */
  readonly hot?: boolean;
  /** Build it by way of `--emit mlir` too. */
  readonly mlir?: boolean;
  /** Give the codes of its diagnostics, in place of what is wrong with it. */
  readonly wantsCodes?: boolean;
  /** Do not print and parse its IR. */
  readonly skipsText?: boolean;
}

const VALGRIND = [
  "valgrind",
  "-q",
  "--error-exitcode=99",
  "--leak-check=full",
  "--errors-for-leak-kinds=definite,indirect",
];
/** The usual status of a report, 1, is also that of an uncaught error. */
const SANITIZER = [
  "env",
  "ASAN_OPTIONS=exitcode=99",
  `LSAN_OPTIONS=print_suppressions=0:suppressions=${resolve("test/harness/leaks.supp")}`,
];
/** Valgrind does not know the newest vector instructions. */
const VALGRIND_CPU = process.arch === "x64" ? "x86-64-v2" : "generic";

function optionsFor({ path, valgrind, sanitized, hot, triple }: CaseRequest, written: string[]): CompileOptions {
  const flags = triple ? [...written, "--target-triple", triple] : written;
  const options = optionsFrom(addBuildingFlags(new Command()).exitOverride().parse(flags, { from: "user" }).opts());
  return {
    ...options,
    importPaths: options.importPaths.map((folder) => join(dirname(path), folder)),
    verify: !triple,
    ...(hot ? { hotThreshold: 0 } : {}),
    ...(sanitized ? { debug: true, sanitizer: "address" } : {}),
    ...(valgrind ? { debug: true, target: { cpus: [VALGRIND_CPU] } } : {}),
  };
}

/** Keeps what clang's driver says, and no object. */
const answers = new Map();
const DRIVER_ANSWERS = {
  read: (key) => answers.get(key),
  write: (key, value) => key.startsWith('["jobs"') && answers.set(key, value),
};

/** Every run starts in an empty folder, so that a case may write files. */
async function runNatively(parts: Part[], toolchain: Toolchain, options: CompileOptions, wrapper: string[] = []) {
  const bytes = await compileNative(parts, "exe", toolchain, options, { cache: DRIVER_ANSWERS });
  return withScratchFolder((folder) =>
    withScratchFolder(async (cwd): Promise<Run> => {
      const executable = join(folder, executableName("case", toolchain.target.triple));
      writeFileSync(executable, bytes, { mode: 0o700 });
      const [command, ...args] = [...wrapper, executable];
      const limits = { timeout: 60_000, killSignal: "SIGKILL", maxBuffer: 1 << 26 } as const;
      const { stdout, stderr, status, signal } = spawnSync(command, args, { cwd, encoding: "utf8", ...limits });
      return { stdout, stderr, exit: signal ? 128 + constants.signals[signal] : Number(status) };
    }),
  );
}

function runInterpreted(revision: Revision, path: string, elaborated: Elaborated, host: CapturingHost) {
  return withScratchFolder(async (folder): Promise<Run> => {
    const before = new Set(revision.reports.map(showReport));
    const root = process.cwd();
    process.chdir(folder);
    try {
      const exit = revision.attempt(path, () => interpret(elaborated, [path])) ?? 1;
      const faults = revision.reports.map(showReport).filter((text) => !before.has(text));
      return { stdout: host.text(1), stderr: host.text(2) + faults.join("\n"), exit };
    } finally {
      process.chdir(root);
    }
  });
}

/** What is wrong with the case; nothing if it passes. */
export async function runCase(request: CaseRequest): Promise<string[]> {
  const { path } = request;
  const source = readFileSync(path, "utf8");
  const expected = readExpectations(source);
  const { kind } = expected;
  const engines = expected.engines.filter((name) => !request.hot || name !== "native");
  if (kind !== "check" && kind !== "build" && kind !== "run") return [`there is no kind of test called '${kind}'`];
  if (engines.some((name) => name !== "native" && name !== "interpreter")) return [`unknown engine in '${engines}'`];
  const options = optionsFor(request, expected.flags);
  const installation = { root: resolve("."), version: "", buildId: "", cache: Cache.fromEnvironment() };
  // Most programs that run share the checking of the library, as they would in use. The others check it from source.
  const sharesLibrary = kind === "run" && (request.triple || hashText(path) % 8 !== 4);
  const revision = revisionWith(options, sharesLibrary ? { openLibrary: () => new LibraryCache(installation) } : {});
  const diagnose = () =>
    request.wantsCodes
      ? revision.reports.map(({ code }) => code)
      : [...compareDiagnostics(path, expected, revision.reports), ...wordingProblems(revision.reports, source)];
  if (kind === "check") {
    revision.attempt(path, () => revision.check(path));
    return diagnose();
  }

  const toolchainOf = async (clang?: string) =>
    toolchainFor(installation, requireClang(await findClang(installation, clang)), options.target);
  const toolchain = await toolchainOf(request.otherClang);
  const runsEngines = !request.valgrind && !request.sanitized && !request.otherClang && !request.triple;
  const host = new CapturingHost();
  const built = revision.attempt(path, () => {
    const elaborated = elaborateWhole(
      revision,
      { path, machine: toolchain.target, roots: kind === "run" ? "main" : "exports" },
      { host },
    );
    const compileForGpu = gpuCompilerOf(toolchain.clang);
    if (!engines.includes("native")) return { elaborated, parts: [] };
    return {
      elaborated,
      parts: lowerWhole(elaborated, { compileForGpu }),
      mlir: request.mlir && lowerToMlir(elaborated, compileForGpu),
    };
  });
  const problems = diagnose();
  if (sharesLibrary) revision.save();
  // It needs what that system lacks, and has been told so at a line of its own.
  const isRefused = ({ message, location }) =>
    /(WASI|Windows) has no '/.test(message) && location?.file.startsWith("test/");
  if (request.triple && revision.reports.some(isRefused)) return [REFUSED];
  if (built && problems.length === 0 && runsEngines && !request.hot && !request.skipsText) {
    const { module, elaboration } = built.elaborated;
    const { resolver, checked } = elaboration;
    problems.push(...textProblems("parametric", checked.frontend.userGenerators()));
    // Most of a program's concrete IR is the library's, and alike from case to case.
    if (kind === "build" || request.mlir || hashText(path) % 4 === 1)
      problems.push(...textProblems("concrete", standAlone(module, resolver.terms)));
  }
  if (kind === "build" || problems.length > 0) return problems;
  if (built === undefined) return ["the program did not build"];

  const runs = new Map<string, Run>();
  const unoptimized = { ...options, optimization: 0 };
  if (request.valgrind) runs.set("valgrind", await runNatively(built.parts, toolchain, unoptimized, VALGRIND));
  if (request.triple?.includes("apple"))
    return machOProblems(await compileNative(built.parts, "exe", toolchain, unoptimized, { cache: DRIVER_ANSWERS }));
  if (request.triple)
    runs.set(
      request.triple,
      await runNatively(
        built.parts,
        toolchain,
        { ...options, optimization: 1 },
        runnerFor(installation.root, toolchain),
      ),
    );
  if (request.otherClang)
    runs.set(request.otherClang, await runNatively(built.parts, toolchain, { ...unoptimized, sanitizer: undefined }));
  if (request.sanitized) runs.set("ASan", await runNatively(built.parts, await toolchainOf(), unoptimized, SANITIZER));
  if (runsEngines) {
    for (const optimization of engines.includes("native") ? [0, 3] : []) {
      runs.set(`-O${optimization}`, await runNatively(built.parts, toolchain, { ...options, optimization }));
    }
    if (built.mlir) runs.set("MLIR", await runNatively([partOf(throughMlir(built.mlir))], toolchain, unoptimized));
    if (engines.includes("interpreter")) {
      runs.set("interpreter", await runInterpreted(revision, path, built.elaborated, host));
    }
  }
  for (const [engine, run] of runs) problems.push(...compareRun(expected, run).map((text) => `${engine}: ${text}`));
  const outputs = new Set(Array.from(runs.values(), (run) => run.stdout));
  return problems.length === 0 && outputs.size > 1 ? ["the engines' outputs differ in white space"] : problems;
}
