/** What commands take from the project when they are given no path, and the commands on projects themselves. */

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import type { Command } from "commander";
import { explainRefusal, statusOf } from "../driver/files.ts";
import { NODE } from "../driver/node-platform.ts";
import { basename, dirname, join, relative, resolve } from "../driver/paths.ts";
import { Repositories } from "../driver/repositories.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { Diagnostics, fail } from "../support/diagnostics.ts";
import { Sources } from "../workspace/sources.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import type { Perform } from "./main.ts";
import { projectTemplate } from "./project-template.ts";
import { print, printable } from "./render.ts";

/** That of the project around the current folder. Without one, `command` was called wrongly. */
export function requireManifest(command: Command): string {
  const manifest = new Diagnostics().attempt(() => new Sources(NODE, resolve("/")).projects.manifestFor("."));
  return manifest ?? command.error("error: no path is given, and there is no pixi.toml here or in a folder above");
}

export function projectFolder(command: Command): string {
  return relative(".", dirname(requireManifest(command))) || ".";
}

export function pathsOrProject(command: Command, paths: string[]): string[] {
  return paths.length > 0 ? paths : [projectFolder(command)];
}

/** Elsewhere, a file that is named like a test may be an example or a tool. */
export function testFoldersOf(project: string): string[] {
  const folders = ["tests", "test"].map((name) => join(project, name)).filter((path) => statusOf(path)?.isDirectory());
  return folders.length > 0 ? folders : [project];
}

async function init(folder: string): Promise<Exit> {
  const stem = basename(resolve(folder)).toLowerCase().replace(/\W+/g, "_");
  const files = projectTemplate(stem);
  explainRefusal(`make a project in '${folder}'`, () => {
    const present = statusOf(folder) ? readdirSync(folder) : [];
    const taken = Object.keys(files).find((path) => path !== ".gitignore" && present.includes(path.split("/")[0]));
    if (taken) fail("bad-output", undefined, `'${folder}' has a '${taken.split("/")[0]}' already; nothing was written`);
    for (const [path, text] of Object.entries(files).filter(([name]) => !present.includes(name))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text, { flag: "wx" });
    }
  });
  print(1, printable(`made a project in '${folder}'; there, try 'kiln test' and 'kiln run main.mojo'\n`));
  return ExitStatus.success;
}

async function fetch({ installation, revision }: Invocation, manifest: string, isUpdating: boolean): Promise<Exit> {
  const repositories = new Repositories(installation.cache.location, isUpdating);
  const { projects } = new Sources(NODE, revision.sources.libraryRoot, undefined, undefined, repositories.fetch);
  for (const { key, folder } of projects.packagesOf(manifest).resolve()) print(1, printable(`${key}: ${folder}\n`));
  return ExitStatus.success;
}

export function addProjectCommands(kiln: Command, perform: Perform): void {
  kiln
    .command("init")
    .description("write a small project, with a test")
    .argument("<folder>", "its name is the package's")
    .action((folder: string) => perform({}, () => init(folder)));
  const command = kiln
    .command("fetch")
    .description("get the project's dependencies now, and list their folders")
    .option("--update", "ask again for the branches and tags that pixi.lock does not hold");
  command.action((flags: { update?: boolean }) => {
    const manifest = requireManifest(command);
    return perform({}, (invocation) => fetch(invocation, manifest, flags.update === true));
  });
}
