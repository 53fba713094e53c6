/** `kiln repl`: the terminal's side of a session. */

import { mkdirSync, readFileSync } from "node:fs";
import { createInterface, type Interface } from "node:readline";
import { runInNewContext } from "node:vm";
import { targetOf } from "../driver/build.ts";
import { unlessRefused, writeAtomically } from "../driver/files.ts";
import { SystemHost } from "../driver/host.ts";
import { join } from "../driver/paths.ts";
import { findClang } from "../driver/toolchain/clang.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import type { Ending } from "../interpret/interpreter.ts";
import { Entries } from "../repl/entries.ts";
import { Session } from "../repl/session.ts";
import { fail } from "../support/diagnostics.ts";
import { hostTarget } from "../targets/accelerators.ts";
import { bugReport, ExitStatus, type Invocation } from "./invocation.ts";
import { isTerminal, print, printable, printReports } from "./render.ts";

const HISTORY_LINES = 1000;
const INDENT = "    ";
/** What most entries need of the library is made ready while the first is typed. */
const WARM_UP = ["var __warm = [String(1, 2.5)]\n", "print(String(t'{__warm}')[byte=:0], end='')\n", "_ = __warm^\n"];

/** Ctrl-C ends the entry, and not the process. */
function interruptibly(run: () => Ending): Ending {
  try {
    return runInNewContext("run()", { run }, { breakOnSigint: true, displayErrors: false });
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw thrown;
    return fail("aborted", undefined, "interrupted");
  }
}

function completions(session: Session, line: string): [string[], string] {
  if (line.trim() === "") return [[line + INDENT], line];
  const [, base, begun = ""] = /(?:(\w+)\.)?(\w*)$/.exec(line) ?? [];
  const isWanted = (name: string): boolean => name.startsWith(begun) && (begun !== "" || !name.startsWith("_"));
  return [[...new Set(session.namesAfter(base))].filter(isWanted).sort(), begun];
}

function openTerminal(session: Session, folder: string): Interface {
  const path = join(folder, "repl-history");
  const lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    history: unlessRefused(() => readFileSync(path, "utf8").split("\n")) ?? [],
    historySize: HISTORY_LINES,
    completer: (line: string) => completions(session, line),
  });
  return lines.on("history", (history) =>
    unlessRefused(() => {
      mkdirSync(folder, { recursive: true });
      writeAtomically(path, history.join("\n"), 0o600);
    }),
  );
}

export async function repl({ installation, revision, format }: Invocation): Promise<Exit> {
  const machine = await targetOf(installation, await findClang(installation), revision.options.target);
  revision.timing.progress = undefined;
  const session = new Session(revision, hostTarget(machine, [], revision.options.sanitizeGpu), new SystemHost());
  const isTyped = isTerminal(0) && isTerminal(1);
  const lines = isTyped
    ? openTerminal(session, installation.cache.location)
    : createInterface({ input: process.stdin, crlfDelay: Infinity });
  const entries = new Entries();
  const waiting: string[] = [];
  let exit: Exit = ExitStatus.success;
  let [hasExited, isClosed] = [false, false];

  const enter = (text: string): void => {
    if (hasExited) return;
    // The program may read a line, and Ctrl-C must be a signal.
    if (isTyped) process.stdin.setRawMode(false);
    try {
      const answer = session.enter(text, isTyped ? interruptibly : undefined);
      printReports(answer.reports, format);
      if (answer.outdated.length > 0)
        print(
          2,
          printable(`kiln: these do not fit with that, and keep what they had: ${answer.outdated.join(", ")}\n`),
        );
      if (answer.hasExited || (!isTyped && answer.status !== 0)) exit = answer.status;
      hasExited = answer.hasExited;
    } catch (thrown) {
      printReports([bugReport(installation, undefined, thrown)], format);
      exit = ExitStatus.ourBug;
    }
    if (isTyped && !isClosed) process.stdin.setRawMode(true);
  };
  const prompt = (): void => {
    lines.setPrompt(entries.isUnderWay ? "... " : ">>> ");
    if (isTyped && !isClosed) lines.prompt(true);
  };
  const takeWaiting = (): void => {
    for (let line = waiting.shift(); line !== undefined; line = waiting.shift())
      entries.add(line, isTyped && waiting.length === 0).forEach(enter);
    if (hasExited) lines.close();
    else prompt();
  };

  if (isTyped) print(1, `Kiln ${installation.version}. An empty line ends a block, and Ctrl-D leaves.\n`);
  prompt();
  if (isTyped) for (const text of WARM_UP) session.enter(text);
  // Lines that come together have been pasted.
  lines.on("line", (line) => waiting.push(line.replace(/^\ufeff/, "")) === 1 && setImmediate(takeWaiting));
  lines.on("SIGINT", () => {
    entries.finish();
    lines.write(null, { ctrl: true, name: "e" });
    print(1, "^C\n");
    lines.write(null, { ctrl: true, name: "u" });
    prompt();
  });
  await new Promise((resolve) => lines.once("close", resolve));
  isClosed = true;
  takeWaiting();
  entries.finish().forEach(enter);
  if (isTyped && !hasExited) print(1, "\n");
  revision.diagnostics.clear();
  return exit;
}
