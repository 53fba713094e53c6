/**
 * C's `main`, which makes sure that the CPU has the instructions of the program before it runs any of them.
 *
 * It is not library code because it must be compiled for the oldest CPU, with all that it calls.
 */

import type { Target } from "../../../ir/program.ts";
import { systemOf } from "../../systems.ts";
import type { FunctionBody } from "../ir/dialect.ts";
import {
  addressOf,
  bundleOf,
  constant,
  I32,
  type LlvmFunction,
  PTR,
  type Signature,
  type Type,
  type Value,
} from "../ir/dialect.ts";
import { Emitter } from "../ir/emitter.ts";
import type { Symbols } from "../ir/symbols.ts";
import {
  CPUID_LEAVES,
  type FeatureBits,
  HARDWARE_CAPABILITIES,
  ONLY_BY_INTRINSIC,
  SAVED_REGISTERS,
} from "./cpu-features.ts";

/** A feature, and whether the CPU lacks it. */
type Finding = readonly [feature: string, isMissing: Value];
type Needs = (feature: string) => boolean;

interface Architecture {
  /** What every CPU of it has. */
  readonly cpu: string;
  readonly features: string;
  /** A value of `--target-cpu` to suggest. */
  readonly portableCpu: string;
  readonly examine: (b: Emitter, needs: Needs, target: Target) => Finding[];
  /** Does nothing but under valgrind, which answers the request at its first operand in place of its second. */
  readonly valgrindRequest: readonly [text: string, constraints: string];
}

const OSXSAVE = 1 << 27;
const RUNNING_ON_VALGRIND = 0x1001;

function assembly(b: Emitter, text: string, constraints: string, operands: readonly Value[], result: Type): Value[] {
  return b.unbundle(b.emit({ kind: "asm", text, constraints, sideEffects: true }, operands, result));
}

function lacks(b: Emitter, word: Value, mask: number): Value {
  const bits = constant(word.type, mask | 0);
  return b.icmp("ne", b.binary("and", word, bits), bits);
}

function findingsIn(b: Emitter, word: Value, bits: FeatureBits, needs: Needs): Finding[] {
  const needed = Object.entries(bits).filter(([feature]) => needs(feature));
  return needed.map(([feature, bit]) => [feature, lacks(b, word, 2 ** bit)]);
}

function cpuid(b: Emitter, leaf: number, subleaf: number): Value[] {
  const operands = [constant(I32, leaf | 0), constant(I32, subleaf)];
  return assembly(b, "cpuid", "={ax},={bx},={cx},={dx},{ax},{cx}", operands, bundleOf([I32, I32, I32, I32]));
}

function examineX86(b: Emitter, needs: Needs, { triple }: Target): Finding[] {
  const zero = constant(I32, 0);
  const [highestLeaf] = cpuid(b, 0, 0);
  return CPUID_LEAVES.flatMap(({ leaf, subleaf, registers }) => {
    if (!registers.flatMap(Object.keys).some(needs)) return [];
    // Every 64-bit CPU has the other leaves. One that lacks this answers with another's bits.
    const isAnswered = leaf === 7 ? b.icmp("uge", highestLeaf, leaf) : undefined;
    const words = cpuid(b, leaf, subleaf).map((word) => (isAnswered ? b.select(isAnswered, word, zero) : word));
    const findings = registers.flatMap((bits, i) => findingsIn(b, words[i], bits, needs));
    // macOS saves the wider registers only once they have been used.
    if (leaf !== 1 || !needs("avx") || triple.includes("apple")) return findings;
    const read = (): Value => assembly(b, "xgetbv", "={ax},{cx},~{dx}", [zero], I32)[0];
    const saved = b.choose(lacks(b, words[2], OSXSAVE), I32, () => zero, read);
    const masks = Object.entries(SAVED_REGISTERS).filter(([feature]) => needs(feature));
    return [...findings, ...masks.map(([feature, mask]): Finding => [feature, lacks(b, saved, mask)])];
  });
}

function examineArm(b: Emitter, needs: Needs): Finding[] {
  return HARDWARE_CAPABILITIES.flatMap(([entry, bits]) => {
    if (!Object.keys(bits).some(needs)) return [];
    return findingsIn(b, b.resize(b.callLibrary("getauxval", b.word, [constant(b.word, entry)]), 32), bits, needs);
  });
}

const X86: Architecture = {
  cpu: "x86-64",
  features: "+sse2",
  portableCpu: "x86-64",
  examine: examineX86,
  valgrindRequest: [
    "rolq $$3, %rdi; rolq $$13, %rdi; rolq $$61, %rdi; rolq $$51, %rdi; xchgq %rbx, %rbx",
    "={dx},{ax},0,~{flags},~{memory}",
  ],
};

const ARM_LINUX: Architecture = {
  cpu: "generic",
  features: "+neon",
  portableCpu: "generic",
  examine: examineArm,
  valgrindRequest: [
    "ror x12, x12, #3\nror x12, x12, #13\nror x12, x12, #51\nror x12, x12, #61\norr x10, x10, x10",
    "={x3},{x4},0,~{memory}",
  ],
};

/** Valgrind denies the features that it cannot run, and yet runs a program that happens not to use them. */
function isUnderValgrind(b: Emitter, [text, constraints]: Architecture["valgrindRequest"]): Value {
  const request = b.alloca(48, 8);
  b.store(constant(b.word, RUNNING_ON_VALGRIND), request, { alignment: 8 });
  return b.icmp("ne", assembly(b, text, constraints, [request, constant(b.word, 0)], b.word)[0], 0);
}

function text(symbols: Symbols, content: string): Value {
  const bytes = new TextEncoder().encode(`${content}\0`);
  return addressOf(symbols.variable("data", bytes.length, 1, { bytes, addresses: [] }));
}

/** Names the first feature that is missing. */
function complain(b: Emitter, findings: readonly Finding[], { cpu, triple }: Target, portableCpu: string): void {
  const missing = findings.reduceRight(
    (later, [feature, isMissing]) => b.select(isMissing, text(b.symbols, feature), later),
    text(b.symbols, ""),
  );
  const format =
    `error: this program was built for the CPU '${cpu}', and this CPU lacks its '%s' instructions; ` +
    `build it here, or for an older CPU, as with '--target-cpu ${portableCpu}'\n`;
  const print = (name: string, destination: Value): Value => {
    const signature = {
      result: { type: I32 },
      parameters: [destination.type, PTR, PTR].map((type) => ({ type })),
      fixed: 2,
    };
    return b.call(addressOf(b.symbols.external(name, signature)), signature, [
      destination,
      text(b.symbols, format),
      missing,
    ]);
  };
  if (systemOf(triple) === "windows") print("fprintf", b.callLibrary("__acrt_iob_func", PTR, [constant(I32, 2)]));
  else print("dprintf", constant(I32, 2));
}

export const MAIN_SIGNATURE: Signature = { result: { type: I32 }, parameters: [{ type: I32 }, { type: PTR }] };

/** Stands for the `main` of the program's version for an older CPU. */
export const NEXT_MAIN = "kiln.next";

function architectureOf({ triple }: Target): Architecture | undefined {
  return triple.startsWith("x86_64") ? X86 : /^aarch64-.*linux/.test(triple) ? ARM_LINUX : undefined;
}

export function canExamineCpu(target: Target): boolean {
  return architectureOf(target) !== undefined;
}

/** Where the program starts. What is inlined into a function without a source loses its lines. */
export interface Start {
  readonly symbol: LlvmFunction;
  readonly source: FunctionBody["source"];
  /** Whether there is a version for an older CPU. */
  readonly hasNext?: boolean;
}

/** Keeps the program's code, which is for the chosen CPU, out of `main`. */
function apart({ symbol: entry, source }: Start, symbols: Symbols, target: Target): LlvmFunction {
  const program = symbols.internal("#program", MAIN_SIGNATURE, ["nounwind", "noinline"]);
  const b = new Emitter(symbols, MAIN_SIGNATURE, target.pointerWidth);
  b.location = source?.location;
  b.return([b.call(addressOf(entry), MAIN_SIGNATURE, b.arguments)], I32);
  program.body = b.finish(source);
  return program;
}

/** Defines a `main` that calls `entry` if the CPU can run it. `used` has the names of the program's intrinsics. */
export function defineMain(entry: Start, used: readonly string[], symbols: Symbols, target: Target): LlvmFunction {
  const signature = MAIN_SIGNATURE;
  const main = symbols.export(systemOf(target.triple) === "wasi" ? "__main_argc_argv" : "main", signature);
  const program = apart(entry, symbols, target);
  const b = new Emitter(symbols, signature, target.pointerWidth);
  const needs: Needs = (feature) =>
    target.features.has(feature) &&
    (!(feature in ONLY_BY_INTRINSIC) || used.some((name) => ONLY_BY_INTRINSIC[feature].test(name)));

  const architecture = architectureOf(target);
  const findings = architecture?.examine(b, needs, target) ?? [];
  if (architecture && findings.length > 0) {
    const { cpu, features, portableCpu, valgrindRequest } = architecture;
    main.attributes = [...main.attributes, `"target-cpu"="${cpu}"`, `"target-features"="${features}"`];
    const lacksAny = findings.map(([, isMissing]) => isMissing).reduce((any, next) => b.binary("or", any, next));
    const [doubtful, run] = b.branch(lacksAny);
    b.enter(doubtful);
    if (entry.hasNext) {
      const next: LlvmFunction = { ...main, name: NEXT_MAIN, attributes: [] };
      b.return([b.call(addressOf(next), signature, b.arguments)], I32);
    } else {
      const [, refuse] = b.branch(isUnderValgrind(b, valgrindRequest), false, [run, b.newBlock()]);
      b.enter(refuse);
      complain(b, findings, target, portableCpu);
      b.return([constant(I32, 1)], I32);
    }
    b.enter(run);
  }
  b.return([b.call(addressOf(program), signature, b.arguments)], I32);
  main.body = b.finish();
  return main;
}
