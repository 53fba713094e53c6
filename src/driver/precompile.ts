/** From a folder of sources to the bytes of a package, or of the library's cache. */

import { PackageWriter } from "../stored/precompile.ts";
import { fail, invariant } from "../support/diagnostics.ts";
import type { Revision } from "../workspace/revision.ts";
import { encodeUnits } from "./cache/archive.ts";
import type { LibraryCache } from "./cache/library-cache.ts";
import { digestOf, statusOf } from "./files.ts";
import { packageBytes } from "./package-file.ts";
import { basename, join, relative, resolve } from "./paths.ts";
import { sourceFilesUnder } from "./source-folders.ts";

export function packageName(folder: string): string {
  return basename(resolve(folder));
}

/** Gives `undefined` if the package has errors, which `revision` then holds. */
export function precompile(revision: Revision, folder: string, release: string): Buffer | undefined {
  const start = join(folder, "__init__.mojo");
  return revision.attempt(folder, () => {
    const status = statusOf(folder);
    const flaw = !status
      ? "no such folder"
      : !status.isDirectory()
        ? "it is not a folder"
        : !statusOf(start) && "it has no '__init__.mojo'";
    if (flaw) fail("not-a-package", undefined, `cannot precompile '${folder}': ${flaw}`);
    if (revision.sources.isInLibrary(start))
      fail("not-a-package", undefined, `'${folder}' is part of Kiln's own library`);
    const paths = sourceFilesUnder(folder);
    revision.take(paths);
    const files = paths.map((file) => relative(folder, file));
    // Its imports mean what they would if it were imported from source. The library is checked afresh, since the
    // writer has to see which calls its constants come from.
    const [around, ...project] = revision.sources.searchPathsAround(join(folder, ".."), start);
    const frontend = revision.newFrontend([around, ...revision.options.importPaths, ...project], undefined);
    const writer = new PackageWriter(frontend, resolve(folder), packageName(folder), files);
    revision.checkWith(frontend, { path: resolve(start) });
    revision.requireSuccess();
    const units = revision.timing.measure("write", () => writer.save(digestOf));
    revision.requireSuccess();
    return packageBytes(release, units);
  });
}

/** The bytes of a cache that holds the whole library; `undefined` if that has errors. */
export function precompileLibrary(revision: Revision, cache: LibraryCache): Buffer | undefined {
  const { libraryRoot } = revision.sources;
  return revision.attempt(libraryRoot, () => {
    const { library } = revision.newFrontend([], { text: () => undefined }).shelves;
    library?.include(sourceFilesUnder(libraryRoot).map((file) => relative(libraryRoot, file)));
    const units = library?.save();
    revision.requireSuccess();
    invariant(units?.size, "the library has nothing that can be stored");
    return cache.bytesOf(encodeUnits(units));
  });
}
