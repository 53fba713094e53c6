/** A package's public declarations, in the form of the JSON that `mojo doc` writes. */

interface Described<Kind extends string> {
  readonly kind: Kind;
  readonly name: string;
  readonly summary: string;
  readonly description: string;
}

export interface Typed {
  readonly type: string;
  /** Of the declaration that the type starts with, such as `/std/collections/list/List`. */
  readonly path?: string;
}

export interface ParameterDoc extends Typed, Omit<Described<"parameter" | "argument">, "summary"> {
  readonly passingKind: "inferred" | "pos" | "pos_or_kw" | "kw";
  readonly default?: string;
  /** Only an argument has one. */
  readonly convention?: string;
}

export interface Overload extends Described<"function"> {
  readonly signature: string;
  readonly parameters: readonly ParameterDoc[];
  readonly args: readonly ParameterDoc[];
  readonly returns?: Typed & { readonly doc: string };
  readonly raises: boolean;
  readonly raisesDoc: string;
  readonly constraints: string;
  readonly deprecated: string;
  readonly async: boolean;
  readonly isDef: boolean;
  readonly isStatic: boolean;
  readonly isImplicitConversion: boolean;
  readonly hasDefaultImplementation: boolean;
}

export interface FunctionDoc {
  readonly kind: "function";
  readonly name: string;
  readonly overloads: readonly Overload[];
}

export interface AliasDoc extends Described<"alias">, Partial<Typed> {
  readonly signature: string;
  readonly parameters: readonly ParameterDoc[];
  readonly value: string;
  readonly deprecated: string;
}

export type FieldDoc = Described<"field"> & Pick<Typed, "type">;

export interface TypeDoc extends Described<"struct" | "trait"> {
  readonly parentTraits: readonly { readonly name: string; readonly path?: string }[];
  readonly aliases: readonly AliasDoc[];
  readonly fields: readonly FieldDoc[];
  readonly functions: readonly FunctionDoc[];
  readonly deprecated: string;
  /** A trait has none of these. */
  readonly signature?: string;
  readonly parameters?: readonly ParameterDoc[];
  readonly constraints?: string;
  readonly convention?: string;
}

export interface ModuleDoc extends Described<"module"> {
  readonly aliases: readonly AliasDoc[];
  readonly functions: readonly FunctionDoc[];
  readonly structs: readonly TypeDoc[];
  readonly traits: readonly TypeDoc[];
  /** For a site, and not in the JSON: the paths of the names that it uses, and of those that it passes on. */
  readonly sight: { readonly paths: ReadonlyMap<string, string>; readonly exports: readonly string[] };
}

export interface PackageDoc extends Described<"package"> {
  /** Its own declarations are in the one that is called `__init__`. */
  readonly modules: readonly ModuleDoc[];
  readonly packages: readonly PackageDoc[];
}

export function toJson(decl: PackageDoc | ModuleDoc, version: string): string {
  return `${JSON.stringify({ decl, version }, (key, value) => (key === "sight" ? undefined : value), 2)}\n`;
}
