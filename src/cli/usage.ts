/** What the command line says of itself: the end of `--help`, and the complaint about a wrong call. */

import type { Command } from "commander";
import { didYouMean } from "../check/resolve/suggestions.ts";
import { join } from "../driver/paths.ts";
import { CHANNEL_FLAG } from "./flags.ts";
import { print, printReports } from "./render.ts";

export function helpFooter(root: string): string {
  return `
Environment:
  KILN_CLANG            the clang to use; the newest on the path unless set
  KILN_CACHE_DIR        the cache's folder; ~/.cache/kiln unless set
  KILN_CACHE_MEGABYTES  the cache's size; 512 unless set
  KILN_STACK_TRACE      if set, the report of a bug in Kiln has a stack trace
  NO_COLOR              if set, a terminal gets no colour

Exit status: 0 for success, 1 for a mistake in the program or a failed test, 2 for
a wrong call, 70 for a bug in Kiln. 'run' ends as its program does.

'kiln COMMAND --help' lists a command's flags. The manual is in
${join(root, "docs")}`;
}

/** The parser offers near commands and long flags. This adds a flag that lacks a dash, and a near choice. */
function suggestionFor(complaint: string, command: Command): string {
  const [, flag] = complaint.match(/unknown option '(-\w[\w-]+)/) ?? [];
  const longFlags = command.options.flatMap(({ long, hidden }) => (long && !hidden ? [long] : []));
  if (flag) return didYouMean(flag, longFlags);
  const [, flags, value] = complaint.match(/option '(.*?)' argument '(.*)' is invalid/) ?? [];
  const choices = command.options.find((option) => option.flags === flags)?.argChoices;
  return choices ? didYouMean(value, choices) : "";
}

export function complain(kiln: Command, args: readonly string[], complaint: string): void {
  const command = kiln.commands.find((candidate) => candidate.name() === args[0]) ?? kiln;
  const suggestion = suggestionFor(complaint, command).replace(/^; did(.*)/, "\n(Did$1)");
  const text = complaint.trimEnd() + suggestion.replaceAll("'", "");
  if (args[1] !== CHANNEL_FLAG) print(2, `kiln: ${text}\n`);
  else {
    const message = text.replace(/^error: /, "");
    printReports([{ severity: "error", code: "wrong-call", message, notes: [], fixes: [] }], "channel");
  }
}
