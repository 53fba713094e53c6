/** `node --import kiln-mojo/register` lets a program import `.mojo` files. Node loads this again, for its hook. */

import { type LoadHook, register } from "node:module";
import { fileURLToPath } from "node:url";
import { inlinedModule } from "./inlined-module.ts";

if (!import.meta.url.endsWith("?hooks")) register(`${import.meta.url}?hooks`);

export const load: LoadHook = async (url, context, next) => {
  if (!url.startsWith("file:") || !new URL(url).pathname.endsWith(".mojo")) return next(url, context);
  return { format: "module", shortCircuit: true, source: (await inlinedModule(fileURLToPath(url))).code };
};
