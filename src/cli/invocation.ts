import type { Installation } from "../driver/installation.ts";
import { openWorkspace } from "../driver/open-workspace.ts";
import { Threads } from "../driver/threads/threads.ts";
import { findGpu } from "../driver/toolchain/find-gpu.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { Abandoned } from "../support/diagnostics.ts";
import { Excess } from "../support/excess.ts";
import { hasErrors, type Report } from "../workspace/reports.ts";
import type { Revision } from "../workspace/revision.ts";
import { Timing } from "../workspace/timing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Flags, optionsFrom } from "./flags.ts";
import { terminalProgress } from "./progress.ts";
import { type DiagnosticFormat, isTerminal, print, printReports } from "./render.ts";

export const ExitStatus = { success: 0, failure: 1, wrongCall: 2, ourBug: 70 } as const;

export class Invocation {
  readonly workspace: Workspace;
  readonly format: DiagnosticFormat;
  revision: Revision;
  /** What is being compiled, for the report of a bug. */
  subject: string | undefined;
  private readonly shown = new Set<string>();

  constructor(
    readonly installation: Installation,
    readonly flags: Flags,
  ) {
    const isForThisMachine = !flags.targetAccelerator && !flags.targetTriple && flags.sanitize !== "gpu";
    const gpu = isForThisMachine ? findGpu(installation) : undefined;
    this.workspace = openWorkspace(installation, optionsFrom(gpu ? { ...flags, targetAccelerator: [gpu] } : flags));
    this.format = flags.diagnosticFormat ?? "text";
    this.revision = this.revise(0);
  }

  /** Looks at the files afresh. Time counts from `start`. */
  revise(start: number = performance.now()): Revision {
    const { installation, workspace } = this;
    const timing = new Timing(this.flags.timing, start);
    if (this.format === "text" && isTerminal(2))
      timing.progress = terminalProgress(
        (text) => print(2, text),
        () => performance.now() - start,
      );
    this.shown.clear();
    this.revision = workspace.revise(timing, new Threads(installation, workspace.options));
    return this.revision;
  }

  /** Prints those that have not been printed yet. */
  show(reports: readonly Report[]): void {
    const fresh = reports.filter((report) => !this.shown.has(JSON.stringify(report)));
    for (const report of fresh) this.shown.add(JSON.stringify(report));
    printReports(fresh, this.format);
  }

  /**
   * Runs a command, which gives `undefined` if it has failed, and prints whatever is left to say. `onVerdict` hears
   * of the outcome before the records are saved.
   */
  async perform(command: () => Promise<Exit | undefined>, onVerdict?: (exit: Exit) => void): Promise<Exit> {
    let exit: Exit | undefined;
    try {
      exit = await command();
    } catch (thrown) {
      if (!(thrown instanceof Abandoned || thrown instanceof Excess)) return this.reportBug(thrown);
      if (thrown.problem) this.revision.diagnostics.error(thrown.problem);
    }
    const { revision } = this;
    const { reports } = revision;
    if (exit === undefined && !hasErrors(reports))
      return this.reportBug(new Error("a stage failed without saying why"));
    this.show(reports);
    onVerdict?.(exit ?? ExitStatus.failure);
    revision.save();
    this.installation.cache.prune();
    if (this.flags.timing) print(2, revision.timing.report(process.resourceUsage().maxRSS));
    return exit ?? ExitStatus.failure;
  }

  private reportBug(thrown: unknown): Exit {
    this.show([...this.revision.reports, bugReport(this.installation, this.subject, thrown)]);
    return ExitStatus.ourBug;
  }
}

export function bugReport({ version }: Installation, subject: string | undefined, thrown: unknown): Report {
  const doing = subject === undefined ? "" : ` while compiling '${subject}'`;
  const [message, stack] = thrown instanceof Error ? [thrown.message, thrown.stack] : [String(thrown), undefined];
  const advice =
    `this is a bug in Kiln ${version}, not in your program; ` +
    "please report it with the source and the output of the same command under KILN_STACK_TRACE=1";
  const notes = [{ message: process.env.KILN_STACK_TRACE && stack ? stack : advice }];
  return { severity: "error", code: "internal", message: `internal error${doing}: ${message}`, notes, fixes: [] };
}
