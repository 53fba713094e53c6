/**
 * A program's instances as records: each has its lowered code, and names the instances that it needs.
 *
 * So a build walks from record to record, and checks, instantiates and lowers only where one is missing or stale. No
 * term is stored. Where an instance must be made again, it is found by its name in the source, or else the instance
 * that asked for it is instantiated once more.
 */

import type { Declaration } from "../check/resolve/modules.ts";
import { DeviceCode } from "../dialects/device.ts";
import type { ConcreteModule, Explain, Instantiated } from "../elaborate/elaborator.ts";
import { instantiate } from "../elaborate/elaborator.ts";
import { explainFailure } from "../elaborate/instance-errors.ts";
import { instanceName } from "../elaborate/instance-names.ts";
import {
  type Maker,
  makeAll,
  type Outcome,
  type Request,
  requestFor,
  trailTo,
  type Visit,
} from "../elaborate/requests.ts";
import type { Instance } from "../elaborate/resolver.ts";
import { type Location, type Operation, walk } from "../ir/operation.ts";
import { containsOp } from "../passes/regions.ts";
import { Abandoned, Diagnostics } from "../support/diagnostics.ts";
import type { Unit } from "../syntax/units.ts";
import type { KernelSource } from "../targets/llvm/lower/lowering.ts";
import { FragmentLowering } from "../targets/llvm/parts/fragments.ts";
import type { Placed } from "../targets/llvm/parts/graph.ts";
import type { Fragment, Piece } from "../targets/llvm/parts/pieces.ts";
import type { Term } from "../terms/term.ts";
import { functionRef } from "../terms/values.ts";
import type { Elaboration } from "./elaboration.ts";
import { functionFinder } from "./function-finder.ts";
import type { Launchers } from "./kernels.ts";
import type { Dependencies } from "./records/dependencies.ts";
import { type Entry, type Read, textIn } from "./records/ledger.ts";
import type { Address, Records } from "./records/records.ts";
import type { Revision } from "./revision.ts";

/** `anchor` is the unit that it is filed with. It is `plain` if that unit is the very function. */
type Filing = readonly [name: string, home: string, anchor: string, kind: "plain" | "derived" | "generic"];

interface InstanceRecord {
  readonly needs: readonly Filing[];
  readonly pieces: readonly Piece[];
}

interface Need {
  readonly filing: Filing;
  /** Absent while it is known only from a record. */
  request?: Request;
}

/** A record has named something that the program does not have, so none of them is to be trusted. */
export class Misled extends Error {
  override readonly message = "a record names an instance that the program does not have";
}

function addressOf([name, home]: Filing): Address {
  return [home, name];
}

export class Instances implements Maker<Need> {
  readonly fragments: Placed[] = [];
  /** Of lowering, by symbol. One counts only if the program turns out to use that function. */
  readonly failures = new Map<string, Abandoned>();
  readonly lowering: FragmentLowering;
  /** Those that launch kernels are made in every build, and lowered once their kernels are. */
  private readonly waiting = new Map<Operation, Visit<Need>>();
  private readonly records: Records<InstanceRecord>;
  private readonly dependencies: Dependencies;
  private readonly revision: Revision;
  private readonly filings = new Map<string, Filing>();
  private readonly reinstantiated = new Map<Visit<Need>, readonly Request[]>();
  private kernels: KernelSource | undefined;

  constructor(
    readonly elaboration: Elaboration,
    private readonly trustsRecords: boolean = true,
  ) {
    const { checked, resolver, identities, target } = elaboration;
    this.revision = checked.revision;
    this.dependencies = checked.frontend.dependencies;
    const { defines, limits, callCache, contract, debug, sanitizer, coverage, optimization } = this.revision.options;
    const facts = [target, defines, limits, callCache, contract, debug, sanitizer, coverage, Math.min(optimization, 2)];
    this.records = this.revision.records("instances", facts, this.dependencies, this.revision.workspace.libraryLedgers);
    this.lowering = new FragmentLowering(resolver, {
      ...{ contract, sanitizer, naming: identities, digest: this.revision.workspace.digest },
      findFunction: debug ? functionFinder() : undefined,
      lineInUnit: !debug && target.features.has("trace.frames") ? (span) => identities.lineInUnit(span) : undefined,
      provesAliasing: optimization > 0,
      kernels: (op, host) => this.kernels?.(op, host) ?? [],
    });
  }

  get launchers(): Launchers {
    const explain: Explain = (problem, func, location) =>
      this.explainerOf(this.waiting.get(func))(problem, func, location);
    return { functions: [...this.waiting.keys()], explain };
  }

  /** Gathers the fragments of all that `roots` reach. They are incomplete if an error has been reported. */
  gather(roots: readonly Term[]): void {
    const { resolver, settings } = this.elaboration;
    const needs = roots.map((root) => this.needFor(requestFor(resolver.instance(root), true)));
    this.revision.timing.measure("elaborate", () =>
      makeAll(needs, this, this.revision.diagnostics, settings.maximumDepth),
    );
  }

  /** Lowers the functions that have waited for their kernels. */
  finish(kernels: KernelSource): void {
    this.kernels = kernels;
    for (const [func, visit] of this.waiting) this.lower(func, this.subjectOf(visit), this.explainerOf(visit));
  }

  /** The same for a program that has been elaborated whole. Nothing is recorded. */
  take({ requests, explain }: ConcreteModule, kernels: KernelSource): void {
    this.kernels = kernels;
    for (const [func, request] of requests) this.lower(func, request, explain);
  }

  keyOf({ filing: [name] }: Need): string {
    return name;
  }

  isGeneric({ filing }: Need): boolean {
    return filing[3] === "generic";
  }

  requestOf({ need, parent }: Visit<Need>): Request {
    const { identities } = this.elaboration;
    need.request ??=
      parent && this.needsOf(parent).find((request) => identities.ofInstance(request) === need.filing[0]);
    if (need.request === undefined) throw new Misled();
    return need.request;
  }

  make(visit: Visit<Need>): Outcome<Need> {
    const { records, revision } = this;
    const { filing } = visit.need;
    const known = this.trustsRecords ? records.find(addressOf(filing)) : undefined;
    const isHelper = revision.crew?.isHelper === true;
    // A helper leaves a function to the thread that checks it, and what is behind another's work to that thread.
    const isOthers = filing[3] === "plain" && visit.parent !== undefined;
    if (isHelper && (isOthers || known || !records.claim(addressOf(filing)))) return { needs: [], hasFailed: false };
    if (known) {
      this.place(filing, known.value.pieces, known);
      return { needs: known.value.needs.map((each) => ({ filing: each })), hasFailed: false };
    }
    if (!isHelper) records.claim(addressOf(filing));

    const errors = revision.diagnostics.errorCount;
    const request = this.subjectOf(visit);
    const { func, needs: requests } = this.instantiate(request, visit, revision.diagnostics);
    const needs = this.firstOfEach(requests).map((each) => this.needFor(each));
    if (func === undefined || revision.diagnostics.errorCount > errors) return { needs, hasFailed: func === undefined };
    this.elaboration.transform([func]);
    if (containsOp(func, ({ definition }) => definition === DeviceCode)) this.waiting.set(func, visit);
    else {
      const fragment = this.lower(func, request, this.explainerOf(visit));
      const value = fragment && { needs: needs.map((need) => need.filing), pieces: fragment.pieces };
      const entry =
        value && records.keep(addressOf(filing), this.readsOf(request.instance, func), value, fragment.texts);
      if (entry && isHelper) records.post(addressOf(filing), entry);
      const { frontend } = this.elaboration.checked;
      frontend.release(frontend.symbol(request.instance.symbol));
    }
    return { needs, hasFailed: false };
  }

  private firstOfEach(requests: readonly Request[]): Request[] {
    const seen = new Set<unknown>();
    return requests.filter(
      ({ instance, detached }) => seen.size < seen.add(detached ? instance.reference : instance).size,
    );
  }

  private instantiate(request: Request, visit: Visit<Need>, diagnostics: Diagnostics): Instantiated {
    const { resolver, settings } = this.elaboration;
    return instantiate(resolver, request, instanceName, () => trailTo(visit, this), diagnostics, settings);
  }

  private needsOf(visit: Visit<Need>): readonly Request[] {
    const needs =
      this.reinstantiated.get(visit) ?? this.instantiate(this.subjectOf(visit), visit, new Diagnostics()).needs;
    this.reinstantiated.set(visit, needs);
    return needs;
  }

  /** Like `requestOf`, but it need not tell where the instance was asked for. */
  private subjectOf(visit: Visit<Need>): Request {
    const [, home, anchor, kind] = visit.need.filing;
    const { checked, resolver } = this.elaboration;
    const module = visit.need.request === undefined && kind === "plain" ? this.dependencies.moduleAt(home) : undefined;
    const unit = module?.units.named(anchor);
    const declaration = module && unit && checked.frontend.functionOf(module, unit);
    return declaration
      ? requestFor(resolver.instance(functionRef(resolver.terms, declaration, [])), false)
      : this.requestOf(visit);
  }

  private explainerOf(visit: Visit<Need> | undefined): Explain {
    return (problem, func, location = func.location) =>
      visit
        ? explainFailure(problem, { instance: this.subjectOf(visit).instance, location, from: trailTo(visit, this) })
        : problem;
  }

  private lower(func: Operation, subject: Request, explain: Explain): Fragment | undefined {
    try {
      const fragment = this.revision.timing.measure("lower", () => this.lowering.lower(func, subject, explain));
      this.place(this.needFor(subject).filing, fragment.pieces, fragment);
      return fragment;
    } catch (thrown) {
      if (!(thrown instanceof Abandoned) || func.attributes.export) throw thrown;
      this.failures.set(this.lowering.symbolOf(subject), thrown);
      return undefined;
    }
  }

  private place([, home, anchor]: Filing, pieces: readonly Piece[], { texts }: Pick<Entry, "texts">): void {
    const { frontend, job } = this.elaboration.checked;
    const module = this.dependencies.moduleAt(home);
    const audience = module
      ? module === frontend.checker.modules.loaded.get(job.path)
        ? "own"
        : "project"
      : "library";
    const position = module?.units.named(anchor)?.span.start ?? 0;
    this.fragments.push({
      pieces,
      origin: { home, anchor, position, audience },
      textOf: (digest) => textIn({ texts }, digest),
    });
  }

  private needFor(request: Request): Need {
    const name = this.elaboration.identities.ofInstance(request);
    const filing = this.filings.get(name) ?? this.filingOf(name, request.instance);
    this.filings.set(name, filing);
    return { filing, request };
  }

  /** It goes with the declaration in it that the fewest programs can have, as far as the names of modules tell. */
  private filingOf(name: string, { reference, symbol }: Instance): Filing {
    const { identities, checked } = this.elaboration;
    const declaration = checked.frontend.symbol(symbol);
    const depthOf = ({ scope }: Declaration): number => scope.module.name.split(".").length;
    const owner = identities
      .mentionsOf(reference)
      .reduce<Declaration | undefined>(
        (best, next) => (best && depthOf(best) <= depthOf(next) ? best : next),
        undefined,
      );
    const unit = owner && this.dependencies.unitAt(owner.span);
    const kind =
      reference.args.length > 0 ? "generic" : unit && unit.node === declaration.outline ? "plain" : "derived";
    return [name, owner?.span.file.path ?? declaration.scope.module.name, unit?.name ?? name, kind];
  }

  private readsOf({ reference, symbol }: Instance, func: Operation): Read[] {
    const { dependencies } = this;
    const { identities, evaluations, interpreter, checked } = this.elaboration;
    const mentions = identities.mentionsOf(reference);
    const extensions = dependencies.ofExtensions();
    // Only an extension lets the library's code on its own types reach anything of the user's.
    if (mentions.length === 0 && extensions.answer === "") return [extensions];
    const reads = new Set([
      ...dependencies.ofCode(checked.frontend.symbol(symbol)),
      ...mentions.flatMap((declaration) => dependencies.ofMention(declaration)),
      ...evaluations.readsSoFar(interpreter),
      ...(this.revision.options.debug ? this.unitsIn(func).map((unit) => dependencies.ofPosition(unit)) : []),
      ...dependencies.ambient,
    ]);
    return [...reads];
  }

  /** Those whose lines its debug information holds. */
  private unitsIn(func: Operation): Unit[] {
    const locations = new Set<Location | undefined>([func.location]);
    walk(func, (op) => void locations.add(op.location));
    for (const location of locations) locations.add(location?.inlinedAt);
    return [
      ...new Set(Array.from(locations, (location) => location && this.dependencies.unitAt(location.span))),
    ].filter((unit) => unit !== undefined);
  }
}
