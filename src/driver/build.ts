/** From a source file to the bytes of a product, by way of the cache. */

import { LISTING_NEEDED } from "../dialects/listing.ts";
import { standAlone } from "../elaborate/stand-alone.ts";
import type { Pass } from "../ir/pass.ts";
import { printOperations } from "../ir/print.ts";
import type { Target } from "../ir/program.ts";
import { Abandoned } from "../support/diagnostics.ts";
import type { Part } from "../targets/llvm/parts/assemble.ts";
import { PART_SIZES, PART_SIZES_OF_TESTS } from "../targets/llvm/parts/split.ts";
import { systemOf } from "../targets/systems.ts";
import type { Goal } from "../workspace/elaboration.ts";
import { elaborateWhole } from "../workspace/elaboration.ts";
import { type CodeRequest, lowerNatively, lowerToMlir, lowerWhole } from "../workspace/native-code.ts";
import type { CompileOptions, TargetChoice } from "../workspace/options.ts";
import type { Observation } from "../workspace/platform.ts";
import { keyFor } from "../workspace/platform.ts";
import type { Report } from "../workspace/reports.ts";
import type { Revision } from "../workspace/revision.ts";
import { blameAssembly, complaintOfAssembly } from "./assembly-errors.ts";
import type { BuildRecord, CachedBuild } from "./cache/build-record.ts";
import { findBuild } from "./cache/build-record.ts";
import type { Cache } from "./cache/cache.ts";
import type { Installation } from "./installation.ts";
import { withListings } from "./listings.ts";
import type { Clang, NoClang, Toolchain } from "./toolchain/clang.ts";
import { baselineTarget, requireClang, toolchainFor, toolchainsFor } from "./toolchain/clang.ts";
import { Compiler, Standby } from "./toolchain/compiler.ts";
import { gpuCompilerOf } from "./toolchain/gpu-code.ts";
import type { NativeKind, Version } from "./toolchain/native.ts";
import { compileNative, isLinked, keepsDebugInformationApart, linksUnseenFiles } from "./toolchain/native.ts";
import type { ObjectSetting } from "./toolchain/objects.ts";

export type TextKind = "llvm" | "mlir" | "parametric-ir" | "concrete-ir";
export type EmitKind = NativeKind | TextKind;

export interface Product {
  readonly bytes: Buffer;
  readonly warnings: readonly Report[];
  readonly observations: readonly Observation[];
  /** For macOS, the debug information, which belongs in a bundle beside it. */
  readonly dwarf?: Buffer;
  /** Present if the cache holds it. */
  readonly cached?: CachedBuild;
}

export function isText(kind: EmitKind): kind is TextKind {
  return kind === "llvm" || kind === "mlir" || kind === "parametric-ir" || kind === "concrete-ir";
}

/** For work that can do without clang. With one, the target is the same as in a native build. */
export async function targetOf(
  installation: Installation,
  clang: Clang | NoClang,
  choice: TargetChoice,
): Promise<Target> {
  if ("reason" in clang && choice.triple === undefined && choice.cpus === undefined) return baselineTarget();
  return (await toolchainFor(installation, requireClang(clang), choice)).target;
}

/** What to build. `passes` are those of plug-ins. */
export interface Order<Kind extends EmitKind> {
  readonly path: string;
  readonly kind: Kind;
  readonly passes?: readonly Pass[];
  /** It is one of several test programs. */
  readonly isTest?: boolean;
  readonly installName?: string;
}

/** A plug-in's pass sees all of the program at once, so no record can stand in for a function. Nor can one for a listing. */
function lower(
  revision: Revision,
  goal: Goal,
  passes: readonly Pass[],
  clang: Clang | NoClang,
  shape: Omit<CodeRequest, "compileForGpu"> = {},
): Part[] {
  const request = { ...shape, compileForGpu: gpuCompilerOf(clang) };
  try {
    if (passes.length === 0) return lowerNatively(revision, goal, request);
  } catch (thrown) {
    if (!(thrown instanceof Abandoned) || thrown.problem?.code !== LISTING_NEEDED) throw thrown;
  }
  return lowerWhole(withListings(elaborateWhole(revision, goal, { passes }), clang), request);
}

/** Gives `undefined` if the program has errors, which `revision` then holds. */
export function buildText(
  revision: Revision,
  { path, kind, passes = [] }: Order<TextKind>,
  machine: Target,
  clang: Clang | NoClang,
): Product | undefined {
  const goal: Goal = { path, machine: withLinking(machine, kind, revision.options), roots: "exports" };
  const text = revision.attempt(path, () => {
    if (kind === "llvm") return lower(revision, goal, passes, clang)[0].text();
    if (kind === "parametric-ir") {
      const generators = revision.check(path, { isAfresh: true }).frontend.userGenerators();
      revision.requireSuccess();
      return printOperations(generators);
    }
    const elaborated = elaborateWhole(revision, goal, { passes });
    if (kind === "mlir") return lowerToMlir(withListings(elaborated, clang), gpuCompilerOf(clang));
    return printOperations(standAlone(elaborated.module, elaborated.elaboration.resolver.terms));
  });
  if (text === undefined) return undefined;
  return { bytes: Buffer.from(text), warnings: revision.reports, observations: [...revision.sources.observations] };
}

export function canBeProfiled(triple: string): boolean {
  return /^(x86_64|aarch64)-.*linux/.test(triple);
}

function hasFrameTables(triple: string): boolean {
  return canBeProfiled(triple) || systemOf(triple) === "windows";
}

/** Tells lowering and the library what the product is like. */
function withLinking(target: Target, kind: EmitKind, options: CompileOptions): Target {
  const features = new Set(target.features);
  if (kind === "exe" && options.linkStatically) features.add("link.static");
  // A sanitizer has traces of its own.
  const hasFrames = kind === "exe" && !options.sanitizer && hasFrameTables(target.triple);
  if (options.strip) features.add("trace.none");
  else if (hasFrames) features.add("trace.frames");
  return { ...target, features };
}

function goalOf({ options }: Revision, { path, kind }: Order<NativeKind>, { target }: Toolchain): Goal {
  return { path, machine: withLinking(target, kind, options), roots: kind === "exe" ? "main" : "exports" };
}

/** Gives `undefined` if the program has errors, which `revision` then holds. */
export function partsFor(
  revision: Revision,
  order: Order<NativeKind>,
  toolchain: Toolchain,
  version?: CodeRequest["version"],
): Part[] | undefined {
  const { path, kind, passes = [], isTest } = order;
  const sizes = isLinked(kind) ? (isTest ? PART_SIZES_OF_TESTS : PART_SIZES) : undefined;
  return revision.attempt(path, () =>
    lower(revision, goalOf(revision, order, toolchain), passes, toolchain.clang, { sizes, version }),
  );
}

/** The same for each CPU. */
function versionsFor(
  revision: Revision,
  order: Order<NativeKind>,
  toolchains: readonly Toolchain[],
): Version[] | undefined {
  const versions: Version[] = [];
  for (const [position, toolchain] of toolchains.entries()) {
    const version = toolchains.length > 1 ? { position, isLast: position === toolchains.length - 1 } : undefined;
    const parts = partsFor(revision, order, toolchain, version);
    if (parts === undefined) return undefined;
    versions.push({ parts, toolchain });
  }
  return versions;
}

/** Reports the inline assembly that clang's `complaint` is about, and tells whether there is any. */
export function reportAssembly(
  complaint: string,
  revision: Revision,
  order: Order<NativeKind>,
  toolchain: Toolchain,
): boolean {
  revision.attempt(order.path, () => {
    const program = elaborateWhole(revision, goalOf(revision, order, toolchain), order);
    blameAssembly(complaint, withListings(program, toolchain.clang), toolchain);
  });
  return revision.diagnostics.errorCount > 0;
}

/** Where a whole build is kept; nowhere, if it depends on files that we do not see, as plug-ins may read. */
export function buildKey(
  { root, buildId }: Installation,
  { jobs: _, ...options }: CompileOptions,
  order: Order<NativeKind>,
  ...tools: readonly Toolchain[]
): string | undefined {
  if (!options.useCache || linksUnseenFiles(options) || order.passes?.length) return undefined;
  if (keepsDebugInformationApart(order.kind, tools[0], options)) return undefined;
  return keyFor([
    "build",
    root,
    buildId,
    process.cwd(),
    order.path,
    order.kind,
    order.isTest,
    order.installName,
    options,
    tools,
  ]);
}

export function productOf(cached: CachedBuild): Product {
  return { bytes: cached.bytes, warnings: cached.record.warnings, observations: cached.record.observations, cached };
}

/** Gives it as the cache holds it, if it does. */
export function keepBuild(cache: Cache, key: string | undefined, product: Product): Product {
  const artifact = key === undefined ? undefined : cache.writeArtifact(product.bytes);
  if (key === undefined || artifact === undefined) return product;
  const record: BuildRecord = { artifact, warnings: product.warnings, observations: product.observations };
  cache.writeJson(key, record);
  cache.prune();
  const stored = cache.readArtifact(artifact);
  return stored ? productOf({ record, ...stored }) : product;
}

/** Gives `undefined` if the program has errors, which `revision` then holds. */
export async function buildNative(
  installation: Installation,
  revision: Revision,
  order: Order<NativeKind>,
  clang: Clang,
): Promise<Product | undefined> {
  const { cache } = installation;
  const { options, timing } = revision;
  const toolchains =
    order.kind === "exe"
      ? await toolchainsFor(installation, clang, options.target)
      : [await toolchainFor(installation, clang, options.target)];
  const key = buildKey(installation, options, order, ...toolchains);
  const known = key === undefined ? undefined : findBuild(cache, key);
  timing.tables.set("Build cache", [{ name: order.path, value: known ? "hit" : key ? "miss" : "not used" }]);
  if (known) {
    revision.sources.observations.push(...known.record.observations);
    return productOf(known);
  }

  const compiler = new Compiler(toolchains[0], options, order.kind === "exe");
  const standby = isLinked(order.kind) && options.jobs > 1 ? await Standby.start(compiler, cache) : undefined;
  try {
    const product = await compileAndLink(revision, order, toolchains, { cache, standby });
    return product && keepBuild(cache, key, product);
  } finally {
    standby?.dismiss();
  }
}

async function compileAndLink(
  revision: Revision,
  order: Order<NativeKind>,
  toolchains: readonly Toolchain[],
  tools: Pick<ObjectSetting, "cache" | "standby">,
): Promise<Product | undefined> {
  const { options, timing } = revision;
  const versions = versionsFor(revision, order, toolchains);
  if (versions === undefined) return undefined;
  const [{ parts, toolchain }, ...others] = versions;
  const count = versions.reduce((sum, version) => sum + version.parts.length, 0);
  let [done, reused] = [0, 0];
  const onPart = (wasCached: boolean): void => {
    if (wasCached) reused++;
    timing.progress?.(`compiled ${++done} of ${count} parts`);
  };
  timing.progress?.("compiling native code");
  let dwarf: Buffer | undefined;
  const onDebugInformation = (gathered: Buffer): void => {
    dwarf = gathered;
  };
  const setting = { ...tools, onPart, onDebugInformation, meanwhile: () => revision.save() };
  let bytes: Buffer;
  try {
    bytes = await timing.measureAsync("clang", () =>
      compileNative(parts, order.kind, toolchain, { ...options, installName: order.installName }, setting, others),
    );
  } catch (thrown) {
    const complaint = complaintOfAssembly(thrown);
    if (complaint && toolchains.some((each) => reportAssembly(complaint, revision, order, each))) return undefined;
    throw thrown;
  }
  timing.tables.set("Native code", [
    { name: "parts compiled", value: `${count - reused}` },
    { name: "parts from the cache", value: `${reused}` },
  ]);
  const observations = [...revision.sources.observations, toolchain.clang.stamp];
  return { bytes, dwarf, warnings: revision.reports, observations };
}
