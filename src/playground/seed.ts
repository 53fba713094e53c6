/** For the build: has the library checked as far as some programs need it, so that a visitor's first run is quick. */

import { compilerWith } from "./compiler.ts";
import type { Library } from "./protocol.ts";

export async function seeded(sources: Library["sources"], programs: readonly string[]): Promise<Library> {
  const compiler = compilerWith({ sources, checked: {} }, () => {});
  for (const text of programs) {
    const { reports, status } = compiler.run(text, "", true);
    if (status === undefined) throw new Error(JSON.stringify(reports));
    await new Promise((saved) => setTimeout(saved));
  }
  return { sources, checked: Object.fromEntries(compiler.checked) };
}
