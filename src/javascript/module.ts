/** The ES module for some exports, and its declarations for TypeScript. */

import { dedented } from "../document/docstrings.ts";
import { entryName, isDirect } from "./entries.ts";
import { ARRAYS, type Crossing, type Export } from "./exports.ts";
import { RUNTIME } from "./runtime.ts";

const quoted = JSON.stringify;

/** An expression that tells whether `value` is a number of `dtype`, and the words for one. */
function testOf(dtype: string, value: string): [test: string, wanted: string] {
  const [, big, unsigned, bits] = /^(Big)?(U?)[Ii]nt(\d+)/.exec(ARRAYS[dtype]) ?? [];
  if (bits === undefined) return [`typeof ${value} === "number"`, "a number"];
  const range = `that fits ${bits} ${unsigned ? "unsigned" : "signed"} bits`;
  if (big)
    return [
      `typeof ${value} === "bigint" && BigInt.as${unsigned ? "Uint" : "Int"}N(64, ${value}) === ${value}`,
      `a bigint ${range}`,
    ];
  const shift = 32 - Number(bits);
  return [
    `typeof ${value} === "number" && ${value} << ${shift} ${unsigned ? ">>>" : ">>"} ${shift} === ${value}`,
    `a whole number ${range}`,
  ];
}

function codecOf(crossing: Crossing): string {
  switch (crossing.kind) {
    case "number": {
      const [test, wanted] = testOf(crossing.dtype, "value");
      return `number(${ARRAYS[crossing.dtype]}, (value) => ${test}, ${quoted(wanted)})`;
    }
    case "list":
    case "span":
      return `array(${ARRAYS[crossing.dtype]})`;
    case "struct":
      return `struct([${crossing.fields.map(([name, field]) => `[${quoted(name)}, ${codecOf(field)}]`).join(", ")}])`;
    default:
      return crossing.kind === "bool" ? "bool" : "string";
  }
}

/** WebAssembly's numbers have no sign of their own. */
function converted(crossing: Crossing): string {
  if (crossing.kind !== "number") return "result !== 0";
  if (ARRAYS[crossing.dtype] === "BigUint64Array") return "BigInt.asUintN(64, result)";
  return crossing.dtype === "uint32" ? "result >>> 0" : "result";
}

function functionOf({ name, arguments: all, result, raises }: Export, position: number): string {
  const codecs = [...all.map(({ crossing }) => crossing), result].map((each) =>
    each && !isDirect(each) ? codecOf(each) : "null",
  );
  const codec = (i: number): string => `codecs${position}[${i}]`;
  const hasMessage = raises || codecs.some((each) => each !== "null");
  const checks = all.map(({ crossing, name: own }, i) => {
    const what = quoted(`${name}: '${own}'`);
    if (!isDirect(crossing)) return `${codec(i)}.put(parts, a${i}, ${what});`;
    const [test, wanted] =
      crossing.kind === "number" ? testOf(crossing.dtype, `a${i}`) : [`typeof a${i} === "boolean"`, "a boolean"];
    return `if (!(${test})) refuse(${what}, ${quoted(wanted)}, a${i});`;
  });
  const operands = all.flatMap(({ crossing }, i) => (isDirect(crossing) ? `a${i}` : []));
  const body = [
    ...(hasMessage ? ["const parts = [];"] : []),
    ...checks,
    "let result;",
    "try {",
    ...(hasMessage ? ["  send(parts);"] : []),
    `  result = wasm.${entryName(position)}(${operands.join(", ")});`,
    "} catch (cause) {",
    `  throw failure(${quoted(name)}, cause);`,
    "}",
    ...(hasMessage ? ["receive();"] : []),
    ...(isDirect(result) ? [] : [`result = ${codec(all.length)}.get();`]),
    ...all.flatMap(({ crossing }, i) =>
      crossing.kind === "span" && crossing.isMutable ? `a${i}.set(${codec(i)}.get());` : [],
    ),
    ...(result ? [`return ${isDirect(result) ? converted(result) : "result"};`] : []),
  ];
  return [
    ...(hasMessage ? [`const codecs${position} = [${codecs.join(", ")}];`] : []),
    `function f${position}(${all.map((_, i) => `a${i}`).join(", ")}) {`,
    ...body.map((line) => `  ${line}`),
    "}",
    `export { f${position} as ${name} };`,
  ].join("\n");
}

/** `address` is that of the WebAssembly, from the module's own. */
export function moduleOf(exports: readonly Export[], address: string): string {
  return `${[RUNTIME.replace("WASM_ADDRESS", () => quoted(address)), ...exports.map(functionOf)].join("\n")}\n`;
}

function typeOf(crossing: Crossing | undefined, isArgument: boolean): string {
  switch (crossing?.kind) {
    case undefined:
      return "void";
    case "number":
      return ARRAYS[crossing.dtype].startsWith("Big") ? "bigint" : "number";
    case "list":
    case "span":
      return ARRAYS[crossing.dtype] + (isArgument && crossing.dtype === "uint8" ? " | Uint8ClampedArray" : "");
    case "struct":
      return `{ ${crossing.fields.map(([name, field]) => `${quoted(name)}: ${typeOf(field, isArgument)}`).join("; ")} }`;
    default:
      return crossing?.kind === "bool" ? "boolean" : "string";
  }
}

/** JavaScript's reserved words that Mojo allows as names. */
const RESERVED =
  `case catch const debugger default delete do enum export extends false function instanceof new null super switch
  this throw true typeof void let static package interface private protected public implements arguments eval`.split(
    /\s+/,
  );

export function declarationsOf(exports: readonly Export[]): string {
  const declared = exports.map(({ name, declaration, arguments: all, result }, position) => {
    const docstring = declaration.node?.docstring;
    const lines = docstring ? dedented(docstring.trim().replaceAll("*/", "*\\/")) : [];
    const comment = lines.length > 0 ? `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n` : "";
    const formals = all.map(
      (each, i) =>
        `${/^[a-z_]\w*$/i.test(each.name) && !RESERVED.includes(each.name) ? each.name : `$${i}`}: ${typeOf(each.crossing, true)}`,
    );
    return `${comment}declare function f${position}(${formals.join(", ")}): ${typeOf(result, false)};\nexport { f${position} as ${name} };\n`;
  });
  return declared.join("\n");
}
