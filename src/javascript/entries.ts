/** The Mojo that takes a module's place: its own text, with an entry in C's convention for each export. */

import type { Argument, Crossing, Export } from "./exports.ts";

/** It is a number of WebAssembly's, and needs no message. */
export function isDirect(crossing: Crossing | undefined): boolean {
  return crossing === undefined || crossing.kind === "number" || crossing.kind === "bool";
}

export function entryName(position: number): string {
  return `kiln_js_${position}`;
}

/** An `Int` would be narrowed on its way to C. */
function directType(crossing: Crossing): string {
  return crossing.kind === "number" ? `SIMD[DType.${crossing.dtype.replace(/^u?int$/, "$&64")}, 1]` : "Bool";
}

function storedType({ crossing, type }: Argument): string {
  if (crossing.kind === "span") return `List[SIMD[DType.${crossing.dtype}, 1]]`;
  return crossing.kind === "text" ? "String" : type;
}

function operandOf({ crossing, name, isKeyword, isOwned }: Argument, i: number): string {
  const own = `__a${i}`;
  const operands: Partial<Record<Crossing["kind"], string>> = { bool: own, span: `Span(${own})`, text: own };
  const operand =
    crossing.kind === "number"
      ? `${own}.cast[DType.${crossing.dtype}]()`
      : (operands[crossing.kind] ?? `${own}${isOwned ? "^" : ""}`);
  return (isKeyword ? `\`${name}\`=` : "") + operand;
}

function entryOf({ declaration, arguments: all, result, raises }: Export, position: number): string {
  const formals = all.flatMap(({ crossing }, i) => (isDirect(crossing) ? `__a${i}: ${directType(crossing)}` : []));
  const taking = all.flatMap((each, i) =>
    isDirect(each.crossing) ? [] : `var __a${i} = __js.take[${storedType(each)}]()`,
  );
  const call = `\`${declaration.name}\`(${all.map(operandOf).join(", ")})`;
  const type = result && isDirect(result) ? directType(result) : undefined;
  const giver = result?.kind === "span" ? "give_span" : result?.kind === "text" ? "give_text" : "give";
  const work = [
    type ? `__result = ${type}(${call})` : result ? `__js.${giver}(${call})` : call,
    ...all.flatMap(({ crossing }, i) => (crossing.kind === "span" && crossing.isMutable ? `__js.give(__a${i})` : [])),
  ];
  const guarded = raises
    ? ["try:", ...work.map((line) => `    ${line}`), "except __error:", "    __js.give_error(__error)"]
    : work;
  const body = [
    ...(type ? [`var __result = ${type}()`] : []),
    ...taking,
    ...guarded,
    ...(type ? ["return __result"] : []),
  ];
  const head = `def ${entryName(position)}(${formals.join(", ")}) abi("C")${type ? ` -> ${type}` : ""}:`;
  return ["@export", head, ...body.map((line) => `    ${line}`)].join("\n");
}

const PREAMBLE = `import std._javascript as __js
@export
def kiln_js_begin(words: Int) abi("C") -> Int:
    return __js.begin(words)
@export
def kiln_js_answer() abi("C") -> Int:
    return __js.answer()`;

/** The functions themselves are no longer exported. Every line of `text` keeps its place. */
export function withEntries(text: string, exports: readonly Export[]): string {
  let own = text;
  for (const { declaration } of exports) {
    const { start = 0, end = 0 } = declaration.decorator("export")?.span ?? {};
    const sign = own.lastIndexOf("@", start);
    own = own.slice(0, sign) + own.slice(sign, end).replace(/[^\r\n]/g, " ") + own.slice(end);
  }
  return [own, PREAMBLE, ...exports.map(entryOf), ""].join("\n");
}
