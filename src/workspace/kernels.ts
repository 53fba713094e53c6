/** Split compilation: each kernel that the host launches is elaborated anew for each device, and turned into code. */

import { DeviceCode } from "../dialects/device.ts";
import { textValue } from "../dialects/meta.ts";
import type { ConcreteModule } from "../elaborate/elaborator.ts";
import type { Resolver } from "../elaborate/resolver.ts";
import type { InterpretedKernel } from "../interpret/device/kernel.ts";
import { type Operation, walk } from "../ir/operation.ts";
import { Abandoned, type Diagnostics } from "../support/diagnostics.ts";
import { type Accelerator, acceleratorNamed, CPU_DEVICE, unknownAccelerator } from "../targets/accelerators.ts";
import { compileForApple } from "../targets/apple/compile.ts";
import { buildThreadLoops } from "../targets/cpu-device/thread-loops.ts";
import { numberFailures } from "../targets/failures.ts";
import { printForGpu, rulesOf } from "../targets/gpu/vendors.ts";
import type * as targets from "../targets/kernel.ts";
import { mostArgumentBytes, refuseTooMuchShared } from "../targets/limits.ts";
import { Symbols } from "../targets/llvm/ir/symbols.ts";
import { lowerKernel } from "../targets/llvm/lower/lower-program.ts";
import type { KernelSource } from "../targets/llvm/lower/lowering.ts";
import { capturesOf } from "../terms/captures.ts";
import { showTerm } from "../terms/print.ts";
import type { Term } from "../terms/term.ts";
import { FunctionRef } from "../terms/values.ts";

export interface Nested {
  readonly module: ConcreteModule;
  readonly resolver: Resolver;
}

/** The functions of the host that may launch kernels. */
export type Launchers = Pick<ConcreteModule, "functions" | "explain">;

/** From LLVM text to what the driver of an NVIDIA or AMD GPU loads. */
export type GpuCompiler = (text: string, accelerator: Accelerator, kernel: targets.DeviceKernel) => Uint8Array;

/** One kernel, made concrete for one accelerator. */
interface Kernel extends Nested {
  readonly name: string;
  readonly accelerator: Accelerator;
  readonly entry: Term;
  readonly argumentType: Term;
}

interface BuiltForGpu extends targets.GpuCode {
  readonly files: readonly DeviceFile[];
}

/** What `--emit device` writes. */
export interface DeviceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The devices that a program is for, if every one of its launches names one with `target=`. */
export function impliedAccelerators(host: Launchers): Accelerator[] {
  const names = new Set<string>();
  for (const func of host.functions) {
    walk(func, (op) => {
      if (op.definition === DeviceCode) names.add(textValue(op.term("accelerator")));
    });
  }
  return names.has("") ? [] : [...names].flatMap((name) => acceleratorNamed(name) ?? []);
}

function devicesOf(
  launch: Operation,
  ofBuild: readonly Accelerator[],
  resolver: Resolver,
  refuse: (message: string) => never,
): readonly Accelerator[] {
  const named = textValue(launch.term("accelerator"));
  const chosen = named ? [acceleratorNamed(named) ?? refuse(unknownAccelerator(named))] : ofBuild;
  const devices = chosen.length > 0 ? chosen : [CPU_DEVICE];
  const { fields, size } = resolver.layout(launch.term("type"));
  const { obstacles, isComplete } = capturesOf(resolver, launch.term("kernel"), fields[0].type);
  const copies = "a kernel gets a copy of what a closure captures, but";
  if (obstacles.length > 0) refuse(`${copies} ${obstacles[0]}`);
  for (const device of devices) {
    if (!isComplete && device.vendor !== "cpu")
      refuse(`${copies} the closure's package does not tell what it captures; precompile it again`);
    const most = mostArgumentBytes(device);
    if (size > most) {
      const need = `the kernel's arguments and captures take ${size} bytes`;
      refuse(`${need}, and '${device.name}' allows ${most}; pass what is large in a 'DeviceBuffer'`);
    }
  }
  return devices;
}

export class Kernels {
  /** For each `device.code` op of the host's. */
  private readonly launched = new Map<Operation, Kernel[]>();
  private readonly known = new Map<string, Kernel>();
  private readonly names = new Map<Term, string>();
  private readonly forGpus = new Map<Kernel, BuiltForGpu>();

  get isEmpty(): boolean {
    return this.launched.size === 0;
  }

  /** `elaborateFor` reports what is wrong with a kernel, and `diagnostics` gets what is wrong with a launch. */
  constructor(
    host: Launchers,
    resolver: Resolver,
    accelerators: readonly Accelerator[],
    diagnostics: Diagnostics,
    private readonly elaborateFor: (accelerator: Accelerator, root: Term) => Nested,
  ) {
    for (const func of host.functions) {
      walk(func, (op) => {
        if (op.definition !== DeviceCode) return;
        const refuse = (message: string): never => {
          throw new Abandoned(host.explain({ code: "bad-kernel", message }, func, op.location));
        };
        const devices = diagnostics.attempt(() => devicesOf(op, accelerators, resolver, refuse)) ?? [];
        this.launched.set(
          op,
          devices.map((accelerator) => this.kernelFor(op, accelerator)),
        );
      });
    }
  }

  private kernelFor(op: Operation, accelerator: Accelerator): Kernel {
    const [entry] = op.term("entry").args;
    const key = `${entry.id} ${accelerator.name}`;
    const kernel = this.known.get(key) ?? {
      ...this.elaborateFor(accelerator, entry),
      name: this.nameFor(entry, op.term("kernel")),
      accelerator,
      entry,
      argumentType: op.term("type"),
    };
    this.known.set(key, kernel);
    return kernel;
  }

  /** The number keeps instances apart, and keeps a name from being a keyword of an assembler. */
  private nameFor(entry: Term, kernel: Term): string {
    const declared = kernel.args[0]?.as(FunctionRef)?.data.name ?? showTerm(kernel).replace(/\[.*/s, "");
    const stem = declared.replace(/\W+/g, "_").replace(/^[\d_]+/, "") || "kernel";
    const name = this.names.get(entry) ?? `${stem}_${this.names.size}`;
    this.names.set(entry, name);
    return name;
  }

  /** The files of each kernel that is built for a GPU. */
  deviceFiles(options: KernelOptions): DeviceFile[] {
    const onGpus = [...this.known.values()].filter(({ accelerator }) => accelerator.vendor !== "cpu");
    return onGpus.flatMap((kernel) => this.forGpu(kernel, options).files);
  }

  source(options: KernelOptions): KernelSource {
    const built = new Map<Kernel, targets.DeviceCode>();
    const build = (kernel: Kernel, host: Symbols): targets.DeviceCode["code"] => {
      if (kernel.accelerator.vendor !== "cpu") return this.forGpu(kernel, options);
      const symbols = new Symbols({ host, prefix: `${kernel.name}.${kernel.accelerator.name}.` });
      const code = buildThreadLoops(lower(kernel, symbols, options), options.sanitizeGpu);
      host.all.push(...symbols.all);
      return code;
    };
    return (op, host) =>
      (this.launched.get(op) ?? []).map((kernel) => {
        const code = built.get(kernel) ?? {
          accelerator: kernel.accelerator,
          name: kernel.name,
          code: build(kernel, host),
        };
        built.set(kernel, code);
        return code;
      });
  }

  /** The CPU device's versions of the kernel with this entry, which is all that the interpreter can run. */
  onCpuDevice(entry: Term): InterpretedKernel[] {
    const kernels = [...this.known.values()].filter(
      (each) => each.entry === entry && each.accelerator.vendor === "cpu",
    );
    return kernels.map((kernel) => ({ ...kernel, accelerator: kernel.accelerator.name }));
  }

  private forGpu(kernel: Kernel, options: KernelOptions): BuiltForGpu {
    const { accelerator, name } = kernel;
    let built = this.forGpus.get(kernel);
    if (built === undefined) {
      const lowered = lower(kernel, new Symbols({ rules: rulesOf(accelerator) }), options);
      const places = numberFailures(lowered);
      const files = Object.entries(buildForGpu(lowered, accelerator, options)).map(([suffix, bytes]) => ({
        name: `${name}.${accelerator.name}.${suffix}`,
        bytes,
      }));
      built = { files, image: files[0].bytes, places };
      this.forGpus.set(kernel, built);
    }
    return built;
  }
}

export interface KernelOptions {
  readonly contract: boolean;
  readonly sanitizeGpu: boolean;
  readonly compileForGpu: GpuCompiler;
}

/** The contents of each file, by its suffix. The first is what the vendor's driver loads. */
function buildForGpu(
  kernel: targets.DeviceKernel,
  accelerator: Accelerator,
  { compileForGpu }: KernelOptions,
): Record<string, Uint8Array> {
  if (accelerator.vendor === "apple") return compileForApple(kernel);
  const bytes = compileForGpu(printForGpu(kernel, accelerator), accelerator, kernel);
  return { [accelerator.vendor === "nvidia" ? "ptx" : "hsaco"]: bytes };
}

function lower(kernel: Kernel, symbols: Symbols, { contract }: KernelOptions): targets.DeviceKernel {
  const { name, module, resolver, entry, argumentType } = kernel;
  const { size, alignment } = resolver.layout(argumentType);
  const lowered = lowerKernel(module, resolver, { entry, contract, symbols });
  const declared = module.functions.find(({ location }) => location && !location.span.file.isLibrary);
  const sizes = { argumentSize: size, argumentAlignment: alignment };
  const result = { ...lowered, ...sizes, name, symbols, location: declared?.location };
  refuseTooMuchShared(result, kernel.accelerator);
  return result;
}
