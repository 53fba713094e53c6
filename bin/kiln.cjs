#!/usr/bin/env -S node --stack-size=7000 --min-semi-space-size=32 --max-semi-space-size=64
// The command that npm installs. It needs no shell, so it works on Windows, where npm takes the flags from the line above.

const { readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");

const root = dirname(__dirname);
const args = process.argv.slice(2);
const limit =
  process.platform === "linux" && /Max stack size +(\w+)/.exec(readFileSync("/proc/self/limits", "utf8"))[1];
if (limit && limit !== `${8 << 20}`) {
  // The script fits the compiler's stack to a limit that is not the usual one.
  const { status, signal } = require("node:child_process").spawnSync(join(root, "bin", "kiln"), args, {
    stdio: "inherit",
  });
  if (signal) process.kill(process.pid, signal);
  process.exitCode = status ?? 1;
} else {
  // The sizes stay in force when the flags go back to their defaults, and Node's own modules then load precompiled.
  const defaultStack = process.arch === "arm64" ? 864 : 984;
  require("node:v8").setFlagsFromString(`--stack-size=${defaultStack} --min-semi-space-size=0 --max-semi-space-size=0`);
  require(join(root, "dist", "launcher.cjs")).launch(root, args);
}
