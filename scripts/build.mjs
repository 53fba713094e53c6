/** Bundles Kiln into dist/: the compiler, the language server, the package's API, and the small launcher that `bin/kiln` starts with. */

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const { version } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));

/** Writes a bundle and its source map, and returns a digest of the code. */
async function bundle(entry, name, define = {}, format = "cjs") {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: `dist/${name}.${format === "esm" ? "mjs" : "cjs"}`,
    format,
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    lineLimit: 200,
    sourcemap: true,
    sourcesContent: false,
    write: false,
    define,
  });
  const digest = createHash("sha256");
  for (const { path, contents } of outputFiles) {
    // A `kiln` that starts during the build must see a whole file.
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
    digest.update(contents);
  }
  return digest.digest("hex");
}

mkdirSync(`${root}/dist`, { recursive: true });
try {
  const [buildId] = await Promise.all([
    bundle("src/cli/main.ts", "compiler"),
    bundle("src/lsp/server.ts", "lsp"),
    bundle("src/document/site.ts", "site"),
    bundle("src/cli/wasi.ts", "wasi"),
    bundle("src/api/index.ts", "api", {}, "esm"),
    bundle("src/api/register.ts", "register", {}, "esm"),
    bundle("src/api/vite.ts", "vite", {}, "esm"),
  ]);
  await bundle("src/cli/launcher.ts", "launcher", {
    KILN_VERSION: JSON.stringify(version),
    KILN_BUILD_ID: JSON.stringify(buildId),
  });
} catch (failure) {
  // esbuild has printed its own errors.
  if (!failure.errors) throw failure;
  process.exitCode = 1;
}
