/** `kiln debug`: builds a program with debug information, and opens it in gdb or lldb with the printers loaded. */

import { writeFileSync } from "node:fs";
import { buildNative } from "../driver/build.ts";
import { explainRefusal, withScratchFolder } from "../driver/files.ts";
import { join, parse } from "../driver/paths.ts";
import { findClang, programsNamed, requireClang } from "../driver/toolchain/clang.ts";
import { type Exit, runProgram } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import type { Invocation } from "./invocation.ts";

export type Debugger = "gdb" | "lldb";

/** What comes before the program and its arguments. */
const OPENING: Readonly<Record<Debugger, (library: string) => string[]>> = {
  gdb: (library) => ["-q", "-iex", `add-auto-load-safe-path ${library}`, "--args"],
  lldb: (library) => ["-O", `command script import ${JSON.stringify(join(library, "lldb", "kiln_printers.py"))}`, "--"],
};

export async function debug(
  invocation: Invocation,
  [path, ...args]: string[],
  chosen?: Debugger,
): Promise<Exit | undefined> {
  const { installation, revision } = invocation;
  invocation.subject = path;
  revision.sources.require(path);
  const clang = requireClang(await findClang(installation));
  const kinds: Debugger[] = chosen ? [chosen] : process.platform === "darwin" ? ["lldb", "gdb"] : ["gdb", "lldb"];
  const [found] = kinds.flatMap((kind) =>
    Array.from(programsNamed([kind, `${kind}-${clang.version}`]), (program) => ({ kind, program })),
  );
  if (found === undefined) fail("no-debugger", undefined, `found no ${kinds.join(" or ")} on the path`);
  const product = await buildNative(installation, revision, { path, kind: "exe" }, clang);
  if (product === undefined) return undefined;
  invocation.show(product.warnings);
  return withScratchFolder((folder) => {
    const executable = join(folder, parse(path).name);
    explainRefusal(`write '${executable}'`, () => writeFileSync(executable, product.bytes, { mode: 0o700 }));
    return runProgram(found.program, [
      found.program,
      ...OPENING[found.kind](revision.sources.libraryRoot),
      executable,
      ...args,
    ]);
  });
}
