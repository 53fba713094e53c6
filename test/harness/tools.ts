/** The programs that tests lean on. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export const OLDEST_CLANG = "clang-16";

export function hasTool(name: string): boolean {
  return spawnSync("sh", ["-c", 'command -v "$0"', name]).status === 0;
}

export const HAS_WASI = existsSync("/usr/lib/wasm32-wasi");

/** Wine takes a while to make its folder, and its server would otherwise start anew for each program. */
export function startWine() {
  if (hasTool("wine"))
    spawnSync("sh", ["-c", "mkdir -p ~/.wine; wineserver -p120; wine cmd /c exit"], { stdio: "ignore" });
}
