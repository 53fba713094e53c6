/** `kiln fix`: applies the fixes that warnings carry to the files that are named, and to no others. */

import { relative, resolve } from "../driver/paths.ts";
import { rewriteSources } from "../driver/rewrite-sources.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import type { Diagnostic } from "../support/diagnostics.ts";
import { compareVersions, LATEST } from "../support/language/version.ts";
import { mend, type Texts } from "../workspace/fixing.ts";
import { Workspace } from "../workspace/workspace.ts";
import { check, filesAt } from "./check.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import { print, printable } from "./render.ts";

export async function fix(invocation: Invocation, paths: string[], isTrial: boolean): Promise<Exit | undefined> {
  const { workspace, revision } = invocation;
  const files = paths.flatMap(filesAt);
  const originals = new Map(files.map((path) => [resolve(path), revision.sources.require(path).text]));
  const unsaved = new Map<string, string>();
  // Under `--strict` an old spelling would be an error.
  const draft = new Workspace({ ...workspace.surroundings, unsaved }, { ...workspace.options, strict: false });
  const checkWith = (texts: Texts): readonly Diagnostic[] => {
    unsaved.clear();
    for (const [path, text] of texts) unsaved.set(path, text);
    const look = draft.revise();
    look.checkAll(files);
    look.save();
    return look.diagnostics.all;
  };
  const { texts, counts } = mend(checkWith, ({ at }) =>
    originals.has(resolve(at.file.path)) ? resolve(at.file.path) : undefined,
  );
  const rewrites = Array.from(texts, ([path, after]) => ({
    path: relative(".", path),
    before: originals.get(path) ?? "",
    after,
  }));
  if (!isTrial) rewriteSources(rewrites);
  for (const { path } of rewrites) {
    const count = counts.get(resolve(path));
    print(1, printable(`${path}: ${count} ${count === 1 ? "fix" : "fixes"}${isTrial ? " to make" : ""}\n`));
  }
  const stated = revision.options.language ? undefined : revision.sources.require(files[0]).language;
  if (stated && compareVersions(stated.version, LATEST) < 0 && !stated.version.text.startsWith(LATEST.text))
    print(
      2,
      printable(
        `kiln: ${stated.source} asks for Mojo ${stated.version.text}; to leave that behind, add '--language ${LATEST.text}'\n`,
      ),
    );
  if (isTrial) return rewrites.length > 0 ? ExitStatus.failure : ExitStatus.success;
  invocation.revise();
  return check(invocation, paths, false);
}
