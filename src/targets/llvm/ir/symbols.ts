/** The symbols of the module being built. Those we make up carry a dot, so that none can clash with a C name. */

import { fail } from "../../../support/diagnostics.ts";
import type { FunctionBody, GlobalSymbol, Image, LlvmFunction, LlvmVariable, Signature, Type } from "./dialect.ts";

/** What a GPU allows. */
export interface DeviceRules {
  readonly name: string;
  /** The functions that its code may call without defining them. */
  readonly externals: RegExp | undefined;
  /** The address spaces of `alloca`s and of variables. */
  readonly stackSpace: number;
  readonly globalSpace: number;
  /** If it is not `double`. */
  readonly widestFloat?: Type;
}

export interface SymbolOptions {
  readonly rules?: DeviceRules;
  /** For code that will join another module: that one holds the declarations, and `prefix` keeps the names apart. */
  readonly host?: Symbols;
  readonly prefix?: string;
}

/** The symbol of a function of the program. */
export function symbolName(name: string): string {
  return `mojo.${name.replaceAll("\0", "\\0")}`;
}

export class Symbols {
  readonly all: GlobalSymbol[] = [];
  private readonly externals = new Map<string, LlvmFunction>();
  private readonly externalVariables = new Map<string, LlvmVariable>();
  private readonly intrinsics = new Map<string, Map<string, LlvmFunction>>();
  private readonly globals = new Map<string, LlvmVariable>();
  private readonly helpers = new Map<string, LlvmFunction>();
  private readonly exported = new Set<string>();
  readonly rules: DeviceRules | undefined;
  private readonly host: Symbols | undefined;
  private readonly prefix: string;

  constructor({ rules, host, prefix = "" }: SymbolOptions = {}) {
    this.rules = rules;
    this.host = host;
    this.prefix = prefix;
  }

  /** A function of the program, whose body is still to come. `name` is unique among those. */
  internal(name: string, signature: Signature, attributes: readonly string[]): LlvmFunction {
    const spelled = symbolName(this.prefix + name);
    return this.add({ kind: "function", name: spelled, linkage: "internal", signature, attributes, body: undefined });
  }

  /** A function that lowering makes up, once. */
  helper(name: string, signature: Signature, define: () => FunctionBody): LlvmFunction {
    const helper = this.helpers.get(name) ?? this.internal(name, signature, ["nounwind"]);
    this.helpers.set(name, helper);
    helper.body ??= define();
    return helper;
  }

  /** The first signature stands for the declaration. Each call states its own, so they may differ. */
  external(name: string, signature: Signature): LlvmFunction {
    if (this.host) return this.host.external(name, signature);
    if (this.rules && !this.rules.externals?.test(name)) {
      const need = /^(malloc|aligned_alloc|realloc|free)$/.test(name)
        ? "use the heap"
        : `call the C function '${name}'`;
      fail("unsupported-in-kernel", undefined, `a kernel for '${this.rules.name}' cannot ${need}`);
    }
    let symbol = this.externals.get(name);
    if (symbol === undefined) {
      // LLVM drops a first byte of 1.
      if (name === "" || name.includes("\0") || name.startsWith("\x01") || /^(llvm|mojo|kiln)\./.test(name)) {
        fail("bad-symbol", undefined, `${JSON.stringify(name)} cannot be the name of a C function`);
      }
      symbol = this.declare(name, signature);
      this.externals.set(name, symbol);
    }
    return symbol;
  }

  /** A variable that C defines. */
  externalVariable(name: string): LlvmVariable {
    if (this.host) return this.host.externalVariable(name);
    if (this.rules) fail("unsupported-in-kernel", undefined, `a kernel cannot use the C variable '${name}'`);
    const image = { bytes: new Uint8Array(0), addresses: [] };
    const symbol =
      this.externalVariables.get(name) ??
      this.add({ kind: "variable", name, linkage: "external", use: "writable", size: 0, alignment: 1, image });
    this.externalVariables.set(name, symbol);
    return symbol;
  }

  /** A function that lowering itself calls. LLVM optimizes those it knows, but only if they are declared rightly. */
  library(name: string, signature: Signature, attributes: readonly string[]): LlvmFunction {
    if (this.host) return this.host.library(name, signature, attributes);
    const symbol = this.external(name, signature);
    return this.exported.has(name) ? symbol : Object.assign(symbol, { signature, attributes, isKnown: true });
  }

  /** A C name that this program defines. Calls to that name reach it. */
  export(name: string, signature: Signature): LlvmFunction {
    if (this.exported.has(name)) fail("duplicate-export", undefined, `two functions are exported as '${name}'`);
    this.exported.add(name);
    return Object.assign(this.external(name, signature), { signature, attributes: ["nounwind"] });
  }

  /** LLVM gives an overloaded intrinsic its proper suffix on reading it, so any suffix that is distinct will do. */
  intrinsic(name: string, signature: Signature): LlvmFunction {
    if (this.host) return this.host.intrinsic(name, signature);
    const key = [signature.result, ...signature.parameters].map((parameter) => parameter.type.text).join();
    const overloads = this.intrinsics.get(name) ?? new Map<string, LlvmFunction>();
    this.intrinsics.set(name, overloads);
    let symbol = overloads.get(key);
    if (symbol === undefined) {
      symbol = this.declare(overloads.size === 0 ? name : `${name}.${overloads.size}`, signature);
      symbol.family = name;
      overloads.set(key, symbol);
    }
    return symbol;
  }

  variable(
    use: LlvmVariable["use"],
    size: number,
    alignment: number,
    image: Image,
    space = this.rules?.globalSpace,
  ): LlvmVariable {
    const name = `kiln.${this.prefix}${use}.${this.all.length}`;
    return this.add({ kind: "variable", name, linkage: "internal", space, use, size, alignment, image });
  }

  /** The one variable called `name`. Code that joins a host has its own, unless the name begins with `host.`. */
  global(name: string, size: number, alignment: number, use: LlvmVariable["use"] = "writable"): LlvmVariable {
    if (this.host && name.startsWith("host.")) return this.host.global(name, size, alignment, use);
    const blank = { bytes: new Uint8Array(), addresses: [] };
    const variable = this.globals.get(name) ?? this.variable(use, size, alignment, blank);
    // Each function that is lowered apart must come to the same one.
    if (this.rules === undefined) variable.name = `kiln.${this.prefix}global.${name.replaceAll("\0", "\\0")}`;
    this.globals.set(name, variable);
    return variable;
  }

  private declare(name: string, signature: Signature): LlvmFunction {
    const parameters = signature.parameters.slice(0, signature.fixed).map(({ type }) => ({ type }));
    const bare = { result: { type: signature.result.type }, parameters, fixed: signature.fixed };
    // LLVM leaves it to a front end to know these.
    const attributes = /^_*(sig)?setjmp$/.test(name) ? ["returns_twice"] : [];
    return this.add({ kind: "function", name, linkage: "external", signature: bare, attributes, body: undefined });
  }

  private add<S extends GlobalSymbol>(symbol: S): S {
    this.all.push(symbol);
    return symbol;
  }
}
