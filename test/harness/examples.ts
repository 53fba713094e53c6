/** The examples that need no input. GPT-2 and those for the web have tests of their own. */

import { sourceFilesUnder } from "../../src/driver/source-folders.ts";

export const STANDALONE_EXAMPLES = sourceFilesUnder("examples").filter(
  (path) => !/^examples\/(gpt2|gallery|javascript)\//.test(path),
);
