/** What `bin/kiln` starts with. It is bundled apart from the compiler, which it loads only when there is work for it. */

import { Cache } from "../driver/cache/cache.ts";
import { unlessRefused } from "../driver/files.ts";
import type { Installation } from "../driver/installation.ts";
import { portable } from "../driver/paths.ts";
import { type Exit, exitAs, runProgram } from "../driver/toolchain/processes.ts";
import { findShortcut } from "./shortcut.ts";

/** Both are filled in by `scripts/build.mjs`. */
declare const KILN_VERSION: string;
declare const KILN_BUILD_ID: string;

async function takeShortcut(installation: Installation, args: readonly string[]): Promise<Exit | undefined> {
  // A wrong guess at which word is the source file finds no record.
  const file = args.findIndex((arg) => arg.endsWith(".mojo"));
  const build = file < 0 ? undefined : unlessRefused(() => findShortcut(installation, args.slice(0, file + 1)));
  if (build === undefined) return undefined;
  const { warnings, format } = build.record;
  // Loading it takes a millisecond.
  if (warnings.length > 0) (await import("./render.ts")).printReports(warnings, format);
  // If it cannot be started, the long way will make another or say why not.
  return runProgram(build.path, args.slice(file)).catch(() => undefined);
}

export async function launch(root: string, args: readonly string[]): Promise<never> {
  const installation = {
    root: portable(root),
    version: KILN_VERSION,
    buildId: KILN_BUILD_ID,
    cache: Cache.fromEnvironment(),
    importModule: (url: string) => import(url),
  };
  const exit = await takeShortcut(installation, args);
  if (exit !== undefined) exitAs(exit);
  const { loadCompiler } = await import("./load-compiler.ts");
  exitAs(await loadCompiler(installation).main(installation, args));
}
