/** Which nested function a place is in, by indentation alone, so that no body has to be parsed again. */

import type { Unit } from "./units.ts";

const INDENTATION = /^[ \t]*/;
const HEADER = /^[ \t]*(?:async +)?(?:def|fn) +(\w+)/;

/** The name of a unit that is a function, and after it those of the functions in it that hold `offset`. */
export function functionNameAt({ name, node, span }: Unit, offset: number): string {
  const { text } = span.file;
  // Overloads go by one name.
  const own = name.replace(/#\d+/g, "");
  const body = "name" in node ? text.indexOf("\n", node.name.span.start) + 1 : span.end;
  if (!/(def|fn) /.test(text.slice(body, Math.max(body, offset)))) return own;

  const names: string[] = [];
  let depth = Number.POSITIVE_INFINITY;
  const lines = text.slice(body, text.indexOf("\n", offset) + 1 || undefined).split("\n");
  for (const line of lines.reverse()) {
    const indentation = INDENTATION.exec(line)?.[0].length ?? 0;
    // A bracket ends a signature that has taken several lines.
    if (indentation >= depth || /^\s*($|[#)\]])/.test(line)) continue;
    depth = indentation;
    const nested = HEADER.exec(line)?.[1];
    if (nested) names.unshift(nested);
  }
  return [own, ...names].join(".");
}
