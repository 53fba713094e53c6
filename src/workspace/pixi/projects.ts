/**
 * Which project each file is in: the nearest folder above it with pixi's lock file or manifest. That gives its version
 * of the language. `--language` overrides the projects of the files that the user named; a dependency keeps its own.
 */

import type { StatedVersion, Version } from "../../support/language/version.ts";
import type { SourceFile } from "../../support/source.ts";
import type { Platform } from "../platform.ts";
import { type Finding, PYTHON_MANIFEST, readLock, readManifest } from "./formats.ts";
import { Packages, type ProjectFiles } from "./packages.ts";

const LOCK = "pixi.lock";
const MANIFEST = "pixi.toml";

type PixiFiles = Omit<ProjectFiles, "paths" | "manifestIn">;

export interface Findings {
  get(digest: string): Finding | undefined;
  set(digest: string, finding: Finding): void;
}

export class Projects {
  /** A lock file can run to megabytes, so each text is parsed once. */
  locks: Findings = new Map();
  private readonly named = new Set<string | undefined>();
  private readonly roots = new Map<string, string | undefined>();
  private readonly versions = new Map<string, StatedVersion | undefined>();
  private readonly packages = new Map<string, Packages>();

  constructor(
    private readonly platform: Platform,
    private readonly files: PixiFiles,
    private readonly flag: Version | undefined,
  ) {}

  forget(): void {
    this.named.clear();
    this.roots.clear();
    this.versions.clear();
    this.packages.clear();
  }

  /** That of the project which `folder` is in. */
  manifestFor(folder: string): string | undefined {
    const root = this.rootOf(this.platform.paths.resolve(folder));
    return root === undefined ? undefined : this.manifestIn(root);
  }

  packagesOf(manifest: string): Packages {
    const { paths } = this.platform;
    const files = { ...this.files, paths, manifestIn: (folder: string) => this.manifestIn(folder) };
    const packages = this.packages.get(manifest) ?? new Packages(files, paths.dirname(manifest));
    this.packages.set(manifest, packages);
    return packages;
  }

  private manifestIn(folder: string): string | undefined {
    const [own, python] = [MANIFEST, PYTHON_MANIFEST].map((name) => this.platform.paths.join(folder, name));
    if (this.files.exists(own)) return own;
    return this.files.exists(python) && this.files.read(python)?.text.includes("[tool.pixi") ? python : undefined;
  }

  /** The user has named the file at `path`. This must be known before any file of its project is read. */
  name(path: string): void {
    if (this.flag) this.named.add(this.rootOf(this.folderOf(path)));
  }

  versionOf(path: string): StatedVersion | undefined {
    const stated = this.statedFor(this.folderOf(path));
    return stated ?? (this.flag && { version: this.flag, source: "--language" });
  }

  private folderOf(path: string): string {
    const { dirname, resolve } = this.platform.paths;
    return dirname(resolve(path));
  }

  private rootOf(folder: string): string | undefined {
    const { dirname, join } = this.platform.paths;
    if (!this.roots.has(folder)) {
      const isRoot = this.files.exists(join(folder, LOCK)) || this.manifestIn(folder) !== undefined;
      const parent = dirname(folder);
      this.roots.set(folder, isRoot ? folder : parent === folder ? undefined : this.rootOf(parent));
    }
    return this.roots.get(folder);
  }

  private statedFor(folder: string): StatedVersion | undefined {
    const root = this.rootOf(folder);
    if (root === undefined || this.named.has(root)) return undefined;
    if (!this.versions.has(root)) this.versions.set(root, this.statedIn(root));
    return this.versions.get(root);
  }

  private statedIn(root: string): StatedVersion | undefined {
    const { dirname, join } = this.platform.paths;
    const lock = this.files.read(join(root, LOCK));
    const locked = lock && this.findingIn(lock).version;
    if (lock && locked) return { version: locked, source: lock.path };
    const manifest = this.files.read(this.manifestIn(root) ?? join(root, MANIFEST));
    if (manifest === undefined) return undefined;
    const { version, defers } = readManifest(manifest);
    if (version) return { version, source: manifest.path };
    return defers && dirname(root) !== root ? this.statedFor(dirname(root)) : undefined;
  }

  private findingIn(lock: SourceFile): Finding {
    const digest = this.platform.digest(lock.text);
    const known = this.locks.get(digest);
    if (known) return known;
    const finding = readLock(lock);
    this.locks.set(digest, finding);
    return finding;
  }
}
