/** LLVM text to machine code, through clang. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Part } from "../../targets/llvm/parts/assemble.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import { digestOf, explainRefusal, withScratchFolder } from "../files.ts";
import type { Toolchain } from "./clang.ts";
import { jobsFor } from "./clang-jobs.ts";
import type { ObjectSetting } from "./objects.ts";
import { Objects } from "./objects.ts";
import { interruptible, runTool } from "./processes.ts";

export type NativeKind = "exe" | "shared-lib" | "object" | "asm";

/** Stand for files in the linker's command. */
const [INPUTS, OUTPUT] = ["kiln-inputs", "kiln-output"];

const HOW_TO_CROSS_LINK =
  "linking for another system needs lld and that system's C library: install them (on Debian, for AArch64, " +
  "'apt-get install lld libc6-dev-arm64-cross libgcc-12-dev-arm64-cross'), name a copy of its files with --sysroot, " +
  "or use '--emit object' and link there";

/** Only what is linked can be made from several parts. */
export function isLinked(kind: string): boolean {
  return kind === "exe" || kind === "shared-lib";
}

/** Whether the product depends on files that only the linker reads. */
export function linksUnseenFiles({ linkerArguments, linkStatically, sysroot }: Omit<NativeOptions, "jobs">): boolean {
  return linkerArguments.length > 0 || linkStatically || sysroot !== undefined;
}

function isForeign({ target, clang }: Toolchain): boolean {
  const essence = (triple: string): string => `${triple.split("-")[0]} ${/linux|apple/.exec(triple)}`;
  return essence(target.triple) !== essence(clang.triple);
}

function linkFlags(kind: NativeKind, toolchain: Toolchain, options: NativeOptions): string[] {
  const { target } = toolchain;
  const flags = kind === "shared-lib" ? ["-shared"] : options.linkStatically ? ["-static"] : [];
  if (options.strip) flags.push(target.triple.includes("apple") ? "-Wl,-x" : "-s");
  // The system's linker knows only its own machine.
  if (isForeign(toolchain)) flags.push("-fuse-ld=lld");
  if (options.sysroot !== undefined) flags.push(`--sysroot=${options.sysroot}`);
  // With `--as-needed`, an executable depends only on the libraries that it calls.
  const system = target.triple.includes("apple") ? [] : ["-Wl,--as-needed", "-lm", "-lpthread", "-ldl"];
  const passedOn = options.linkerArguments.flatMap((argument) => ["-Xlinker", argument]);
  return [...flags, ...passedOn, ...system];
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
    this.objects = new Objects(toolchain, options, kind === "exe", setting);
  }

  /** The path of the executable, library, object or assembly text. */
  async build(parts: readonly Part[], others: readonly Version[] = []): Promise<string> {
    const { kind, toolchain, options, objects } = this;
    const path = join(this.setting.folder, `product${this.products++}`);
    const ending = isLinked(kind) ? linkFlags(kind, toolchain, options) : [kind === "asm" ? "-S" : "-c"];
    const hints = (said: string): string[] =>
      isForeign(toolchain) && /crt\w*\.o|-lSystem|invalid linker name/.test(said) ? [HOW_TO_CROSS_LINK] : [];
    if (isLinked(kind)) {
      const inputs = await objects.of(parts);
      for (const other of others)
        inputs.push(...(await new Objects(other.toolchain, options, true, this.setting).of(other.parts)));
      if (!(await this.linksDirectly(inputs, ending, path)))
        await objects.runClang([...objects.commonFlags, ...inputs, ...ending, "-o", path], undefined, hints);
    } else {
      // The text goes in on standard input, so that no temporary name ends up in the output.
      await objects.runClang(
        [...objects.commonFlags, ...objects.flags, "-x", "ir", "-", ...ending, "-o", path],
        parts[0].text(),
      );
    }
    return path;
  }

  /** Where this fails, the driver has its own go, and words the failure. */
  private async linksDirectly(inputs: readonly string[], flags: readonly string[], path: string): Promise<boolean> {
    const { cache, stop } = this.setting;
    if (cache === undefined || linksUnseenFiles(this.options)) return false;
    const [job, ...more] = await jobsFor(
      this.toolchain.clang,
      [...this.objects.commonFlags, "-Xlinker", INPUTS, ...flags, "-o", OUTPUT],
      cache,
      stop,
    );
    if (job === undefined || more.length > 0) return false;
    const args = job.slice(1).flatMap((word) => (word === INPUTS ? inputs : word === OUTPUT ? [path] : [word]));
    return (await runTool(job[0], args, { stop })).exit === 0;
  }
}

/** The bytes of the executable, library, object or assembly text. `meanwhile` is called once clang is at work. */
export function compileNative(
  parts: readonly Part[],
  kind: NativeKind,
  toolchain: Toolchain,
  options: NativeOptions,
  setting: Pick<ObjectSetting, "cache" | "onPart" | "meanwhile"> = {},
  others: readonly Version[] = [],
): Promise<Buffer> {
  return interruptible((stop) =>
    withScratchFolder(async (folder) => {
      const path = await new NativeBuilder(kind, toolchain, options, { ...setting, folder, stop }).build(parts, others);
      return explainRefusal("read what clang built", () => readFileSync(path));
    }),
  );
}

/** A module that is at hand as text. */
export function partOf(text: string): Part {
  return { digest: digestOf(text), weight: text.length / 32, isLibrary: false, text: () => text };
}
