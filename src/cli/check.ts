/** `kiln check`: finds the mistakes in files and folders without instantiating anything. */

import { statusOf } from "../driver/files.ts";
import { isPackagePath } from "../driver/package-file.ts";
import { sourceFilesUnder } from "../driver/source-folders.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";

export function filesAt(path: string): string[] {
  if (!statusOf(path)?.isDirectory()) return [path];
  const files = sourceFilesUnder(path);
  return files.length > 0 ? files : fail("no-sources", undefined, `there is no .mojo file under '${path}'`);
}

export async function check(invocation: Invocation, paths: string[], syntaxOnly: boolean): Promise<Exit | undefined> {
  const { revision } = invocation;
  const files = paths.flatMap((path) => revision.attempt(path, () => filesAt(path)) ?? []);
  revision.take(files);
  const onFile = (file: string): void => {
    invocation.subject = file;
  };
  for (const file of files.filter((each) => syntaxOnly || isPackagePath(each))) {
    onFile(file);
    revision.attempt(file, () => (isPackagePath(file) ? revision.checkPackage(file) : revision.parse(file)));
  }
  if (!syntaxOnly)
    revision.checkAll(
      files.filter((file) => !isPackagePath(file)),
      onFile,
    );
  revision.requireSuccess();
  return ExitStatus.success;
}
