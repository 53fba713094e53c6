/**
 * One look at the sources: its diagnostics, and the front end that checks them. The later stages are functions of a
 * `Checked` program, in `elaboration` and `native-code`.
 *
 * A stage that fails has put the reason in `diagnostics` and throws `Abandoned`, so that callers read straight
 * through and catch once, with `attempt`.
 */

import type { Target } from "../ir/program.ts";
import type { Units } from "../stored/shelf.ts";
import { namesOf } from "../stored/shelf.ts";
import { Abandoned, Diagnostics, fail } from "../support/diagnostics.ts";
import { asExcess } from "../support/excess.ts";
import { addTo } from "../support/sets.ts";
import { parseModule } from "../syntax/parse.ts";
import type { Helpers } from "./checking.ts";
import type { Crew, Job } from "./crew.ts";
import { weighFacts } from "./facts.ts";
import type { Round } from "./frontend.ts";
import { Frontend } from "./frontend.ts";
import type { CompileOptions } from "./options.ts";
import type { Paths } from "./platform.ts";
import { keyFor } from "./platform.ts";
import type { Dependencies } from "./records/dependencies.ts";
import { type Ledgers, Records } from "./records/records.ts";
import type { Report } from "./reports.ts";
import { toReports } from "./reports.ts";
import type { Sources } from "./sources.ts";
import type { Timing } from "./timing.ts";
import { Warnings } from "./warnings.ts";
import type { CheckedLibrary, Workspace } from "./workspace.ts";

/** A program whose check is over. */
export interface Checked {
  readonly revision: Revision;
  readonly frontend: Frontend;
  readonly job: Job;
}

export interface CheckRequest {
  readonly target?: Target;
  readonly isNative?: boolean;
  /** Every function is checked, whatever records there are, since its IR is wanted. */
  readonly isAfresh?: boolean;
}

/** A helper repays its start once this many characters of source wait for each. */
const TEXT_FOR_A_HELPER = 60_000;
/** The main thread keeps a second core busy with compiling JavaScript and collecting garbage. */
const CORES_FOR_MAIN = 2;
/** An edit rarely leaves more functions than this to check. */
const CHECKS_BEFORE_HELPERS = 30;

export class Revision {
  readonly diagnostics: Diagnostics;
  readonly sources: Sources;
  readonly options: CompileOptions;
  private readonly warnings: Warnings;
  private readonly given = new Set<string>();
  private readonly checkedFiles = new Set<string>();
  private readonly counted = new Map<string, Records<unknown>[]>();
  private isSaved = false;
  private library: { readonly cache: CheckedLibrary | undefined; readonly stamp: string } | undefined;
  /** Files that look for imports in the same places share a front end, and so the work on what they import. */
  private current: { readonly key: string; readonly frontend: Frontend; job: Job } | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly timing: Timing,
    readonly crew: Crew | undefined,
  ) {
    this.options = workspace.options;
    this.sources = workspace.sources;
    this.diagnostics = new Diagnostics(this.options.strict);
    this.warnings = new Warnings(this.diagnostics, (path) => this.sources.read(path));
  }

  /** The diagnostics so far, as the options want them shown. */
  get reports(): Report[] {
    const reports = toReports(this.diagnostics.all.filter((diagnostic) => this.warnings.isShown(diagnostic)));
    if (this.options.warnings === "hide") return reports.filter((report) => report.severity === "error");
    return this.options.warnings === "error" ? reports.map((report) => ({ ...report, severity: "error" })) : reports;
  }

  /** Runs stages on the file at `path`. If one fails, `reports` tells why and the result is `undefined`. */
  attempt<T>(path: string, stages: () => T): T | undefined {
    return this.diagnostics.attempt(() => {
      try {
        return stages();
      } catch (thrown) {
        const { problem } = asExcess(thrown) ?? {};
        if (problem === undefined) throw thrown;
        // Its work was cut short at an arbitrary point.
        this.current = undefined;
        throw new Abandoned(problem.at ? problem : { ...problem, message: `in '${path}', ${problem.message}` });
      } finally {
        this.crew?.dismiss();
      }
    });
  }

  /** Gives up if anything so far is an error. */
  requireSuccess(): void {
    if (this.diagnostics.errorCount > 0 || (this.options.warnings === "error" && this.reports.length > 0))
      throw new Abandoned();
  }

  parse(path: string): void {
    this.timing.measure("parse", () => parseModule(this.sources.require(path), this.diagnostics));
  }

  /** The user has named these files, so each is checked whole, even if it is first read as an import. */
  take(paths: readonly string[]): void {
    for (const path of paths) {
      this.given.add(this.paths.resolve(path));
      this.sources.projects.name(path);
    }
  }

  /** Checks the file and what it reaches. Mistakes are reported, and stop only the later stages. */
  check(path: string, request: CheckRequest = {}): Checked {
    this.sources.require(path);
    return this.perform(
      this.jobFor(path, undefined, this.sources.searchPathsFor(path, this.options.importPaths), request),
      request.isAfresh,
    );
  }

  /** Several files of one package are checked as its modules, in one front end, and not each as a program. */
  checkAll(paths: readonly string[], onFile?: (path: string) => void): void {
    const { sources, options } = this;
    this.take(paths);
    const jobs = new Map<string, [string, Job][]>();
    for (const path of paths) {
      const around = sources.aroundPackage(path);
      const isModule = paths.length > 1 && around !== this.paths.dirname(path) && !sources.isInLibrary(path);
      const name = isModule
        ? namesOf(this.paths.relative(around, path).replaceAll(this.paths.sep, "/")).join(".")
        : undefined;
      const folders = isModule
        ? [...options.importPaths, ...sources.searchPathsAround(around, path)]
        : sources.searchPathsFor(path, options.importPaths);
      const job = this.jobFor(path, name, folders, {});
      addTo(jobs, keyFor(job.searchPaths), [path, job]);
    }
    for (const group of jobs.values()) {
      const loaded = group.filter(([path]) => this.attempt(path, () => sources.require(path)));
      const together = loaded.flatMap(([, { path, name }]) =>
        this.checkedFiles.has(path) ? [] : [[path, name] as const],
      );
      for (const [path, job] of loaded) {
        onFile?.(path);
        if (!this.checkedFiles.has(job.path))
          this.attempt(path, () => this.perform({ ...job, together: together.splice(0) }));
      }
    }
  }

  /** Reads all of a precompiled package, and looks for all that it needs of others. */
  checkPackage(path: string): void {
    const { basename, extname } = this.paths;
    const job = this.jobFor(path, undefined, this.sources.searchPathsFor(path, this.options.importPaths), {});
    const { shelves } = this.frontendFor(job, false);
    if (!shelves.openPackage(job.path, basename(path, extname(path))))
      fail("missing-file", undefined, `cannot read '${path}': no such file`);
    this.timing.measure("check", () => shelves.packages.get(job.path)?.readWhole());
  }

  /** `onChecked` makes it a helper's check. */
  perform(job: Job, isAfresh: boolean = false, onChecked?: Helpers["onChecked"]): Checked {
    const frontend = this.frontendFor(job, isAfresh, onChecked);
    this.checkWith(frontend, job);
    return { revision: this, frontend, job };
  }

  checkWith(frontend: Frontend, { path, name, together = [], target }: Pick<Job, "path"> & Partial<Job>): void {
    const { diagnostics, modules } = frontend.checker;
    const first = diagnostics.all.length;
    this.timing.measure("check", () => {
      for (const [file, dotted] of together) diagnostics.attempt(() => modules.entry(file, dotted));
      frontend.check(path, name);
    });
    for (const [file, module] of modules.loaded) if (frontend.checking.isWhole(module)) this.checkedFiles.add(file);
    weighFacts(diagnostics, first, frontend, this.options.defines, target);
  }

  /** One that goes by no record, and by no cache of the library but the one that it is given. */
  newFrontend(folders: readonly string[], libraryCache: Units | undefined, round: Partial<Round> = {}): Frontend {
    const { sources, diagnostics, given, warnings, timing } = this;
    const { verify, debug, coverage, hasShortLong } = this.options;
    const { digest } = this.workspace;
    const onProgress = (count: number): void => timing.progress?.(`checking function ${count}`);
    return new Frontend(
      {
        diagnostics,
        sources,
        libraryRoot: sources.libraryRoot,
        libraryCache,
        verify,
        debug,
        coverage,
        hasShortLong,
        digest,
      },
      {
        searchPaths: this.rootsOf(folders),
        given,
        warnings,
        onProgress,
        onLarge: this.workspace.surroundings.platform.spareMemory,
        ...round,
      },
    );
  }

  /** `facts` are all that these results depend on, apart from the compiler, the library and the sources. */
  records<Value>(kind: string, facts: unknown, dependencies: Dependencies, libraryLedgers?: Ledgers): Records<Value> {
    const { ledgers, digest, surroundings } = this.workspace;
    const { buildId, libraryRoot } = surroundings;
    const records = new Records<Value>({
      ledgers,
      libraryLedgers,
      context: digest(
        keyFor([
          kind,
          buildId,
          libraryRoot,
          this.openLibrary().stamp,
          this.options.strict,
          this.options.hasShortLong,
          facts,
        ]),
      ),
      resolve: (path) => this.paths.resolve(path),
      dependencies,
      exchange: () => this.crew?.exchange,
    });
    addTo(this.counted, kind, records);
    return records;
  }

  /** Keeps what has been learnt, for later revisions and other processes. Only the first call does anything. */
  save(): void {
    if (this.isSaved) return;
    this.isSaved = true;
    const { timing, workspace } = this;
    const rows = [...this.counted].flatMap(([kind, all]) =>
      (["made", "found"] as const).map((count) => ({
        name: `${kind} ${count === "made" ? "made" : "from records"}`,
        value: `${all.reduce((sum, { counts }) => sum + counts[count], 0)}`,
      })),
    );
    timing.tables.set(
      "Records",
      rows.filter(({ value }) => value !== "0"),
    );
    const cache = this.library?.cache;
    const shelf = this.current?.frontend.shelves.library;
    if (cache && shelf) {
      timing.tables.set(cache.isGrowing ? "Library cache" : "Library cache, as installed", [
        { name: "parts read", value: `${shelf.counts.read}` },
        { name: "parts checked from source", value: `${shelf.counts.missed}` },
      ]);
      if (cache.isGrowing && shelf.counts.missed > 0)
        timing.measure("fill the library's cache", () => workspace.addToLibrary(shelf.save()));
    }
    timing.measure("save records", () => {
      workspace.ledgers.save();
      workspace.libraryLedgers.save();
    });
  }

  private get paths(): Paths {
    return this.workspace.surroundings.platform.paths;
  }

  /** The front end tells modules apart by their paths, so it is given only absolute ones. */
  private rootsOf(folders: readonly string[]): string[] {
    return [...new Set(folders.map((folder) => this.sources.addRoot(folder)))];
  }

  private jobFor(
    path: string,
    name: string | undefined,
    folders: readonly string[],
    { target, isNative = false }: CheckRequest,
  ): Job {
    const isInLibrary = this.sources.isInLibrary(path);
    const spelled = isInLibrary ? [] : folders;
    return {
      path: this.paths.resolve(path),
      name,
      folders: spelled,
      searchPaths: this.rootsOf(spelled),
      target,
      isNative,
    };
  }

  private frontendFor(job: Job, isAfresh: boolean, onChecked?: Helpers["onChecked"]): Frontend {
    const key = keyFor([job.searchPaths, isAfresh]);
    if (this.current?.key !== key) {
      const isInLibrary = this.sources.isInLibrary(job.path);
      const libraryCache = isInLibrary ? undefined : this.openLibrary().cache;
      const records: Round["records"] = (dependencies) => this.records("checks", [], dependencies);
      const round = isAfresh
        ? {}
        : { records, memory: this.workspace.memory, helpers: this.crew && (onChecked ? { onChecked } : this.hiring()) };
      this.current = { key, frontend: this.newFrontend(job.folders, libraryCache, round), job };
    }
    this.current.job = job;
    return this.current.frontend;
  }

  private hiring(): Helpers {
    let checks = 0;
    return {
      onWork: (waiting) => {
        if (++checks > CHECKS_BEFORE_HELPERS && this.current)
          this.hire(
            this.current.job,
            Math.min(Math.floor(waiting / TEXT_FOR_A_HELPER), this.options.jobs - CORES_FOR_MAIN),
          );
      },
    };
  }

  hire(job: Job, count: number): void {
    if (count > 0)
      this.crew?.hire(() => ({ ...job, given: [...this.given], spellings: this.sources.spellings }), count);
  }

  private openLibrary(): { readonly cache: CheckedLibrary | undefined; readonly stamp: string } {
    if (this.library === undefined) {
      const { platform, libraryRoot } = this.workspace.surroundings;
      const cache = this.workspace.openLibrary();
      const observation = cache?.observation ?? ["tree", libraryRoot, platform.ask("tree", libraryRoot)];
      this.sources.observeLibrary(observation);
      this.library = { cache, stamp: observation[2] };
    }
    return this.library;
  }
}
