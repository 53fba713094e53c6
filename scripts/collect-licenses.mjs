/** Gathers the licences of the npm packages that are bundled into dist/. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { licensesOf } from "./licenses.mjs";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const sources = readdirSync(dist)
  .filter((name) => name.endsWith(".map"))
  .flatMap((name) => JSON.parse(readFileSync(resolve(dist, name), "utf8")).sources);
writeFileSync(resolve(dist, "THIRD-PARTY-LICENSES"), licensesOf(dist, sources).join("\n\n"));
