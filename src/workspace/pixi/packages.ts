/**
 * Where the packages are that a project's code may import: its own, and the sources of its dependencies and of theirs.
 *
 * A name stands for one source in the whole project. Nothing is fetched until an import is found nowhere else.
 */

import { Abandoned, fail } from "../../support/diagnostics.ts";
import type { SourceFile } from "../../support/source.ts";
import type { Paths } from "../platform.ts";
import {
  type Dependency,
  type GitSource,
  importNamesOf,
  lockedCommit,
  type Manifest,
  readPackageManifest,
} from "./manifest.ts";

export interface Checkout {
  readonly folder: string;
  /** The file that says which commit a tag or a branch was found to mean. */
  readonly pin?: string;
}

/** Fails, at no place, if it cannot be had. */
export type Fetch = (source: GitSource, commit: string | undefined) => Checkout;

/** Paths are absolute, and each look makes the build depend on the answer. */
export interface ProjectFiles {
  readonly paths: Paths;
  exists(path: string): boolean;
  isDirectory(path: string): boolean;
  read(path: string): SourceFile | undefined;
  manifestIn(folder: string): string | undefined;
  readonly fetch?: Fetch;
}

export interface Member {
  readonly key: string;
  readonly folder: string;
  readonly manifest?: Manifest;
  /** The repository's copy that it lies in, and may not reach out of. */
  readonly checkout?: string;
}

const NO_MANIFEST: Manifest = { source: ".", dependencies: [], optional: [], needs: [] };

function hasSource({ git, path }: Dependency): boolean {
  return git !== undefined || path !== undefined;
}

export class Packages {
  readonly root: Member;
  private readonly members = new Map<string, Member & { readonly named: Dependency }>();
  private readonly precompiled: Dependency[] = [];
  private failure: unknown;

  constructor(
    private readonly files: ProjectFiles,
    folder: string,
  ) {
    const manifest = this.manifestIn(folder);
    this.root = { key: manifest?.name ?? files.paths.basename(folder), folder, manifest };
  }

  /** The project's own package, if it has one. */
  get own(): { readonly name: string; readonly path: string } | undefined {
    const [found] = importNamesOf(this.root.key).flatMap((name) =>
      this.provided(this.root, name).map((path) => ({ name, path })),
    );
    return found;
  }

  /** The project's own come first. Unless it is the last resort, only a dependency of that very name is looked at. */
  pathsOf(name: string, isLastResort: boolean): string[] {
    const own = this.provided(this.root, name);
    if (own.length > 0) return own;
    const { dependencies, optional } = this.root.manifest ?? NO_MANIFEST;
    const isMeant = ({ key }: Dependency): boolean => importNamesOf(key).includes(name);
    const meant = [...dependencies, ...optional].filter((each) => isMeant(each) && hasSource(each));
    const folders = this.candidates(this.root, name).filter((path) => this.files.isDirectory(path));
    if (meant.length === 0 && (!isLastResort || folders.length > 0)) return isLastResort ? folders : [];
    const found = this.resolve(meant).flatMap((member) => this.provided(member, name));
    if (found.length > 0) return found.slice(0, 1);
    if (meant.length > 0)
      fail("bad-dependency", meant[0].at, `the source of '${meant[0].key}' has no package called '${name}'`);
    const binary = [...this.precompiled, ...optional].find(isMeant);
    return binary ? this.refusePrecompiled(binary) : [];
  }

  /** All the dependencies, with `extra` and theirs. */
  resolve(extra: readonly Dependency[] = []): Member[] {
    if (this.failure) throw this.failure;
    try {
      for (const dependency of [...(this.root.manifest?.dependencies ?? []), ...extra])
        this.add(dependency, [this.root]);
    } catch (thrown) {
      this.failure = thrown;
      throw thrown;
    }
    return [...this.members.values()];
  }

  private manifestIn(folder: string): Manifest | undefined {
    const path = this.files.manifestIn(folder);
    const file = path === undefined ? undefined : this.files.read(path);
    return file && readPackageManifest(file);
  }

  private candidates({ key, folder, manifest = NO_MANIFEST }: Member, name: string): string[] {
    const { resolve } = this.files.paths;
    const isOwnName = [manifest.name ?? key, key].flatMap(importNamesOf).includes(name);
    const given = isOwnName && manifest.packagePath !== undefined ? [manifest.packagePath] : [];
    const places = [...given, name, `src/${name}`, ...(isOwnName ? ["src"] : [])];
    return places.map((place) => resolve(folder, manifest.source, place));
  }

  private provided(member: Member, name: string): string[] {
    const { exists, paths } = this.files;
    const isModule = (path: string): boolean => exists(paths.join(path, "__init__.mojo")) || exists(`${path}.mojo`);
    return this.candidates(member, name)
      .filter((path) => this.isWithin(member.checkout, path) && isModule(path))
      .slice(0, 1);
  }

  private isWithin(checkout: string | undefined, path: string): boolean {
    const { sep } = this.files.paths;
    return checkout === undefined || (path + sep).startsWith(checkout + sep);
  }

  private add(written: Dependency, chain: readonly Member[]): void {
    const { key } = written;
    // The project's own word on a package settles it for all.
    const settled = this.root.manifest?.dependencies.find((each) => each.key === key && hasSource(each));
    const dependency = settled ?? written;
    const isRoot = key === this.root.key;
    if (!hasSource(dependency) && !isRoot) {
      this.precompiled.push(dependency);
      return;
    }
    const user = chain[chain.length - 1];
    const place = isRoot && !settled ? this.root : this.locate(dependency, settled ? this.root : user);
    if (place.folder === user.folder) return;
    const start = chain.findIndex(({ folder }) => folder === place.folder);
    if (start >= 0) {
      const circle = [...chain.slice(start).map((member) => member.key), key].map((name) => `'${name}'`);
      fail("dependency-cycle", written.at, `these packages need one another: ${circle.join(" needs ")}`);
    }
    const earlier = this.members.get(key);
    if (earlier?.folder === place.folder) return;
    if (earlier)
      fail("dependency-conflict", written.at, `two different sources are named for '${key}'`, [
        { at: earlier.named.at, message: "the other is named here" },
        { message: `choose one by naming '${key}' in the project's own manifest` },
      ]);
    const member = { ...place, key, named: dependency, manifest: this.manifestIn(place.folder) };
    this.members.set(key, member);
    for (const need of member.manifest?.needs ?? []) this.add(need, [...chain, member]);
  }

  private locate(dependency: Dependency, user: Member): Pick<Member, "folder" | "checkout"> {
    const { key, at, git, path = "." } = dependency;
    const { resolve, dirname } = this.files.paths;
    const fetched = git && this.fetch(dependency, git);
    const named = resolve(fetched ?? user.folder, path);
    const place = { folder: named.endsWith(".toml") ? dirname(named) : named, checkout: fetched ?? user.checkout };
    if (!this.isWithin(place.checkout, place.folder))
      fail("bad-dependency", at, `the path of '${key}' leads out of the repository that it is in`);
    if (!this.files.isDirectory(place.folder)) fail("bad-dependency", at, `there is no folder '${path}' for '${key}'`);
    return place;
  }

  private fetch({ key, at }: Dependency, source: GitSource): string {
    const { fetch, read, paths } = this.files;
    if (fetch === undefined) fail("unreachable-dependency", at, `cannot fetch '${key}' here`);
    const lock = read(paths.join(this.root.folder, "pixi.lock"));
    try {
      const { folder, pin } = fetch(source, lock && lockedCommit(lock.text, source));
      if (pin) read(pin);
      return folder;
    } catch (thrown) {
      throw thrown instanceof Abandoned && thrown.problem ? new Abandoned({ ...thrown.problem, at }) : thrown;
    }
  }

  private refusePrecompiled({ key, at, version }: Dependency): never {
    const tag = /\d+(\.\d+)+/.exec(version ?? "")?.[0] ?? "VERSION";
    const manifest = this.files.paths.basename(this.files.manifestIn(this.root.folder) ?? "");
    return fail(
      "precompiled-dependency",
      at,
      `'${key}' comes precompiled by another compiler, and Kiln needs its source`,
      [
        {
          message: `add to the project's ${manifest}, with its repository, and a 'tag' or a 'rev':\n[tool.kiln.dependencies]\n${key} = { git = "URL", tag = "v${tag}" }`,
        },
      ],
    );
  }
}
