/** The `llvm` dialect as text, in the syntax that LLVM 16 to 22 have in common. */

import { SHARED_SPACE } from "../../kernel.ts";
import type { FunctionScope, Nodes } from "./debug-info.ts";
import type { Linkage } from "./dialect.ts";
import {
  type BasicBlock,
  type Constant,
  type Form,
  type FunctionBody,
  type GlobalSymbol,
  type Instruction,
  type LlvmFunction,
  type LlvmModule,
  type LlvmVariable,
  laneType,
  type Parameter,
  pointerIn,
  type Signature,
  scopeOf,
  type Type,
  type Value,
} from "./dialect.ts";
import { quote, quoteBytes } from "./quote.ts";

/** For an unlikely branch, and for a cold loop. */
export const SHARED_NODES: readonly string[] = [
  '!0 = !{!"branch_weights", i32 1, i32 2000}',
  '!1 = distinct !{!1, !{!"llvm.loop.disable_nonforced"}}',
];

function printNumber(type: Type, value: number | bigint): string {
  if (type.kind !== "float") return type.text === "i1" ? `${Number(value) !== 0}` : `${value}`;
  if (Number.isNaN(value)) return "0x7FF8000000000000";
  // Every float type takes the bits of the double that has the same value.
  const [bits] = new BigUint64Array(Float64Array.of(Number(value)).buffer);
  return `0x${bits.toString(16).toUpperCase().padStart(16, "0")}`;
}

function printLanes(type: Type, values: readonly (number | bigint)[]): string {
  if (values.every((value) => Object.is(value, 0))) return "zeroinitializer";
  const lane = laneType(type);
  return `<${values.map((value) => `${lane.text} ${printNumber(lane, value)}`).join(", ")}>`;
}

function printParameter({ type, attributes }: Parameter): string {
  return attributes?.length ? `${type.text} ${attributes.join(" ")}` : type.text;
}

function printResult({ type, attributes }: Parameter): string {
  return attributes?.length ? `${attributes.join(" ")} ${type.text}` : type.text;
}

function printParameterTypes({ parameters, fixed }: Signature): string {
  const declared = parameters.slice(0, fixed).map(({ type }) => type.text);
  return (fixed === undefined ? declared : [...declared, "..."]).join(", ");
}

export function printName(name: string): string {
  return `@${/^[a-zA-Z_][\w.]*$/.test(name) ? name : quote(name)}`;
}

/** A function without its name and its body. */
export interface Head {
  readonly result: string;
  /** The last is `...` if it is variadic. */
  readonly parameters: readonly string[];
  readonly attributes: readonly string[];
}

export function headOf({ signature, attributes, convention, body }: LlvmFunction): Head {
  const result = body ? printResult(signature.result) : signature.result.type.text;
  const parameters = body ? signature.parameters.map(printParameter) : [printParameterTypes(signature)];
  return { result: convention ? `${convention} ${result}` : result, parameters, attributes };
}

export function printDeclaration(name: string, { result, parameters, attributes }: Head, isHidden: boolean): string {
  return [`declare ${isHidden ? "hidden " : ""}${result} ${name}(${parameters.join(", ")})`, ...attributes].join(" ");
}

/** `body` is what `Printer.body` gave. A function's arguments are its first values. */
export function printDefinition(
  name: string,
  { result, parameters, attributes }: Head,
  linkage: Linkage,
  body: string,
): string {
  const named = parameters.map((parameter, i) => `${parameter} %v${i}`);
  const head = `define ${linkage === "external" ? "" : `${linkage} `}${result} ${name}(${named.join(", ")})`;
  return [head, ...attributes, body].join(" ");
}

function printStorage(use: LlvmVariable["use"]): string {
  return { data: "constant", constant: "constant", writable: "global", thread: "thread_local global" }[use];
}

/** The size is left out, so that a change of it is no change to its users. */
export function printVariableDeclaration(
  name: string,
  { use, alignment }: Pick<LlvmVariable, "use" | "alignment">,
  isHidden: boolean,
): string {
  return `${name} = external ${isHidden ? "hidden " : ""}${printStorage(use)} [0 x i8], align ${alignment}`;
}

/** Prints one symbol at a time. */
export class Printer {
  private lines: string[] = [];

  /** `name` gives a symbol as it is printed. */
  constructor(
    private readonly module: Omit<LlvmModule, "symbols">,
    private readonly name: (symbol: GlobalSymbol) => string,
  ) {}

  private value(value: Value): string {
    switch (value.kind) {
      case "local":
        return `%v${value.id}`;
      case "number":
        if (value.type.kind !== "vector") return printNumber(value.type, value.value);
        return printLanes(value.type, new Array(value.type.length).fill(value.value));
      case "lanes":
        return printLanes(value.type, value.values);
      case "undef":
        return "undef";
      case "address":
        return this.address(value);
    }
  }

  private address({ symbol, offset, type }: Constant & { kind: "address" }): string {
    const isZero = Number(offset) === 0;
    if (symbol === undefined) return isZero ? "null" : `inttoptr (i64 ${offset} to ${type.text})`;
    const own = pointerIn(symbol.kind === "variable" ? (symbol.space ?? 0) : 0).text;
    const address = isZero ? this.name(symbol) : `getelementptr (i8, ${own} ${this.name(symbol)}, i64 ${offset})`;
    return type.text === own ? address : `addrspacecast (${own} ${address} to ${type.text})`;
  }

  private typed(value: Value): string {
    return `${value.type.text} ${this.value(value)}`;
  }

  private list(values: readonly Value[]): string {
    return values.map((value) => this.typed(value)).join(", ");
  }

  /** What follows the linkage in a variable's definition. */
  contents(variable: LlvmVariable): string {
    const space = variable.space ? `addrspace(${variable.space}) ` : "";
    if (variable.space === SHARED_SPACE)
      return `${space}global [${variable.size} x i8]${variable.linkage === "external" ? "" : " undef"}, align ${variable.alignment}`;
    const { bytes, addresses } = variable.image;
    const pieces: [type: string, value: string][] = [];
    let position = 0;
    const fillTo = (end: number): void => {
      const run = bytes.subarray(position, end);
      const used = run.findLastIndex((byte) => byte !== 0) + 1;
      // A long tail of zeros is not worth spelling out.
      const spelled = used > 0 && end - position === run.length && run.length - used < 32 ? run.length : used;
      if (spelled > 0) pieces.push([`[${spelled} x i8]`, `c${quoteBytes(run.subarray(0, spelled))}`]);
      if (position + spelled < end) pieces.push([`[${end - position - spelled} x i8]`, "zeroinitializer"]);
    };
    for (const { offset, value } of addresses) {
      fillTo(offset);
      pieces.push([value.type.text, this.value(value)]);
      position = offset + this.module.pointerSize;
    }
    fillTo(variable.size);
    const all = pieces.map((piece) => piece.join(" ")).join(", ");
    const initializer = pieces.length === 1 ? all : `<{ ${pieces.map(([type]) => type).join(", ")} }> <{ ${all} }>`;
    const use = `${variable.use === "data" ? "unnamed_addr " : ""}${space}${variable.isSetByHost ? "externally_initialized " : ""}${printStorage(variable.use)}`;
    return `${use} ${initializer}, align ${variable.alignment}`;
  }

  /** What follows the attributes in a function's definition. */
  body(body: FunctionBody, debug?: Nodes): string {
    const scope = body.source && debug?.function(body.source.name, body.source.location, body.variables ?? []);
    this.lines = [scope ? `!dbg ${scope.node} {` : "{"];
    for (const block of body.blocks) {
      this.blockHead(block);
      for (const instruction of block.instructions) {
        const { result, location } = instruction;
        const { kind } = instruction.form;
        if (scope && block === body.blocks[0] && instruction === block.instructions.at(-1))
          this.declareVariables(body, scope);
        const place = scope?.isPlaced(kind) && (location || kind === "call") ? `, !dbg ${scope.place(location)}` : "";
        this.lines.push(`  ${result ? `%v${result.id} = ` : ""}${this.instruction(instruction)}${place}`);
      }
    }
    this.lines.push("}");
    return this.lines.concat(debug?.nodes ?? []).join("\n");
  }

  private declareVariables({ variables = [] }: FunctionBody, scope: FunctionScope): void {
    if (scope.variable === undefined) return;
    for (const each of variables) {
      const operands = [
        this.typed(each.address),
        scope.variable(each),
        `!DIExpression(${each.isIndirect ? "DW_OP_deref" : ""})`,
      ];
      const list = operands.map((operand) => `metadata ${operand}`).join(", ");
      this.lines.push(`  call void @llvm.dbg.declare(${list}), !dbg ${scope.place(each.location)}`);
    }
  }

  private blockHead(block: BasicBlock): void {
    this.lines.push(`b${block.id}:`);
    for (const [i, argument] of block.arguments.entries()) {
      const edges = block.incoming.map(({ from, values }) => `[ ${this.value(values[i])}, %b${from.id} ]`);
      this.lines.push(`  %v${argument.id} = phi ${argument.type.text} ${edges.join(", ")}`);
    }
  }

  private scope(form: Form): string {
    const name = this.module.scopeNames?.[scopeOf(form)];
    return name ? `syncscope("${name}") ` : "";
  }

  private instruction({ form, operands, result }: Instruction): string {
    const [first, second] = operands;
    const type = result?.type.text ?? "void";
    switch (form.kind) {
      case "binary":
        return `${form.op}${form.contract ? " contract" : ""} ${this.typed(first)}, ${this.value(second)}`;
      case "cast":
        return `${form.op} ${this.typed(first)} to ${type}`;
      case "icmp":
      case "fcmp":
        return `${form.kind} ${form.predicate} ${this.typed(first)}, ${this.value(second)}`;
      case "fneg":
      case "select":
      case "extractelement":
      case "insertelement":
      case "shufflevector":
        return `${form.kind} ${this.list(operands)}`;
      case "extractvalue":
      case "insertvalue":
        return `${form.kind} ${this.list(operands)}, ${form.index}`;
      case "alloca":
        return `alloca [${form.size} x i8], align ${form.alignment}${type === "ptr" ? "" : `,${type.slice("ptr".length)}`}`;
      case "load":
      case "store": {
        const head = `${form.kind}${form.ordering ? " atomic" : ""}${form.volatile ? " volatile" : ""}`;
        const tail = `${form.ordering ? ` ${this.scope(form)}${form.ordering}` : ""}, align ${form.alignment}`;
        const hint = form.nonTemporal ? ", !nontemporal !{i32 1}" : "";
        return `${head} ${form.kind === "load" ? `${type}, ` : ""}${this.list(operands)}${tail}${hint}`;
      }
      case "getelementptr":
        return `getelementptr inbounds ${form.stride === 1 ? "i8" : `[${form.stride} x i8]`}, ${this.list(operands)}`;
      case "atomicrmw":
        return `atomicrmw ${form.operation} ${this.list(operands)} ${this.scope(form)}${form.ordering}`;
      case "cmpxchg":
        return `cmpxchg ${this.list(operands)} ${this.scope(form)}${form.success} ${form.failure}`;
      case "fence":
        return `fence ${this.scope(form)}${form.ordering}`;
      case "call": {
        const { signature } = form;
        const passed = signature.parameters.map(
          (entry, i) => `${printParameter(entry)} ${this.value(operands[i + 1])}`,
        );
        const variadic = signature.fixed === undefined ? "" : ` (${printParameterTypes(signature)})`;
        const flag = form.fastMath ? `${form.fastMath} ` : "";
        return `call ${flag}${printResult(signature.result)}${variadic} ${this.value(first)}(${passed.join(", ")})`;
      }
      case "asm": {
        const code = `${form.sideEffects ? "sideeffect " : ""}${quote(form.text)}, ${quote(form.constraints)}`;
        return `call ${type} asm ${code}(${this.list(operands)})${this.module.convergent ? " convergent" : ""}`;
      }
      case "br": {
        const labels = form.targets.map((target) => `label %b${target.id}`).join(", ");
        if (first) return `br ${this.typed(first)}, ${labels}${form.unlikely ? ", !prof !0" : ""}`;
        return `br ${labels}${form.unlikely ? ", !llvm.loop !1" : ""}`;
      }
      case "ret":
        return first ? `ret ${this.typed(first)}` : "ret void";
      case "unreachable":
        return "unreachable";
    }
  }
}

/** A module that stands alone, as a kernel's does. */
export function printModule(module: LlvmModule): string {
  const names = new Map<GlobalSymbol, string>();
  const nameOf = (symbol: GlobalSymbol): string => {
    const isOwn = symbol.kind === "variable" && symbol.linkage === "internal" && symbol.name.startsWith("kiln.");
    const name = names.get(symbol) ?? printName(isOwn ? `kiln.${symbol.use}.own${names.size}` : symbol.name);
    names.set(symbol, name);
    return name;
  };
  const printer = new Printer(module, nameOf);
  const print = (symbol: GlobalSymbol): string => {
    const { linkage } = symbol;
    if (symbol.kind === "variable") {
      if (symbol.space === SHARED_SPACE) return `${nameOf(symbol)} = ${linkage} ${printer.contents(symbol)}`;
      if (linkage === "external") return printVariableDeclaration(nameOf(symbol), symbol, false);
      return `${nameOf(symbol)} = ${symbol.isSetByHost ? "protected" : "private"} ${printer.contents(symbol)}`;
    }
    const head = headOf(symbol);
    if (symbol.body === undefined) return printDeclaration(nameOf(symbol), head, false);
    const attributes = module.convergent ? [...head.attributes, "convergent"] : head.attributes;
    return `\n${printDefinition(nameOf(symbol), { ...head, attributes }, linkage, printer.body(symbol.body))}`;
  };
  const variablesFirst = module.symbols.toSorted(
    (a, b) => Number(a.kind === "function") - Number(b.kind === "function"),
  );
  return [`target triple = ${quote(module.triple)}`, "", ...variablesFirst.map(print), "", ...SHARED_NODES, ""].join(
    "\n",
  );
}
