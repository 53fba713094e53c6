/**
 * A workspace: one set of options, and all that is worth keeping from one look at the sources to the next.
 *
 * A command opens one for a single revision. Watching keeps it open, and so has its trees and ledgers in memory.
 */

import type { Units } from "../stored/shelf.ts";
import type { Crew } from "./crew.ts";
import type { CompileOptions } from "./options.ts";
import type { Fetch } from "./pixi/packages.ts";
import type { Findings } from "./pixi/projects.ts";
import type { Observation, Platform, Store } from "./platform.ts";
import { keyFor } from "./platform.ts";
import { Memory } from "./records/memory.ts";
import { Ledgers } from "./records/records.ts";
import { Revision } from "./revision.ts";
import { Sources } from "./sources.ts";
import { Timing } from "./timing.ts";

/** What has been checked of the library, in a form that a front end reads in place of checking. */
export interface CheckedLibrary extends Units {
  /** It stands for every file of the library, since what is cached may come from files that are not read. */
  readonly observation: Observation;
  /** Whether it takes what it lacks. */
  readonly isGrowing: boolean;
  keep(changed: ReadonlyMap<string, string>): void;
}

export interface Surroundings {
  readonly platform: Platform;
  /** Absolute. */
  readonly libraryRoot: string;
  /** A digest of the compiler's code. */
  readonly buildId?: string;
  /** Without one, records last as long as the workspace. */
  readonly store?: Store;
  /** Without it, the library is checked from source. */
  readonly openLibrary?: () => CheckedLibrary;
  /** An editor's texts, by absolute path. */
  readonly unsaved?: ReadonlyMap<string, string>;
  /** Without it, there are no dependencies from git. */
  readonly fetch?: Fetch;
}

/** Of SHA-256, 96 bits name what is kept. */
const DIGEST_LENGTH = 24;

export class Workspace {
  readonly sources: Sources;
  readonly ledgers: Ledgers;
  /** For the library's code on its own types, which is kept whatever the options say. */
  readonly libraryLedgers: Ledgers;
  readonly memory = new Memory();
  private library: CheckedLibrary | undefined;

  constructor(
    readonly surroundings: Surroundings,
    readonly options: CompileOptions,
  ) {
    const { platform, libraryRoot, store, unsaved, fetch } = surroundings;
    this.sources = new Sources(platform, libraryRoot, options.language, unsaved, fetch);
    this.ledgers = new Ledgers(options.useCache ? store : undefined);
    this.libraryLedgers = new Ledgers(store);
    if (store && options.useCache) this.sources.projects.locks = this.findingsIn(store);
  }

  readonly digest = (text: string): string => this.surroundings.platform.digest(text).slice(0, DIGEST_LENGTH);

  /** A new look at the files. The one before must not be used after this. */
  revise(timing: Timing = new Timing(), crew?: Crew): Revision {
    this.sources.forget();
    return new Revision(this, timing, crew);
  }

  /** As the library is now. */
  openLibrary(): CheckedLibrary | undefined {
    const { platform, openLibrary } = this.surroundings;
    const seen = this.library?.observation;
    if (seen === undefined || platform.ask(seen[0], seen[1]) !== seen[2]) this.library = openLibrary?.();
    return this.library;
  }

  /** What one front end adds does not fit with what another does, so the next starts from the result. */
  addToLibrary(changed: ReadonlyMap<string, string>): void {
    this.library?.keep(changed);
    this.library = undefined;
  }

  private findingsIn(store: Store): Findings {
    const keyOf = (digest: string): string => keyFor(["lock", this.surroundings.buildId, digest]);
    return {
      get(digest) {
        const bytes = store.read(keyOf(digest));
        return bytes && JSON.parse(new TextDecoder().decode(bytes));
      },
      set: (digest, finding) => store.write(keyOf(digest), new TextEncoder().encode(JSON.stringify(finding))),
    };
  }
}
