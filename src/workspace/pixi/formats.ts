/** The version of Mojo that the text of a `pixi.lock` or a `pixi.toml` names. */

import { FAILSAFE_SCHEMA, loadAll, YAMLException } from "js-yaml";
import { parse as parseToml, TomlError } from "smol-toml";
import { fail } from "../../support/diagnostics.ts";
import { compareVersions, parseVersion, type Version } from "../../support/language/version.ts";
import type { SourceFile } from "../../support/source.ts";

export interface Finding {
  /** Absent if the file has no Mojo, or allows any. */
  readonly version?: Version;
  /** The file is that of a package which leaves the choice to a workspace further up. */
  readonly defers?: boolean;
}

export type Table = Readonly<Record<string, unknown>>;

export const PYTHON_MANIFEST = "pyproject.toml";

const PACKAGES = ["mojo", "mojo-compiler"];
export const DEPENDENCY_TABLES = [
  "dependencies",
  "pypi-dependencies",
  "build-dependencies",
  "host-dependencies",
  "run-dependencies",
];

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function tableOf(value: unknown): Table {
  return isTable(value) ? value : {};
}

function oldest(versions: readonly Version[]): Version | undefined {
  return versions.toSorted(compareVersions)[0];
}

function reject(file: SourceFile, offset: number | undefined, reason: string): never {
  const at = offset === undefined ? undefined : { file, start: offset, end: offset };
  const remedy = file.path.endsWith(".lock") ? "make it again with 'pixi lock'" : "correct it";
  return fail("bad-manifest", at, `cannot tell the version of Mojo from '${file.path}': ${reason}`, [
    { message: `${remedy}, or give the version with --language` },
  ]);
}

function requireVersion(file: SourceFile, text: string): Version {
  return parseVersion(text) ?? reject(file, undefined, `'${text}' is not a version`);
}

/** The name and the version of a locked package, which newer lock files give only in the name of its archive. */
function lockedPackage({ name, version, conda, pypi, url }: Table): unknown[] {
  if (name !== undefined && version !== undefined) return [name, version];
  const archive = /(?:^|\/)([^/]+?)-(\d[^-/]*)-[^/]+$/.exec(String(conda ?? pypi ?? url));
  return archive ? [archive[1].replaceAll("_", "-"), archive[2].replace(/%2B/i, "+")] : [];
}

function loadLock(file: SourceFile): Table {
  try {
    // In this schema `1.10` stays text.
    const [lock] = loadAll(file.text, { schema: FAILSAFE_SCHEMA });
    return lock === undefined || isTable(lock) ? tableOf(lock) : reject(file, 0, "it is not a lock file of pixi's");
  } catch (thrown) {
    if (!(thrown instanceof YAMLException)) throw thrown;
    return reject(file, thrown.mark?.position, `it is not valid YAML: ${thrown.reason}`);
  }
}

/** The Mojo of the default environment, or else of any other. Of several it is the oldest, whatever this machine is. */
export function readLock(file: SourceFile): Finding {
  const lock = loadLock(file);
  const mojoIn = (packages: unknown): Version | undefined =>
    oldest(
      (Array.isArray(packages) ? packages : [])
        .map((entry) => lockedPackage(tableOf(entry)))
        .filter(([name]) => PACKAGES.includes(String(name)))
        .map(([, version]) => requireVersion(file, String(version))),
    );
  const packagesOf = (environment: unknown): unknown[] => Object.values(tableOf(tableOf(environment).packages)).flat();
  const environments = tableOf(lock.environments);
  const version =
    mojoIn(packagesOf(environments.default)) ??
    mojoIn(Object.values(environments).flatMap(packagesOf)) ??
    mojoIn(lock.packages);
  return { version };
}

/** Of a requirement such as `>=1.0.0b2,<2`, `1.0.*` or `==1.0|==1.1`. Without a bound, it is `undefined`. */
function lowerBound(file: SourceFile, requirement: string): Version | undefined {
  const boundOf = (constraint: string): Version[] => {
    const [, operator, text] = /^\s*([<>=!~]*)\s*([^\s=]*)/.exec(constraint) ?? [];
    const stem = text.replace(/\.?\*$/, "");
    if (stem === "") return [];
    const version = requireVersion(file, stem);
    return /^[<!]/.test(operator) ? [] : [version];
  };
  const alternatives = requirement
    .replace(/[()]/g, "")
    .split("|")
    .map((all) => all.split(",").flatMap(boundOf).sort(compareVersions).at(-1));
  return alternatives.every((bound) => bound !== undefined) ? oldest(alternatives) : undefined;
}

/** `pixi` has the tables of a `pixi.toml`, which a `pyproject.toml` keeps under `tool.pixi`. */
export function loadManifest(file: SourceFile): { readonly whole: Table; readonly pixi: Table } {
  const whole = loadToml(file);
  return { whole, pixi: file.path.endsWith(PYTHON_MANIFEST) ? tableOf(tableOf(whole.tool).pixi) : whole };
}

function loadToml(file: SourceFile): Table {
  try {
    return parseToml(file.text, { integersAsBigInt: "asNeeded" });
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    const lineStart = file.text.split("\n", thrown.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const [reason] = thrown.message.replace("Invalid TOML document: ", "").split("\n");
    return reject(file, lineStart + thrown.column - 1, `it is not valid TOML: ${reason}`);
  }
}

/** What a manifest, a package or a feature requires of Mojo, on all platforms and on each. */
function requirementsIn(section: unknown): unknown[] {
  return [section, ...Object.values(tableOf(tableOf(section).target))]
    .flatMap((part) => DEPENDENCY_TABLES.map((name) => tableOf(tableOf(part)[name])))
    .flatMap((dependencies) => PACKAGES.flatMap((name) => dependencies[name] ?? []))
    .filter((requirement) => !tableOf(requirement).workspace);
}

/** Those of a `pyproject.toml`, such as `mojo>=1.0`, in the form of pixi's own. */
function pythonRequirements({ project }: Table): Table {
  const written = [tableOf(project).dependencies].flat().filter((each) => typeof each === "string");
  const pairs = written.map((each) => /^\s*([\w.-]*)([^;@[]*)/.exec(each)?.slice(1) ?? []);
  return { dependencies: Object.fromEntries(pairs) };
}

/** The lower bound among the manifest's own dependencies, or else its package's, its workspace's or its features'. */
export function readManifest(file: SourceFile): Finding {
  const { whole, pixi: manifest } = loadManifest(file);
  const workspace = manifest.workspace ?? manifest.project;
  const sections = [[manifest], [manifest.package], [workspace], Object.values(tableOf(manifest.feature))];
  const requirements = [...sections, [pythonRequirements(whole)]]
    .map((sections) => sections.flatMap(requirementsIn))
    .find((found) => found.length > 0);
  if (requirements === undefined) return { defers: workspace === undefined };
  const bounds = requirements.flatMap((requirement) => {
    const text = isTable(requirement) ? (requirement.version ?? "*") : requirement;
    if (typeof text !== "string") reject(file, undefined, "the version of 'mojo' must be written in quotes");
    return lowerBound(file, text) ?? [];
  });
  return { version: oldest(bounds) };
}
