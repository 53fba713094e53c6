/** `kiln test`: builds and runs test programs side by side. A test program passes by exiting with status 0. */

import { setMaxListeners } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { complaintOfAssembly } from "../driver/assembly-errors.ts";
import { buildKey, keepBuild, reportAssembly } from "../driver/build.ts";
import { ask, changesTo, findBuild } from "../driver/cache/build-record.ts";
import { digestOf, explainRefusal, withScratchFolder } from "../driver/files.ts";
import { withLog } from "../driver/logged-run.ts";
import { checkOutputPath, writeReport } from "../driver/output.ts";
import { join, resolve } from "../driver/paths.ts";
import type { Toolchain } from "../driver/toolchain/clang.ts";
import { findClang, requireClang, toolchainFor } from "../driver/toolchain/clang.ts";
import { NativeBuilder } from "../driver/toolchain/native.ts";
import type { Exit, Outcome } from "../driver/toolchain/processes.ts";
import { describeExit, interruptible, mapInParallel, runTool, Turns } from "../driver/toolchain/processes.ts";
import { executableName, kilnCommand, runnerFor } from "../driver/toolchain/runners.ts";
import { junitReport, type ProgramOutcome } from "../measure/junit.ts";
import type { Log } from "../measure/log.ts";
import { Abandoned } from "../support/diagnostics.ts";
import type { Observation } from "../workspace/platform.ts";
import type { Report } from "../workspace/reports.ts";
import { toReports } from "../workspace/reports.ts";
import { bugReport, ExitStatus, type Invocation } from "./invocation.ts";
import { painterFor, print, renderReports } from "./render.ts";
import { Builders, Lost } from "./test-builder.ts";
import { showCoverage } from "./test-coverage.ts";
import { findExamples, findPrograms, type Program } from "./test-discovery.ts";

export interface TestRequest {
  readonly paths: readonly string[];
  /** Where the programs run, if not here. */
  readonly cwd?: string;
  /** A program is run if its path, or the name of a test function in it, contains any of these. */
  readonly filters: readonly string[];
  readonly timeoutSeconds: number;
  readonly verbose: boolean;
  /** The programs are the examples in docstrings. */
  readonly isOfExamples: boolean;
  /** For the builders. */
  readonly buildFlags: readonly string[];
}

type Verdict = ProgramOutcome & Partial<Log>;

const ADVICE_ON_MAIN = `Import 'TestSuite' from 'std.testing', and add:
def main() raises:
    TestSuite.discover_tests[__functions_in_module()]().run()`;

/** What a program was made from, and what came of it. */
interface History {
  readonly observations: readonly Observation[];
  /** Stands for its code, if it has any. */
  readonly code?: string;
  readonly verdict: Verdict;
}

/** What the programs of one run share. */
interface Bench {
  readonly toolchain: Toolchain;
  readonly native: NativeBuilder;
  readonly running: Turns;
  readonly folder: string;
  readonly stop: AbortSignal;
}

/** How far a build has come. With a `verdict` it is over. */
interface Built extends Partial<History> {
  readonly observations: readonly Observation[];
  readonly executable?: string;
  readonly output: string;
}

function secondsSince(start: number): string {
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

function abortion(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(new Lost("SIGKILL", ""))));
}

/** One serves all the rounds of a watch, and runs again only the programs whose code has changed. */
export class Tester {
  private readonly builders: Builders;
  private histories = new Map<string, History>();

  constructor(
    private readonly invocation: Invocation,
    private readonly request: TestRequest,
  ) {
    const { installation, workspace } = invocation;
    this.builders = new Builders(kilnCommand(installation.root), request.buildFlags, workspace.options.jobs);
  }

  get observations(): Observation[] {
    const all = [...this.histories.values()].flatMap(({ observations }) => observations);
    return [...new Map(all.map((each) => [each.join("\0"), each])).values()];
  }

  async run(): Promise<Exit> {
    const { installation, revision, flags } = this.invocation;
    const { options } = revision;
    if (flags.junit) checkOutputPath(flags.junit);
    const programs = (this.request.isOfExamples ? findExamples : findPrograms)(
      revision,
      this.request.paths,
      this.request.filters,
    );
    revision.requireSuccess();
    const toolchain = await toolchainFor(installation, requireClang(await findClang(installation)), options.target);
    const start = performance.now();
    const stale = new Set(changesTo(this.observations).map((each) => each.join("\0")));
    const isDue = ({ path, lacksMain }: Program): boolean =>
      lacksMain || (this.histories.get(path)?.observations.some((each) => stale.has(each.join("\0"))) ?? true);
    const due = programs.filter(isDue);
    this.histories = new Map([...this.histories].filter(([path]) => programs.some((program) => program.path === path)));
    let [finished, ran] = [0, 0];
    await interruptible((stop) =>
      withScratchFolder(async (folder) => {
        // A build that has timed out may leave a clang behind.
        const over = new AbortController();
        setMaxListeners(0, over.signal);
        stop.addEventListener("abort", () => over.abort());
        const running = new Turns(options.jobs);
        const { cache } = installation;
        const native = new NativeBuilder("exe", toolchain, options, { folder, stop: over.signal, cache });
        // More are under way than can run, so that clang has work while a builder is at the next program.
        await mapInParallel(due, 2 * options.jobs, async (program, index) => {
          const began = performance.now();
          const history = stop.aborted
            ? undefined
            : await this.buildAndRun(program, index, { toolchain, native, running, folder, stop });
          if (history === undefined || stop.aborted) return;
          const isNew = history.verdict !== this.histories.get(program.path)?.verdict;
          this.histories.set(program.path, history);
          finished++;
          if (isNew) ran++;
          if (isNew) this.show(history.verdict, `[${finished}/${due.length}]`, began);
        }).finally(() => over.abort());
        if (stop.aborted) this.end();
      }),
    );
    const verdicts = programs.flatMap(({ path }) => this.histories.get(path)?.verdict ?? []);
    if (flags.junit) writeReport(flags.junit, junitReport(verdicts));
    if (flags.coverage) showCoverage(revision.sources, verdicts, this.observations);
    return this.sumUp(programs, programs.length - ran, start);
  }

  end(): void {
    this.builders.end();
  }

  private show({ path, failure, output }: Verdict, progress: string, began: number): void {
    const paint = painterFor(1);
    const result = failure ? `${paint("error", "FAIL")} ${path}: ${failure}` : `${paint("fix", "PASS")} ${path}`;
    const details = (failure || this.request.verbose) && output ? `${output.trimEnd().replace(/^/gm, "    ")}\n` : "";
    print(1, `${progress} ${result} (${secondsSince(began)})\n${details}`);
  }

  private sumUp(programs: readonly Program[], unaffected: number, start: number): Exit {
    const failures = programs.flatMap(({ path }) => {
      const failure = this.histories.get(path)?.verdict.failure;
      return failure ? [`  ${path}: ${failure}\n`] : [];
    });
    const counts = `${programs.length - failures.length} passed, ${failures.length} failed`;
    const kept = unaffected > 0 ? `; ${unaffected} of them not affected, and not run again` : "";
    print(
      1,
      `\n${failures.length > 0 ? `Failed:\n${failures.join("")}` : ""}${counts}${kept} (${secondsSince(start)})\n`,
    );
    return failures.length > 0 ? ExitStatus.failure : ExitStatus.success;
  }

  private async buildAndRun(program: Program, index: number, bench: Bench): Promise<History> {
    const { path, args, lacksMain } = program;
    if (lacksMain) {
      const observations: Observation[] = [["content", resolve(path), ask("content", path)]];
      return {
        observations,
        verdict: { path, failure: "has tests, but no 'main' to run them", output: ADVICE_ON_MAIN },
      };
    }
    const { timeoutSeconds, verbose, cwd } = this.request;
    const {
      executable = "",
      output,
      verdict,
      ...built
    } = await this.build(
      program,
      join(bench.folder, executableName(`test${index}`, bench.toolchain.target.triple)),
      bench,
    );
    if (verdict) return { ...built, verdict };
    const { coverage, junit } = this.invocation.flags;
    const [command, ...words] = [...runnerFor(this.invocation.installation.root, bench.toolchain), executable, ...args];
    const run = (env?: NodeJS.ProcessEnv): Promise<Outcome> =>
      runTool(command, words, { stop: bench.stop, timeoutSeconds, env, cwd });
    const [ran, log] = await bench.running.take(async () =>
      coverage || junit ? withLog(run) : ([await run()] as const),
    );
    rmSync(executable, { force: true });
    const failure = ran.timedOut
      ? `timed out after ${timeoutSeconds} s`
      : ran.exit === 0
        ? undefined
        : describeExit(ran.exit);
    return {
      ...built,
      verdict: { ...log, path, failure, seconds: ran.seconds, output: verbose ? output + ran.output : ran.output },
    };
  }

  private async build({ path, example }: Program, spare: string, { toolchain, native, stop }: Bench): Promise<Built> {
    const { installation, workspace, format } = this.invocation;
    const { timeoutSeconds } = this.request;
    const render = (reports: readonly Report[]): string => renderReports(reports, format, (_, text) => text);
    const key = example
      ? undefined
      : buildKey(installation, workspace.options, { path, kind: "exe", isTest: true }, toolchain);
    const earlier = this.histories.get(path);
    const known = key === undefined ? undefined : findBuild(installation.cache, key);
    if (known) {
      const { observations, warnings } = known.record;
      explainRefusal(`write '${spare}'`, () => writeFileSync(spare, known.bytes, { mode: 0o700 }));
      return this.unlessSame(
        { observations, code: known.record.artifact, executable: spare, output: render(warnings) },
        earlier,
      );
    }

    const limit = new AbortController();
    const giveUp = (): void => limit.abort();
    let timer: NodeJS.Timeout | undefined;
    let observations: readonly Observation[] = [
      ["content", resolve(path), ask("content", path)],
      ...(earlier?.observations ?? []).map(([question, file]): Observation => [question, file, ask(question, file)]),
    ];
    const failed = (failure: string, output: string): Built => ({
      observations,
      output,
      verdict: { path, failure, output },
    });
    stop.addEventListener("abort", giveUp);
    try {
      const lowered = await this.builders.lower(example ?? { path }, () => {
        timer = setTimeout(giveUp, timeoutSeconds * 1000);
        return limit.signal;
      });
      observations = [...lowered.observations, toolchain.clang.stamp];
      const output = render(lowered.reports) + lowered.timing;
      if (lowered.parts === undefined) return failed("did not build", output);
      const parts = lowered.parts.map((part) => ({ ...part, text: () => part.text }));
      const executable = await Promise.race([native.build(parts), abortion(limit.signal)]);
      const bytes = readFileSync(executable);
      keepBuild(installation.cache, key, { bytes, warnings: lowered.reports, observations });
      return this.unlessSame({ observations, code: digestOf(bytes), executable, output }, earlier);
    } catch (thrown) {
      if (thrown instanceof Lost)
        return failed(
          `its build ${limit.signal.aborted ? `timed out after ${timeoutSeconds} s` : describeExit(thrown.exit)}`,
          thrown.output,
        );
      const complaint = complaintOfAssembly(thrown);
      if (complaint && reportAssembly(complaint, this.invocation.revise(), { path, kind: "exe" }, toolchain))
        return failed("did not build", render(this.invocation.revision.reports));
      const problem = thrown instanceof Abandoned ? thrown.problem : undefined;
      return failed(
        "did not build",
        render(problem ? toReports([{ ...problem, severity: "error" }]) : [bugReport(installation, path, thrown)]),
      );
    } finally {
      clearTimeout(timer);
      stop.removeEventListener("abort", giveUp);
    }
  }

  /** The same executable keeps its verdict. */
  private unlessSame(built: Built, earlier: History | undefined): Built {
    return earlier !== undefined && earlier.code === built.code ? { ...built, verdict: earlier.verdict } : built;
  }
}
