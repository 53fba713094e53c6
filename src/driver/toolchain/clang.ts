/** Finding a clang that fits, and learning from it what a target is like. */

import type { Target } from "../../ir/program.ts";
import { fail } from "../../support/diagnostics.ts";
import { canExamineCpu } from "../../targets/llvm/lower/cpu-check.ts";
import { addressSize, systemOf, TRIPLES } from "../../targets/systems.ts";
import type { TargetChoice } from "../../workspace/options.ts";
import type { Observation } from "../../workspace/platform.ts";
import { ask } from "../cache/build-record.ts";
import { statusOf } from "../files.ts";
import { type Installation, machineIdentity } from "../installation.ts";
import { basename, delimiter, join, resolve } from "../paths.ts";
import { IS_WINDOWS, runTool } from "./processes.ts";

const OLDEST_VERSION = 16;
const NEWEST_VERSION = 22;
/** Homebrew, MSYS2 and LLVM's installer for Windows keep it off the path. */
const USUAL_FOLDERS = IS_WINDOWS
  ? ["C:/msys64/clang64/bin", "C:/msys64/ucrt64/bin", "C:/msys64/mingw64/bin", "C:/Program Files/LLVM/bin"]
  : ["/opt/homebrew/opt/llvm/bin", "/usr/local/opt/llvm/bin"];
/** Every current engine has these. */
const WASM_FEATURES = ["-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext"];
/** Without a version, a program would claim to run on systems that lack what it calls. */
const OLDEST_MACOS = "11.0";

export interface Clang {
  readonly path: string;
  readonly version: number;
  /** What it builds for by default. */
  readonly triple: string;
  /** Changes when the program is replaced. */
  readonly stamp: Observation;
}

export interface NoClang {
  readonly reason: string;
}

/** A clang, and the flags that make it build for `target`. */
export interface Toolchain {
  readonly clang: Clang;
  readonly target: Target;
  readonly targetFlags: readonly string[];
}

interface Probe {
  readonly version: number;
  readonly triple: string;
  readonly cpu: string;
  readonly features: readonly string[];
  readonly pointerWidth: number;
}

const PROBE_SOURCE = "int version = __clang_major__, width = 8 * sizeof(void *); void probe(void) {}";

/** Compiles a line of C and reads the answers off its IR. On failure, gives what the program printed. */
async function probe(installation: Installation, path: string, flags: readonly string[]): Promise<Probe | string> {
  const key = JSON.stringify(["probe", installation.buildId, machineIdentity(), path, ask("stamp", path), flags]);
  const known = installation.cache.readJson<Probe>(key);
  if (known) return known;

  const args = [...flags, "-S", "-emit-llvm", "-x", "c", "-", "-o", "-"];
  const { exit, output } = await runTool(path, args, { input: PROBE_SOURCE });
  const find = (pattern: RegExp): string | undefined => pattern.exec(output)?.[1];
  const triple = find(/^target triple = "(.*)"/m);
  if (exit !== 0 || triple === undefined) return output.trim();
  const features = find(/"target-features"="(.*?)"/)?.split(",") ?? [];
  const found: Probe = {
    version: Number(find(/^@version = .* i\d+ (\d+)/m)),
    triple,
    cpu: find(/"target-cpu"="(.*?)"/) ?? "generic",
    features: features.filter((feature) => feature.startsWith("+")).map((feature) => feature.slice(1)),
    pointerWidth: Number(find(/^@width = .* i\d+ (\d+)/m)),
  };
  installation.cache.writeJson(key, found);
  return found;
}

export function* programsNamed(names: readonly string[]): Generator<string> {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...USUAL_FOLDERS];
  for (const name of names) {
    const file = IS_WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name;
    for (const path of basename(file) === file ? folders.map((folder) => join(folder, file)) : [file]) {
      const status = statusOf(path);
      if (status?.isFile() && (IS_WINDOWS || (status.mode & 0o111) !== 0)) yield resolve(path);
    }
  }
}

/** The one that `KILN_CLANG` names, or else the newest on the path. */
export async function findClang(
  installation: Installation,
  chosen: string | undefined = process.env.KILN_CLANG,
): Promise<Clang | NoClang> {
  const numbered = Array.from({ length: NEWEST_VERSION - OLDEST_VERSION + 1 }, (_, i) => `clang-${NEWEST_VERSION - i}`);
  const wanted = `clang ${OLDEST_VERSION} to ${NEWEST_VERSION}`;
  let reason = chosen ? `KILN_CLANG names '${chosen}', which is not a program` : `found no ${wanted}`;
  for (const path of programsNamed(chosen ? [chosen] : [...numbered, "clang"])) {
    const found = await probe(installation, path, []);
    if (typeof found === "string") reason = `'${path}' does not work as clang`;
    // A version that is newer than any we know is taken only when asked for.
    else if (found.version < OLDEST_VERSION || (found.version > NEWEST_VERSION && !chosen)) {
      reason = `'${path}' is clang ${found.version}, and Kiln needs ${wanted}`;
    } else return { path, version: found.version, triple: found.triple, stamp: ["stamp", path, ask("stamp", path)] };
  }
  return { reason };
}

export const HOW_TO_GET_CLANG =
  `install clang ${OLDEST_VERSION} to ${NEWEST_VERSION} with the system's package manager (on Debian, ` +
  `'apt-get install clang-${NEWEST_VERSION} lld-${NEWEST_VERSION}'), or set KILN_CLANG to one`;

export function requireClang(found: Clang | NoClang): Clang {
  return "reason" in found ? fail("no-clang", undefined, found.reason, [{ message: HOW_TO_GET_CLANG }]) : found;
}

export function flagsForTarget({ triple, cpu }: { readonly triple: string; readonly cpu?: string }): string[] {
  const processor = cpu === undefined ? [] : [`${triple.startsWith("x86_64") ? "-march" : "-mcpu"}=${cpu}`];
  return [`--target=${triple}`, ...processor, ...(triple.startsWith("wasm") ? WASM_FEATURES : [])];
}

export async function toolchainFor(installation: Installation, clang: Clang, choice: TargetChoice): Promise<Toolchain> {
  // LLVM's own clang for Windows builds for Microsoft's libraries unless it is told otherwise.
  const own = clang.triple.replace(/-windows-msvc.*/, "-windows-gnu");
  const triple = (choice.triple ?? own).replace(/-macosx?$/, `-macosx${OLDEST_MACOS}`);
  const [chosen, another] = choice.cpus ?? [];
  if (another) fail("bad-flags", undefined, "'--target-cpu' can be repeated only to build or run a native executable");
  const cpu = chosen ?? (triple === own ? "native" : undefined);
  const targetFlags = flagsForTarget({ triple, cpu });

  const found = await probe(installation, clang.path, targetFlags);
  const name = chosen === undefined ? `'${triple}'` : `'${cpu}' on '${triple}'`;
  const known = { message: `Kiln builds for ${TRIPLES.join(", ")}` };
  if (typeof found === "string")
    return fail("unknown-target", undefined, `clang cannot build for ${name}`, [
      { message: found },
      ...(chosen ? [] : [known]),
    ]);
  const system = systemOf(found.triple);
  if (choice.triple !== undefined && (system === undefined || found.pointerWidth !== 8 * addressSize(found.triple)))
    fail("unknown-target", undefined, `${name} is not a target of Kiln's`, [known]);
  const features = new Set([...found.features, ...(addressSize(found.triple) === 4 ? ["address.32"] : [])]);
  const target = { triple: found.triple, cpu: found.cpu, features, pointerWidth: 64 };
  return { clang, target: { ...target, llvmVersion: clang.version }, targetFlags };
}

/** One for each CPU of an executable, in the order in which it tries them: those with more features first. */
export async function toolchainsFor(
  installation: Installation,
  clang: Clang,
  choice: TargetChoice,
): Promise<Toolchain[]> {
  const choices = choice.cpus?.map((cpu) => ({ ...choice, cpus: [cpu] })) ?? [choice];
  const toolchains = await Promise.all(choices.map((each) => toolchainFor(installation, clang, each)));
  const [{ target }] = toolchains;
  if (toolchains.length > 1 && !canExamineCpu(target))
    fail(
      "bad-flags",
      undefined,
      `an executable for '${target.triple}' cannot choose between CPUs; give one '--target-cpu'`,
    );
  return toolchains.sort((a, b) => b.target.features.size - a.target.features.size);
}

/** This machine as far as it can be told without clang: its architecture and system, and no optional features. */
export function baselineTarget(): Target {
  const isArm = process.arch === "arm64";
  const system = IS_WINDOWS ? "w64-windows-gnu" : process.platform === "darwin" ? "apple-darwin" : "unknown-linux-gnu";
  return {
    triple: `${isArm ? "aarch64" : "x86_64"}-${system}`,
    cpu: "generic",
    features: new Set(isArm ? ["neon"] : ["sse", "sse2"]),
    pointerWidth: 64,
  };
}
