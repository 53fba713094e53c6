/** A plug-in that lets Vite import `.mojo` files. */

import type { CheckOptions } from "./index.ts";
import { inlinedModule } from "./inlined-module.ts";

export interface VitePlugin {
  readonly name: string;
  load(this: { addWatchFile(path: string): void }, id: string): Promise<string | undefined>;
}

export default function mojo(options: CheckOptions = {}): VitePlugin {
  return {
    name: "kiln-mojo",
    async load(id) {
      if (!id.endsWith(".mojo")) return undefined;
      const { code, inputs } = await inlinedModule(id, options);
      for (const input of inputs) this.addWatchFile(input);
      return code;
    },
  };
}
