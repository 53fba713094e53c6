/** Modules and packages: finding them, and what their top-level names mean. */

import { Abandoned, Diagnostics, fail, type Problem, unlessAbandoned } from "../../support/diagnostics.ts";
import type { SourceFile, Span } from "../../support/source.ts";
import { type ParsedFile, parseFile, parseModule } from "../../syntax/parse.ts";
import type * as tree from "../../syntax/tree.ts";
import { Units } from "../../syntax/units.ts";
import { failWith } from "../advice/advice.ts";
import { adviceOnModule } from "../advice/names.ts";
import type { Checker } from "../checker.ts";
import { AliasDeclaration, FunctionDeclaration, StructDeclaration, TraitDeclaration } from "../model/declarations.ts";
import { type Callee, NO_BINDINGS } from "../model/operands.ts";
import {
  declarationsByOffset,
  isStored,
  type Outline,
  type StatementOutline,
  type TypeOutline,
} from "../model/outlines.ts";
import { type Binding, type Entity, Scope } from "../model/scope.ts";
import type { Storage, StoredModule } from "../model/storage.ts";
import type { DefaultArray } from "../versions/arrays.ts";
import { extendFormerStruct } from "../versions/betas.ts";
import { importedTwice, moduleWithoutStd } from "../versions/imports.ts";
import { failMisspelled } from "./suggestions.ts";

export interface Sources {
  read(path: string): SourceFile | undefined;
  isDirectory(path: string): boolean;
  /** The names of the modules and packages in a folder, for suggestions. */
  modulesIn?(folder: string): string[];
  /** Where a project has a package of this name. Its manifest stands among the search paths. */
  packagesOf?(manifest: string, name: string, isLastResort: boolean): string[];
  /** For sources that keep the trees of their files. */
  parse?(file: SourceFile, diagnostics: Diagnostics): ParsedFile;
}

/** A search for a module, as plain data, so that it can be made again. */
export type Lookup =
  | readonly [kind: "find", directories: readonly string[], name: string, dotted: string]
  | readonly [kind: "package", directory: string, name: string];

export type Declaration = StructDeclaration | TraitDeclaration | AliasDeclaration | FunctionDeclaration;

/** The second is the name from before Mojo 1.0. */
export const PACKAGE_EXTENSIONS: readonly string[] = [".mojoc", ".mojopkg"];

function parentPath(path: string): string {
  const cut = path.lastIndexOf("/");
  if (path === "." || path.endsWith("..")) return `${path}/..`;
  return cut < 0 ? "." : path.slice(0, cut) || "/";
}

export function isManifest(path: string): boolean {
  return /\b(pixi|pyproject)\.toml$/.test(path);
}

function childPath(directory: string, name: string): string {
  return directory === "." ? name : `${directory}/${name}`;
}

/** One search for a name through `*` imports, which may go round in circles. */
interface Search {
  readonly visited: Set<Module>;
  /** It has met a module that was in the middle of another search for the name, so its answer may not be final. */
  isCutShort: boolean;
}

export class Module {
  readonly scope: Scope = new Scope(this);
  readonly declarations: Declaration[] = [];
  /** What each top-level statement declares or extends. */
  readonly declared = new Map<object, Declaration>();
  readonly table = new Map<string, Binding>();
  /** The names that its statements bind. `table` gains those that `*` imports are found to bring. */
  writtenNames: readonly string[] = [];
  /** The structs that it has extensions of. */
  readonly extended = new Set<StructDeclaration>();
  readonly wildcardImports: tree.FromImportStatement[] = [];
  readonly defaultArrays: DefaultArray[] = [];
  /** Empty if it has not had to be parsed. */
  statements: readonly tree.Statement[] = [];
  units: Units;
  stored: StoredModule | undefined;
  /** False for a plain directory. */
  isFile = false;
  hasSyntaxErrors = false;
  /** It has syntax errors or a failed `*` import, so a name that it lacks may just have been lost. */
  isDamaged = false;
  private readonly resolving = new Set<string>();
  /** The names that none of its `*` imports brings. */
  private readonly lacking = new Set<string>();
  private readonly sources = new Map<tree.FromImportStatement, Module>();
  private readonly keyCounts = new Map<string, number>();
  private syntax: ReadonlyMap<number, Outline> | undefined;

  constructor(
    private readonly loader: ModuleLoader,
    readonly name: string,
    readonly span: Span,
    /** Where its submodules are, if it is a package or a plain directory. */
    readonly directories: readonly string[],
    /** What a relative import starts from. */
    readonly home: string,
  ) {
    this.units = new Units(span.file, []);
  }

  /** A key that no earlier call has given for `base`. */
  uniqueKey(base: string): string {
    const count = this.keyCounts.get(base) ?? 0;
    this.keyCounts.set(base, count + 1);
    return count === 0 ? base : `${base}#${count}`;
  }

  get isLibrary(): boolean {
    return this.span.file.isLibrary;
  }

  /** Whether it is the user's, and not precompiled. */
  get isSource(): boolean {
    return !this.isLibrary && !this.stored;
  }

  /** The syntax of one of its declarations; `undefined` if it is precompiled. */
  syntaxOf<O extends Outline>(outline: O): Exclude<O, { readonly isStored: true }> | undefined {
    let node: Outline | undefined = outline;
    if (isStored(outline)) {
      if (this.stored?.isPrecompiled) return undefined;
      // It was stored because it had no errors.
      this.syntax ??= declarationsByOffset(parseModule(this.span.file, new Diagnostics()).statements);
      node = this.syntax.get(outline.name.span.start);
    }
    // What stands at an outline's place is of the outline's kind.
    return node as Exclude<O, { readonly isStored: true }> | undefined;
  }

  /** What `name` means at its top level, not counting the prelude. */
  exported(name: string, search?: Search): Entity | undefined {
    // An import that leads back to itself may still mean a submodule.
    if (this.resolving.has(name)) {
      if (search && !search.visited.has(this)) search.isCutShort = true;
      return undefined;
    }
    const binding = this.table.get(name);
    if (binding && binding.entity.kind !== "deferred") return binding.entity;
    if (binding === undefined && this.wildcardImports.length === 0) return undefined;
    this.resolving.add(name);
    try {
      const entity = binding?.entity.kind === "deferred" ? binding.entity.resolve() : this.fromWildcards(name, search);
      if (entity) this.table.set(name, { entity, span: binding?.span });
      return entity;
    } finally {
      this.resolving.delete(name);
    }
  }

  /** `exported`, or else a struct that it extends, or else a submodule. */
  member(name: string, span: Span): Entity | undefined {
    const entity = this.exported(name) ?? this.extendedStruct(name);
    const module = entity ? undefined : this.submodule(name, span);
    return entity ?? (module && { kind: "module", module });
  }

  submodule(name: string, span: Span): Module | undefined {
    return this.loader.find(this.directories, name, `${this.name}.${name}`, span);
  }

  /** The names at its top level, with those that `*` imports bring. */
  visibleNames(visited: Set<Module> = new Set()): string[] {
    if (visited.has(this)) return [];
    visited.add(this);
    const brought = this.wildcardImports.flatMap(({ path }) => this.loader.resolve(this, path).visibleNames(visited));
    return [...this.table.keys(), ...brought.filter((name) => !name.startsWith("_"))];
  }

  /** The modules that its `*` imports name, where those can be found. */
  wildcardSources(): (Module | undefined)[] {
    return this.wildcardImports.map((statement) => unlessAbandoned(() => this.sourceOf(statement)));
  }

  /** An extension is imported by the name of its struct. */
  private extendedStruct(name: string): StructDeclaration | undefined {
    for (const struct of this.extended) if (struct.name === name) return struct;
    return undefined;
  }

  private fromWildcards(name: string, outer: Search | undefined): Entity | undefined {
    if (name.startsWith("_") || this.lacking.has(name)) return undefined;
    const search = outer ?? { visited: new Set(), isCutShort: false };
    if (search.visited.has(this)) return undefined;
    search.visited.add(this);
    for (let i = this.wildcardImports.length - 1; i >= 0; i--) {
      const entity = this.sourceOf(this.wildcardImports[i]).exported(name, search);
      if (entity) return entity;
    }
    // Most names are the prelude's, which every module would otherwise look for in every other.
    if (outer === undefined && !search.isCutShort) for (const module of search.visited) module.lacking.add(name);
    return undefined;
  }

  private sourceOf(statement: tree.FromImportStatement): Module {
    const source = this.sources.get(statement) ?? this.loader.resolve(this, statement.path);
    this.sources.set(statement, source);
    return source;
  }
}

export class ModuleLoader {
  /** In the order they were loaded. */
  readonly loaded = new Map<string, Module>();
  /** Set by whoever can read what is stored, before the first module is loaded. */
  storage: Storage | undefined;
  /** Told of each search, and of the place that asks for it. */
  onLookup: ((lookup: Lookup, at: Span) => void) | undefined;
  private readonly missing = new Set<string>();
  private readonly plainFolders = new Set<string>();
  private readonly library = new Map<string, Module>();

  constructor(
    private readonly checker: Checker,
    private readonly sources: Sources,
    public searchPaths: readonly string[],
    private readonly libraryRoot: string,
  ) {}

  /** Drops the user's modules, so that they are read again and looked for in `searchPaths`. The library stays. */
  startOver(searchPaths: readonly string[]): void {
    this.searchPaths = searchPaths;
    this.missing.clear();
    this.plainFolders.clear();
    this.storage?.startOver();
    for (const [path, module] of this.loaded) if (!module.isLibrary) this.loaded.delete(path);
  }

  /** With the modules that are loaded, this decides what each import so far has come to. */
  get searches(): string {
    const isOwn = (path: string): boolean => !path.startsWith(`${this.libraryRoot}/`);
    return JSON.stringify([this.searchPaths, [...this.missing].filter(isOwn), [...this.plainFolders].filter(isOwn)]);
  }

  /** A module directly inside `std`. */
  libraryModule(name: string): Module {
    const module = this.library.get(name) ?? this.findInStd(name, undefined);
    if (module === undefined) fail("broken-library", undefined, `cannot find the library in '${this.libraryRoot}'`);
    this.library.set(name, module);
    return module;
  }

  /** The module in a file that was named on the command line. */
  entry(path: string, name: string = path.slice(path.lastIndexOf("/") + 1).replace(/\.mojo$/, "")): Module {
    return this.at(path, name) ?? fail("missing-file", undefined, `cannot read '${path}'`);
  }

  /** The module in a file. It is given `name` unless it has one already. */
  at(path: string, name: string): Module | undefined {
    return this.load(path, name, /(^|\/)__init__\.mojo$/.test(path) ? [parentPath(path)] : []);
  }

  /** The first package or module called `name` in `directories`; failing that, the plain directories of that name. */
  find(directories: readonly string[], name: string, dotted: string, span: Span | undefined): Module | undefined {
    if (span) this.onLookup?.(["find", directories, name, dotted], span);
    const paths = directories.flatMap((directory) =>
      isManifest(directory)
        ? (this.sources.packagesOf?.(directory, name, directories.length === 1) ?? [])
        : childPath(directory, name),
    );
    let foreign: Problem | undefined;
    for (const path of paths) {
      const module = this.load(`${path}/__init__.mojo`, dotted, [path]) ?? this.load(`${path}.mojo`, dotted, []);
      if (module) return module;
      try {
        const precompiled = this.precompiled(path, dotted);
        if (precompiled) return precompiled;
      } catch (thrown) {
        if (!(thrown instanceof Abandoned) || thrown.problem === undefined) throw thrown;
        const problem = { ...thrown.problem, at: span };
        if (problem.code !== "foreign-package") throw new Abandoned(problem);
        // A project that another compiler has built too may have the source further on.
        foreign ??= problem;
      }
    }
    const plain = paths.filter((path) => this.storage?.isDirectory(path) || this.sources.isDirectory(path));
    for (const path of plain) this.plainFolders.add(path);
    if (foreign && plain.length === 0) throw new Abandoned(foreign);
    return span && plain.length > 0 ? new Module(this, dotted, span, plain, plain[0]) : undefined;
  }

  private precompiled(stem: string, name: string): Module | undefined {
    const root = PACKAGE_EXTENSIONS.map((extension) => stem + extension).find((path) =>
      this.storage?.openPackage(path, name),
    );
    return root === undefined ? undefined : this.at(`${root}/__init__.mojo`, name);
  }

  resolve(importer: Module, path: tree.ModulePath, length: number = path.names.length): Module {
    let module = path.level > 0 ? this.enclosingPackage(importer, path) : undefined;
    for (const { text, span } of path.names.slice(0, length)) {
      const next: Module | undefined = module
        ? this.find(module.directories, text, `${module.name}.${text}`, span)
        : this.topLevel(importer, text, span);
      if (next === undefined) {
        const within = module && path.level === 0 ? ` in '${module.name}'` : "";
        const advice = adviceOnModule(this.checker, { text, span }, this.namesIn(importer, module), !module);
        failWith("missing-module", span, `cannot find module '${text}'${within}`, advice);
      }
      module = next;
    }
    return module ?? importer;
  }

  /** The modules that `importer` can name inside `parent`, or at the start of a path. */
  namesIn(importer: Module, parent: Module | undefined): string[] {
    const folders = parent?.directories ?? [...this.searchPaths, importer.home, this.libraryRoot];
    return folders.flatMap((folder) => this.sources.modulesIn?.(folder) ?? []);
  }

  /** Declares the names of an import. They are looked for only when they are used. */
  declareImport(
    importer: Module,
    statement: tree.ImportStatement | tree.FromImportStatement,
    define: (name: tree.Identifier, entity: Entity) => void,
  ): void {
    const { path } = statement;
    if (statement.kind === "import") {
      const length = statement.alias ? path.names.length : 1;
      const resolve = (): Entity => ({ kind: "module", module: this.resolve(importer, path, length) });
      define(statement.alias ?? path.names[0], { kind: "deferred", resolve });
    } else if (statement.names === "*") {
      importer.wildcardImports.push(statement);
    } else {
      for (const { name, alias } of statement.names) {
        define(alias ?? name, { kind: "deferred", resolve: () => this.imported(importer, path, name) });
      }
    }
  }

  imported(importer: Module, path: tree.ModulePath, name: tree.Identifier): Entity {
    const module = this.resolve(importer, path);
    const entity = module.member(name.text, name.span);
    this.checker.portability?.askedName(importer, module, name.text);
    if (entity) return entity;
    if (module.isDamaged) throw new Abandoned();
    const names = [...module.visibleNames(), ...this.namesIn(importer, module)];
    return failMisspelled("missing-import", name, `module '${module.name}' has no '${name.text}'`, names);
  }

  /** The packages that a module is in, from the innermost outwards. */
  packagesAround(module: Module, span: Span): Module[] {
    const packages: Module[] = [];
    for (let home = module.home; this.sources.read(`${home}/__init__.mojo`); home = parentPath(home)) {
      packages.push(this.enclosingPackage(module, { level: packages.length + 1, names: [], span }));
      if (parentPath(home) === home) break;
    }
    return packages;
  }

  /** Makes a search again, on nobody's behalf. */
  repeat(lookup: Lookup): Module | undefined {
    const { span } = this.libraryModule("prelude");
    return lookup[0] === "find"
      ? this.find(lookup[1], lookup[2], lookup[3], span)
      : this.packageIn(lookup[1], lookup[2], span);
  }

  /** `std` and the packages beside it. */
  libraryRoots(): Module[] {
    const names = new Set(["std", ...(this.sources.modulesIn?.(this.libraryRoot) ?? [])]);
    return [...names].flatMap((name) => this.find([this.libraryRoot], name, name, undefined) ?? []);
  }

  findInStd(name: string, span: Span | undefined): Module | undefined {
    return this.find([`${this.libraryRoot}/std`], name, `std.${name}`, span);
  }

  private topLevel(importer: Module, name: string, span: Span): Module | undefined {
    // Within a package, a module that happens to be called `layout` or `max` must not hide the library's.
    const nearby = importer.name.includes(".") ? [this.libraryRoot, importer.home] : [importer.home, this.libraryRoot];
    const roots = importer.isLibrary || name === "std" ? [this.libraryRoot] : [...this.searchPaths, ...nearby];
    let found = this.find(
      roots.filter((root) => !isManifest(root)),
      name,
      name,
      span,
    );
    // The project's packages hide nothing but plain folders, such as `tests/NAME`.
    const manifest = roots.find(isManifest);
    if (manifest && !found?.isFile && !this.findInStd(name, undefined))
      found = this.find([manifest, ...(found?.directories.map(parentPath) ?? [])], name, name, span);
    // A package may import its parts by its own name, but a lone module cannot mean itself.
    if (found && (found !== importer || found.directories.length > 0)) return found;
    return moduleWithoutStd(this.checker, name, span);
  }

  private enclosingPackage(importer: Module, path: tree.ModulePath): Module {
    let directory = importer.home;
    for (let level = 1; level < path.level; level++) directory = parentPath(directory);
    const parts = importer.name.split(".");
    const name = parts.slice(0, parts.length - path.level + importer.directories.length).join(".") || ".";
    return this.packageIn(directory, name, path.span);
  }

  /** The package in `directory`, or else that as a plain directory. */
  private packageIn(directory: string, name: string, span: Span): Module {
    this.onLookup?.(["package", directory, name], span);
    return (
      this.load(`${directory}/__init__.mojo`, name, [directory]) ?? new Module(this, name, span, [directory], directory)
    );
  }

  private load(path: string, name: string, directories: readonly string[]): Module | undefined {
    const known = this.loaded.get(path);
    if (known || this.missing.has(path)) return known;
    const file = this.storage?.read(path) ?? this.sources.read(path);
    if (file === undefined) {
      this.missing.add(path);
      return undefined;
    }
    const { diagnostics } = this.checker;
    const module = new Module(this, name, { file, start: 0, end: 0 }, directories, parentPath(path));
    this.loaded.set(path, module);
    module.isFile = true;
    module.stored = this.storage?.moduleFor(module);
    const statements = module.stored?.statements() ?? this.parse(module);
    for (const statement of statements) diagnostics.attempt(() => this.declare(module, statement));
    module.writtenNames = [...module.table.keys()];
    for (const statement of statements) {
      if (statement.kind === "extension") diagnostics.attempt(() => this.extend(module, statement));
    }
    this.storage?.loaded(module);
    return module;
  }

  private parse(module: Module): readonly tree.Statement[] {
    const { diagnostics } = this.checker;
    const errors = diagnostics.errorCount;
    const { file } = module.span;
    const { statements, units } = this.sources.parse?.(file, diagnostics) ?? parseFile(file, diagnostics);
    module.statements = statements;
    module.units = units;
    module.hasSyntaxErrors = diagnostics.errorCount > errors;
    module.isDamaged = module.hasSyntaxErrors;
    return module.statements;
  }

  private declare(module: Module, statement: StatementOutline): void {
    const { scope, table } = module;
    const define = (name: tree.Identifier, entity: Entity): void => {
      const earlier = table.get(name.text);
      if (earlier === undefined) table.set(name.text, { entity, span: name.span });
      else if (earlier.entity.kind === "deferred" && entity.kind === "deferred") {
        const imports = [earlier.entity, entity];
        const resolve = (): Entity => importedTwice(this.checker, name, imports[0].resolve(), imports[1].resolve());
        table.set(name.text, { entity: { kind: "deferred", resolve }, span: name.span });
      } else redefinition(name, earlier.span);
    };
    const add = (name: tree.Identifier, declaration: Exclude<Declaration, FunctionDeclaration>): void => {
      define(name, declaration);
      module.declarations.push(declaration);
      module.declared.set(statement, declaration);
    };
    const keyOf = (name: tree.Identifier): string => module.uniqueKey(`${module.name}.${name.text}`);

    switch (statement.kind) {
      case "import":
      case "from":
        this.declareImport(module, statement, define);
        break;
      case "struct":
        add(
          statement.name,
          new StructDeclaration(statement.name.text, keyOf(statement.name), statement.name.span, scope, statement),
        );
        break;
      case "trait":
        add(statement.name, new TraitDeclaration(keyOf(statement.name), scope, statement));
        break;
      case "alias":
        add(statement.name, new AliasDeclaration(keyOf(statement.name), scope, statement));
        break;
      case "function": {
        const { name } = statement;
        const declaration = new FunctionDeclaration(name.text, keyOf(name), name.span, scope, undefined, statement);
        const callee: Callee = { kind: "declared", declaration, bound: NO_BINDINGS };
        const earlier = table.get(name.text);
        if (earlier?.entity.kind === "functions") {
          table.set(name.text, {
            ...earlier,
            entity: { ...earlier.entity, candidates: [...earlier.entity.candidates, callee] },
          });
        } else define(name, { kind: "functions", name: name.text, candidates: [callee] });
        module.declarations.push(declaration);
        module.declared.set(statement, declaration);
        break;
      }
      case "extension":
      case "pass":
      case "invalid":
        break;
      default:
        if (statement.kind === "expression" && statement.value.kind === "string") break;
        fail(
          "module-level-code",
          statement.span,
          statement.kind === "assign"
            ? "there are no global variables; use 'comptime' for a constant, or move this into a function"
            : "only declarations and imports can stand outside a function",
        );
    }
  }

  private extend(module: Module, outline: TypeOutline): void {
    const { text, span } = outline.name;
    const named = module.exported(text) ?? this.libraryModule("prelude").exported(text);
    const target = named?.kind === "alias" ? extendFormerStruct(this.checker, module, outline, named) : named;
    if (!(target instanceof StructDeclaration))
      fail("bad-extension", span, `'${text}' is not a struct, so it cannot be extended`);
    if (!target.extended) target.extend(outline, module.scope);
    module.extended.add(target);
    module.declared.set(outline, target);
  }
}

export function redefinition(name: tree.Identifier, earlier: Span | undefined): never {
  const notes = earlier && [{ at: earlier, message: "it was declared here" }];
  return fail("redefinition", name.span, `'${name.text}' is already declared`, notes);
}
