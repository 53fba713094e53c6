/** Finding the source files in a folder. */

import { readdirSync } from "node:fs";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import { explainRefusal } from "./files.ts";
import { join } from "./paths.ts";

/** The source files under a folder, in order. Hidden entries are left out, and links to folders are not followed. */
export function sourceFilesUnder(folder: string): string[] {
  const entries = explainRefusal(`list '${folder}'`, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter((entry) => !entry.name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return sourceFilesUnder(path);
      return entry.name.endsWith(SOURCE_EXTENSION) ? [path] : [];
    });
}
