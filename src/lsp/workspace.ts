/**
 * The editor's open texts, and the one front end that checks them.
 *
 * The front end keeps the library from one analysis to the next, and drops the user's modules. Its terms and caches
 * still hold on to what was dropped, so it is replaced once it has seen a fixed amount of code, which bounds memory.
 */

import { type Diagnostic, Diagnostics } from "../support/diagnostics.ts";
import type { SourceFile } from "../support/source.ts";
import { weighFacts } from "../workspace/facts.ts";
import { Frontend, type Round } from "../workspace/frontend.ts";
import type { CompileOptions } from "../workspace/options.ts";
import { Memory } from "../workspace/records/memory.ts";
import { Ledgers, Records } from "../workspace/records/records.ts";
import { Sources } from "../workspace/sources.ts";
import type { Surroundings } from "../workspace/workspace.ts";
import { Analysis } from "./analysis.ts";

export type Settings = Pick<
  CompileOptions,
  "importPaths" | "defines" | "language" | "strict" | "warnings" | "hasShortLong"
>;

/** In characters of source, each of which leaves some fifty bytes behind. */
const MOST_LEFT_BEHIND = 1_500_000;
/** How much more a body leaves behind once it is checked. */
const CHECKED_WEIGHT = 3;

export class Workspace {
  /** Where to search for references and symbols. */
  folders: readonly string[] = [];
  private readonly texts = new Map<string, string>();
  private readonly memory = new Memory();
  private ledgers = new Ledgers(undefined);
  private readonly sources: Sources;
  private frontend: Frontend | undefined;
  private leftBehind = 0;
  /** Only the latest analysis can be used, as the next one takes its front end. */
  private latest: Analysis | undefined;
  private isLatestCurrent = false;

  constructor(
    readonly surroundings: Pick<Surroundings, "platform" | "libraryRoot" | "fetch">,
    readonly settings: Settings,
  ) {
    const { platform, libraryRoot, fetch } = surroundings;
    this.sources = new Sources(platform, libraryRoot, settings.language, this.texts, fetch);
  }

  get openPaths(): string[] {
    return [...this.texts.keys()];
  }

  isInLibrary(path: string): boolean {
    return this.sources.isInLibrary(path);
  }

  /** The editor's text of a file, or else the saved one. */
  textOf(path: string): string | undefined {
    const read = (): string | undefined =>
      new Sources(this.surroundings.platform, this.sources.libraryRoot).read(path)?.text;
    return this.texts.get(path) ?? new Diagnostics().attempt(read);
  }

  /** As it is now, without checking it. */
  read(path: string): SourceFile | undefined {
    return new Diagnostics().attempt(() =>
      new Sources(this.surroundings.platform, this.sources.libraryRoot, this.settings.language, this.texts).read(path),
    );
  }

  /** Without a text, the file is closed. Paths are absolute. */
  update(path: string, text: string | undefined): void {
    if (text === undefined) this.texts.delete(path);
    else this.texts.set(path, text);
    if (this.isInLibrary(path)) {
      this.reset();
      this.ledgers = new Ledgers(undefined);
    }
    this.filesChanged();
  }

  /** Does `work` as if these files had these texts. */
  supposing<T>(texts: ReadonlyMap<string, string>, work: () => T): T {
    const before = Array.from(texts.keys(), (path) => [path, this.texts.get(path)] as const);
    for (const [path, text] of texts) this.update(path, text);
    try {
      return work();
    } finally {
      for (const [path, text] of before) this.update(path, text);
    }
  }

  filesChanged(): void {
    this.isLatestCurrent = false;
  }

  /** For when checking has thrown, and has left the front end in no known state. */
  reset(): void {
    this.frontend = undefined;
    this.latest = undefined;
    this.leftBehind = 0;
  }

  /** `text` stands in for the file's own. Earlier analyses must not be used after this. */
  analyze(path: string, text: string | undefined = this.textOf(path)): Analysis {
    const file = this.latest?.module.span.file;
    if (this.latest && this.isLatestCurrent && file?.path === path && file.text === text) return this.latest;
    const frontend = this.startOver(path);
    const own = this.texts.get(path);
    if (text !== undefined) this.texts.set(path, text);
    try {
      this.latest = new Analysis(frontend, path);
    } finally {
      if (own === undefined) this.texts.delete(path);
      else this.texts.set(path, own);
    }
    this.isLatestCurrent = true;
    return this.latest;
  }

  /** What `kiln check` says of the file, and of as much of the others as it uses. */
  diagnose(path: string): Diagnostic[] {
    this.isLatestCurrent = false;
    const analysis = this.analyze(path);
    const { diagnostics } = analysis.checker;
    if (!analysis.module.hasSyntaxErrors) {
      analysis.frontend.checking.checkAlone(analysis.module);
      this.ledgers.save();
      weighFacts(diagnostics, 0, analysis.frontend, this.settings.defines);
    }
    return diagnostics.all.filter(({ severity }) => severity === "error" || this.settings.warnings !== "hide");
  }

  /** Counts what the latest analysis leaves behind, and tells whether its front end can serve another. */
  private retire({ checker, module, frontend }: Analysis): boolean {
    const own = [...checker.modules.loaded.values()].filter(({ isLibrary }) => !isLibrary);
    for (const { span } of own) this.leftBehind += span.file.text.length;
    for (const { node } of frontend.userFunctions)
      if (node) this.leftBehind += CHECKED_WEIGHT * (node.span.end - node.span.start);
    // Neither an extension nor a failure can be taken back from a declaration of the library.
    const changedLibrary =
      module.isLibrary ||
      own.some(({ extended }) => [...extended].some(({ span }) => span.file.isLibrary)) ||
      checker.diagnostics.all.some(({ at }) => at?.file.isLibrary);
    return !changedLibrary && this.leftBehind < MOST_LEFT_BEHIND;
  }

  private startOver(path: string): Frontend {
    const { sources, settings } = this;
    const isInLibrary = this.isInLibrary(path);
    if (this.latest === undefined || !this.retire(this.latest) || isInLibrary) this.reset();
    this.latest = undefined;
    sources.forget();
    sources.projects.name(path);
    const searchPaths = isInLibrary ? [] : [...new Set(sources.searchPathsFor(path, settings.importPaths))];
    const diagnostics = this.frontend?.checker.diagnostics ?? new Diagnostics(settings.strict);
    diagnostics.clear();
    const records: Round["records"] = (dependencies) =>
      new Records({
        ledgers: this.ledgers,
        context: "",
        resolve: (path) => path,
        dependencies,
        exchange: () => undefined,
      });
    if (this.frontend) this.frontend.startOver({ searchPaths, records, memory: this.memory });
    else
      this.frontend = new Frontend(
        {
          diagnostics,
          sources,
          libraryRoot: sources.libraryRoot,
          digest: this.surroundings.platform.digest,
          hasShortLong: settings.hasShortLong,
        },
        { searchPaths, records, memory: this.memory },
      );
    return this.frontend;
  }
}
