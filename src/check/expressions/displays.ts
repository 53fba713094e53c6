/** Displays: tuples, lists, sets, dictionaries, slices, comprehensions and strings. */

import { CastAddress, FieldAddress, MarkConsumed, MarkInitialized } from "../../dialects/memory.ts";
import { Builder } from "../../ir/builder.ts";
import { fail } from "../../support/diagnostics.ts";
import type { Span } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import type { Term } from "../../terms/term.ts";
import { indexConstant, pointerTypeIn } from "../../terms/types.ts";
import { aggregate, List, stringConstant } from "../../terms/values.ts";
import { call, callMethod, construct } from "../calls/calls.ts";
import { convert, materialize } from "../infer/conversions.ts";
import { type Context, locate, nested } from "../model/context.ts";
import { type StructDeclaration, structOf } from "../model/declarations.ts";
import {
  type Argument,
  type Constant,
  constant,
  type Display,
  freshConstant,
  type Operand,
  type Place,
  type Typed,
} from "../model/operands.ts";
import { bindGeneric } from "../resolve/generics.ts";
import { asType } from "../resolve/parameters.ts";
import { fieldsOf, structOperand } from "../resolve/structs.ts";
import { emitIteration } from "../statements/loops.ts";
import { emitIf } from "../statements/statements.ts";
import { defaultListStruct } from "../versions/arrays.ts";
import { unlessChanged } from "./evaluation-order.ts";
import { evaluateArgument, evaluateArguments, evaluateOperand } from "./expressions.ts";
import { conditionValue, evaluateTruth } from "./logic.ts";
import { evaluateAsCall } from "./outlining.ts";
import { initialize, newSlot, placeType, referenced, snapshot, temporary, toOwned, transferred } from "./places.ts";

export function stringLiteral(cx: Context, text: string): Constant {
  return freshConstant(cx.known.unit(cx.known.instance("StringLiteral", [stringConstant(cx.terms, text)])));
}

/** `{}` is a value of whichever empty type the constructor gives its marker. */
function marker(keyword: string, span: Span): Argument {
  return { keyword, span, operand: { kind: "display", description: "a marker", forms: [[]] } };
}

function listDisplay(cx: Context, elements: readonly Argument[], span: Span): Display {
  const forms = [[...elements, marker("__list_literal__", span)]];
  return {
    kind: "display",
    description: "a list display",
    forms,
    length: elements.length,
    defaultStruct: defaultListStruct(cx),
  };
}

function dictionaryForm(cx: Context, keys: readonly Argument[], values: readonly Argument[], span: Span): Argument[] {
  return [
    { operand: listDisplay(cx, keys, span), span },
    { operand: listDisplay(cx, values, span), span },
    marker("__dict_literal__", span),
  ];
}

type DisplayNode = Extract<tree.Expression, { kind: "tuple" | "list" | "dictionary" | "braces" | "slice" }>;

export function evaluateDisplay(cx: Context, node: DisplayNode): Operand {
  const { known } = cx;
  const { span } = node;
  // Elements are read in order, before a later one can change them.
  const element = (part: tree.Expression): Argument => {
    const argument = evaluateOperand(cx, part);
    return argument.operand.kind === "place" && !cx.detached
      ? { ...argument, operand: snapshot(cx, argument.operand, part.span) }
      : argument;
  };
  switch (node.kind) {
    case "tuple":
      return { kind: "tuple", elements: node.elements.map(element).map((part) => unlessChanged(cx, part, "copied")) };
    case "list":
      return listDisplay(cx, node.elements.map(element), span);
    case "dictionary": {
      const entries = node.entries.map(({ key, value }) => [element(key), element(value)]);
      const form = dictionaryForm(
        cx,
        entries.map(([key]) => key),
        entries.map(([, value]) => value),
        span,
      );
      return {
        kind: "display",
        description: "a dictionary display",
        forms: [form],
        defaultStruct: known.struct("Dict"),
      };
    }
    case "braces": {
      const args = evaluateArguments(cx, node.arguments);
      if (args.length === 0)
        return { kind: "display", description: "'{}'", forms: [dictionaryForm(cx, [], [], span), []] };
      if (args.some((argument) => argument.keyword !== undefined))
        return { kind: "display", description: "an initializer list", forms: [args] };
      return {
        kind: "display",
        description: "an initializer list",
        forms: [[...args, marker("__set_literal__", span)], args],
        defaultStruct: known.struct("Set"),
      };
    }
    case "slice":
      return sliceDisplay(
        cx,
        [node.start, node.end, node.step].map((part) => part && element(part)),
        span,
      );
  }
}

/** `bounds` are the start, the end and the step, as far as they are given. */
export function sliceDisplay({ known }: Context, bounds: readonly (Argument | undefined)[], span: Span): Display {
  const parts = [0, 1, 2].map((i) => bounds[i] ?? { operand: constant(known.none()), span });
  const contiguous = known.struct("ContiguousSlice");
  const defaults = bounds[2]
    ? { defaultStruct: known.struct("Slice"), excluded: contiguous }
    : { defaultStruct: contiguous };
  return {
    kind: "display",
    description: "a slice",
    forms: [[...parts, marker("__slice_literal__", span)]],
    ...defaults,
  };
}

/** The places of the elements of a tuple whose types are all known. */
export function tupleElements(cx: Context, tuple: Place, span: Span): Place[] {
  const { terms } = cx;
  const builder = locate(cx, span);
  const [storage] = fieldsOf(cx.checker, tuple.type);
  // Through a raw pointer, since the ownership pass follows the tuple as a whole.
  const start = builder.value(CastAddress, [tuple.address], undefined, pointerTypeIn(terms, tuple.addressSpace));
  return tuple.type.args[0].args.map((type, i) => {
    const address = builder.value(FieldAddress, [start], { type: storage.type, index: indexConstant(terms, i) });
    const origin = cx.known.untracked(true);
    return referenced(
      builder.value(CastAddress, [address], undefined, placeType(cx, type, origin, tuple.addressSpace)),
      type,
      origin,
      tuple.addressSpace,
    );
  });
}

export function buildTuple(cx: Context, elements: readonly Argument[], type: Term, span: Span): Typed {
  const { terms } = cx;
  const values = elements.map((element, i) => convert(cx, element, type.args[0].args[i]));
  if (cx.comptime && values.every((value) => value.kind === "constant")) {
    const [storage] = fieldsOf(cx.checker, type);
    return freshConstant(
      aggregate(terms, type, [
        aggregate(
          terms,
          storage.type,
          values.map((value) => value.term),
        ),
      ]),
    );
  }
  const tuple = newSlot(cx, type, span);
  for (const [i, place] of tupleElements(cx, tuple, span).entries()) initialize(cx, place, values[i], elements[i].span);
  locate(cx, span).create(MarkInitialized, [tuple.address]);
  return temporary(tuple);
}

/** Takes an owned tuple apart, giving each element as a value of its own. */
export function consumeTuple(cx: Context, tuple: Place, span: Span): Typed[] | undefined {
  if (!tuple.owned || !cx.known.is(tuple.type, "Tuple") || !tuple.type.args[0].is(List)) return undefined;
  locate(cx, span).create(MarkConsumed, [tuple.address]);
  return tupleElements(cx, tuple, span).map((element) => {
    const value = snapshot(cx, element, span);
    if (value.kind !== "place") return value;
    const slot = newSlot(cx, element.type, span);
    initialize(cx, slot, transferred(element), span);
    return temporary(slot);
  });
}

function evaluateField(cx: Context, value: tree.Expression, specifier: tree.Expression | undefined): Argument {
  const field = evaluateOperand(cx, value);
  if (specifier === undefined) return field;
  const { span } = value;
  const read = [field, evaluateOperand(cx, specifier)].map((part) => unlessChanged(cx, part, "read"));
  return { operand: call(cx, { operand: cx.known.operand("_specified_field"), span }, read, span), span };
}

export function evaluateTemplate(cx: Context, { texts, values, specifiers, span }: tree.TemplateExpression): Operand {
  const parts: Argument[] = [];
  for (const [i, text] of texts.entries()) {
    if (text !== "")
      parts.push({
        operand: convert(cx, { operand: stringLiteral(cx, text), span }, cx.known.type("StaticString")),
        span,
      });
    if (i < values.length) parts.push(evaluateField(cx, values[i], specifiers?.[i]));
  }
  const read = parts.map((part) => unlessChanged(cx, part, "read"));
  return call(cx, { operand: cx.known.operand("_make_tstring"), span }, read, span);
}

const CONTAINERS = {
  list: { struct: "List", method: "append" },
  set: { struct: "Set", method: "add" },
  dictionary: { struct: "Dict", method: "__setitem__" },
} as const;

function containerOf(cx: Context, struct: StructDeclaration, parts: readonly Typed[], span: Span): Term {
  const generic = structOperand(cx.checker, struct);
  const types = parts.map((part) => ({ operand: constant(part.type), span }));
  return asType(cx, generic.kind === "generic" ? bindGeneric(cx, generic, types, span, false) : generic, span);
}

export function evaluateComprehension(
  cx: Context,
  node: tree.ComprehensionExpression,
  expected: Term | undefined,
): Operand {
  const { span } = node;
  if (cx.comptime) return evaluateAsCall(cx, node, expected);
  const { struct: name, method } = CONTAINERS[node.container];
  const struct = cx.known.struct(name);
  const wanted = expected && structOf(expected) === struct ? expected : undefined;
  // The container is made here, once the innermost expression has told its type.
  const anchor = locate(cx, span).create(MarkInitialized);
  let container: Place | undefined;

  const add = (inner: Context): void => {
    const parts = [...(node.key ? [node.key] : []), node.element].map((part, i) => {
      const argument = evaluateArgument(inner, part, wanted?.args[i]);
      return {
        operand: wanted ? convert(inner, argument, wanted.args[i]) : materialize(inner, argument),
        span: part.span,
      };
    });
    const outer = { ...cx, builder: Builder.before(cx.terms, anchor) };
    container = toOwned(
      outer,
      construct(
        outer,
        wanted ??
          containerOf(
            cx,
            struct,
            parts.map((part) => part.operand),
            span,
          ),
        [],
        span,
      ),
      span,
    );
    callMethod(inner, { operand: { ...container, owned: false, freshSlot: undefined }, span }, method, parts, span);
  };
  const clause = (inner: Context, index: number): void => {
    const next = node.clauses[index];
    if (next === undefined) add(inner);
    else if (next.kind === "for") emitIteration(inner, next.target, next.iterable, (body) => clause(body, index + 1));
    else
      emitIf(inner, conditionValue(inner, evaluateTruth(inner, next.condition), span), () => clause(inner, index + 1));
  };
  try {
    clause(nested(cx), 0);
  } finally {
    anchor.erase();
  }
  return container ?? fail("no-type", span, "the type of this comprehension cannot be inferred");
}
