/** Whether an executable for macOS is well formed, and takes from the system only what that has. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withScratchFolder } from "../../src/driver/files.ts";

/** Zig ships the list of libSystem's symbols, and Apple's headers. */
export const ZIG_LIBC = "node_modules/.cache/zig/lib/zig/libc";
export const HAS_ZIG = existsSync(ZIG_LIBC);

export function machOProblems(bytes: Buffer): Promise<string[]> {
  return withScratchFolder(async (folder) => {
    const path = join(folder, "case");
    writeFileSync(path, bytes);
    const output = (tool, ...flags) => execFileSync(tool, [...flags, path], { encoding: "utf8" });
    const known = new Set(readFileSync(`${ZIG_LIBC}/darwin/libSystem.tbd`, "utf8").match(/[\w$]+/g));
    const lacking = output("llvm-nm-22", "-uj")
      .split("\n")
      .filter((name) => name && !known.has(name));
    const isSigned = output("llvm-objdump-22", "--macho", "--private-headers").includes("LC_CODE_SIGNATURE");
    return [...lacking.map((name) => `libSystem has no ${name}`), ...(isSigned ? [] : ["it is not signed"])];
  });
}
