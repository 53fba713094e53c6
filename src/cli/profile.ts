/** What `kiln run --profile` shows once the program has ended. */

import { writeReport } from "../driver/output.ts";
import { parse } from "../driver/paths.ts";
import { flameGraph } from "../measure/flame-graph.ts";
import type { Log } from "../measure/log.ts";
import { foldedStacks, profileSummary, stacksOf } from "../measure/profile.ts";
import { unlessAbandoned } from "../support/diagnostics.ts";
import type { Sources } from "../workspace/sources.ts";
import { print, printable } from "./render.ts";

export function showProfile(sources: Sources, path: string, executable: Uint8Array, { samples }: Log): void {
  if (samples.length === 0) {
    print(2, "kiln: there is no profile, since the program ended before the first sample\n");
    return;
  }
  const stacks = stacksOf(executable, samples);
  const lineAt = (file: string, line: number): string => unlessAbandoned(() => sources.read(file))?.line(line) ?? "";
  print(2, printable(`\nProfile of ${path}, from ${samples.length} samples\n\n${profileSummary(stacks, lineAt)}\n`));
  const [graph, folded] = ["html", "folded"].map((extension) => `${parse(path).name}.profile.${extension}`);
  writeReport(graph, flameGraph(path, stacks));
  writeReport(folded, foldedStacks(stacks));
  print(2, printable(`The flame graph is in ${graph}, and its stacks are in ${folded}\n`));
}
