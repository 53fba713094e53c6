/** Which declarations of a package are public, where each is described, and what the names in them refer to. */

import type { Declaration, Module, ModuleLoader } from "../check/resolve/modules.ts";
import { Diagnostics, unlessAbandoned } from "../support/diagnostics.ts";
import { parseModule } from "../syntax/parse.ts";
import type { TypeDeclaration } from "../syntax/tree.ts";
import { Describer, type Documented, isPublic, isPublicName, traitsOf } from "./declarations.ts";
import { readDocstring } from "./docstrings.ts";
import type { ModuleDoc, PackageDoc } from "./model.ts";

export interface Settings {
  /** Goes before the paths of what is described here. */
  readonly basePath: string;
  /** Is told of what lacks a description. */
  readonly gaps?: Diagnostics;
}

function isShown(module: Module): boolean {
  return module.name
    .split(".")
    .slice(1)
    .every((part) => !part.startsWith("_"));
}

function declarationsNamed(module: Module, name: string): Declaration[] {
  const entity = unlessAbandoned(() => module.exported(name));
  if (entity?.kind === "functions")
    return entity.candidates.flatMap((each) => (each.kind === "declared" ? each.declaration : []));
  return entity?.kind === "struct" || entity?.kind === "trait" || entity?.kind === "alias" ? [entity] : [];
}

export class Documenter {
  private readonly shown: readonly Module[];
  /** One of a private module is described in the first public one that passes it on. */
  private readonly homes = new Map<Declaration, Module>();

  constructor(
    private readonly loader: ModuleLoader,
    modules: readonly Module[],
    private readonly settings: Settings,
  ) {
    this.shown = modules.filter(isShown);
    for (const module of this.shown) for (const declaration of module.declarations) this.homes.set(declaration, module);
    const own = new Set(modules);
    const isPrelude = ({ name }: Module): number => Number(name === "std.prelude");
    for (const module of this.shown.toSorted((a, b) => isPrelude(a) - isPrelude(b)))
      for (const declaration of this.exportsOf(module).flatMap((name) => declarationsNamed(module, name)))
        if (own.has(declaration.scope.module) && !this.homes.has(declaration)) this.homes.set(declaration, module);
  }

  /** The package or the lone module of this name. */
  describe(name: string): PackageDoc | ModuleDoc {
    const last = name.slice(name.lastIndexOf(".") + 1);
    const itself = this.shown.find((module) => module.name === name);
    if (itself?.directories.length === 0) return this.module(itself, last);
    const inner = this.shown.flatMap((module) =>
      module.name.startsWith(`${name}.`) ? module.name.slice(name.length + 1).split(".")[0] : [],
    );
    const parts = [...new Set(inner)].sort().map((part) => this.describe(`${name}.${part}`));
    const start = itself && this.module(itself, "__init__");
    return {
      ...{ kind: "package", name: last, summary: start?.summary ?? "", description: start?.description ?? "" },
      modules: [...(start ? [start] : []), ...parts.filter((part) => part.kind === "module")],
      packages: parts.filter((part) => part.kind === "package"),
    };
  }

  /** Only a package's imports are meant for its users. */
  private exportsOf(module: Module): string[] {
    const names = module.directories.length > 0 ? unlessAbandoned(() => module.visibleNames()) : undefined;
    return [...new Set(names)].filter(isPublicName);
  }

  private meaningIn(module: Module, name: string): Declaration | undefined {
    return declarationsNamed(module, name)[0] ?? declarationsNamed(this.loader.libraryModule("prelude"), name)[0];
  }

  /** Constructors have one name and many purposes, so they inherit nothing. */
  private inherited(module: Module, owner: TypeDeclaration, name: string): string | undefined {
    if (name === "__init__") return undefined;
    for (const trait of traitsOf(owner).map((each) => this.meaningIn(module, each))) {
      if (trait?.kind !== "trait" || trait.node === undefined) continue;
      const own = trait.node.members.find((member) => member.name.text === name)?.docstring;
      const docstring = own ?? this.inherited(trait.scope.module, trait.node, name);
      if (docstring) return docstring;
    }
    return undefined;
  }

  private pathIn(module: Module, name: string): string | undefined {
    const declaration = this.meaningIn(module, name);
    if (declaration === undefined) return undefined;
    const home = this.homes.get(declaration);
    const folder = `${home ? this.settings.basePath : ""}/${(home ?? declaration.scope.module).name.replaceAll(".", "/")}`;
    return `${folder}/${declaration.kind === "alias" ? "#" : ""}${declaration.name}`;
  }

  private module(module: Module, name: string): ModuleDoc {
    const { gaps } = this.settings;
    const { file } = module.span;
    const { docstring } = parseModule(file, new Diagnostics());
    if (!docstring?.trim())
      gaps?.warning({
        code: "missing-docstring",
        at: { file, start: 0, end: 0 },
        message: `the module '${module.name}' has no docstring`,
      });
    const declarations = [...this.homes].flatMap(([declaration, home]) => (home === module ? declaration : []));
    const sources = [...new Set([module, ...declarations.map(({ scope }) => scope.module)])];
    const paths = new Map<string, string>();
    const exports = this.exportsOf(module);
    for (const source of sources.toReversed())
      for (const word of new Set([
        ...(source.span.file.text.match(/\b[A-Z]\w*/g) ?? []),
        ...(source === module ? exports : []),
      ])) {
        const path = this.pathIn(source, word);
        if (path) paths.set(word, path);
      }
    const describer = new Describer(
      {
        pathOf: (word) => paths.get(word),
        inherited: (owner, member) =>
          this.inherited(sources.find(({ span }) => span.file.path === owner.span.file.path) ?? module, owner, member),
      },
      gaps,
    );
    const nodes = declarations
      .flatMap(({ node }): Documented[] => (node && isPublic(node) ? [node] : []))
      .sort((a, b) => (a.name.text < b.name.text ? -1 : Number(a.name.text > b.name.text)));
    const { summary, description } = readDocstring(docstring);
    return {
      ...{
        kind: "module",
        name,
        summary,
        description,
        aliases: describer.aliases(nodes),
        functions: describer.functions(nodes),
      },
      ...{ structs: describer.types(nodes, "struct"), traits: describer.types(nodes, "trait") },
      sight: { paths, exports: exports.filter((word) => nodes.every((node) => node.name.text !== word)) },
    };
  }
}
