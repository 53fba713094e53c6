/** From the syntax of declarations to what is said of them. */

import type { Diagnostics } from "../support/diagnostics.ts";
import { addTo } from "../support/sets.ts";
import type * as tree from "../syntax/tree.ts";
import { type Docstring, readDocstring } from "./docstrings.ts";
import { conditions, Label, labelOfSyntax, oneLine, written } from "./labels.ts";
import type { AliasDoc, FunctionDoc, Overload, ParameterDoc, TypeDoc, Typed } from "./model.ts";

export type Documented = tree.Member | tree.TypeDeclaration;

const HIDING = ["doc_hidden", "doc_private", "unavailable", "__removed"];
const PASSING = { inferred: "inferred", positional: "pos", either: "pos_or_kw", keyword: "kw" } as const;

export function isPublicName(name: string): boolean {
  return !name.startsWith("_") || /^__\w+__$/.test(name);
}

export function isPublic({ name, decorators }: Documented): boolean {
  return isPublicName(name.text) && !decorators.some((decorator) => HIDING.includes(decorator.name));
}

function has({ decorators }: Documented, name: string): boolean {
  return decorators.some((decorator) => decorator.name === name);
}

function deprecationOf({ decorators }: Documented): string {
  const decorator = decorators.find(({ name }) => name === "deprecated");
  const value = decorator?.arguments[0]?.value;
  return value?.kind === "string"
    ? value.value
    : value
      ? `use '${oneLine(value.span)}'`
      : decorator
        ? "deprecated"
        : "";
}

/** What the names of a module refer to. */
export interface Sight {
  pathOf(name: string): string | undefined;
  /** The docstring of the member of that name, in one of the traits that `owner` conforms to. */
  inherited(owner: tree.TypeDeclaration, name: string): string | undefined;
}

export function traitsOf({ conformances }: tree.TypeDeclaration): string[] {
  return conformances.filter(({ negated }) => !negated).flatMap(({ trait }) => oneLine(trait.span).split(" & "));
}

export class Describer {
  /** With `gaps`, what lacks a description is reported there. */
  constructor(
    private readonly sight: Sight,
    private readonly gaps?: Diagnostics,
  ) {}

  functions(nodes: readonly Documented[], owner?: tree.TypeDeclaration): FunctionDoc[] {
    const sets = new Map<string, Overload[]>();
    for (const node of nodes) if (node.kind === "function") addTo(sets, node.name.text, this.overload(node, owner));
    return Array.from(sets, ([name, overloads]) => ({ kind: "function", name, overloads }));
  }

  aliases(nodes: readonly Documented[], owner?: tree.TypeDeclaration): AliasDoc[] {
    return nodes.flatMap((node) => {
      if (node.kind !== "alias") return [];
      const [name, doc] = [node.name.text, this.read(node, owner)];
      return {
        ...{ kind: "alias", name, summary: doc.summary, description: doc.description, deprecated: deprecationOf(node) },
        ...{
          signature: new Label(`comptime ${name}`).addParameters(node.parameters).text,
          value: written("", node.value),
        },
        ...{
          parameters: this.parameters(node, node.parameters, doc),
          type: node.type && oneLine(node.type.span),
          path: this.sight.pathOf(name),
        },
      };
    });
  }

  types(nodes: readonly Documented[], kind: TypeDoc["kind"]): TypeDoc[] {
    return nodes.flatMap((node) => (node.kind === kind ? this.type(node, kind) : []));
  }

  private type(node: tree.TypeDeclaration, kind: TypeDoc["kind"]): TypeDoc {
    const [name, doc] = [node.name.text, this.read(node)];
    const members = node.members.filter(isPublic);
    const traits = traitsOf(node);
    const common: TypeDoc = {
      ...{ kind, name, summary: doc.summary, description: doc.description, deprecated: deprecationOf(node) },
      parentTraits: traits.filter(isPublicName).map((trait) => ({ name: trait, path: this.sight.pathOf(trait) })),
      aliases: this.aliases(members, node),
      fields: members.flatMap((member) => {
        if (member.kind !== "field") return [];
        const { summary, description } = this.read(member);
        return { kind: "field", name: member.name.text, summary, description, type: oneLine(member.type.span) };
      }),
      functions: this.functions(members, node),
    };
    if (kind === "trait") return common;
    const isTrivial = traits.includes("TrivialRegisterPassable");
    return {
      ...common,
      signature: new Label(`struct ${name}`).addParameters(node.parameters).add(conditions(node.where)).text,
      parameters: this.parameters(node, node.parameters, doc),
      constraints: doc.constraints,
      convention: isTrivial
        ? "register_passable_trivial"
        : traits.includes("RegisterPassable")
          ? "register_passable"
          : "memory_only",
    };
  }

  private overload(node: tree.FunctionDeclaration, owner: tree.TypeDeclaration | undefined): Overload {
    const { name, signature, body } = node;
    const doc = this.read(node, owner);
    const formals = signature.arguments.map((formal) => ({
      ...this.slot("argument", formal, doc.args),
      name: { list: "*", pack: "*", keywords: "**", none: "" }[formal.variadic ?? "none"] + formal.name.text,
      convention: formal.convention,
    }));
    const given = signature.arguments.filter(({ name, convention }) => name.text !== "self" && convention !== "out");
    this.requireEach(node, given, doc.args, "Args");
    const out = signature.arguments.find(({ convention }) => convention === "out");
    const result = signature.result?.kind === "none" ? undefined : (signature.result ?? out?.type);
    if (result && !doc.returns) this.reportGap(node, "a 'Returns:' section");
    const isRequired = body.length === 0 || (body[0].kind === "expression" && body[0].value.kind === "ellipsis");
    return {
      ...{ kind: "function", name: name.text, summary: doc.summary, description: doc.description },
      signature: labelOfSyntax(name.text, signature).text.replace(/^def /, ""),
      ...{ parameters: this.parameters(node, signature.parameters, doc), args: formals },
      returns: result || out ? { ...this.typed(result), doc: doc.returns } : undefined,
      ...{ raises: signature.raises !== undefined, raisesDoc: doc.raises, constraints: doc.constraints },
      ...{ deprecated: deprecationOf(node), async: signature.isAsync, isDef: true },
      isStatic: has(node, "staticmethod") || (owner !== undefined && name.text === "__init__"),
      isImplicitConversion: has(node, "implicit"),
      hasDefaultImplementation: owner?.kind === "trait" && !isRequired,
    };
  }

  private parameters(node: Documented, parameters: readonly tree.Parameter[], doc: Docstring): ParameterDoc[] {
    this.requireEach(node, parameters, doc.parameters, "Parameters");
    return parameters.map((each) => ({
      ...this.slot("parameter", each, doc.parameters),
      name: (each.variadic ? "*" : "") + each.name.text,
    }));
  }

  private slot(
    kind: ParameterDoc["kind"],
    { name, type, passing, defaultValue }: tree.Parameter | tree.FormalArgument,
    said: ReadonlyMap<string, string>,
  ): ParameterDoc {
    return {
      ...{ kind, name: name.text, description: said.get(name.text) ?? "", ...this.typed(type) },
      ...{ passingKind: PASSING[passing], default: defaultValue && oneLine(defaultValue.span) },
    };
  }

  private typed(node: tree.Expression | undefined): Typed {
    const type = node ? oneLine(node.span) : "Self";
    return { type, path: this.sight.pathOf(type.replace(/\[.*/s, "")) };
  }

  private read(node: Documented, owner?: tree.TypeDeclaration): Docstring {
    const { name, docstring } = node;
    if (!docstring?.trim())
      this.gaps?.warning({
        code: "missing-docstring",
        at: name.span,
        message: `'${name.text}' is public, and has no docstring`,
      });
    const said = docstring ?? (owner && this.sight.inherited(owner, name.text));
    return readDocstring(said);
  }

  private requireEach(
    node: Documented,
    slots: readonly { readonly name: tree.Identifier }[],
    said: ReadonlyMap<string, string>,
    heading: string,
  ): void {
    const lacking = slots.map(({ name }) => name.text).filter((name) => !said.has(name) && isPublicName(name));
    if (lacking.length > 0)
      this.reportGap(node, `${lacking.map((name) => `'${name}'`).join(", ")} under '${heading}:'`);
  }

  private reportGap({ name, docstring }: Documented, gap: string): void {
    if (docstring?.trim())
      this.gaps?.warning({
        code: "incomplete-docstring",
        at: name.span,
        message: `the docstring of '${name.text}' lacks ${gap}`,
      });
  }
}
