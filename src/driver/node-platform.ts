/** The file system, as a workspace sees it. */

import { readdirSync, readFileSync } from "node:fs";
import { deserialize, serialize, setFlagsFromString } from "node:v8";
import type { Platform } from "../workspace/platform.ts";
import { ask } from "./cache/build-record.ts";
import { digestOf, explainRefusal, statusOf, unlessRefused } from "./files.ts";
import { openPackage } from "./package-file.ts";
import * as paths from "./paths.ts";

export const NODE: Platform = {
  paths,
  ask,
  sizeOf: (path) => statusOf(path)?.size,
  readFile: (path, spelled) =>
    statusOf(path)?.isFile() ? explainRefusal(`read '${spelled}'`, () => readFileSync(path)) : undefined,
  list: (folder) => unlessRefused(() => readdirSync(folder, { withFileTypes: true })) ?? [],
  digest: digestOf,
  serialize,
  deserialize,
  // Left alone, V8 lets its heap more than double between collections.
  spareMemory: () => setFlagsFromString("--heap-growing-percent=10"),
  openPackage: (spelled, bytes) => openPackage(spelled, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
};
