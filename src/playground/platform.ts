/** A platform whose only files are the library's. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import * as paths from "pathe";
import { fail } from "../support/diagnostics.ts";
import type { Platform } from "../workspace/platform.ts";
import type { Library } from "./protocol.ts";

export const LIBRARY_ROOT = "/library";

export function platformWith({ sources }: Library): Platform {
  const encoder = new TextEncoder();
  const files = new Map(Object.entries(sources).map(([name, text]) => [`${LIBRARY_ROOT}/${name}`, text]));
  const folders = new Map<string, Set<string>>();
  for (const file of files.keys())
    for (let path = file; path !== LIBRARY_ROOT; path = paths.dirname(path))
      folders.set(paths.dirname(path), (folders.get(paths.dirname(path)) ?? new Set<string>()).add(path));
  // There is no store for these to go to.
  const unsupported = (): never => fail("unsupported", undefined, "the playground keeps no files");
  return {
    paths: { ...paths, sep: "/", resolve: (...parts) => paths.resolve("/", ...parts) },
    ask: (question, path) =>
      (question === "is-directory" || question === "tree" ? folders : files).has(path) ? "yes" : "",
    sizeOf: (path) => files.get(path)?.length,
    readFile: (path) => (files.has(path) ? encoder.encode(files.get(path)) : undefined),
    list: (folder) =>
      Array.from(folders.get(folder) ?? [], (path) => ({
        name: paths.basename(path),
        isDirectory: () => folders.has(path),
      })),
    digest: (content) => bytesToHex(sha256(typeof content === "string" ? encoder.encode(content) : content)),
    serialize: unsupported,
    deserialize: unsupported,
    openPackage: unsupported,
  };
}
