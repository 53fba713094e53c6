/** `kiln doc`: describes a package's public declarations, as JSON or as a site. */

import { createRequire } from "node:module";
import { type Command, Option } from "commander";
import { type ModuleDoc, type PackageDoc, toJson } from "../document/model.ts";
import { Documenter } from "../document/packages.ts";
import type * as site from "../document/site.ts";
import { statusOf } from "../driver/files.ts";
import { checkOutputPath, STANDARD_OUTPUT, writeOutput, writeReport } from "../driver/output.ts";
import { basename, dirname, join, relative, resolve, sep } from "../driver/paths.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import { SOURCE_EXTENSION, type Sources } from "../workspace/sources.ts";
import { filesAt } from "./check.ts";
import { addCheckingFlags, type Flags } from "./flags.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import type { Perform } from "./main.ts";
import { requireManifest } from "./project.ts";
import { print, printable } from "./render.ts";

interface DocFlags extends Flags {
  readonly o?: string;
  readonly html?: boolean;
  readonly library?: boolean;
  readonly docsBasePath?: string;
}

/** A package's folder or a module's file, with the name that it is imported by. */
export interface Subject {
  readonly name: string;
  readonly path: string;
}

export const DIAGNOSE_DOCSTRINGS = [
  "--diagnose-missing-doc-strings",
  "warn of what is public and not described",
] as const;
const SITE_FOLDER = "reference";

export function ownPackage(sources: Sources, manifest: string): Subject {
  const own = sources.projects.packagesOf(manifest).own;
  if (own === undefined)
    fail(
      "not-a-package",
      undefined,
      `found no package that is named as in '${relative(".", manifest)}'; give its folder`,
    );
  return { name: own.name, path: relative(".", statusOf(own.path) ? own.path : own.path + SOURCE_EXTENSION) || "." };
}

function subjectAt(path: string): Subject {
  const whole = basename(path) === `__init__${SOURCE_EXTENSION}` ? dirname(path) : path;
  return { name: basename(resolve(whole), SOURCE_EXTENSION), path: whole };
}

export function moduleNameOf({ name, path }: Subject, file: string): string {
  const parts = relative(path, file).slice(0, -SOURCE_EXTENSION.length).split(sep);
  return [name, ...parts.filter((part) => part !== "" && part !== "__init__")].join(".");
}

function writeSite({ installation }: Invocation, folder: string, ...contents: Parameters<typeof site.siteOf>): void {
  const bundle = join(installation.root, "dist", "site.cjs");
  const { siteOf }: typeof site = createRequire(bundle)(bundle);
  for (const [path, text] of siteOf(...contents)) writeReport(join(folder, path), text);
  print(1, printable(`wrote ${join(folder, "index.html")}\n`));
}

function describe({ revision }: Invocation, subjects: readonly Subject[], flags: DocFlags): (PackageDoc | ModuleDoc)[] {
  const { sources, options } = revision;
  const files = subjects.flatMap((subject) => filesAt(subject.path).map((file) => [file, moduleNameOf(subject, file)]));
  if (!flags.library) revision.checkAll(files.map(([file]) => file));
  revision.requireSuccess();
  const [around, ...project] = sources.searchPathsAround(join(subjects[0].path, ".."), files[0][0]);
  const { modules } = revision.newFrontend(
    flags.library ? [] : [around, ...options.importPaths, ...project],
    undefined,
  ).checker;
  const documenter = new Documenter(
    modules,
    files.map(([file, name]) => modules.entry(resolve(file), name)),
    {
      basePath: flags.docsBasePath && !flags.html ? `/${flags.docsBasePath.replace(/^\/|\/$/g, "")}` : "",
      gaps: flags.diagnoseMissingDocStrings ? revision.diagnostics : undefined,
    },
  );
  const described = subjects.map(({ name }) => documenter.describe(name));
  revision.requireSuccess();
  return described;
}

export function diagnoseDocstrings(invocation: Invocation, folder: string): void {
  describe(invocation, [subjectAt(folder)], { diagnoseMissingDocStrings: true });
}

async function document(invocation: Invocation, subjects: readonly Subject[], flags: DocFlags): Promise<Exit> {
  const { revision, installation } = invocation;
  const { sources } = revision;
  const output = flags.o ?? (flags.html ? SITE_FOLDER : STANDARD_OUTPUT);
  if (!flags.html) checkOutputPath(output);
  const described = describe(invocation, subjects, flags);
  if (flags.html) writeSite(invocation, output, flags.library ? "Kiln's library" : subjects[0].name, described);
  else writeOutput(output, Buffer.from(toJson(described[0], installation.version)), false, sources.observations);
  return ExitStatus.success;
}

function libraryPackages(sources: Sources): Subject[] {
  const names = sources
    .modulesIn(sources.libraryRoot)
    .filter(
      (name) => !name.startsWith("_") && statusOf(join(sources.libraryRoot, name, `__init__${SOURCE_EXTENSION}`)),
    );
  return [...new Set(["std", ...names])].map((name) => subjectAt(join(sources.libraryRoot, name)));
}

export function addDoc(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("doc")
    .description("describe a package's public declarations")
    .argument("[path]", "a package or a module; the project's package unless given")
    .option("-o <path>", `where to write; standard output, or for a site '${SITE_FOLDER}', unless given`)
    .option("--html", "write a site, and not JSON")
    .addOption(new Option("--library", "write the site of Kiln's own library").implies({ html: true }))
    .option("--docs-base-path <path>", "put this before the paths of the package's types")
    .option(...DIAGNOSE_DOCSTRINGS);
  addCheckingFlags(command).action((path: string | undefined, flags: DocFlags) => {
    const manifest = path === undefined && !flags.library ? requireManifest(command) : "";
    return perform(flags, (invocation) => {
      const { sources } = invocation.revision;
      const subjects = flags.library
        ? libraryPackages(sources)
        : [path === undefined ? ownPackage(sources, manifest) : subjectAt(path)];
      return document(invocation, subjects, flags);
    });
  });
}
