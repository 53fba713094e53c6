/** Loads plug-ins from files. They are the user's own code, and run with all that the user may do. */

import { pathToFileURL } from "node:url";
import type { Pass } from "../ir/pass.ts";
import { installPlugin, pluginFailure } from "../opt/plugin.ts";
import { Registry } from "../opt/registry.ts";
import { fail } from "../support/diagnostics.ts";
import { statusOf } from "./files.ts";
import type { Installation } from "./installation.ts";
import { resolve } from "./paths.ts";

export async function loadPlugins(
  installation: Installation,
  paths: readonly string[],
  registry: Registry,
): Promise<void> {
  for (const path of paths) {
    if (!statusOf(path)?.isFile()) fail("missing-file", undefined, `cannot load the plug-in '${path}': no such file`);
    const exported = await installation.importModule(pathToFileURL(resolve(path)).href).catch((thrown: unknown) => {
      throw pluginFailure(path, "to load", thrown);
    });
    await installPlugin(path, exported.default, registry);
  }
}

/** The passes called `names` in some plug-ins, for a build. */
export async function loadPasses(
  installation: Installation,
  paths: readonly string[],
  names: readonly string[],
): Promise<Pass[]> {
  const registry = new Registry();
  await loadPlugins(installation, paths, registry);
  const offered = [...registry.passes.keys()].join(", ") || "none; name a plug-in with --load";
  return names.map(
    (name) =>
      registry.passes.get(name) ?? fail("unknown-pass", undefined, `there is no pass '${name}' (loaded: ${offered})`),
  );
}
