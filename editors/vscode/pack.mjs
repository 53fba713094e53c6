/** Packs the extension as `kiln.vsix` in the current folder. It works on a copy, since an installation is not written to. */

import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL(".", import.meta.url));
const copy = mkdtempSync(join(tmpdir(), "kiln-vscode-"));
try {
  for (const name of readdirSync(source).filter((each) => /\.(json|cjs)$/.test(each)))
    writeFileSync(join(copy, name), readFileSync(join(source, name)));
  const run = (command) => execSync(command, { cwd: copy, stdio: "inherit" });
  run("npm install --ignore-scripts --no-audit --no-fund");
  run("npx --yes --ignore-scripts @vscode/vsce@3 package --skip-license --allow-missing-repository -o kiln.vsix");
  copyFileSync(join(copy, "kiln.vsix"), "kiln.vsix");
} finally {
  rmSync(copy, { recursive: true, force: true });
}
