/** Source files. Each is read once for a revision, and every look is remembered, so that a change can be noticed. */

import { PACKAGE_EXTENSIONS } from "../check/resolve/modules.ts";
import { didYouMean } from "../check/resolve/suggestions.ts";
import type { PackageFile } from "../stored/package.ts";
import type { Diagnostic } from "../support/diagnostics.ts";
import { Diagnostics, fail } from "../support/diagnostics.ts";
import type { Version } from "../support/language/version.ts";
import { SourceFile } from "../support/source.ts";
import type { ParsedFile } from "../syntax/parse.ts";
import { parseFile } from "../syntax/parse.ts";
import type { KnownBody } from "../syntax/reuse.ts";
import { knownBodies } from "../syntax/reuse.ts";
import type { Fetch } from "./pixi/packages.ts";
import { Projects } from "./pixi/projects.ts";
import type { Observation, Paths, Platform } from "./platform.ts";
import { keyFor } from "./platform.ts";

export const SOURCE_EXTENSION = ".mojo";
const MAXIMUM_MEGABYTES = 64;

interface Parsed {
  readonly tree: ParsedFile;
  readonly said: readonly Diagnostic[];
}

export interface Spellings {
  readonly roots: readonly string[];
  readonly files: readonly string[];
}

export class Sources {
  readonly observations: Observation[] = [];
  readonly projects: Projects;
  private readonly paths: Paths;
  private files = new Map<string, SourceFile | undefined>();
  /** Those of the revision before. One that has not changed stays the same object, and keeps its tree. */
  private earlier = new Map<string, SourceFile | undefined>();
  private readonly trees = new WeakMap<SourceFile, Parsed>();
  /** By path. An edit leaves most of its bodies as they were. */
  private readonly lastSound = new Map<string, Parsed>();
  private readonly roots = new Map<string, string>();
  private readonly told = new Map<string, string>();
  private readonly answered = new Map<string, boolean>();
  private isLibraryObserved = false;

  /** `libraryRoot` is absolute. `unsaved` has an editor's texts, by absolute path, which hide those on the disk. */
  constructor(
    private readonly platform: Platform,
    readonly libraryRoot: string,
    language?: Version,
    private readonly unsaved: ReadonlyMap<string, string> = new Map(),
    fetch?: Fetch,
  ) {
    this.paths = platform.paths;
    const exists = (path: string): boolean => this.answers("is-file", path);
    const read = (path: string): SourceFile | undefined => {
      const spelled = this.paths.relative(".", path);
      const text = this.readText(spelled, path);
      return text === undefined ? undefined : new SourceFile(spelled, text);
    };
    this.projects = new Projects(
      platform,
      { exists, isDirectory: (path) => this.isDirectory(path), read, fetch },
      language,
    );
  }

  /** Lets every file be read afresh. */
  forget(): void {
    this.observations.length = 0;
    [this.earlier, this.files] = [this.files, new Map()];
    this.roots.clear();
    this.answered.clear();
    this.projects.forget();
    this.isLibraryObserved = false;
  }

  /** Makes `observation` stand for every file of the library. */
  observeLibrary(observation: Observation): void {
    this.observations.push(observation);
    this.isLibraryObserved = true;
  }

  /** Files under `folder` will be named in the user's spelling of it. Gives its absolute path. */
  addRoot(folder: string): string {
    const absolute = this.paths.resolve(folder);
    if (!this.roots.has(absolute)) this.roots.set(absolute, folder);
    return absolute;
  }

  /** How the files so far have been named. `spellAs` makes other sources name them alike. */
  get spellings(): Spellings {
    const files = [...this.files.values()].flatMap((file) => (file && !file.isLibrary ? [file.path] : []));
    return { roots: [...this.roots.values()], files };
  }

  spellAs({ roots, files }: Spellings): void {
    for (const root of roots) this.addRoot(root);
    for (const file of files) this.told.set(this.paths.resolve(file), file);
  }

  /** The folder around the outermost package that `path` is in, or else its own folder. */
  aroundPackage(path: string): string {
    const { dirname, join, resolve } = this.paths;
    let around = dirname(path);
    while (this.answers("is-file", resolve(around, "__init__.mojo")) && resolve(around) !== resolve(around, ".."))
      around = join(around, "..");
    return around;
  }

  /** Where the imports of `path` are looked for: its own folder, then `-I`, then as `searchPathsAround` says. */
  searchPathsFor(path: string, importPaths: readonly string[]): string[] {
    return [this.paths.dirname(path), ...importPaths, ...this.searchPathsAround(this.aroundPackage(path), path)];
  }

  /** `folder`, and then the manifest of the project that `path` is in, which stands for the project's packages. */
  searchPathsAround(folder: string, path: string): string[] {
    const manifest = this.projects.manifestFor(this.paths.dirname(path));
    return manifest === undefined ? [folder] : [folder, manifest];
  }

  packagesOf(manifest: string, name: string, isLastResort: boolean): string[] {
    const { dirname, relative } = this.paths;
    // An editor names every file by its absolute path.
    if (this.roots.size > 0) this.addRoot(relative(".", dirname(manifest)) || ".");
    return this.projects.packagesOf(manifest).pathsOf(name, isLastResort);
  }

  /** Gives `undefined` if there is no such file, and fails if there is one that cannot be used. */
  read(path: string): SourceFile | undefined {
    const absolute = this.paths.resolve(path);
    if (!this.files.has(absolute))
      this.files.set(absolute, this.load(this.told.get(absolute) ?? this.spelling(path), absolute));
    return this.files.get(absolute);
  }

  /** Until the next revision, `file` is at its path, whatever the disk has there. */
  provide(file: SourceFile, tree?: ParsedFile): void {
    this.files.set(this.paths.resolve(file.path), file);
    if (tree) this.trees.set(file, { tree, said: [] });
  }

  /** Its mistakes are reported each time. */
  parse(file: SourceFile, diagnostics: Diagnostics): ParsedFile {
    const parsed = this.trees.get(file) ?? this.parseAfresh(file, diagnostics.strict);
    this.trees.set(file, parsed);
    for (const diagnostic of parsed.said) diagnostics.repeat(diagnostic);
    return parsed.tree;
  }

  private parseAfresh(file: SourceFile, strict: boolean): Parsed {
    const attempt = (known?: ReadonlyMap<number, KnownBody>): Parsed => {
      const own = new Diagnostics(strict);
      return { tree: parseFile(file, own, known), said: own.all };
    };
    const isSound = ({ said }: Parsed): boolean => said.every(({ severity }) => severity !== "error");
    const earlier = this.lastSound.get(file.path);
    const isAlike = earlier !== undefined && keyFor(earlier.tree.file.language) === keyFor(file.language);
    const known = isAlike ? knownBodies(earlier.tree, earlier.said, file.text) : undefined;
    const quick = known?.size ? attempt(known) : undefined;
    const parsed = quick && isSound(quick) ? quick : attempt();
    if (isSound(parsed) && !file.isLibrary) this.lastSound.set(file.path, parsed);
    return parsed;
  }

  readPackage(path: string): PackageFile | undefined {
    if (this.isInLibrary(path)) return undefined;
    const spelled = this.spelling(path);
    const bytes = this.readBytes(spelled, this.paths.resolve(path));
    return bytes && this.platform.openPackage(spelled, bytes);
  }

  /** For a file that the user named. */
  require(path: string): SourceFile {
    const { basename, dirname } = this.paths;
    this.projects.name(path);
    const file = this.read(path);
    if (file) return file;
    const existing = this.platform
      .list(dirname(path))
      .map(({ name }) => name)
      .filter((name) => name.endsWith(SOURCE_EXTENSION))
      .sort();
    const name = basename(path, SOURCE_EXTENSION) + SOURCE_EXTENSION;
    const suggestion = existing.includes(name) ? `; did you mean '${name}'?` : didYouMean(name, existing);
    const reason = this.platform.sizeOf(path) === undefined ? `no such file${suggestion}` : "it is not a regular file";
    return fail("missing-file", undefined, `cannot read '${path}': ${reason}`);
  }

  isDirectory(path: string): boolean {
    return this.answers("is-directory", this.paths.resolve(path));
  }

  private answers(question: "is-directory" | "is-file", absolute: string): boolean {
    const key = `${question} ${absolute}`;
    if (!this.answered.has(key)) {
      const answer = this.platform.ask(question, absolute);
      this.observations.push([question, absolute, answer]);
      this.answered.set(key, answer !== "");
    }
    return this.answered.get(key) === true;
  }

  /** Only failures and editors ask, so no build depends on the answer. */
  modulesIn(folder: string): string[] {
    const { basename, extname } = this.paths;
    return this.platform
      .list(folder)
      .filter((entry) => entry.isDirectory() || [SOURCE_EXTENSION, ...PACKAGE_EXTENSIONS].includes(extname(entry.name)))
      .map((entry) => (entry.isDirectory() ? entry.name : basename(entry.name, extname(entry.name))))
      .filter((name) => /^\w+$/.test(name) && name !== "__init__")
      .sort();
  }

  isInLibrary(path: string): boolean {
    return this.paths.resolve(path).startsWith(this.libraryRoot + this.paths.sep);
  }

  private spelling(path: string): string {
    const { join, normalize, sep } = this.paths;
    const root = this.isInLibrary(path) ? undefined : [...this.roots].find(([folder]) => path.startsWith(folder + sep));
    return root ? join(root[1], path.slice(root[0].length + 1)) : normalize(path);
  }

  private load(path: string, absolute: string): SourceFile | undefined {
    const text = this.readText(path, absolute);
    if (text === undefined) return undefined;
    const isLibrary = this.isInLibrary(absolute);
    const language = isLibrary ? undefined : this.projects.versionOf(absolute);
    const earlier = this.earlier.get(absolute);
    const isSame = earlier?.text === text && earlier.path === path && keyFor(earlier.language) === keyFor(language);
    return isSame ? earlier : new SourceFile(path, text, isLibrary, language);
  }

  private readText(path: string, absolute: string): string | undefined {
    const unsaved = this.unsaved.get(absolute);
    if (unsaved !== undefined) {
      this.observations.push(["content", absolute, this.platform.digest(unsaved)]);
      return unsaved;
    }
    if ((this.platform.sizeOf(absolute) ?? 0) > MAXIMUM_MEGABYTES * 2 ** 20)
      fail("file-too-large", undefined, `'${path}' is larger than the limit of ${MAXIMUM_MEGABYTES} MB`);
    const bytes = this.readBytes(path, absolute);
    return bytes && decodeSource(path, bytes);
  }

  private readBytes(path: string, absolute: string): Uint8Array | undefined {
    const bytes = this.platform.readFile(absolute, path);
    if (!(this.isLibraryObserved && this.isInLibrary(absolute)))
      this.observations.push(["content", absolute, bytes ? this.platform.digest(bytes) : ""]);
    return bytes;
  }
}

export function decodeSource(path: string, bytes: Uint8Array): string {
  // UTF-16 starts with its byte-order mark, or else with half of an ASCII character.
  const [low, high] = [Math.min(bytes[0], bytes[1]), Math.max(bytes[0], bytes[1])];
  if ((low === 0xfe && high === 0xff) || (low === 0 && high > 0))
    fail("invalid-utf8", undefined, `'${path}' is UTF-16, not UTF-8; save it as UTF-8`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder().decode(bytes);
    const start = text.indexOf("\ufffd");
    const at = { file: new SourceFile(path, text), start, end: start + 1 };
    return fail("invalid-utf8", at, `'${path}' is not valid UTF-8; save it with that encoding`);
  }
}
