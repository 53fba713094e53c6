/** Runs once, before any test, so that `bin/kiln` is that of the sources. */

import { execFileSync } from "node:child_process";

export function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
