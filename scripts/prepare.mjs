/** Builds all that the package holds. npm runs this before it packs a checkout, and before it installs from git. */

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
// The standard output of `npm pack --json` is npm's own.
const run = (command, ...args) => execFileSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] });

/**
 * To prepare a clone, npm runs `npm install` in it, and passes `--global` on by mistake. That links the clone, which
 * is about to be deleted, in place of the folder that npm has made for the package.
 */
function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: isClone, npm_config_global_prefix: prefix } = process.env;
  if (!isClone || !prefix) return;
  const { name } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const installed = join(prefix, "lib", "node_modules", name);
  if (!existsSync(installed) || realpathSync(installed) !== root) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

undoLinkToClone();
// The same mistake leaves the clone without the packages that build it.
if (!existsSync(join(root, "node_modules", "esbuild")))
  run("npm", "ci", "--global=false", "--prefix", root, "--include=dev", "--ignore-scripts", "--no-audit");

run(process.execPath, "scripts/build.mjs");
// Checking the whole library takes a while, and a checkout that someone works in fills its cache as it goes.
if (process.env._PACOTE_NO_PREPARE_ || !["install", "ci"].includes(process.env.npm_command)) {
  run(process.execPath, "--stack-size=7000", "bin/kiln.cjs", "precompile-library");
  run(process.execPath, "scripts/build-playground.mjs");
}
run(process.execPath, "scripts/collect-licenses.mjs");
run(process.execPath, "node_modules/typescript/bin/tsc", "-p", "tsconfig.api.json", "--noCheck");
