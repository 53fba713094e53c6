/** `kiln lsp`: starts the language server, which is a bundle of its own. */

import { createRequire } from "node:module";
import { type Command, Option } from "commander";
import type { Installation } from "../driver/installation.ts";
import { join } from "../driver/paths.ts";
import type * as server from "../lsp/server.ts";
import { addSourceFlags, type Flags, optionsFrom } from "./flags.ts";

export function addLsp(kiln: Command, installation: Installation): void {
  const command = kiln
    .command("lsp")
    .description("serve an editor, on standard input and output")
    // Editors add these on their own.
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <id>").hideHelp());
  addSourceFlags(command).action((flags: Flags) => {
    const bundle = join(installation.root, "dist", "lsp.cjs");
    const { serve }: typeof server = createRequire(bundle)(bundle);
    return serve(installation, optionsFrom(flags));
  });
}
