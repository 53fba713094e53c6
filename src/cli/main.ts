/** The grammar of the command line. Each command's work is in a file of its own. */

import { Command, CommanderError, Option } from "commander";
import type { EmitKind } from "../driver/build.ts";
import { statusOf } from "../driver/files.ts";
import type { Installation } from "../driver/installation.ts";
import { loadPasses } from "../driver/plugins.ts";
import { Repositories } from "../driver/repositories.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import { build, DEFAULT_OUTPUT } from "./build.ts";
import { buildDevice } from "./build-device.ts";
import { buildJavaScript, WASI } from "./build-javascript.ts";
import { check } from "./check.ts";
import { type Debugger, debug } from "./debug.ts";
import { addDoc } from "./doc.ts";
import { doctor, doctorGpu } from "./doctor.ts";
import { explain } from "./explain.ts";
import { fix } from "./fix.ts";
import {
  acceleratorOption,
  addBuildingFlags,
  addCheckingFlags,
  append,
  type Flags,
  jobsOption,
  positiveInteger,
} from "./flags.ts";
import { addFormat } from "./format.ts";
import { ExitStatus, Invocation } from "./invocation.ts";
import { addLsp } from "./lsp.ts";
import { inOwnSpelling } from "./mojo-flags.ts";
import { addOpt } from "./opt.ts";
import { addPlayground } from "./playground.ts";
import { addPrecompile } from "./precompile.ts";
import { addProjectCommands, pathsOrProject, projectFolder, testFoldersOf } from "./project.ts";
import { isTerminal, print } from "./render.ts";
import { repl } from "./repl.ts";
import { type RunRequest, run } from "./run.ts";
import { Tester } from "./test.ts";
import { BUILDER_COMMAND, serveBuilds } from "./test-builder.ts";
import { complain, helpFooter } from "./usage.ts";
import { type Round, watch } from "./watch.ts";

export { assist } from "../driver/threads/threads.ts";

/** Under `--watch`, the command is given the round that it is in. It searches the folders among `paths` for files. */
export type Perform = (
  flags: Flags,
  command: (invocation: Invocation, round?: Round) => Promise<Exit | undefined>,
  paths?: readonly string[],
) => Promise<void>;

const WATCH = ["--watch", "stay open, and do it again whenever a source file changes"] as const;

/** Beyond this, a timer would go off at once. */
const LONGEST_TIMEOUT_SECONDS = 2_000_000;

function addRun(kiln: Command, perform: Perform, args: readonly string[]): void {
  const command = kiln
    .command("run")
    .description("build a program and run it")
    .argument("<file>", "the source file that defines 'main'; flags come before it")
    .argument("[arguments...]", "for the program")
    .passThroughOptions()
    .option(...WATCH)
    .addOption(
      new Option("--profile", "show where the time goes, and write a flame graph").conflicts([
        "engine",
        "sanitize",
        "strip",
      ]),
    )
    .addOption(new Option("--engine <engine>", "the interpreter needs no clang").choices(["native", "interpreter"]));
  addBuildingFlags(command).action((file: string, rest: string[], flags: Flags & Pick<RunRequest, "engine">) => {
    const words = args.slice(0, args.length - rest.length);
    return perform(flags, (invocation, round) =>
      run(invocation, { argv: [file, ...rest], words, engine: flags.engine, whileRunning: round?.whileRunning }),
    );
  });
}

function addDebug(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("debug")
    .description("build a program at -O0, and open it in a debugger")
    .argument("<file>", "the source file that defines 'main'; flags come before it")
    .argument("[arguments...]", "for the program")
    .passThroughOptions()
    .addOption(new Option("--debugger <name>", "the first that is found, unless given").choices(["gdb", "lldb"]));
  addBuildingFlags(command).action((file: string, rest: string[], flags: Flags & { debugger?: Debugger }) =>
    perform({ O: "0", ...flags, g: true, strip: false }, (invocation) =>
      debug(invocation, [file, ...rest], flags.debugger),
    ),
  );
}

function addBuild(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("build")
    .description("build an executable or a library")
    .argument("<file>", "the source file that defines 'main' or has '@export' functions")
    .option("-o <path>", "where to write it; - for standard output")
    .addOption(
      new Option("--emit <kind>", "what to write")
        .choices([...Object.keys(DEFAULT_OUTPUT), "device", "js"])
        .default("exe"),
    )
    .option(...WATCH)
    .option("--depfile <path>", "also write the files that were read, as a rule for make or ninja")
    .option("--load <file>", "load a plug-in; may be repeated", append)
    .option("--pass <name>", "run a plug-in's pass on the concrete IR; may be repeated", append);
  addBuildingFlags(command).action(
    (
      file: string,
      flags: Flags & {
        emit: EmitKind | "device" | "js";
        o?: string;
        depfile?: string;
        load?: string[];
        pass?: string[];
      },
    ) =>
      perform(flags.emit === "js" ? { targetTriple: WASI, ...flags } : flags, async (invocation) => {
        if (flags.emit === "js") return buildJavaScript(invocation, file, flags.o, flags.depfile);
        const passes = await loadPasses(invocation.installation, flags.load ?? [], flags.pass ?? []);
        if (flags.emit === "device") return buildDevice(invocation, file, passes, flags.o);
        const depfile = flags.depfile === undefined ? undefined : { path: flags.depfile, plugIns: flags.load ?? [] };
        return build(invocation, { path: file, kind: flags.emit, output: flags.o, passes, depfile });
      }),
  );
}

function addCheck(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("check")
    .description("find mistakes without building")
    .argument("[paths...]", "files and folders; the project unless given")
    .option("--syntax-only", "only parse")
    .option(...WATCH)
    .addOption(jobsOption());
  addCheckingFlags(command).action((given: string[], flags: Flags & { syntaxOnly?: boolean }) => {
    const paths = pathsOrProject(command, given);
    return perform(flags, (invocation) => check(invocation, paths, flags.syntaxOnly === true), paths);
  });
}

function addFix(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("fix")
    .description("rewrite old spellings, and whatever else a warning has a fix for")
    .argument("[paths...]", "files and folders; the project unless given")
    .option("--check", "change nothing, and fail if there is something to fix");
  addCheckingFlags(command).action((given: string[], flags: Flags & { check?: boolean }) => {
    const paths = pathsOrProject(command, given);
    return perform(flags, (invocation) => fix(invocation, paths, flags.check === true));
  });
}

function addReportingFlags(command: Command): Command {
  return command
    .option("--coverage", "show which lines the tests ran, and write coverage/index.html and coverage/lcov.info")
    .option("--junit <file>", "write the results as JUnit's XML");
}

function addTest(kiln: Command, perform: Perform): void {
  const command = kiln
    .command("test")
    .description("build and run test programs")
    .argument("[paths...]", "test programs, and folders of test_*.mojo and *_test.mojo; the project's unless given")
    .option(
      "--filter <text>",
      "run only the programs whose path, or tests whose name, contains this; may be repeated",
      append,
    )
    .option("--timeout <seconds>", "give up on a build or a run after this long", positiveInteger, 300)
    .addOption(new Option("--doc", "run the examples in docstrings instead").conflicts(["watch", "coverage"]))
    .option("-v, --verbose", "show the output of programs that pass too")
    .option(...WATCH);
  const ownCount = command.options.length;
  addBuildingFlags(addReportingFlags(command));

  const buildFlags: string[] = [];
  for (const option of command.options.slice(ownCount)) {
    const flag = option.long ?? option.short ?? "";
    command.on(`option:${option.name()}`, (value: string) =>
      buildFlags.push(flag, ...(option.required ? [value] : [])),
    );
  }
  command.action(
    (given: string[], flags: Flags & { filter?: string[]; timeout: number; verbose?: boolean; doc?: boolean }) => {
      const cwd = given.length > 0 ? undefined : projectFolder(command);
      const paths = cwd === undefined ? given : flags.doc ? [cwd] : testFoldersOf(cwd);
      const timeoutSeconds = Math.min(flags.timeout, LONGEST_TIMEOUT_SECONDS);
      const request = {
        paths,
        cwd,
        filters: flags.filter ?? [],
        timeoutSeconds,
        verbose: flags.verbose === true,
        buildFlags,
        isOfExamples: flags.doc === true,
      };
      let tester: Tester | undefined;
      const test: Parameters<Perform>[1] = (invocation, round) => {
        tester ??= new Tester(invocation, request);
        return tester.run().finally(() => (round ? round.expect(tester?.observations ?? []) : tester?.end()));
      };
      return perform({ ...flags, timing: false }, test, paths);
    },
  );
  addBuildingFlags(addReportingFlags(kiln.command(BUILDER_COMMAND, { hidden: true }))).action((flags: Flags) =>
    perform(flags, serveBuilds),
  );
}

export async function main(installation: Installation, written: readonly string[]): Promise<Exit> {
  const args = written.length === 0 && isTerminal(0) ? ["repl"] : inOwnSpelling(written);
  let exit: Exit = ExitStatus.success;
  const perform: Perform = async (flags, command, paths = []) => {
    const invocation = new Invocation(installation, flags);
    const folders = paths.filter((path) => statusOf(path)?.isDirectory());
    exit = await (flags.watch
      ? watch(invocation, folders, (round) => command(invocation, round))
      : invocation.perform(() => command(invocation)));
  };

  const kiln: Command = new Command("kiln")
    .description("An independent compiler for Mojo. 'kiln FILE.mojo' is short for 'kiln run FILE.mojo'.")
    .version(`kiln ${installation.version}`, "--version")
    .option("--print-cache-location", "print the cache's folder")
    .option("--clear-cache", "empty the cache")
    .addHelpText("after", helpFooter(installation.root))
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print(1, text),
      writeErr: (text) => print(2, text),
      outputError: (text) => complain(kiln, impliesRun ? ["run"] : args, text),
    });
  addRun(kiln, perform, written);
  addBuild(kiln, perform);
  addCheck(kiln, perform);
  addTest(kiln, perform);
  addDebug(kiln, perform);
  addFormat(kiln, perform);
  addFix(kiln, perform);
  addProjectCommands(kiln, perform);
  addPrecompile(kiln, perform);
  addOpt(kiln, perform);
  addDoc(kiln, perform);
  const session = kiln.command("repl").description("run what is typed, an entry at a time; also a bare 'kiln'");
  addCheckingFlags(session).action((flags: Flags) => perform({ ...flags, targetAccelerator: [], jobs: 1 }, repl));
  addPlayground(kiln, perform);
  addLsp(kiln, installation);
  kiln
    .command("explain")
    .description("tell what a diagnostic's code means")
    .argument("[code]", "such as use-after-transfer; without it, all are listed")
    .action((code?: string) => perform({}, (invocation) => explain(invocation, code)));
  kiln
    .command("doctor")
    .description("tell what this machine can build and run")
    .option("--gpu", "run a self-test on the GPU")
    .addOption(acceleratorOption())
    .action((flags: Flags & { gpu?: boolean }) => perform(flags, flags.gpu ? doctorGpu : doctor));

  if (args.length === 1 && (args[0] === "--clear-cache" || args[0] === "--print-cache-location")) {
    await perform({}, async () => {
      const { cache } = installation;
      if (args[0] === "--clear-cache") for (const kept of [cache, new Repositories(cache.location)]) kept.clear();
      else print(1, `${cache.location}\n`);
      return ExitStatus.success;
    });
    return exit;
  }
  const isCommand = (word: string): boolean => kiln.commands.some((command) => command.name() === word);
  const impliesRun: boolean =
    !isCommand(args[0]) &&
    args.some((arg, i) => arg.endsWith(SOURCE_EXTENSION) && (i === 0 || args[0].startsWith("-")));
  kiln.hook("preSubcommand", () => {
    if (Object.keys(kiln.opts()).length > 0) kiln.error("error: the cache's flags take no command");
  });
  try {
    await kiln.parseAsync(impliesRun ? ["run", ...args] : args, { from: "user" });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) {
      // The help or the version could not be written, which is reported like the failure of a command.
      await perform({}, () => Promise.reject(thrown));
      return exit;
    }
    return thrown.exitCode === 0 ? ExitStatus.success : ExitStatus.wrongCall;
  }
  return exit;
}
