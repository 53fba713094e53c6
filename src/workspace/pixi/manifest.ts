/** What a manifest says of its package, and of the packages that it needs. */

import { fail } from "../../support/diagnostics.ts";
import type { SourceFile, Span } from "../../support/source.ts";
import { DEPENDENCY_TABLES, isTable, loadManifest, type Table, tableOf } from "./formats.ts";

export interface GitSource {
  readonly url: string;
  /** Without one, it is the repository's default branch. */
  readonly reference?: { readonly kind: "tag" | "branch" | "rev"; readonly name: string };
}

export interface Dependency {
  readonly key: string;
  readonly at: Span;
  /** With neither this nor `git`, it comes precompiled from a channel. With both, it is a folder of the repository. */
  readonly path?: string;
  readonly git?: GitSource;
  readonly version?: string;
}

export interface Manifest {
  /** By which its package is imported. */
  readonly name?: string;
  /** The folder of its package, if it is given. Like `source`, it is relative to the manifest's. */
  readonly packagePath?: string;
  readonly source: string;
  /** What work on the project needs. */
  readonly dependencies: readonly Dependency[];
  /** What only some of its environments have. */
  readonly optional: readonly Dependency[];
  /** What its package needs, as a part of another project. */
  readonly needs: readonly Dependency[];
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** `mojo-regex` and `Regex.mojo` may both be imported as `regex`. */
export function importNamesOf(name: string): string[] {
  const whole = name.replace(/[-.]/g, "_");
  return [...new Set([whole, whole.toLowerCase(), whole.toLowerCase().replace(/^mojo_|_mojo$/, "")])];
}

function placeOf(file: SourceFile, key: string, word: string): Span {
  const lines = Array.from(file.text.matchAll(/^[ \t]*"?([\w.-]+).*/gm)).filter((line) => line[1] === key);
  const line = lines.find(([text]) => text.includes(word)) ?? lines[0];
  const start = line?.index ?? 0;
  return { file, start, end: start + (line?.[0].length ?? 0) };
}

function dependencyOf(file: SourceFile, key: string, written: unknown): Dependency {
  const spec = tableOf(written);
  const [url, path] = [textOf(spec.git), textOf(spec.path)];
  const at = placeOf(file, key, url ?? path ?? "");
  if (["git", "path", "subdirectory", "tag", "branch", "rev"].some((name) => name in spec && !textOf(spec[name])))
    fail("bad-manifest", at, `the source of '${key}' must be written as text, in quotes`);
  if (url === undefined && path !== undefined && !/\.(conda|whl|tar\.\w+)$/.test(path)) return { key, at, path };
  if (url === undefined) return { key, at, version: textOf(written) ?? textOf(spec.version) };
  const [kind, other] = (["rev", "tag", "branch"] as const).filter((name) => name in spec);
  if (other) fail("bad-manifest", at, `'${key}' has both a '${kind}' and a '${other}'; keep one`);
  return { key, at, path: textOf(spec.subdirectory), git: { url, reference: kind && { kind, name: `${spec[kind]}` } } };
}

export function readPackageManifest(file: SourceFile): Manifest {
  const { whole, pixi } = loadManifest(file);
  const own = tableOf(pixi.package);
  const workspace = tableOf(pixi.workspace ?? pixi.project);
  const inherited = (key: string, spec: unknown): unknown =>
    isTable(spec) && spec.workspace ? tableOf(workspace.dependencies)[key] : spec;
  const dependenciesIn = (...sections: unknown[]): Dependency[] =>
    sections
      .flatMap((section) => [section, ...Object.values(tableOf(tableOf(section).target))])
      // What comes from PyPI is for Python.
      .flatMap((part) =>
        DEPENDENCY_TABLES.filter((name) => !name.startsWith("pypi")).map((name) => tableOf(part)[name]),
      )
      .flatMap((table) => Object.entries(tableOf(table)))
      .map(([key, spec]) => dependencyOf(file, key, inherited(key, spec)));
  const build = tableOf(own.build);
  const configured: Table = tableOf(tableOf(build.config ?? build.configuration).pkg);
  const forKiln = dependenciesIn(tableOf(whole.tool).kiln);
  const forPackage = dependenciesIn(own);
  return {
    name: [configured, own, workspace, tableOf(whole.project)].map(({ name }) => textOf(name)).find(Boolean),
    packagePath: textOf(configured.path),
    source: textOf(tableOf(build.source).path) ?? ".",
    dependencies: [...forKiln, ...dependenciesIn(pixi), ...forPackage],
    optional: dependenciesIn(...Object.values(tableOf(pixi.feature))),
    needs: [...forKiln, ...(forPackage.length > 0 ? forPackage : dependenciesIn(pixi))],
  };
}

/** One repository has several spellings. */
export function repositoryOf(url: string): string {
  return url
    .replace(/^git\+/, "")
    .replace(/(\.git)?\/*$/, "")
    .toLowerCase();
}

/** An entry that was made for another tag, branch or revision is out of date, and does not count. */
export function lockedCommit(lock: string, { url, reference }: GitSource): string | undefined {
  for (const [, locked, query, commit] of lock.matchAll(/\bgit\+([^\s?#]+)\??([^\s#]*)#([0-9a-f]{40})\b/g)) {
    const asked = new URLSearchParams(query);
    const isCurrent = reference
      ? asked.get(reference.kind) === reference.name
      : !asked.has("tag") && !asked.has("branch");
    if (isCurrent && repositoryOf(locked) === repositoryOf(url)) return commit;
  }
  return undefined;
}
