/** Tells when the files that a revision looked at are no longer as it saw them. */

import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { FSWatcher } from "chokidar";
import { unlessAbandoned } from "../support/diagnostics.ts";
import type { Observation } from "../workspace/platform.ts";
import { changesTo } from "./cache/build-record.ts";
import { statusOf, unlessRefused } from "./files.ts";
import { NODE } from "./node-platform.ts";
import { dirname, resolve } from "./paths.ts";
import { sourceFilesUnder } from "./source-folders.ts";

/** What would make some work out of date. */
export interface Interests {
  readonly observations: readonly Observation[];
  /** The source files that were found under some folders. */
  readonly listings?: ReadonlyMap<string, readonly string[]>;
}

/** In milliseconds: how long a save may take from its first event, and how long an editor may leave a file away or empty. */
const SETTLING = 3;
const REPLACING = 100;

const WATCHED_FILE = /\.(mojo|mojoc|mojopkg|toml|lock)$/;

function isAboutSources([question]: Observation): boolean {
  return question !== "tree" && question !== "stamp";
}

export function listingOf(folder: string): readonly string[] {
  return unlessAbandoned(() => sourceFilesUnder(folder)) ?? [];
}

/** Folders are watched and not files, so that one that is replaced, removed or yet to come is noticed too. */
function foldersOf({ observations, listings = new Map() }: Interests): string[] {
  const folders = new Set<string>();
  for (const [question, path, answer] of observations.filter(isAboutSources)) {
    folders.add(dirname(path));
    if (question === "content" && answer !== "") folders.add(dirname(unlessRefused(() => realpathSync(path)) ?? path));
  }
  const existing = (folder: string): string =>
    statusOf(folder)?.isDirectory() || dirname(folder) === folder ? folder : existing(dirname(folder));
  const listed = [...listings.keys()].flatMap((folder) => foldersUnder(resolve(folder)));
  return [...new Set([...folders, ...listed].map(existing))].sort();
}

function foldersUnder(folder: string): string[] {
  const inner = NODE.list(folder).filter((entry) => entry.isDirectory() && !entry.name.startsWith("."));
  return [folder, ...inner.flatMap(({ name }) => foldersUnder(resolve(folder, name)))];
}

export class Watcher {
  /** By the folder and its identity, since one that has been replaced needs watching anew. */
  private readonly watchers = new Map<string, FSWatcher>();
  private wake: () => void = () => {};

  /** Ends when something has changed, which may be so already, or when told to `stop`. */
  async nextChange(interests: Interests, stop: AbortSignal): Promise<void> {
    const observations = interests.observations.filter(isAboutSources);
    const onStop = (): void => this.wake();
    stop.addEventListener("abort", onStop);
    while (!stop.aborted) {
      const event = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      await this.cover(foldersOf(interests));
      const changes = changesTo(observations);
      if (changes.some(([question, path]) => question === "content" && !statusOf(path)?.size)) await sleep(REPLACING);
      const isListed = [...(interests.listings ?? [])].every(
        ([folder, files]) => `${listingOf(folder)}` === `${files}`,
      );
      if (!isListed || changesTo(changes).length > 0) break;
      await event;
      await sleep(SETTLING);
    }
    stop.removeEventListener("abort", onStop);
  }

  async close(): Promise<void> {
    await this.cover([]);
  }

  private async cover(folders: readonly string[]): Promise<void> {
    const wanted = new Map(
      folders.map((folder) => [`${folder} ${statusOf(folder)?.ino} ${statusOf(folder)?.birthtimeMs}`, folder]),
    );
    const gone = [...this.watchers].filter(([key]) => !wanted.has(key));
    for (const [key] of gone) this.watchers.delete(key);
    await Promise.all(gone.map(([, watcher]) => watcher.close()));
    await Promise.all([...wanted].map(([key, folder]) => this.watchers.has(key) || this.add(key, folder)));
  }

  private async add(key: string, folder: string): Promise<void> {
    // It brings in much of Node that other commands do without.
    const { watch } = await import("chokidar");
    const ignored = (path: string): boolean => path !== folder && !WATCHED_FILE.test(path);
    const watcher = watch(folder, { depth: 0, ignoreInitial: true, ignorePermissionErrors: true, ignored });
    this.watchers.set(key, watcher);
    // Its own events are thinned out in time, so the last of several quick saves would be lost without the raw ones.
    for (const event of ["raw", "all", "error"] as const) watcher.on(event, () => this.wake());
    return new Promise((resolve) => watcher.once("ready", resolve).once("error", () => resolve()));
  }
}
