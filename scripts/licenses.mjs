/** The licences of bundled npm packages, which must travel with their code. */

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

/** One for each package that holds any of `sources`, whose paths start from `base`. */
export function licensesOf(base, sources) {
  const folders = sources.flatMap((source) => source.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const license = readdirSync(resolve(base, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(resolve(base, folder, license), "utf8").trim()}\n`;
  });
}
