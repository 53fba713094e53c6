/** The flags that commands share, and their translation into the driver's options. */

import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseVersion, type Version } from "../support/language/version.ts";
import { type Accelerator, acceleratorNamed, unknownAccelerator } from "../targets/accelerators.ts";
import { type CompileOptions, defaultOptions } from "../workspace/options.ts";
import type { DiagnosticFormat } from "./render.ts";

/** As the parser gives them. A command that does not take a flag leaves it out. */
export interface Flags {
  readonly I?: readonly string[];
  readonly D?: readonly (readonly [string, string])[];
  readonly O?: string;
  readonly g?: boolean;
  readonly strip?: boolean;
  readonly sanitize?: "address" | "thread" | "gpu";
  readonly profile?: boolean;
  readonly coverage?: boolean;
  readonly junit?: string;
  readonly jobs?: number;
  readonly fpMode?: string;
  readonly targetTriple?: string;
  readonly targetCpu?: readonly string[];
  readonly targetAccelerator?: readonly Accelerator[];
  readonly Xlinker?: readonly string[];
  readonly static?: boolean;
  readonly sysroot?: string;
  readonly cache?: boolean;
  readonly comptimeSteps?: number;
  readonly comptimeMemory?: number;
  readonly comptimeDepth?: number;
  readonly comptimeNesting?: number;
  readonly hotThreshold?: number;
  readonly instantiationDepth?: number;
  readonly instanceLimit?: number;
  readonly unrollLimit?: number;
  readonly callCache?: boolean;
  readonly language?: Version;
  readonly strict?: boolean;
  readonly diagnoseMissingDocStrings?: boolean;
  readonly Werror?: boolean;
  readonly disableWarnings?: boolean;
  readonly diagnosticFormat?: DiagnosticFormat;
  readonly timing?: boolean;
  readonly watch?: boolean;
}

/** For the package's API alone, which gives it first. */
export const CHANNEL_FLAG = "--diagnostic-channel";

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a positive whole number.");
  return Number(text);
}

function count(text: string): number {
  return text === "0" ? 0 : positiveInteger(text);
}

export function append(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function languageVersion(text: string): Version {
  const version = parseVersion(text);
  if (version && version.rank[0] <= 1) return version;
  throw new InvalidArgumentError("It must be a version of Mojo, such as 1.2, 1.0.0b2 or 1.0.0b3.dev2026062206.");
}

function appendDefine(text: string, earlier: Flags["D"] = []): Flags["D"] {
  const [name, ...value] = text.split("=");
  if (name === "") throw new InvalidArgumentError("It must be a name, or name=value.");
  return [...earlier, [name, value.join("=")]];
}

function appendAccelerator(name: string, earlier: readonly Accelerator[] = []): Accelerator[] {
  const accelerator = acceleratorNamed(name);
  if (accelerator === undefined) throw new InvalidArgumentError(`${unknownAccelerator(name)}.`);
  return [...earlier.filter((other) => other.name !== accelerator.name), accelerator];
}

export function acceleratorOption(): Option {
  const description = "build kernels for this device, such as cpu, sm_80, gfx942 or apple-m2; may be repeated";
  return new Option("--target-accelerator <name>", description).argParser(appendAccelerator);
}

export function jobsOption(): Option {
  return new Option("-j, --jobs <count>", "how many cores to use; all unless given").argParser(
    (text) => count(text) || availableParallelism(),
  );
}

/** `-Xlinker` is a word behind one dash, which the parser takes only if it is set after construction. */
function linkerOption(): Option {
  const option = new Option("--Xlinker <argument>", "pass an argument to the linker").argParser(append);
  return Object.assign(option, { short: "-Xlinker", flags: "-Xlinker <argument>" });
}

/** The flags that decide what is wrong with a source file. */
export function addSourceFlags(command: Command): Command {
  return command
    .optionsGroup("Checking:")
    .option("-I <folder>", "look for imports in this folder too", append)
    .option("-D <name[=value]>", "define a value for compile-time code", appendDefine)
    .option(
      "--language <version>",
      "the code's version of Mojo; that of its pixi project, or 1.2, unless given",
      languageVersion,
    )
    .option("--strict", "reject everything that this version of Mojo rejects, old spellings included")
    .addOption(new Option("--Werror", "treat warnings as errors"))
    .addOption(new Option("--disable-warnings", "show no warnings"));
}

export function addCheckingFlags(command: Command): Command {
  return addSourceFlags(command)
    .addOption(new Option("--diagnostic-format <format>", "how to print diagnostics").choices(["text", "json"]))
    .addOption(new Option(CHANNEL_FLAG).hideHelp().implies({ diagnosticFormat: "channel" }))
    .option("--timing", "report where the time went");
}

export function addBuildingFlags(command: Command): Command {
  return addCheckingFlags(command)
    .optionsGroup("Code generation:")
    .addOption(new Option("-O <level>", "optimization level; 3 unless given").choices(["0", "1", "2", "3"]))
    .option("-g", "add debug information")
    .addOption(new Option("--strip", "leave out stack traces and the names of functions").conflicts(["g", "sanitize"]))
    .addOption(
      new Option("--sanitize <what>", "check memory accesses, find races between threads, or check kernels").choices([
        "address",
        "thread",
        "gpu",
      ]),
    )
    .addOption(jobsOption())
    .addOption(
      new Option("--fp-mode <mode>", "whether a * b + c may round once").choices(["contract=fast", "contract=off"]),
    )
    .option("--target-triple <triple>", "build for another system")
    .option("--target-cpu <name>", "build for this CPU instead of this machine's; may be repeated", append)
    .addOption(acceleratorOption())
    .addOption(linkerOption())
    .addOption(new Option("--static", "put the C library into the executable too").conflicts("sanitize"))
    .option("--sysroot <folder>", "link with the target's libraries in this folder")
    .option("--no-cache", "neither use nor keep what is made from the sources")
    .optionsGroup("Compile-time code:")
    .option("--comptime-steps <count>", "the most steps in one evaluation", positiveInteger)
    .option("--comptime-memory <megabytes>", "the most memory that one evaluation holds", positiveInteger)
    .option("--comptime-depth <count>", "the most calls in progress in the interpreter", positiveInteger)
    .option("--comptime-nesting <count>", "the most evaluations that wait for one another", positiveInteger)
    .option("--instantiation-depth <count>", "the longest chain of instances", positiveInteger)
    .option("--instance-limit <count>", "the most instances of one function", positiveInteger)
    .option("--unroll-limit <count>", "the most rounds of one 'comptime for'", positiveInteger)
    .option("--hot-threshold <count>", "how many calls or rounds the interpreter runs before it compiles them", count)
    .option("--no-call-cache", "evaluate every compile-time call afresh");
}

/** What the library reads. A setting at its default is left out, so that most builds have no defines. */
function settingsAsDefines(
  { optimization, debug, sanitizer }: Pick<CompileOptions, "optimization" | "debug" | "sanitizer">,
  { profile, coverage, junit }: Flags,
): [string, string][] {
  const defines: [string, string][] = [];
  if (optimization !== defaultOptions().optimization) defines.push(["__OPTIMIZATION_LEVEL", `${optimization}`]);
  if (debug) defines.push(["__DEBUG_LEVEL", "full"]);
  if (sanitizer) defines.push([`__SANITIZE_${sanitizer.toUpperCase()}`, "1"]);
  if (profile || coverage || junit) defines.push(["__LOG", profile ? "samples" : "tests"]);
  return defines;
}

export function optionsFrom(flags: Flags): CompileOptions {
  const defaults = defaultOptions();
  const optimization = Number(flags.O ?? defaults.optimization);
  const sanitizer = flags.sanitize === "gpu" ? undefined : flags.sanitize;
  // A report from a sanitizer is of little use without lines.
  const debug = flags.g === true || flags.profile === true || sanitizer !== undefined;
  return {
    importPaths: flags.I ?? [],
    defines: new Map([...(flags.D ?? []), ...settingsAsDefines({ optimization, debug, sanitizer }, flags)]),
    target: { triple: flags.targetTriple, cpus: flags.targetCpu && [...new Set(flags.targetCpu)] },
    hasShortLong:
      flags.targetTriple === undefined ? process.platform === "win32" : /windows|mingw|wasi/.test(flags.targetTriple),
    accelerators: flags.targetAccelerator ?? defaults.accelerators,
    contract: flags.fpMode !== "contract=off",
    language: flags.language,
    strict: flags.strict === true,
    warnings: flags.disableWarnings ? "hide" : flags.Werror ? "error" : "show",
    limits: {
      steps: flags.comptimeSteps,
      memory: flags.comptimeMemory && flags.comptimeMemory * 2 ** 20,
      depth: flags.comptimeDepth,
      nesting: flags.comptimeNesting,
      instantiationDepth: flags.instantiationDepth,
      instances: flags.instanceLimit,
      unrolledRounds: flags.unrollLimit,
    },
    callCache: flags.callCache !== false,
    hotThreshold: flags.hotThreshold,
    verify: Boolean(process.env.KILN_VERIFY),
    useCache: flags.cache !== false,
    optimization,
    debug,
    strip: flags.strip === true,
    sanitizeGpu: flags.sanitize === "gpu",
    sanitizer,
    coverage: flags.coverage,
    jobs: flags.jobs ?? availableParallelism(),
    linkerArguments: flags.Xlinker ?? [],
    linkStatically: flags.static === true,
    sysroot: flags.sysroot,
  };
}
