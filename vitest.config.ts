import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { noSkips } from "./test/harness/no-skips.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/harness/bundle.ts",
    // Wine would add remarks of its own to what programs print.
    env: { WINEDEBUG: "-all" },
    reporters: ["default", ...(process.env.KILN_NO_SKIPS ? [noSkips] : [])],
    // These only catch hangs; no test depends on how fast the machine is.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: availableParallelism(),
    maxConcurrency: availableParallelism(),
  },
});
