/** `kiln format`: lays out source files in the common style. */

import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { explainRefusal, whenReady } from "../driver/files.ts";
import { rewriteSources } from "../driver/rewrite-sources.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { formatSource, LINE_LENGTH } from "../format/format.ts";
import { SourceFile } from "../support/source.ts";
import { decodeSource } from "../workspace/sources.ts";
import { filesAt } from "./check.ts";
import { positiveInteger } from "./flags.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import type { Perform } from "./main.ts";
import { pathsOrProject } from "./project.ts";
import { print, printable } from "./render.ts";

interface FormatFlags {
  readonly lineLength: number;
  readonly quiet?: boolean;
  readonly check?: boolean;
}

const STANDARD_INPUT = "-";

function readInput({ revision }: Invocation): SourceFile {
  const name = "<stdin>";
  const bytes = explainRefusal("read standard input", () => whenReady(() => readFileSync(0)));
  return new SourceFile(name, decodeSource(name, bytes), false, revision.sources.projects.versionOf(name));
}

async function format(invocation: Invocation, paths: string[], flags: FormatFlags): Promise<Exit | undefined> {
  const { revision } = invocation;
  const tell = (text: string): void => (flags.quiet ? undefined : print(2, printable(`${text}\n`)));
  const files = paths.flatMap((path) =>
    path === STANDARD_INPUT ? path : (revision.attempt(path, () => filesAt(path)) ?? []),
  );
  let changed = 0;
  for (const path of new Set(files)) {
    invocation.subject = path;
    revision.attempt(path, () => {
      const file = path === STANDARD_INPUT ? readInput(invocation) : revision.sources.require(path);
      const after = formatSource(file, revision.diagnostics, flags.lineLength);
      // An editor that pipes its text through must get it back in any case.
      if (path === STANDARD_INPUT && !flags.check) print(1, after ?? file.text);
      if (after === undefined || after === file.text) return;
      if (path !== STANDARD_INPUT && !flags.check) rewriteSources([{ path, before: file.text, after }]);
      changed++;
      tell(`${flags.check ? "would reformat" : "reformatted"} ${file.path}`);
    });
  }
  revision.requireSuccess();
  if (changed === 0 && !paths.includes(STANDARD_INPUT)) tell("nothing to change");
  return flags.check && changed > 0 ? ExitStatus.failure : ExitStatus.success;
}

export function addFormat(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("format")
    .description("lay out source files in the common style")
    .argument("[paths...]", "files and folders, or - for standard input; the project unless given")
    .option("-l, --line-length <count>", "the most characters in a line", positiveInteger, LINE_LENGTH)
    .option("-q, --quiet", "print nothing but errors")
    .option("--check", "change nothing, and fail if something would change");
  command.action((given: string[], flags: FormatFlags) => {
    const paths = pathsOrProject(command, given);
    return perform({}, (invocation) => format(invocation, paths, flags));
  });
}
