/** `kiln run`: builds a program, or finds it in the cache, and runs it. */

import { writeFileSync } from "node:fs";
import { buildNative, canBeProfiled, type Product, targetOf } from "../driver/build.ts";
import { explainRefusal, withScratchFolder } from "../driver/files.ts";
import { SystemHost } from "../driver/host.ts";
import { withLog } from "../driver/logged-run.ts";
import { join } from "../driver/paths.ts";
import { type Clang, findClang, type NoClang, requireClang, toolchainsFor } from "../driver/toolchain/clang.ts";
import { type Exit, runProgram, type ToolOptions } from "../driver/toolchain/processes.ts";
import { executableName, runnerFor } from "../driver/toolchain/runners.ts";
import { fail } from "../support/diagnostics.ts";
import { elaborateWhole, interpret } from "../workspace/elaboration.ts";
import type { Invocation } from "./invocation.ts";
import { showProfile } from "./profile.ts";
import { print } from "./render.ts";
import { rememberShortcut } from "./shortcut.ts";

export interface RunRequest {
  /** The source file, then the program's arguments. */
  readonly argv: string[];
  /** The command line up to and including the source file. */
  readonly words: readonly string[];
  readonly engine?: "native" | "interpreter";
  /** Called as the program starts. What it gives ends the program. */
  readonly whileRunning?: () => AbortSignal;
}

export async function run(invocation: Invocation, request: RunRequest): Promise<Exit | undefined> {
  const [path] = request.argv;
  invocation.subject = path;
  invocation.revision.sources.require(path);
  const clang = await findClang(invocation.installation);
  if (request.engine === "interpreter") return runInterpreted(invocation, request.argv, clang);
  if (request.engine === undefined && !invocation.flags.profile && "reason" in clang) {
    const message = `${clang.reason}; running in the interpreter, which is much slower`;
    if (invocation.format === "text") print(2, `kiln: ${message}\n`);
    else invocation.show([{ severity: "warning", code: "no-clang", message, notes: [], fixes: [] }]);
    return runInterpreted(invocation, request.argv, clang);
  }
  return runNatively(invocation, request, requireClang(clang));
}

async function runInterpreted(
  invocation: Invocation,
  argv: string[],
  clang: Clang | NoClang,
): Promise<Exit | undefined> {
  const { installation, revision } = invocation;
  const machine = await targetOf(installation, clang, revision.options.target);
  return revision.attempt(argv[0], () => {
    const elaborated = elaborateWhole(revision, { path: argv[0], machine, roots: "main" }, { host: new SystemHost() });
    invocation.show(revision.reports);
    return interpret(elaborated, argv);
  });
}

async function runNatively(
  invocation: Invocation,
  { argv, words, whileRunning }: RunRequest,
  clang: Clang,
): Promise<Exit | undefined> {
  const { installation, revision, format, flags } = invocation;
  if (flags.profile && !canBeProfiled(revision.options.target.triple ?? clang.triple))
    fail("bad-flags", undefined, "'--profile' needs Linux, on x86-64 or AArch64");
  const product = await buildNative(installation, revision, { path: argv[0], kind: "exe" }, clang);
  if (product === undefined) return undefined;
  invocation.show(product.warnings);

  const { cached, bytes } = product;
  const [toolchain] = flags.targetTriple ? await toolchainsFor(installation, clang, revision.options.target) : [];
  const runner = toolchain ? runnerFor(installation.root, toolchain) : [];
  const name = executableName("program", flags.targetTriple);
  const runsInPlace = runner.length === 0 && name === "program";
  if (cached && runsInPlace && !flags.timing && !flags.profile && !whileRunning)
    rememberShortcut(installation, words, { ...cached.record, format });
  const stop = whileRunning?.();
  const start = (env?: NodeJS.ProcessEnv): Promise<Exit> =>
    revision.timing.measureAsync("the program", () =>
      runProduct(runsInPlace ? product : { bytes }, [...runner, name], argv, { stop, env }),
    );
  if (!flags.profile) return start();
  const [exit, log] = await withLog(start);
  showProfile(revision.sources, argv[0], bytes, log);
  return exit;
}

/** The last word of `command` is the name that its file must have. */
async function runProduct(
  { cached, bytes }: Pick<Product, "cached" | "bytes">,
  command: readonly string[],
  argv: readonly string[],
  options: ToolOptions,
): Promise<Exit> {
  // The cache may be on a file system that runs nothing, or have just been cleared by someone else.
  const exit = cached && (await runProgram(cached.path, argv, options).catch(() => undefined));
  return (
    exit ??
    withScratchFolder((folder) => {
      const executable = join(folder, command[command.length - 1]);
      explainRefusal(`write '${executable}'`, () => writeFileSync(executable, bytes, { mode: 0o700 }));
      const words = [...command.slice(0, -1), executable];
      return runProgram(words[0], [...(words.length > 1 ? words : [argv[0]]), ...argv.slice(1)], options);
    })
  );
}
