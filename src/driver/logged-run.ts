/** A run of a program that was built to log. */

import { readFileSync, writeFileSync } from "node:fs";
import { LOG_VARIABLE, type Log, parseLog } from "../measure/log.ts";
import { explainRefusal, withScratchFolder } from "./files.ts";
import { join } from "./paths.ts";

/** `run` is given the environment for the program. */
export function withLog<T>(run: (env: NodeJS.ProcessEnv) => Promise<T>): Promise<[T, Log]> {
  return withScratchFolder(async (folder) => {
    const path = join(folder, "log");
    explainRefusal(`write '${path}'`, () => writeFileSync(path, ""));
    const outcome = await run({ ...process.env, [LOG_VARIABLE]: path });
    return [outcome, parseLog(explainRefusal(`read '${path}'`, () => readFileSync(path, "utf8")))];
  });
}
