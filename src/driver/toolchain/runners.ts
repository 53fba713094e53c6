/** How this machine runs an executable that was built for a target. */

import { fail } from "../../support/diagnostics.ts";
import { systemOf } from "../../targets/systems.ts";
import { join } from "../paths.ts";
import { programsNamed, type Toolchain } from "./clang.ts";
import { isForeign } from "./linking.ts";
import { IS_WINDOWS } from "./processes.ts";

/** In kilobytes, of the eight megabytes that a main thread has. */
export const NODE_STACK = "--stack-size=7000";

/** The words that go before the executable's path; none if it runs by itself. `root` is the installation's. */
export function runnerFor(root: string, toolchain: Toolchain): string[] {
  const { triple } = toolchain.target;
  const system = systemOf(triple);
  if (system === "wasi") return [process.execPath, NODE_STACK, "--no-warnings", join(root, "dist", "wasi.cjs")];
  if (!isForeign(toolchain) || (system === "macos" && process.platform === "darwin")) return [];
  const architecture = triple.split("-")[0];
  const isEmulated = system === "linux" && process.platform === "linux";
  const helper = system === "windows" ? "wine" : isEmulated ? `qemu-${architecture}` : undefined;
  const [found] = helper ? programsNamed([helper]) : [];
  if (found) return isEmulated ? [found, "-L", `/usr/${architecture}-linux-gnu`] : [found];
  return fail(
    "cannot-start",
    undefined,
    `this machine cannot run a program for '${triple}'${helper ? ` without '${helper}'` : ""}`,
  );
}

/** Windows runs a file only if its name says so. */
export function executableName(stem: string, triple?: string): string {
  return (triple === undefined ? IS_WINDOWS : /windows|mingw/.test(triple)) ? `${stem}.exe` : stem;
}

/** The words that start this installation's `kiln`. Only a shell can fit its stack to the system's limit. */
export function kilnCommand(root: string): string[] {
  return IS_WINDOWS ? [process.execPath, NODE_STACK, join(root, "bin", "kiln.cjs")] : [join(root, "bin", "kiln")];
}
