/** Everything that the user can ask of a build. */

import type { Limits as InterpreterLimits } from "../interpret/interpreter.ts";
import type { Version } from "../support/language/version.ts";
import type { Accelerator } from "../targets/accelerators.ts";

/** Each stage has its own default for what is left out. */
export interface Limits extends Partial<InterpreterLimits> {
  readonly instantiationDepth?: number;
  readonly instances?: number;
  readonly unrolledRounds?: number;
}

/** What was asked for; this machine where nothing was. */
export interface TargetChoice {
  readonly triple?: string;
  /** Only an executable can have more than one. */
  readonly cpus?: readonly string[];
}

export interface NativeOptions {
  readonly optimization: number;
  readonly debug: boolean;
  /** Whether traces are left out, and the names of functions with them. */
  readonly strip: boolean;
  /** One of LLVM's. */
  readonly sanitizer?: "address" | "thread";
  readonly jobs: number;
  /** Whether what is made of the user's sources is kept, and used again. */
  readonly useCache: boolean;
  readonly linkerArguments: readonly string[];
  /** Whether an executable holds the C library too. */
  readonly linkStatically: boolean;
  /** The file name of a shared library, which it records on macOS and Windows. */
  readonly installName?: string;
  /** The folder that holds the target's libraries, if clang is not to look for them itself. */
  readonly sysroot?: string;
}

export interface CompileOptions extends NativeOptions {
  readonly importPaths: readonly string[];
  readonly defines: ReadonlyMap<string, string>;
  readonly target: TargetChoice;
  /** C's `long` has 32 bits on the target. */
  readonly hasShortLong?: boolean;
  /** What kernels are built for, in the order in which a program tries them. With none, the CPU device. */
  readonly accelerators: readonly Accelerator[];
  readonly sanitizeGpu: boolean;
  /** Whether the program reports each statement of the user's as it first runs. */
  readonly coverage?: boolean;
  /** Whether `a * b + c` may round once. */
  readonly contract: boolean;
  /** Takes the place of what pixi's files say for the program's own modules. */
  readonly language?: Version;
  readonly strict: boolean;
  readonly warnings: "show" | "hide" | "error";
  readonly limits: Limits;
  /** Whether the results of compile-time calls are reused. */
  readonly callCache: boolean;
  /** How many calls or rounds the interpreter runs before it compiles them. */
  readonly hotThreshold?: number;
  /** Verify the IR between stages. */
  readonly verify: boolean;
}

export function defaultOptions(): CompileOptions {
  return {
    importPaths: [],
    defines: new Map(),
    target: {},
    accelerators: [],
    sanitizeGpu: false,
    contract: true,
    strict: false,
    warnings: "show",
    limits: {},
    callCache: true,
    verify: false,
    useCache: true,
    optimization: 3,
    debug: false,
    strip: false,
    jobs: 1,
    linkerArguments: [],
    linkStatically: false,
  };
}
