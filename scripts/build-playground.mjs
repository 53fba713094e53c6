/** Writes the playground, a static site that works under any path, to dist/playground or to the folder that is given. */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licensesOf } from "./licenses.mjs";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const folder = process.argv[2] ?? join(root, "dist", "playground");
const read = (...parts) => readFileSync(join(root, ...parts), "utf8");
const mojoFiles = (under) =>
  readdirSync(join(root, under), { recursive: true })
    .filter((name) => name.endsWith(".mojo"))
    .sort();

const gallery = mojoFiles("examples/gallery").map((name) => {
  const text = read("examples/gallery", name);
  return {
    group: name.includes("gpu") ? "A course in GPU kernels" : "The language",
    title: /^"""(.*?)\./.exec(text)[1],
    text,
  };
});
const bundled = [];

async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`src/playground/${entry}`],
    bundle: true,
    format: entry === "seed.ts" ? "cjs" : "iife",
    target: "es2022",
    minify: true,
    write: false,
    metafile: true,
    define: { GALLERY: JSON.stringify(gallery) },
    alias: { "vscode-languageserver": "vscode-languageserver-types" },
  });
  bundled.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

const seeder = join(root, "dist", "playground-seed.cjs");
mkdirSync(dirname(seeder), { recursive: true });
writeFileSync(seeder, await bundle("seed.ts"));
const sources = Object.fromEntries(
  mojoFiles("library").map((name) => [name.replaceAll("\\", "/"), read("library", name)]),
);
const library = await createRequire(seeder)(seeder).seeded(sources, [gallery[0].text, gallery.at(-1).text]);

const files = {
  "index.html": read("src/playground/index.html"),
  "style.css": read("src/playground/style.css"),
  "page.js": await bundle("page.ts"),
  "worker.js": await bundle("worker.ts"),
  "library.json": JSON.stringify(library),
};
const version = createHash("sha256").update(Object.values(files).join()).digest("hex");
files["offline.js"] =
  `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(["./", ...Object.keys(files)])};\n${read("src/playground/offline.js")}`;
files["LICENSES.txt"] = [read("LICENSE"), ...licensesOf(root, bundled)].join("\n\n");
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
