/** What the commands that build a program and its twin have in common. */

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = dirname(fileURLToPath(import.meta.url));
const KILN = join(HERE, "..", "bin", "kiln");

export function execute(command, args, env = {}) {
  const options = { encoding: "utf8", env: { ...process.env, ...env } };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed\n${error?.message ?? stdout + stderr}`);
  return stdout;
}

export function compileMojo(name, executable, flags = []) {
  execute(KILN, ["build", ...flags, join(HERE, `${name}.mojo`), "-o", executable]);
}

export function compileC(clang, name, executable, libraries = []) {
  const cpu = process.arch === "x64" ? "-march=native" : "-mcpu=native";
  execute(clang, ["-O3", cpu, join(HERE, `${name}.c`), "-o", executable, "-lm", ...libraries]);
}

/** Gives the path of the clang that Kiln uses. */
export function printMachine() {
  const doctor = execute(KILN, ["doctor"]);
  const [, version, clang] = /^clang +(\d+) at (.*)$/m.exec(doctor);
  console.log(`clang ${version}, ${/^target +(.*)$/m.exec(doctor)[1]}`);
  return clang;
}

export function printRow(name, ...cells) {
  console.log(name.padEnd(28) + cells.map((cell) => ` ${cell}`.padStart(10)).join(""));
}

/** Calls `main` with a folder for what it builds. */
export async function runInFolder(main) {
  const folder = mkdtempSync(join(tmpdir(), "kiln-bench-"));
  try {
    await main(folder);
  } catch (failure) {
    console.error(`bench: ${failure.message}`);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
