/**
 * The interpreter: it runs parametric IR without cloning it, for compile-time calls and for whole programs.
 *
 * Each evaluation has memory of its own and sees nothing outside, so its result depends on its term alone and can
 * be cached on that. Code and constants are shared by all evaluations.
 */

import { showBriefly } from "../elaborate/instance-names.ts";
import type { Engine, Instance, Resolver } from "../elaborate/resolver.ts";
import { Abandoned, fail } from "../support/diagnostics.ts";
import type { Term } from "../terms/term.ts";
import type { Routine } from "./code.ts";
import { type KernelFinder, Launches } from "./device/launches.ts";
import { evaluate } from "./evaluate.ts";
import type { Host } from "./host/host.ts";
import { ProgramExit } from "./host/libc.ts";
import { HotTier } from "./hot/tier.ts";
import { type Limits, Machine, type Surroundings } from "./machine.ts";
import { NULL, POINTER_SIZE, Pointer, textAt } from "./memory/allocation.ts";
import { asLane, asPointer } from "./memory/codecs.ts";
import { World } from "./memory/thaw.ts";
import { routineFor } from "./translate.ts";

export type { Limits };

export const DEFAULT_LIMITS: Limits = { steps: 2_000_000_000, memory: 512 * 2 ** 20, depth: 200_000, nesting: 2048 };

/** A running program may take as long as it likes, and has more memory. */
const PROGRAM_LIMITS: Partial<Limits> = { steps: Number.POSITIVE_INFINITY, memory: 2 ** 31 - 1 };

/** Passes the results of heavy evaluations between interpreters. Light ones never reach it. */
export interface Sharing {
  /** Is asked again after each batch of steps. It may throw, to give the evaluation up for now. */
  find(interpreter: Interpreter, evaluation: Term): Term | undefined;
  keep(interpreter: Interpreter, evaluation: Term, value: Term): void;
}

export interface InterpreterOptions {
  /** For compile-time evaluation. Of these, a running program is held to `depth` alone. */
  readonly limits?: Partial<Limits>;
  /** On unless it is `false`. */
  readonly callCache?: boolean;
  /** How many calls or rounds make a function or a loop hot. With 0, all code is compiled before it runs. */
  readonly hotThreshold?: number;
  readonly sharing?: Sharing;
  /** Only `runMain` uses it. */
  readonly host?: Host;
}

export interface EvaluationTiming {
  readonly term: Term;
  /** Includes the evaluations that it waited for. */
  readonly milliseconds: number;
  readonly steps: number;
}

export interface InterpreterStatistics {
  /** One for each evaluation that gave a value. */
  readonly evaluations: EvaluationTiming[];
  /** How often the call cache had the answer. */
  hits: number;
  /** How many heavy results came from another thread or build. */
  shared: number;
  /** How many heap allocations the last program that returned from `main` had not freed. */
  leaked: number;
}

/** Evaluations nest on the JavaScript stack this deep at most. */
const NESTED_ON_STACK = 32;

/** From here on, an evaluation takes longer than looking it up. */
const HEAVY_STEPS = 8_000_000;

/** Ends an evaluation whose value has turned up elsewhere. */
class Found {
  constructor(readonly value: Term) {}
}

/** Unwinds to the outermost evaluation, which works `term` out first and then starts again. */
class Postponed {
  constructor(readonly term: Term) {}
}

export interface Ending {
  readonly status: number;
  /** It called `exit`, and did not return. */
  readonly hasExited: boolean;
}

export class Interpreter implements Engine, Surroundings {
  readonly world: World;
  readonly tier: HotTier;
  readonly cachesCalls: boolean;
  readonly statistics: InterpreterStatistics = { evaluations: [], hits: 0, shared: 0, leaked: 0 };
  /** Every instance that any evaluation has entered. */
  readonly instancesRun: Instance[] = [];
  private readonly limits: Limits;
  private readonly routines = new Map<Instance, Routine>();
  private readonly answers = new Map<Term, Term | Abandoned>();
  /** The evaluations in progress, outermost first. */
  private readonly active: Term[] = [];
  /** How many evaluations have been unwound, and wait to start again. */
  private unwound = 0;

  constructor(
    private readonly resolver: Resolver,
    private readonly options: InterpreterOptions = {},
  ) {
    this.world = new World(resolver);
    this.tier = new HotTier(this.world, options.hotThreshold);
    this.cachesCalls = options.callCache !== false;
    const { steps, memory, depth, nesting } = options.limits ?? {};
    this.limits = {
      steps: steps ?? DEFAULT_LIMITS.steps,
      memory: memory ?? DEFAULT_LIMITS.memory,
      depth: depth ?? DEFAULT_LIMITS.depth,
      nesting: nesting ?? DEFAULT_LIMITS.nesting,
    };
  }

  run(term: Term): Term {
    const known = this.answers.get(term);
    if (known) this.statistics.hits++;
    const answer = known ?? (this.active.length === 0 ? this.outermost(term) : this.nested(term));
    if (answer instanceof Abandoned) throw answer;
    return answer;
  }

  readText(pointer: Term, length: number): string {
    return this.within(this.machine(), (machine) => textAt(asPointer(machine.thawing().datum(pointer)), length));
  }

  /** Runs the entry point of a program, whose name is the first of `argv`, and gives its exit status. */
  runMain(entry: Term, argv: readonly string[], kernels: KernelFinder = () => []): number {
    return this.within(this.programMachine(), (machine) => this.runOn(machine, entry, argv, kernels).status);
  }

  programMachine(): Machine {
    return new Machine(this, { ...this.limits, ...PROGRAM_LIMITS }, false, this.options.host);
  }

  /** Entry points that are run one after another on a machine share its memory. */
  runOn(machine: Machine, entry: Term, argv: readonly string[], kernels: KernelFinder): Ending {
    const { world } = this;
    machine.launches = new Launches(machine, kernels);
    machine.unwound.length = 0;
    machine.raised = false;
    const pointers = [...argv.map((argument) => world.text(argument)), NULL];
    const table = machine.arena.allocate("persistent", pointers.length * POINTER_SIZE, POINTER_SIZE);
    for (const [i, pointer] of pointers.entries()) world.addresses.store(table, i * POINTER_SIZE, pointer);
    try {
      const { value } = machine.call(this.routineOf(this.resolver.instance(entry)), [
        argv.length,
        new Pointer(table, 0),
      ]);
      this.statistics.leaked = machine.arena.unfreed;
      return { status: Number(asLane(value)) & 0xff, hasExited: false };
    } catch (thrown) {
      if (thrown instanceof ProgramExit) return { status: thrown.status, hasExited: true };
      throw thrown;
    }
  }

  routineOf(instance: Instance): Routine {
    let routine = this.routines.get(instance);
    if (routine === undefined) {
      routine = routineFor(this.world, instance);
      this.routines.set(instance, routine);
      this.instancesRun.push(instance);
    }
    return routine;
  }

  private machine(): Machine {
    return new Machine(this, this.limits, true, undefined);
  }

  private within<T>(machine: Machine, work: (machine: Machine) => T): T {
    if (this.resolver.target.pointerWidth !== 8 * POINTER_SIZE) {
      fail("unsupported-target", undefined, "code can be interpreted only for targets with 64-bit pointers");
    }
    try {
      return this.world.addresses.apart(() => work(machine));
    } finally {
      this.tier.close(machine.arena);
    }
  }

  private outermost(term: Term): Term | Abandoned {
    const waiting = [term];
    for (;;) {
      const next = waiting[waiting.length - 1];
      this.unwound = (waiting.length - 1) * NESTED_ON_STACK;
      try {
        const answer = this.answer(next);
        if (next === term) {
          if (!this.cachesCalls) this.answers.clear();
          return answer;
        }
        // Even without the cache, what waited for it must find it.
        this.answers.set(next, answer);
        waiting.pop();
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown;
        waiting.push(thrown.term);
      }
    }
  }

  private nested(term: Term): Term | Abandoned {
    if (this.active.includes(term)) {
      fail("recursive-evaluation", undefined, `the value of '${showBriefly(term)}' depends on itself`);
    }
    const { nesting } = this.limits;
    if (this.unwound + this.active.length >= nesting) {
      const message = `compile-time calls wait for one another more than the limit of ${nesting} deep`;
      fail("nesting-limit", undefined, `${message}; end the recursion with 'comptime if'`);
    }
    if (this.active.length === NESTED_ON_STACK) throw new Postponed(term);
    return this.answer(term);
  }

  /** Failures are cached too: finding an endless loop once takes long enough. */
  private answer(term: Term): Term | Abandoned {
    const start = performance.now();
    const machine = this.machine();
    const { sharing } = this.options;
    machine.onProgress = () => {
      const value = machine.steps >= HEAVY_STEPS ? sharing?.find(this, term) : undefined;
      if (value) throw new Found(value);
    };
    let answer: Term | Abandoned;
    this.active.push(term);
    try {
      answer = this.within(machine, () => evaluate(machine, this, term));
      this.statistics.evaluations.push({ term, milliseconds: performance.now() - start, steps: machine.steps });
      this.world.notePlacesIn(answer);
      if (machine.steps >= HEAVY_STEPS) sharing?.keep(this, term, answer);
    } catch (thrown) {
      if (thrown instanceof Found) this.statistics.shared++;
      else if (!(thrown instanceof Abandoned)) throw thrown;
      answer = thrown instanceof Found ? thrown.value : thrown;
    } finally {
      this.active.pop();
    }
    if (this.cachesCalls) this.answers.set(term, answer);
    return answer;
  }
}
