/** Elaboration: from some roots to the concrete functions that they reach. */

import type { Location, Operation } from "../ir/operation.ts";
import { cleanUpInstance } from "../passes/simplify.ts";
import type { Problem } from "../support/diagnostics.ts";
import { Abandoned, type Diagnostics } from "../support/diagnostics.ts";
import { asExcess, Excess } from "../support/excess.ts";
import type { Term } from "../terms/term.ts";
import type { Trail } from "./instance-errors.ts";
import { explainFailure } from "./instance-errors.ts";
import { InstanceNames } from "./instance-names.ts";
import { Instantiator } from "./instantiate.ts";
import { type Maker, makeAll, type Request, requestFor, trailTo, type Visit } from "./requests.ts";
import type { Instance, Resolver } from "./resolver.ts";

export interface ElaborationOptions {
  readonly maximumDepth?: number;
  /** How many rounds one `comptime for` may have. */
  readonly maximumRounds?: number;
  /** False leaves each function just as it was cloned. */
  readonly cleanUp?: boolean;
  /** These are known to be sound, with all that they reach, and are left out. */
  readonly sound?: ReadonlySet<Instance>;
  /** Told of each instance once it is made, with a time that includes checking its generator, if it was the first. */
  readonly onInstance?: (name: string, milliseconds: number) => void;
}

export const DEFAULT_MAXIMUM_ROUNDS = 1 << 16;

/** Words what a later stage found wrong at a place in a function, as if elaboration had found it. */
export type Explain = (problem: Problem, func: Operation, location: Location | undefined) => Problem;

/** Complete only if no error was reported. */
export interface ConcreteModule {
  readonly functions: Operation[];
  /** What each function was made for. */
  readonly requests: ReadonlyMap<Operation, Request>;
  /** The function that a call means, by its `callee`. */
  readonly callees: ReadonlyMap<Term, Operation>;
  /** The function behind a root or a pointer, by its instance's reference. It takes no hidden arguments. */
  readonly entries: ReadonlyMap<Term, Operation>;
  readonly explain: Explain;
}

export interface Instantiated {
  /** Absent if it failed, which has been reported. */
  readonly func: Operation | undefined;
  readonly needs: readonly Request[];
}

/** Makes one function. `from` tells how it came to be needed, should it fail. */
export function instantiate(
  resolver: Resolver,
  { instance, detached }: Pick<Request, "instance" | "detached">,
  nameOf: (instance: Instance) => string,
  from: () => Trail | undefined,
  diagnostics: Diagnostics,
  { maximumRounds = DEFAULT_MAXIMUM_ROUNDS, cleanUp = true, onInstance }: ElaborationOptions,
): Instantiated {
  const start = performance.now();
  const needs: Request[] = [];
  const instantiator = new Instantiator(resolver, instance, maximumRounds, (needed, isEntry, location) =>
    needs.push(requestFor(needed, isEntry, location)),
  );
  const func = diagnostics.attempt(() => {
    // What is wrong with the generator itself has nothing to do with this instance.
    const name = nameOf(instance);
    try {
      const concrete = instantiator.run(name, detached);
      if (cleanUp) cleanUpInstance(concrete, resolver.terms);
      onInstance?.(name, performance.now() - start);
      return concrete;
    } catch (thrown) {
      const explained = (problem: Problem): Problem =>
        explainFailure(problem, { instance, location: instantiator.location, from: from() });
      const excess = asExcess(thrown);
      if (excess) throw new Excess(explained(excess.problem));
      throw thrown instanceof Abandoned && thrown.problem ? new Abandoned(explained(thrown.problem)) : thrown;
    }
  });
  return { func, needs };
}

export function elaborate(
  resolver: Resolver,
  roots: readonly Term[],
  diagnostics: Diagnostics,
  options: ElaborationOptions = {},
): ConcreteModule {
  const visits = new Map<Operation, Visit<Request>>();
  const callees = new Map<Term, Operation>();
  const entries = new Map<Term, Operation>();
  const names = new InstanceNames();
  const maker: Maker<Request> = {
    keyOf: ({ instance, detached }) => (detached ? instance.reference : instance),
    isGeneric: ({ instance }) => instance.reference.args.length > 0,
    requestOf: ({ need }) => need,
    make(visit) {
      const { instance, detached } = visit.need;
      if (options.sound?.has(instance)) return { needs: [], hasFailed: false };
      const from = (): Trail | undefined => trailTo(visit, maker);
      const { func, needs } = instantiate(resolver, visit.need, (each) => names.next(each), from, diagnostics, options);
      if (func) {
        visits.set(func, visit);
        if (!detached) callees.set(instance.reference, func);
        if (detached || instance.environments.length === 0) entries.set(instance.reference, func);
      }
      return { needs, hasFailed: func === undefined };
    },
  };
  const requests = roots.map((root) => requestFor(resolver.instance(root), true));
  makeAll(requests, maker, diagnostics, options.maximumDepth);

  const explain: Explain = (problem, func, location = func.location) => {
    const visit = visits.get(func);
    return visit
      ? explainFailure(problem, { instance: visit.need.instance, location, from: trailTo(visit, maker) })
      : problem;
  };
  const madeFor = new Map(Array.from(visits, ([func, { need }]) => [func, need]));
  return { functions: [...visits.keys()], requests: madeFor, callees, entries, explain };
}
