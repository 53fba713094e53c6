/** LLVM text to machine code, through clang. */

import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { fail } from "../../support/diagnostics.ts";
import type { Part } from "../../targets/llvm/parts/assemble.ts";
import { SYSTEM_SUPPORT } from "../../targets/llvm/system-support.ts";
import { systemOf } from "../../targets/systems.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import { digestOf, explainRefusal, withScratchFolder } from "../files.ts";
import { dirname, join } from "../paths.ts";
import { programsNamed, type Toolchain } from "./clang.ts";
import { jobsFor } from "./clang-jobs.ts";
import { Compiler } from "./compiler.ts";
import { howToLinkFor, libSystemStub, linkFlags, needsStub } from "./linking.ts";
import type { ObjectSetting } from "./objects.ts";
import { Objects } from "./objects.ts";
import { describeExit, IS_WINDOWS, interruptible, runTool } from "./processes.ts";
import { executableName } from "./runners.ts";

export type NativeKind = "exe" | "shared-lib" | "object" | "asm";

/** Stand for files in the linker's command. */
const [INPUTS, OUTPUT] = ["kiln-inputs", "kiln-output"];

/** Only what is linked can be made from several parts. */
export function isLinked(kind: string): boolean {
  return kind === "exe" || kind === "shared-lib";
}

export function keepsDebugInformationApart(
  kind: string,
  { target }: Toolchain,
  { debug }: Pick<NativeOptions, "debug">,
): boolean {
  return debug && isLinked(kind) && systemOf(target.triple) === "macos";
}

/** Whether the product depends on files that only the linker reads. */
export function linksUnseenFiles({ linkerArguments, linkStatically, sysroot }: Omit<NativeOptions, "jobs">): boolean {
  return linkerArguments.length > 0 || linkStatically || sysroot !== undefined;
}

/** A command on Windows has at most 32,767 characters. A path there has no quotes, and ours have no backslashes. */
function listedIn(list: string, paths: readonly string[]): string {
  explainRefusal(`write '${list}'`, () => writeFileSync(list, paths.map((path) => `"${path}"\n`).join("")));
  return `@${list}`;
}

/** A program's code for one CPU. */
export interface Version {
  readonly parts: readonly Part[];
  readonly toolchain: Toolchain;
}

/** Makes products of parts. Several programs may share one, and then compile what they have in common once. */
export class NativeBuilder {
  readonly objects: Objects;
  private products = 0;

  /** `folder` is its own to write in. */
  constructor(
    private readonly kind: NativeKind,
    private readonly toolchain: Toolchain,
    private readonly options: NativeOptions,
    private readonly setting: ObjectSetting,
  ) {
    this.objects = new Objects(new Compiler(toolchain, options, kind === "exe"), options, setting);
  }

  /** The path of the executable, library, object or assembly text. */
  async build(parts: readonly Part[], others: readonly Version[] = []): Promise<string> {
    const { kind, toolchain, options, objects } = this;
    const { commonFlags, flags } = objects.compiler;
    // The linker for Windows would add an extension, and a library keeps the name that it was linked under.
    const folder = join(this.setting.folder, `${this.products++}`);
    explainRefusal(`make '${folder}'`, () => mkdirSync(folder));
    const path = join(folder, options.installName ?? executableName("product", toolchain.target.triple));
    const ending = isLinked(kind)
      ? linkFlags(kind === "shared-lib", toolchain, options)
      : [kind === "asm" ? "-S" : "-c"];
    const hints = (said: string): string[] =>
      /crt[\w-]*\.o|-lSystem|invalid linker name|libclang_rt|"wasm-ld/.test(said) && isLinked(kind)
        ? [`to link for this target, ${howToLinkFor(toolchain)}`]
        : [];
    if (isLinked(kind)) {
      const support = SYSTEM_SUPPORT[systemOf(toolchain.target.triple) ?? "linux"];
      const files = await objects.of([...parts, ...(support ? [{ ...partOf(support), isLibrary: true }] : [])]);
      for (const other of others) {
        const compiler = new Compiler(other.toolchain, options, true);
        files.push(...(await new Objects(compiler, options, { ...this.setting, standby: undefined }).of(other.parts)));
      }
      const inputs = IS_WINDOWS ? [listedIn(join(folder, "objects"), files)] : files;
      if (needsStub(toolchain, options)) {
        const stub = join(folder, "libSystem.tbd");
        explainRefusal(`write '${stub}'`, () => writeFileSync(stub, libSystemStub(parts[0].externals ?? [])));
        // What the user's libraries have is taken from those.
        await objects.runClang([...commonFlags, ...inputs, ...ending, stub, "-o", path], undefined, hints);
      } else if (!(await this.linksDirectly(inputs, ending, path)))
        await objects.runClang([...commonFlags, ...inputs, ...ending, "-o", path], undefined, hints);
    } else {
      // The text goes in on standard input, so that no temporary name ends up in the output.
      await objects.runClang([...commonFlags, ...flags, "-x", "ir", "-", ...ending, "-o", path], parts[0].text());
    }
    return path;
  }

  /** The debug information of a product for macOS, which the linker leaves in the objects. */
  async gatherDebugInformation(path: string): Promise<Buffer> {
    const { clang } = this.toolchain;
    const [tool] = programsNamed([
      `dsymutil-${clang.version}`,
      join(dirname(realpathSync(clang.path)), "dsymutil"),
      "dsymutil",
    ]);
    if (tool === undefined) fail("no-clang", undefined, "'-g' for macOS needs LLVM's 'dsymutil', which was not found");
    const { exit, output } = await runTool(tool, ["--flat", "-o", `${path}.dwarf`, path], this.setting);
    if (exit !== 0) fail("clang-failed", undefined, `dsymutil ${describeExit(exit)}`, [{ message: output.trim() }]);
    return readFileSync(`${path}.dwarf`);
  }

  /** Where this fails, the driver has its own go, and words the failure. */
  private async linksDirectly(inputs: readonly string[], flags: readonly string[], path: string): Promise<boolean> {
    const { cache, stop } = this.setting;
    if (cache === undefined || linksUnseenFiles(this.options)) return false;
    const [job, ...more] = await jobsFor(
      this.toolchain.clang,
      [...this.objects.compiler.commonFlags, "-Xlinker", INPUTS, ...flags, "-o", OUTPUT],
      cache,
      stop,
    );
    if (job === undefined || more.length > 0) return false;
    const args = job.slice(1).flatMap((word) => (word === INPUTS ? inputs : word.startsWith(OUTPUT) ? [path] : [word]));
    return (await runTool(job[0], args, { stop })).exit === 0;
  }
}

/** The bytes of the executable, library, object or assembly text. `meanwhile` is called once clang is at work. */
export function compileNative(
  parts: readonly Part[],
  kind: NativeKind,
  toolchain: Toolchain,
  options: NativeOptions,
  setting: Pick<ObjectSetting, "cache" | "standby" | "onPart" | "meanwhile"> & {
    onDebugInformation?(dwarf: Buffer): void;
  } = {},
  others: readonly Version[] = [],
): Promise<Buffer> {
  return interruptible((stop) =>
    withScratchFolder(async (folder) => {
      const builder = new NativeBuilder(kind, toolchain, options, { ...setting, folder, stop });
      const path = await builder.build(parts, others);
      if (keepsDebugInformationApart(kind, toolchain, options))
        setting.onDebugInformation?.(await builder.gatherDebugInformation(path));
      return explainRefusal("read what clang built", () => readFileSync(path));
    }),
  );
}

/** A module that is at hand as text. */
export function partOf(text: string): Part {
  return { digest: digestOf(text), weight: text.length / 32, isLibrary: false, text: () => text };
}
