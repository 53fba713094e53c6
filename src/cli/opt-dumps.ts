/** Shows the IR around the passes of `kiln opt`, whole or as a diff. */

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { explainRefusal } from "../driver/files.ts";
import { join } from "../driver/paths.ts";
import type { Instrument } from "../ir/pass.ts";
import { print } from "./render.ts";

export interface DumpFlags {
  readonly mlirPrintIrBefore?: readonly string[];
  readonly mlirPrintIrAfter?: readonly string[];
  readonly mlirPrintIrBeforeAll?: boolean;
  readonly mlirPrintIrAfterAll?: boolean;
  readonly mlirPrintIrAfterChange?: boolean;
  readonly diff?: boolean;
}

function printDiff(name: string, before: string, after: string): void {
  explainRefusal("run 'diff'", () => {
    const folder = mkdtempSync(join(tmpdir(), "kiln-"));
    try {
      writeFileSync(join(folder, "before"), before);
      writeFileSync(join(folder, "after"), after);
      const args = ["-u", "-L", `before --${name}`, "-L", `after --${name}`, "before", "after"];
      const { error } = spawnSync("diff", args, { cwd: folder, stdio: ["ignore", 2, 2] });
      if (error) throw error;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** `text` prints the module as it then is. */
export function dumping(flags: DumpFlags, text: () => string): Instrument {
  return ({ name }, run) => {
    const showBefore = flags.mlirPrintIrBeforeAll || flags.mlirPrintIrBefore?.includes(name);
    const showAfter =
      flags.mlirPrintIrAfterAll || (flags.mlirPrintIrAfter?.includes(name) ?? flags.mlirPrintIrAfterChange);
    const before = showBefore || flags.diff || flags.mlirPrintIrAfterChange ? text() : "";
    if (showBefore) print(2, `// -----// IR Dump Before ${name} //----- //\n${before}\n`);
    run();
    const after = showAfter || flags.diff ? text() : "";
    if (showAfter && !(flags.mlirPrintIrAfterChange && after === before)) {
      print(2, `// -----// IR Dump After ${name} //----- //\n${after}\n`);
    }
    if (flags.diff) printDiff(name, before, after);
  };
}
