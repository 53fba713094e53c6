/** From a source file to the modules that LLVM compiles, or to MLIR. */

import type { Module } from "../check/resolve/modules.ts";
import { fail } from "../support/diagnostics.ts";
import { printMlirModule } from "../targets/llvm/ir/print-mlir.ts";
import { lowerProgram } from "../targets/llvm/lower/lower-program.ts";
import type { Part } from "../targets/llvm/parts/assemble.ts";
import { assemble } from "../targets/llvm/parts/assemble.ts";
import { Clash, Missing } from "../targets/llvm/parts/graph.ts";
import type { Piece } from "../targets/llvm/parts/pieces.ts";
import type { PartSizes } from "../targets/llvm/parts/split.ts";
import { inVersion } from "../targets/llvm/parts/versions.ts";
import type { Term } from "../terms/term.ts";
import { type Elaborated, Elaboration, type Goal, type Start, startOf } from "./elaboration.ts";
import { Instances, Misled } from "./instances.ts";
import type { GpuCompiler } from "./kernels.ts";
import { describePlace, describeUnit } from "./records/identities.ts";
import type { Revision } from "./revision.ts";

export interface CodeRequest {
  /** Without them, it is in one part. */
  readonly sizes?: PartSizes;
  readonly compileForGpu: GpuCompiler;
  /** For an executable that has a version for each of several CPUs. */
  readonly version?: { readonly position: number; readonly isLast: boolean };
}

/** C could reach only one version of the function, and that one has variables of its own. */
function requireNoExports({ checked: { frontend }, resolver }: Elaboration): void {
  const [exported] = frontend.exports();
  const at = exported && resolver.instance(exported).symbol.span;
  if (at) fail("bad-flags", at, "an executable for several CPUs cannot export a function; give one '--target-cpu'");
}

function partsOf(instances: Instances, entry: Term | undefined, { sizes, version }: CodeRequest): Part[] {
  const { fragments, failures, lowering, elaboration } = instances;
  const { revision, frontend } = elaboration.checked;
  revision.requireSuccess();
  if (version) requireNoExports(elaboration);
  if (entry) {
    const declared = fragments.flatMap(({ pieces }) =>
      pieces.filter(({ kind }) => kind === "declaration").map(({ name }) => name),
    );
    const { pieces, texts } = lowering.lowerMain(entry, [...new Set(declared)], version?.isLast === false);
    const [{ origin }] = fragments;
    const textOf = (digest: string): string => texts.get(digest) ?? "";
    // C's `main` examines the CPU, and is the same for most programs.
    const isCommon = (piece: Piece): boolean => piece.kind === "function" && piece.isExported;
    fragments.unshift(
      { pieces: pieces.filter(isCommon), origin: { ...origin, home: "main", audience: "library" }, textOf },
      { pieces: pieces.filter((piece) => !isCommon(piece)), origin, textOf },
    );
  }
  const moduleAt = (path: string): Module | undefined => frontend.dependencies.moduleAt(path);
  const hasFrames = elaboration.target.features.has("trace.frames");
  const isDebuggedElf = revision.options.debug && elaboration.target.triple.includes("linux");
  const options = {
    triple: elaboration.target.triple,
    digest: revision.workspace.digest,
    describePlace: (place: string) => describePlace(place, moduleAt),
    describeUnit: hasFrames ? (unit: string) => describeUnit(unit, moduleAt) : undefined,
    debuggerScript: isDebuggedElf ? `${revision.sources.libraryRoot}/gdb/printers.py` : undefined,
    sizes,
    isOptimized: revision.options.optimization > 0,
  };
  try {
    const parts = revision.timing.measure("assemble", () => assemble(fragments, options));
    return version ? parts.map((part) => inVersion(part, version.position)) : parts;
  } catch (thrown) {
    throw thrown instanceof Missing ? (failures.get(thrown.name) ?? [...failures.values()][0] ?? new Misled()) : thrown;
  }
}

function instancesFor(elaboration: Elaboration, entry: Term | undefined, trustsRecords: boolean): Instances {
  const instances = new Instances(elaboration, trustsRecords);
  if (entry) instances.lowering.claimExport("main");
  return instances;
}

function lowerFrom({ checked, entry, roots, forHost }: Start, request: CodeRequest, trustsRecords: boolean): Part[] {
  const instances = forHost((target) => {
    const made = instancesFor(new Elaboration(checked, target), entry, trustsRecords);
    made.gather(roots);
    return made;
  });
  checked.revision.crew?.dismiss();
  const kernels = instances.elaboration.kernelsOf(instances.launchers, []);
  instances.finish(kernels.source({ ...checked.revision.options, ...request }));
  return partsOf(instances, entry, request);
}

/** Does only the work for which there is no record. */
export function lowerNatively(revision: Revision, goal: Goal, request: CodeRequest): Part[] {
  const start = startOf(revision, goal, true);
  try {
    return lowerFrom(start, request, true);
  } catch (thrown) {
    // Two records can each be right and yet clash, as two exports of one name do. Lowering both finds the place.
    if (!(thrown instanceof Clash || (thrown instanceof Misled && !revision.options.verify))) throw thrown;
    return lowerFrom(start, request, false);
  }
}

/** The same parts, of a program that has been elaborated whole. */
export function lowerWhole({ elaboration, module, entry, kernels }: Elaborated, request: CodeRequest): Part[] {
  const instances = instancesFor(elaboration, entry, false);
  instances.take(module, kernels.source({ ...elaboration.checked.revision.options, ...request }));
  return partsOf(instances, entry, request);
}

/** The whole program in MLIR's LLVM dialect. */
export function lowerToMlir({ elaboration, module, entry, kernels }: Elaborated, compileForGpu: GpuCompiler): string {
  const { options, timing } = elaboration.checked.revision;
  const lowering = { entry, contract: options.contract, kernels: kernels.source({ ...options, compileForGpu }) };
  return timing.measure("lower", () =>
    printMlirModule(lowerProgram(module, elaboration.resolver, lowering), options.debug),
  );
}
