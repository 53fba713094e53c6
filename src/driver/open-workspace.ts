/** A workspace on the file system, with an installation's library and cache. */

import type { CompileOptions } from "../workspace/options.ts";
import type { Store } from "../workspace/platform.ts";
import { Workspace } from "../workspace/workspace.ts";
import { LibraryCache } from "./cache/library-cache.ts";
import type { Installation } from "./installation.ts";
import { NODE } from "./node-platform.ts";
import { join } from "./paths.ts";
import { Repositories } from "./repositories.ts";

export function openWorkspace(
  installation: Pick<Installation, "root" | "buildId" | "cache">,
  options: CompileOptions,
  access: "read" | "write" = "write",
): Workspace {
  const { root, buildId, cache } = installation;
  const store: Store = access === "write" ? cache : { read: (key) => cache.read(key), write() {} };
  return new Workspace(
    {
      ...{ platform: NODE, libraryRoot: join(root, "library"), buildId },
      store,
      fetch: new Repositories(cache.location).fetch,
      openLibrary: process.env.KILN_NO_LIBRARY_CACHE ? undefined : () => new LibraryCache(installation),
    },
    options,
  );
}
