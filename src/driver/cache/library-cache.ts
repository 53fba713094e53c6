/**
 * Where the library's checked declarations are kept between runs.
 *
 * An installed Kiln comes with all of them. A checkout has none at first: each build adds what it had to check, so
 * nothing is ever checked for the cache's sake. Either is used only by the build of the compiler, and for the very
 * sources, that it was made from.
 */

import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { LOCALS_UNIT } from "../../stored/locals.ts";
import type { Observation } from "../../workspace/platform.ts";
import type { CheckedLibrary } from "../../workspace/workspace.ts";
import { statusOf, unlessRefused } from "../files.ts";
import type { Installation } from "../installation.ts";
import { join } from "../paths.ts";
import { sourceFilesUnder } from "../source-folders.ts";
import { Archive, encodeUnits, type Flaw, writeArchive } from "./archive.ts";
import { ask } from "./build-record.ts";

/** From the installation's root. */
export const SHIPPED_CACHE = "dist/library.cache";

/** Its maker tells whether it can be read, so it needs no version. */
const NO_VERSION = 0;

function readPart(path: string, offset: number, length: number): Buffer {
  const bytes = unlessRefused(() => {
    const descriptor = openSync(path, "r");
    try {
      const part = Buffer.allocUnsafe(Math.min(length, fstatSync(descriptor).size));
      return part.subarray(0, readSync(descriptor, part, 0, part.length, offset));
    } finally {
      closeSync(descriptor);
    }
  });
  return bytes ?? Buffer.alloc(0);
}

function digestOfSources(folder: string): string {
  const digest = createHash("sha256");
  for (const path of sourceFilesUnder(folder)) {
    const bytes = unlessRefused(() => readFileSync(path)) ?? Buffer.alloc(0);
    digest.update(`${path.slice(folder.length)} ${bytes.length}\n`).update(bytes);
  }
  return digest.digest("hex");
}

export class LibraryCache implements CheckedLibrary {
  readonly observation: Observation;
  private readonly maker: string;
  private readonly key: string;
  private readonly archive: Archive | undefined;
  private readonly isShipped: boolean;
  /** Any other unit can be made again from source, but these cannot, so they are read with the directory. */
  private locals: Buffer | undefined;

  constructor(private readonly installation: Pick<Installation, "root" | "buildId" | "cache">) {
    const { root, buildId, cache } = installation;
    const folder = join(root, "library");
    const stamp = ask("tree", folder);
    this.observation = ["tree", folder, stamp];
    // Looking at the files is quicker than reading them.
    const digestKey = JSON.stringify(["library digest", folder]);
    let known = cache.readJson<{ stamp: string; digest: string }>(digestKey);
    if (known?.stamp !== stamp) {
      known = { stamp, digest: digestOfSources(folder) };
      if (this.isCurrent) cache.writeJson(digestKey, known);
    }
    this.maker = `${buildId} ${known.digest}`;
    this.key = JSON.stringify(["library", root]);

    const path = join(root, SHIPPED_CACHE);
    const shipped = statusOf(path) && this.accept(Archive.open((offset, length) => readPart(path, offset, length)));
    const own = shipped ? undefined : cache.readUnchecked(this.key);
    this.archive = shipped ?? (own && this.accept(Archive.openBytes(own)));
    this.isShipped = shipped !== undefined;
  }

  /** Whether the library is still as it was when this was made. */
  private get isCurrent(): boolean {
    const [question, folder, stamp] = this.observation;
    return ask(question, folder) === stamp;
  }

  private accept(archive: Archive | Flaw): Archive | undefined {
    if (typeof archive === "string" || archive.maker !== this.maker) return undefined;
    this.locals = archive.unit(LOCALS_UNIT);
    return this.locals || !archive.names?.includes(LOCALS_UNIT) ? archive : undefined;
  }

  get isGrowing(): boolean {
    return !this.isShipped;
  }

  text(name: string): string | undefined {
    return (name === LOCALS_UNIT ? this.locals : this.archive?.unit(name))?.toString();
  }

  bytesOf(units: ReadonlyMap<string, Uint8Array>): Buffer {
    return writeArchive(NO_VERSION, this.maker, units);
  }

  /** Puts `changed` in place of their older forms. Of two builds that do this at once, the later one's additions stay. */
  keep(changed: ReadonlyMap<string, string>): void {
    if (changed.size === 0) return;
    const units = encodeUnits(changed);
    for (const name of this.archive?.names ?? []) {
      const bytes = units.get(name) ?? this.archive?.unit(name);
      if (bytes) units.set(name, bytes);
    }
    const { cache } = this.installation;
    if (this.isCurrent && cache.writeUnchecked(this.key, this.bytesOf(units))) cache.prune();
  }
}
