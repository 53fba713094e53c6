/** Compile-time ops on strings, lists and types, and questions about the target and the build. */

import { CompileTime, defineOp, type OpDefinition, type OpSpec, OpTerm, operandsOf, Pure } from "../ir/definition.ts";
import type { Lifecycle, Queries } from "../ir/program.ts";
import { fail, invariant } from "../support/diagnostics.ts";
import { exceed } from "../support/excess.ts";
import { showApart } from "../terms/contrast.ts";
import { bind, GeneratorType } from "../terms/generators.ts";
import { anyOrigin, fieldOrigin, originUnion, staticOrigin } from "../terms/origins.ts";
import { showQualified, showSpoken, showTerm, showWhole } from "../terms/print.ts";
import { HasMemory, isConcrete, same, type Term } from "../terms/term.ts";
import type { Terms } from "../terms/terms.ts";
import {
  boolConstant,
  boolType,
  boolValue,
  FunctionType,
  indexConstant,
  indexType,
  indexValue,
  listType,
  originType,
  pointerType,
  StructType,
  stringType,
} from "../terms/types.ts";
import * as values from "../terms/values.ts";
import { aggregate, conformsTo, List, list, StringAddress, StringConstant, stringConstant } from "../terms/values.ts";

function metaOp(spec: OpSpec): OpDefinition {
  return defineOp({ ...spec, traits: Pure | CompileTime });
}

const typeList = (terms: Terms): Term => listType(terms, terms.type);

/** The text of a concrete string. */
export function textValue(term: Term): string {
  const text = term.as(StringConstant)?.data;
  if (text === undefined) invariant(false, `'${showTerm(term)}' is not a string constant`);
  return text;
}

export const StringLength = metaOp({
  name: "string.length",
  summary: "The number of bytes in a string.",
  operands: ["text"],
  result: indexType,
  fold: (terms, [text]) =>
    text.is(StringConstant) ? indexConstant(terms, new TextEncoder().encode(textValue(text)).length) : undefined,
});

export const StringData = metaOp({
  name: "string.address",
  summary: "The address of a string's bytes, which end in a NUL.",
  operands: ["text"],
  result: pointerType,
  fold: (terms, [text]) => values.stringAddress(terms, text),
});

const MAXIMUM_STRING_LENGTH = 1 << 24;

export const StringConcat = metaOp({
  name: "string.concat",
  summary: "One string after another.",
  operands: ["left", "right"],
  result: stringType,
  fold(terms, args) {
    if (!args.every((arg) => arg.is(StringConstant))) return undefined;
    const text = args.map(textValue).join("");
    if (text.length > MAXIMUM_STRING_LENGTH)
      exceed("string-too-long", `this string literal would be longer than ${MAXIMUM_STRING_LENGTH} characters`);
    return stringConstant(terms, text);
  },
});

export const StringFromBytes = metaOp({
  name: "string.from_bytes",
  summary: "The string that some compile-time memory spells.",
  operands: ["address", "length"],
  result: stringType,
  fold(terms, [address, length]) {
    const text = address.is(StringAddress) ? address.args[0] : undefined;
    return text && same(length, terms.make(OpTerm, StringLength, [text], length.type)) ? text : undefined;
  },
  resolve: (queries, [address, length]) =>
    stringConstant(queries.terms, queries.readText(address, indexValue(length) ?? 0)),
});

export const AreIdentical = metaOp({
  name: "param.identical",
  summary: "Whether two compile-time values are the same term.",
  operands: ["left", "right"],
  result: boolType,
  fold: (terms, [left, right]) => values.identical(terms, left, right),
});

export const Undefined = metaOp({
  name: "param.undefined",
  summary: "A value whose bits do not matter.",
  result: "given",
  fold: (terms, _, type) => terms.intern(values.Undefined, undefined, [], type),
});

export const Downcast = metaOp({
  name: "type.downcast",
  summary: "A type under a bound that is verified at elaboration.",
  operands: ["type"],
  result: "given",
  fold: (terms, args, bound) => terms.make(values.Downcast, undefined, args, bound),
});

export const ListLength = metaOp({
  name: "list.length",
  summary: "The number of elements in a list.",
  operands: ["list"],
  result: indexType,
  show: ([elements], show) => `len(${show(elements, 0)})`,
  fold: (terms, [elements]) =>
    elements.is(List) ? indexConstant(terms, elements.args.length) : operandsOf(elements, ListTabulate)?.[0],
});

export const ListGet = metaOp({
  name: "list.get",
  summary: "An element of a list.",
  operands: ["list", "index"],
  result: "given",
  fold: (terms, [elements, index], type) => values.listElement(terms, elements, index, type),
});

export const ListConcat = metaOp({
  name: "list.concat",
  summary: "Lists, one after another.",
  operands: ["lists"],
  variadic: true,
  result: typeList,
  show: (lists, show) => lists.map((part) => (part.is(List) ? "" : "*") + show(part, 20)).join(", "),
  fold(terms, lists) {
    if (!lists.every((part) => part.is(List))) return undefined;
    const elements = lists.flatMap((part) => part.args);
    return list(terms, elements);
  },
});

/** Lists longer than this are taken for a mistake. */
const MAXIMUM_TABULATED = 1 << 20;

/** `index` as the first parameter of `generator`, whose type wraps a `scalar<int>`. */
function indexFor(terms: Terms, generator: Term, position: number, index: number): Term {
  return aggregate(terms, generator.type.args[position], [indexConstant(terms, index)]);
}

export const ListTabulate = metaOp({
  name: "list.tabulate",
  summary: "The list of what a generator gives for each index below `count`.",
  operands: ["count", "generator"],
  result: typeList,
  show([count, generator], show) {
    const [, index = "i", element = "..."] = /^\[(\w+)\] (.*)/s.exec(show(generator, 0)) ?? [];
    return `[${element} for ${index} in range(${show(count, 0)})]`;
  },
  fold(terms, [count, generator]) {
    const length = indexValue(count);
    if (length === undefined || length > MAXIMUM_TABULATED || !generator.type.is(GeneratorType)) return undefined;
    const elements = Array.from({ length }, (_, i) => bind(terms, generator, [indexFor(terms, generator, 0, i)]));
    return list(terms, elements);
  },
});

export const ListReduce = metaOp({
  name: "list.reduce",
  summary: "Folds a list with a generator of the value so far, an element and its index.",
  operands: ["list", "initial", "generator"],
  result: (_terms, [, initial]) => initial,
  fold: (terms, [elements, initial, generator]) =>
    elements.is(List)
      ? elements.args.reduce(
          (sum, element, i) => bind(terms, generator, [sum, element, indexFor(terms, generator, 2, i)]),
          initial,
        )
      : undefined,
});

export const ListFilter = metaOp({
  name: "list.filter",
  summary: "The elements whose entry in `keep`, a list of wrapped booleans, is true.",
  operands: ["list", "keep"],
  result: typeList,
  fold(terms, [elements, keep]) {
    if (!elements.is(List) || !keep.is(List) || !isConcrete(keep)) return undefined;
    const kept = elements.args.filter((_, i) => boolValue(keep.args[i].args[0]));
    return list(terms, kept);
  },
});

export const ListIndexOf = metaOp({
  name: "list.index_of",
  summary: "Where a value first stands in a list, or -1.",
  operands: ["list", "value"],
  result: indexType,
  fold(terms, [elements, value]) {
    if (!elements.is(List)) return undefined;
    for (const [i, element] of elements.args.entries()) {
      const found = boolValue(values.identical(terms, element, value));
      if (found !== false) return found ? indexConstant(terms, i) : undefined;
    }
    return indexConstant(terms, -1);
  },
});

export const AllConform = metaOp({
  name: "list.all_conform",
  summary: "Whether every type in a list conforms to a trait.",
  operands: ["list", "trait"],
  result: boolType,
  show: ([types, trait], show) => `${show(types, 20)}.all_conforms_to[${show(trait, 0)}]()`,
  fold: (terms, [types, trait]) =>
    types.is(List)
      ? types.args.reduceRight(
          (rest, type) => values.conjunction(terms, conformsTo(terms, type, trait), rest),
          boolConstant(terms, true),
        )
      : undefined,
});

export const HoldsNoMemory = metaOp({
  name: "param.holds_no_memory",
  summary: "Whether a value reaches nothing that was allocated at compile time.",
  operands: ["value"],
  result: boolType,
  fold: (terms, [value]) => (isConcrete(value) ? boolConstant(terms, (value.flags & HasMemory) === 0) : undefined),
});

export const Evaluates = metaOp({
  name: "param.evaluates",
  summary: "True, once a value has been worked out. Asserting it brings out the errors of one that has no other use.",
  operands: ["value"],
  result: boolType,
  fold: (terms, [value]) => (isConcrete(value) ? boolConstant(terms, true) : undefined),
  resolve: ({ terms }) => boolConstant(terms, true),
});

export const UniteOrigins = metaOp({
  name: "origin.union",
  summary: "The union of origins; of none, the untracked origin.",
  operands: ["origins"],
  variadic: true,
  result: originType,
  fold: originUnion,
});

export const OriginField = metaOp({
  name: "origin.field",
  summary: "A named part of an origin. A name in brackets is an interior, whose references go stale.",
  operands: ["origin", "name"],
  result: originType,
  fold: (terms, [origin, name]) => (name.is(StringConstant) ? fieldOrigin(terms, origin, textValue(name)) : undefined),
});

export const Wildcard = metaOp({
  name: "origin.any",
  summary: "The wildcard origin.",
  result: originType,
  fold: anyOrigin,
});

export const Immortal = metaOp({
  name: "origin.static",
  summary: "The origin of what lives as long as the program.",
  result: originType,
  fold: staticOrigin,
});

export const SizeOf = metaOp({
  name: "type.size",
  summary: "The size of a type in bytes.",
  operands: ["type"],
  result: indexType,
  show: ([type], show) => `size_of[${show(type, 0)}]()`,
  resolve: (queries, [type]) => indexConstant(queries.terms, queries.layout(type).size),
});

export const AlignOf = metaOp({
  name: "type.alignment",
  summary: "The alignment of a type in bytes.",
  operands: ["type"],
  result: indexType,
  show: ([type], show) => `align_of[${show(type, 0)}]()`,
  resolve: (queries, [type]) => indexConstant(queries.terms, queries.layout(type).alignment),
});

function trivialityOp(operation: Lifecycle): OpDefinition {
  return metaOp({
    name: `type.trivial_${operation}`,
    summary: `Whether a type needs no code to ${operation} a value.`,
    operands: ["type"],
    result: boolType,
    resolve: (queries, [type]) => boolConstant(queries.terms, queries.isTrivial(type, operation)),
  });
}

export const TrivialDestroy = trivialityOp("destroy");
export const TrivialCopy = trivialityOp("copy");
export const TrivialMove = trivialityOp("move");

export const NameOf = metaOp({
  name: "reflect.name",
  summary: "A type or function as it would be written, with aliases expanded.",
  operands: ["value"],
  result: stringType,
  resolve: ({ terms }, [value]) => stringConstant(terms, showWhole(value)),
});

export const SpokenNameOf = metaOp({
  name: "reflect.spoken_name",
  summary: "A type for a message, in quotes, with what tells it from `other` if the two would look alike.",
  operands: ["type", "other"],
  result: stringType,
  resolve: ({ terms }, [type, other]) =>
    stringConstant(terms, showApart(type, other, (each) => showSpoken(each, { isErased: true }))[0]),
});

export const QualifiedNameOf = metaOp({
  name: "reflect.qualified_name",
  summary: "As `reflect.name`, with modules before the user's names, and before the library's if `library`.",
  operands: ["value", "library"],
  result: stringType,
  resolve: ({ terms }, [value, library]) => stringConstant(terms, showQualified(value, boolValue(library) === true)),
});

export const BaseNameOf = metaOp({
  name: "reflect.base_name",
  summary: "The name of a struct or function, without its parameters.",
  operands: ["value"],
  result: stringType,
  resolve({ terms }, [value]) {
    const named = value.as(StructType) ?? value.args[0]?.as(values.FunctionRef);
    return stringConstant(terms, named?.data.name ?? showWhole(value));
  },
});

export const IsStruct = metaOp({
  name: "reflect.is_struct",
  summary: "Whether a type is a declared struct.",
  operands: ["type"],
  result: boolType,
  resolve: ({ terms }, [type]) => boolConstant(terms, type.is(StructType)),
});

export const IsFunction = metaOp({
  name: "reflect.is_function",
  summary: "Whether a type is that of a function pointer.",
  operands: ["type"],
  result: boolType,
  fold(terms, [type]) {
    const isKnown = type.is(FunctionType) || type.is(GeneratorType) || type.is(StructType) || isConcrete(type);
    return isKnown ? boolConstant(terms, type.is(FunctionType) || type.is(GeneratorType)) : undefined;
  },
});

export const WithCConvention = metaOp({
  name: "type.with_c_abi",
  summary: "The type of a function pointer with the C ABI in place of its own. Any other type is left as it is.",
  operands: ["type"],
  result: "given",
  fold(terms, [type]) {
    const shape = type.as(FunctionType)?.data;
    if (shape) return terms.make(FunctionType, { ...shape, abi: "C" }, type.args, type.type);
    return type.is(StructType) || isConcrete(type) ? type : undefined;
  },
});

function fieldsOp(name: string, summary: string, part: "name" | "type"): OpDefinition {
  return metaOp({
    name,
    summary,
    operands: ["type"],
    result: typeList,
    fold(terms, [type]) {
      if (!type.is(StructType)) return isConcrete(type) ? list(terms, []) : undefined;
      const parts = terms.context
        ?.fields(type)
        ?.map((field) => (part === "name" ? stringConstant(terms, field.name) : field.type));
      return parts && list(terms, parts);
    },
  });
}

export const FieldNames = fieldsOp("reflect.field_names", "The names of a struct's fields.", "name");
export const FieldTypes = fieldsOp("reflect.field_types", "The types of a struct's fields.", "type");

export const FieldOffset = metaOp({
  name: "reflect.field_offset",
  summary: "How many bytes into its struct a field starts.",
  operands: ["type", "index"],
  result: indexType,
  resolve(queries, [type, index]) {
    const field = queries.layout(type).fields[indexValue(index) ?? -1];
    if (field === undefined) fail("no-such-field", undefined, `'${showTerm(type)}' has no field ${showTerm(index)}`);
    return indexConstant(queries.terms, field.offset);
  },
});

function textQuery(
  name: string,
  summary: string,
  ask: (queries: Queries, operand: string) => string,
  operands: string[] = [],
): OpDefinition {
  const resolve: OpSpec["resolve"] = (queries, args) =>
    stringConstant(queries.terms, ask(queries, args.map(textValue).join()));
  return metaOp({ name, summary, operands, result: stringType, resolve });
}

function booleanQuery(
  name: string,
  summary: string,
  ask: (queries: Queries, operand: string) => boolean,
): OpDefinition {
  const resolve: OpSpec["resolve"] = (queries, [operand]) =>
    boolConstant(queries.terms, ask(queries, textValue(operand)));
  return metaOp({ name, summary, operands: ["name"], result: boolType, resolve });
}

export const TargetTriple = textQuery("target.triple", "The target's triple.", ({ target }) => target.triple);
export const TargetCpu = textQuery("target.cpu", "The target's processor.", ({ target }) => target.cpu);
export const TargetAccelerator = textQuery(
  "target.accelerator",
  "The vendor and name of the first accelerator that was found or named, if any.",
  ({ target }) => target.accelerator ?? "",
);

export const TripleHas = booleanQuery(
  "target.triple_has",
  "Whether a part of the triple starts so.",
  ({ target }, start) => target.triple.split("-").some((part) => part.startsWith(start)),
);

export const HasFeature = booleanQuery("target.has_feature", "Whether the target has a feature.", ({ target }, name) =>
  target.features.has(name),
);

export const IsDefined = booleanQuery("define.is_set", "Whether `-D` set a name.", ({ defines }, name) =>
  defines.has(name),
);

export const DefinedValue = textQuery(
  "define.value",
  "What `-D` set a name to; empty if it did not.",
  ({ defines }, name) => defines.get(name) ?? "",
  ["name"],
);
