/**
 * An executable for several CPUs holds a whole version of the program for each, and they share nothing. The `main` of
 * each calls that of the next if the CPU cannot run its own.
 */

import { printName } from "../ir/print.ts";
import { NEXT_MAIN } from "../lower/cpu-check.ts";
import type { Part } from "./assemble.ts";

/** Strings are matched too, so that nothing in one is taken for a symbol. They have no quote inside. */
const SYMBOL_OR_STRING = /@([\w.]+)|@"([^"]*)"|"[^"]*"/g;

function mainOf(position: number): string {
  return printName(position === 0 ? "main" : `kiln.main.cpu${position}`);
}

/** Renames what a part defines and uses for the version at `position`. */
export function inVersion(part: Part, position: number): Part {
  const renamed = (whole: string, bare?: string, quoted?: string): string => {
    const name = bare ?? quoted ?? "";
    if (name === "main" || name === NEXT_MAIN) return mainOf(name === "main" ? position : position + 1);
    return position > 0 && /^(mojo|kiln)\./.test(name) ? `@"${name}.cpu${position}"` : whole;
  };
  return { ...part, digest: `${part.digest}-${position}`, text: () => part.text().replace(SYMBOL_OR_STRING, renamed) };
}
