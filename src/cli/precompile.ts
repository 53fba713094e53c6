/** `kiln precompile`: writes a package that can be imported without its source. */

import type { Command } from "commander";
import { LibraryCache, SHIPPED_CACHE } from "../driver/cache/library-cache.ts";
import { checkOutputPath, STANDARD_OUTPUT, writeOutput } from "../driver/output.ts";
import { isPackagePath, PACKAGE_EXTENSION } from "../driver/package-file.ts";
import { join } from "../driver/paths.ts";
import { packageName, precompile, precompileLibrary } from "../driver/precompile.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import { DIAGNOSE_DOCSTRINGS, diagnoseDocstrings } from "./doc.ts";
import { addCheckingFlags, type Flags } from "./flags.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import type { Perform } from "./main.ts";

async function write(invocation: Invocation, folder: string, output: string): Promise<Exit | undefined> {
  const { revision, installation } = invocation;
  invocation.subject = folder;
  checkOutputPath(output);
  if (output !== STANDARD_OUTPUT && !isPackagePath(output))
    fail(
      "bad-output",
      undefined,
      `will not write to '${output}': a package is imported only if its name ends in '${PACKAGE_EXTENSION}'`,
    );
  const bytes = precompile(revision, folder, installation.version);
  if (bytes === undefined) return undefined;
  if (invocation.flags.diagnoseMissingDocStrings) diagnoseDocstrings(invocation, folder);
  writeOutput(output, bytes, false, revision.sources.observations);
  return ExitStatus.success;
}

async function writeLibrary({ revision, installation }: Invocation): Promise<Exit | undefined> {
  const cache = new LibraryCache(installation);
  if (!cache.isGrowing) return ExitStatus.success;
  const bytes = precompileLibrary(revision, cache);
  if (bytes === undefined) return undefined;
  writeOutput(join(installation.root, SHIPPED_CACHE), bytes, false, []);
  return ExitStatus.success;
}

export function addPrecompile(kiln: Command, perform: Perform): void {
  // For `npm pack`, and for `npm test`, whose builds mostly start from an empty cache.
  kiln.command("precompile-library", { hidden: true }).action(() => perform({}, writeLibrary));
  const command = kiln
    .command("precompile")
    .alias("package")
    .description("make a package that can be imported without its source")
    .argument("<folder>", "with an __init__.mojo")
    .option("-o <path>", "where to write it; the file's name is the name to import")
    .option(...DIAGNOSE_DOCSTRINGS);
  addCheckingFlags(command).action((folder: string, flags: Flags & { o?: string }) =>
    perform(flags, (invocation) => write(invocation, folder, flags.o ?? packageName(folder) + PACKAGE_EXTENSION)),
  );
}
