/**
 * A folder of values under text keys, bounded in size, that any number of Kilns may use at once.
 *
 * Nothing may depend on it: a value that is damaged reads as missing, and one that cannot be written is dropped.
 * Every file is written atomically and checked against its digest when read.
 */

import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { digestOf, explainRefusal, statusOf, unlessRefused, writeAtomically } from "../files.ts";
import { join, resolve } from "../paths.ts";

const DIGEST_LENGTH = 64;
const DEFAULT_MEGABYTES = 512;
/** Keeps the listing that pruning needs quick. */
const MOST_FILES = 20_000;
/** The share of its room that may be written between two prunings. */
const SLACK = 1 / 16;
const GROWTH_LOG = "growth";

export class Cache {
  /** A folder of our own inside `location`, so that clearing and pruning never touch anything else. */
  private readonly entries: string;
  /** The share of its room that this process has written, and not yet told of. */
  private growth = 0;

  constructor(
    readonly location: string,
    private readonly mostBytes: number,
  ) {
    this.entries = join(location, "kiln-entries");
  }

  static fromEnvironment(): Cache {
    const { KILN_CACHE_DIR, KILN_CACHE_MEGABYTES, XDG_CACHE_HOME } = process.env;
    const location = KILN_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "kiln");
    return new Cache(resolve(location), (Number(KILN_CACHE_MEGABYTES) || DEFAULT_MEGABYTES) * 2 ** 20);
  }

  read(key: string): Buffer | undefined {
    const stored = this.use(digestOf(key));
    const value = stored?.subarray(DIGEST_LENGTH);
    return value && stored?.toString("latin1", 0, DIGEST_LENGTH) === digestOf(value) ? value : undefined;
  }

  /** Tells whether the value was stored. */
  write(key: string, value: Uint8Array): boolean {
    return this.put(digestOf(key), Buffer.concat([Buffer.from(digestOf(value)), value]), 0o644);
  }

  /** For a value that carries checksums of its own. */
  readUnchecked(key: string): Buffer | undefined {
    return this.use(digestOf(key));
  }

  writeUnchecked(key: string, value: Uint8Array): boolean {
    return this.put(digestOf(key), value, 0o644);
  }

  /** The caller knows what it stored: keys cover the compiler's own build. */
  readJson<T>(key: string): T | undefined {
    const value = this.read(key);
    return value && JSON.parse(value.toString());
  }

  writeJson(key: string, value: unknown): boolean {
    return this.write(key, Buffer.from(JSON.stringify(value)));
  }

  /** An artifact is kept as it is, under its digest, so that it can be run in place. */
  readArtifact(digest: string): { readonly path: string; readonly bytes: Buffer } | undefined {
    const bytes = this.use(digest);
    return bytes && digestOf(bytes) === digest ? { path: join(this.entries, digest), bytes } : undefined;
  }

  /** Gives the digest, if the artifact was stored. */
  writeArtifact(bytes: Uint8Array): string | undefined {
    const digest = digestOf(bytes);
    return this.put(digest, bytes, 0o755) ? digest : undefined;
  }

  /**
   * Removes the files that were used longest ago, until the rest fit. Looking at them all is slow, so that is done only
   * once enough has been written, by this process and others, and then leaves room for as much again.
   */
  prune(): void {
    if (this.growth === 0) return;
    const log = join(this.entries, GROWTH_LOG);
    const growth = unlessRefused(() => {
      appendFileSync(log, `${this.growth}\n`);
      return readFileSync(log, "utf8")
        .split("\n")
        .reduce((sum, line) => sum + Number(line), 0);
    });
    this.growth = 0;
    if (growth !== undefined && growth < SLACK) return;
    unlessRefused(() => rmSync(log, { force: true }));
    let bytes = 0;
    for (const [index, file] of this.files().entries()) {
      bytes += file.size;
      if (Math.max(bytes / this.mostBytes, index / MOST_FILES) > 1 - SLACK)
        unlessRefused(() => rmSync(file.path, { force: true }));
    }
  }

  clear(): void {
    explainRefusal(`clear '${this.location}'`, () => rmSync(this.entries, { recursive: true, force: true }));
  }

  get size(): number {
    return this.files().reduce((sum, file) => sum + file.size, 0);
  }

  /** Most recently used first. */
  private files(): { path: string; size: number; used: number }[] {
    const files = (unlessRefused(() => readdirSync(this.entries)) ?? []).flatMap((name) => {
      const path = join(this.entries, name);
      const status = statusOf(path);
      return status ? [{ path, size: status.size, used: status.mtimeMs }] : [];
    });
    return files.sort((a, b) => b.used - a.used);
  }

  private use(name: string): Buffer | undefined {
    const path = join(this.entries, name);
    const content = unlessRefused(() => readFileSync(path));
    const now = new Date();
    if (content) unlessRefused(() => utimesSync(path, now, now));
    return content;
  }

  private put(name: string, content: Uint8Array, mode: number): boolean {
    this.growth += Math.max(content.length / this.mostBytes, 1 / MOST_FILES);
    const stored = unlessRefused(() => {
      mkdirSync(this.entries, { recursive: true, mode: 0o700 });
      writeAtomically(join(this.entries, name), content, mode);
      return true;
    });
    return stored === true;
  }
}
