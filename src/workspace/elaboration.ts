/** Making a checked program concrete for a target. Here it is all made at once, for those who want all of its IR. */

import type { ConcreteModule, ElaborationOptions } from "../elaborate/elaborator.ts";
import { elaborate } from "../elaborate/elaborator.ts";
import { Resolver } from "../elaborate/resolver.ts";
import type { Host } from "../interpret/host/host.ts";
import { Interpreter } from "../interpret/interpreter.ts";
import { Block, type Operation } from "../ir/operation.ts";
import type { Pass } from "../ir/pass.ts";
import { runPasses } from "../ir/pass.ts";
import { printOperations } from "../ir/print.ts";
import type { Program, Target } from "../ir/program.ts";
import { verify, verifyAll } from "../ir/verify.ts";
import { contractFloats } from "../passes/fuse-fma.ts";
import { hoistChecks } from "../passes/hoist-checks.ts";
import { Abandoned, fail } from "../support/diagnostics.ts";
import { deviceTarget, hostTarget } from "../targets/accelerators.ts";
import type { Term } from "../terms/term.ts";
import { Evaluations } from "./evaluations.ts";
import { impliedAccelerators, Kernels, type Launchers, type Nested } from "./kernels.ts";
import { Identities } from "./records/identities.ts";
import type { Checked, Revision } from "./revision.ts";
import type { InstanceTiming } from "./statistics.ts";
import { recordElaboration } from "./statistics.ts";
import type { Timing } from "./timing.ts";

/** Exports are always kept. Under `exports`, `main` is needed only if there are none. */
export type Roots = "main" | "exports";

/** As a shell reports SIGABRT. */
const ABORT_STATUS = 134;

function requireValid(func: Operation): void {
  const [problem] = verify(func);
  if (problem) throw new Error(`invalid concrete IR: ${problem.message}\n${printOperations([func])}`);
}

/** Library functions are checked when elaboration first asks for them, and that time is not elaboration's. */
function withTimedChecking(program: Program, timing: Timing): Program {
  return {
    terms: program.terms,
    generator: (symbol) => timing.measure("check on demand", () => program.generator(symbol)),
    symbol: program.symbol.bind(program),
    erase: program.erase.bind(program),
    fields: program.fields.bind(program),
    minimumAlignment: program.minimumAlignment.bind(program),
    lifecycle: program.lifecycle.bind(program),
  };
}

/** What makes terms and functions concrete for one target. */
export class Elaboration {
  readonly resolver: Resolver;
  readonly interpreter: Interpreter;
  readonly identities: Identities;
  readonly evaluations: Evaluations;
  readonly settings: ElaborationOptions;
  private readonly made: InstanceTiming[] = [];

  /** With a `host`, the result can also be run in the interpreter. */
  constructor(
    readonly checked: Checked,
    readonly target: Target,
    host?: Host,
  ) {
    const { frontend, revision } = checked;
    const { timing, workspace } = revision;
    const { defines, limits, callCache, hotThreshold } = revision.options;
    this.identities = new Identities(workspace.digest, (span) => frontend.dependencies.unitAt(span));
    this.evaluations = new Evaluations(checked, this.identities, target, !target.features.has("kernel"));
    const options = { limits, callCache, hotThreshold, host, sharing: callCache ? this.evaluations : undefined };
    const program = timing.detailed ? withTimedChecking(frontend, timing) : frontend;
    this.resolver = new Resolver(
      program,
      target,
      defines,
      (resolver) => new Interpreter(resolver, options),
      limits.instances,
    );
    // That is the engine which has just been made.
    this.interpreter = this.resolver.engine as Interpreter;
    this.settings = {
      maximumDepth: limits.instantiationDepth,
      maximumRounds: limits.unrolledRounds,
      onInstance: (name, milliseconds) => {
        this.made.push({ name, milliseconds });
        timing.progress?.(`making instance ${this.made.length}`);
      },
    };
  }

  /** What `roots` reach, after the passes. It is incomplete if an error has been reported. */
  whole(roots: readonly Term[], passes: readonly Pass[], sound?: ElaborationOptions["sound"]): ConcreteModule {
    const { timing, diagnostics } = this.checked.revision;
    const module = timing.measure("elaborate", () =>
      elaborate(this.resolver, roots, diagnostics, { ...this.settings, sound }),
    );
    if (diagnostics.errorCount === 0) this.transform(module.functions, passes);
    return module;
  }

  /** `passes` are those of plug-ins. Ours take each function alone. */
  transform(functions: readonly Operation[], passes: readonly Pass[] = []): void {
    const { resolver } = this;
    const { terms, target } = resolver;
    const { timing, diagnostics, options } = this.checked.revision;
    if (options.verify) functions.forEach(requireValid);
    timing.measure("passes", () => {
      if (passes.length > 0) {
        const block = new Block(undefined);
        for (const func of functions) block.insert(func);
        runPasses(block, passes, { terms, diagnostics }, { verify: () => verifyAll(functions) });
      }
      if (options.contract) contractFloats(functions, terms, target);
      if (options.optimization < 2) return;
      for (const func of functions) hoistChecks(func, terms, (type) => !resolver.isTrivial(type, "destroy"));
      if (options.verify) functions.forEach(requireValid);
    });
  }

  /** Elaborates each kernel that the host's functions launch, for each of its devices. */
  kernelsOf(host: Launchers, passes: readonly Pass[]): Kernels {
    const { checked } = this;
    const { options, diagnostics, timing } = checked.revision;
    const devices = new Map<string, Elaboration>();
    const kernels = new Kernels(host, this.resolver, options.accelerators, diagnostics, (accelerator, root): Nested => {
      const device =
        devices.get(accelerator.name) ??
        new Elaboration(checked, deviceTarget(accelerator, checked.job.target ?? this.target));
      devices.set(accelerator.name, device);
      return { module: device.whole([root], passes), resolver: device.resolver };
    });
    if (timing.detailed) recordElaboration(timing, this.made, this.interpreter.statistics, checked.frontend.terms.size);
    checked.revision.requireSuccess();
    return kernels;
  }
}

export interface Goal {
  readonly path: string;
  readonly machine: Target;
  readonly roots: Roots;
}

/** A checked program, and where its elaboration starts. */
export interface Start {
  readonly checked: Checked;
  /** Absent in a library. */
  readonly entry: Term | undefined;
  readonly roots: readonly Term[];
  /** Makes the host's functions. It needs the drivers of the devices that its launches name, so it may take two goes. */
  forHost<T extends { readonly launchers: Launchers }>(make: (target: Target) => T): T;
}

export function startOf(revision: Revision, { path, machine, roots }: Goal, isNative: boolean): Start {
  const { accelerators, sanitizeGpu } = revision.options;
  const gpu = accelerators.find(({ vendor }) => vendor !== "cpu");
  if (gpu && sanitizeGpu)
    fail("bad-flags", undefined, `--sanitize gpu works on the CPU device, so it cannot check kernels on '${gpu.name}'`);
  const target = hostTarget(machine, accelerators, sanitizeGpu);
  const checked = revision.check(path, { target, isNative });
  revision.requireSuccess();
  const { frontend, job } = checked;
  const exports = revision.timing.measure("check", () => frontend.exports());
  const needsMain = roots === "main" || exports.length === 0;
  const entry = needsMain ? revision.timing.measure("check", () => frontend.entryPoint(job.path)) : undefined;
  revision.requireSuccess();
  return {
    ...{ checked, entry, roots: entry ? [entry, ...exports] : exports },
    forHost(make) {
      const first = make(target);
      const implied = accelerators.length === 0 ? impliedAccelerators(first.launchers) : [];
      return implied.length > 0 ? make(hostTarget(machine, implied, sanitizeGpu)) : first;
    },
  };
}

/** A whole program, made concrete. */
export interface Elaborated {
  readonly elaboration: Elaboration;
  readonly module: ConcreteModule;
  readonly entry: Term | undefined;
  readonly kernels: Kernels;
}

export function elaborateWhole(
  revision: Revision,
  goal: Goal,
  { host, passes = [] }: { readonly host?: Host; readonly passes?: readonly Pass[] } = {},
): Elaborated {
  const { checked, entry, roots, forHost } = startOf(revision, goal, false);
  const { elaboration, launchers: module } = forHost((target) => {
    const elaboration = new Elaboration(checked, target, host);
    return { elaboration, launchers: elaboration.whole(roots, passes) };
  });
  return { elaboration, module, entry, kernels: elaboration.kernelsOf(module, passes) };
}

/** Runs `main`, and gives its exit status. An abort is reported, and has the status of a native one. */
export function interpret({ elaboration, entry, kernels }: Elaborated, argv: string[]): number {
  const { timing, diagnostics, crew } = elaboration.checked.revision;
  if (entry === undefined) throw new Error("a library has no entry point to run");
  crew?.dismiss();
  try {
    return timing.measure("interpret", () =>
      elaboration.interpreter.runMain(entry, argv, (root) => kernels.onCpuDevice(root)),
    );
  } catch (thrown) {
    if (!(thrown instanceof Abandoned) || thrown.problem?.code !== "aborted") throw thrown;
    diagnostics.error(thrown.problem);
    return ABORT_STATUS;
  }
}
