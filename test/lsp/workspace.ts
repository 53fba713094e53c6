import { resolve } from "node:path";
import { NODE } from "../../src/driver/node-platform.ts";
import { Workspace } from "../../src/lsp/workspace.ts";
import { defaultOptions } from "../../src/workspace/options.ts";

export const PROJECT = resolve("test/lsp/project");

export function newWorkspace(): Workspace {
  const workspace = new Workspace({ platform: NODE, libraryRoot: resolve("library") }, defaultOptions());
  workspace.folders = [PROJECT];
  return workspace;
}

/** Diagnostics in a form to compare. */
export function diagnosed(workspace: Workspace, path: string): string[] {
  return workspace.diagnose(path).map(({ at, message }) => `${at?.start}: ${message}`);
}
