/** `--watch`: does a command again whenever a file that it has read changes, in a workspace that stays open. */

import type { Exit } from "../driver/toolchain/processes.ts";
import { describeExit, interruptible } from "../driver/toolchain/processes.ts";
import { listingOf, Watcher } from "../driver/watcher.ts";
import type { Observation } from "../workspace/platform.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import { print } from "./render.ts";

/** What a command can tell the watch, and ask of it. */
export interface Round {
  /** Adds to what the revision has read itself. */
  expect(observations: readonly Observation[]): void;
  /** The build is over. The signal comes with the next change. */
  whileRunning(): AbortSignal;
}

/** `folders` are those of the command's paths that may gain or lose source files. It ends only by a signal. */
export async function watch(
  invocation: Invocation,
  folders: readonly string[],
  command: (round: Round) => Promise<Exit | undefined>,
): Promise<Exit> {
  const watcher = new Watcher();
  await interruptible(async (stop) => {
    for (let start = 0; !stop.aborted; start = performance.now()) {
      const { sources } = start === 0 ? invocation.revision : invocation.revise(start);
      const listings = new Map(folders.map((folder) => [folder, listingOf(folder)]));
      const expected: Observation[] = [];
      const outdated = new AbortController();
      let change: Promise<void> | undefined;
      const awaitChange = (): Promise<void> => {
        change ??= watcher
          .nextChange({ observations: [...sources.observations, ...expected], listings }, stop)
          .then(() => outdated.abort());
        return change;
      };
      const round: Round = {
        expect: (observations) => expected.push(...observations),
        whileRunning() {
          void awaitChange();
          return outdated.signal;
        },
      };
      const onVerdict = (exit: Exit): void => {
        if (outdated.signal.aborted || stop.aborted) return;
        const outcome = exit === 0 ? "done" : change ? `the program ${describeExit(exit)}` : "failed";
        print(2, `kiln: ${outcome} after ${((performance.now() - start) / 1000).toFixed(2)} s; watching for changes\n`);
      };
      await invocation.perform(() => command(round), onVerdict);
      await awaitChange();
    }
    await watcher.close();
  });
  return ExitStatus.success;
}
