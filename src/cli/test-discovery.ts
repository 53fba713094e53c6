/** Which files `kiln test` runs. It goes by their syntax alone, so that a file with mistakes fails its own build. */

import { isManifest } from "../check/resolve/modules.ts";
import { examplesIn } from "../document/examples.ts";
import { statusOf } from "../driver/files.ts";
import { basename, dirname, join, normalize, relative, resolve, sep } from "../driver/paths.ts";
import { sourceFilesUnder } from "../driver/source-folders.ts";
import { Diagnostics, fail } from "../support/diagnostics.ts";
import { parseModule } from "../syntax/parse.ts";
import { findNode } from "../syntax/search.ts";
import type { Statement } from "../syntax/tree.ts";
import type { Revision } from "../workspace/revision.ts";
import { SOURCE_EXTENSION, type Sources } from "../workspace/sources.ts";
import { filesAt } from "./check.ts";
import { moduleNameOf } from "./doc.ts";

export interface Program {
  readonly path: string;
  /** They choose among its tests. */
  readonly args: readonly string[];
  /** It has tests that nothing would run, which fails it. */
  readonly lacksMain: boolean;
  /** For an example in a docstring, whose `path` is its place: the file that is made up for it. */
  readonly example?: { readonly path: string; readonly text: string };
}

interface Import {
  /** The number of leading dots. */
  readonly level: number;
  /** The last may be a module or a name in one. */
  readonly names: readonly string[];
}

interface Outline {
  /** It has a `main`, or is too broken to tell. */
  readonly isProgram: boolean;
  readonly tests: readonly string[];
  readonly discoversTests: boolean;
  readonly imports: readonly Import[];
}

function importsOf(statement: Statement): Import[] {
  if (statement.kind !== "import" && statement.kind !== "from") return [];
  const { level } = statement.path;
  const names = statement.path.names.map(({ text }) => text);
  if (statement.kind === "import" || statement.names === "*") return [{ level, names }];
  return statement.names.map(({ name }) => ({ level, names: [...names, name.text] }));
}

function namesDeclaredBy(statement: Statement): string[] {
  if (statement.kind === "function") return [statement.name.text];
  if (statement.kind !== "from" || statement.names === "*") return [];
  return statement.names.map(({ name, alias = name }) => alias.text);
}

function outline(sources: Sources, path: string): Outline {
  const diagnostics = new Diagnostics();
  const file = diagnostics.attempt(() => sources.read(path));
  const module = file && diagnostics.attempt(() => parseModule(file, diagnostics));
  if (!module) return { isProgram: true, tests: [], discoversTests: false, imports: [] };
  const imports: Import[] = [];
  findNode<Statement>(module, (node) => {
    imports.push(...importsOf(node));
    return false;
  });
  const functions = module.statements.filter(({ kind }) => kind === "function").flatMap(namesDeclaredBy);
  return {
    isProgram: diagnostics.errorCount > 0 || module.statements.flatMap(namesDeclaredBy).includes("main"),
    tests: functions.filter((name) => name.startsWith("test_")),
    discoversTests: module.file.text.includes("discover_tests"),
    imports,
  };
}

class Discovery {
  private readonly outlines = new Map<string, Outline>();
  private readonly reached = new Map<string, ReadonlySet<string>>();

  constructor(private readonly revision: Revision) {}

  outlineOf(path: string): Outline {
    const found = this.outlines.get(resolve(path)) ?? outline(this.revision.sources, path);
    this.outlines.set(resolve(path), found);
    return found;
  }

  /** Modules of helpers are often named like tests. Two that only import each other are not helpers. */
  isTestFile(path: string, others: readonly string[]): boolean {
    const isHelped = (other: string): boolean =>
      this.imports(other, path) && (this.outlineOf(other).isProgram || !this.imports(path, other));
    const { isProgram, tests } = this.outlineOf(path);
    return isProgram || (tests.length > 0 && !others.some(isHelped));
  }

  /** Directly or not. */
  private imports(importer: string, path: string): boolean {
    const files = this.reached.get(importer) ?? this.filesReachedFrom(importer);
    this.reached.set(importer, files);
    return files.has(resolve(path));
  }

  private filesReachedFrom(path: string): Set<string> {
    const roots = this.revision.sources
      .searchPathsFor(path, this.revision.options.importPaths)
      .map((root) => (isManifest(root) ? dirname(root) : root));
    const files = new Set([resolve(path)]);
    for (const file of files)
      for (const { level, names } of this.outlineOf(file).imports) {
        const folders = level > 0 ? [join(dirname(file), "../".repeat(level - 1))] : roots;
        const found = folders.map((folder) => filesAlong(folder, names)).find((along) => along.length > 0);
        for (const each of found ?? []) files.add(each);
      }
    return files;
  }
}

/** The packages and the module that a dotted path goes through. */
function filesAlong(folder: string, names: readonly string[]): string[] {
  return names
    .map((_, index) => resolve(folder, ...names.slice(0, index + 1)))
    .flatMap((stem) => [stem + SOURCE_EXTENSION, join(stem, `__init__${SOURCE_EXTENSION}`)])
    .filter((file) => statusOf(file)?.isFile());
}

function filtered(path: string, { isProgram, tests, discoversTests }: Outline, filters: readonly string[]): Program[] {
  const matches = (name: string): boolean => filters.some((filter) => name.includes(filter));
  const lacksMain = !isProgram && tests.length > 0;
  if (filters.length === 0 || matches(path)) return [{ path, args: [], lacksMain }];
  const names = tests.filter(matches);
  // Only a suite that has found its own tests is sure to know them by name.
  return names.length > 0 ? [{ path, args: discoversTests ? ["--only", ...names] : [], lacksMain }] : [];
}

export function findPrograms(revision: Revision, paths: readonly string[], filters: readonly string[]): Program[] {
  const isFolder = (path: string): boolean =>
    (statusOf(path) ?? fail("missing-file", undefined, `cannot read '${path}': no such file or folder`)).isDirectory();
  const files = paths.flatMap((path) =>
    isFolder(path)
      ? sourceFilesUnder(path).filter((file) => /^test_|_test\.mojo$/.test(basename(file)))
      : normalize(path),
  );
  const named = paths.filter((path) => !isFolder(path)).map(normalize);
  const discovery = new Discovery(revision);
  const programs = [...new Set(files)].filter((path) => named.includes(path) || discovery.isTestFile(path, files));
  const chosen = programs.flatMap((path) => filtered(path, discovery.outlineOf(path), filters));
  if (chosen.length > 0) return chosen;
  if (programs.length > 0) return fail("no-tests", undefined, "no test program matches the filter");
  return fail("no-tests", undefined, "found no test programs", [
    { message: "a test program is a file named test_*.mojo or *_test.mojo that defines 'main'" },
  ]);
}

export function findExamples(
  { sources, diagnostics }: Revision,
  paths: readonly string[],
  filters: readonly string[],
): Program[] {
  const programs = paths.flatMap(filesAt).flatMap((path) => {
    const manifest = sources.projects.manifestFor(dirname(path));
    const own = manifest === undefined ? undefined : sources.projects.packagesOf(manifest).own;
    const around = sources.aroundPackage(path);
    const [top] = relative(around, path).split(sep);
    const subject = {
      name: own?.path === resolve(around, top) ? own.name : basename(top, SOURCE_EXTENSION),
      path: join(around, top),
    };
    const module = moduleNameOf(subject, path);
    const quoted = module
      .split(".")
      .map((name) => `\`${name}\``)
      .join(".");
    return examplesIn(parseModule(sources.require(path), diagnostics), quoted).map(({ line, text }) => ({
      ...{ path: `${normalize(path)}:${line}`, args: [], lacksMain: false },
      example: { path: join(around, `example in ${module.replaceAll(".", " ")}${SOURCE_EXTENSION}`), text },
    }));
  });
  const chosen = programs.filter(({ path }) => filters.length === 0 || filters.some((filter) => path.includes(filter)));
  return chosen.length > 0
    ? chosen
    : fail("no-tests", undefined, "found no example in a docstring", [
        { message: "an example starts with a line that says ```mojo" },
      ]);
}
