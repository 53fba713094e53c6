/**
 * DWARF 4, as LLVM metadata: lines, frames through inlining, and variables with their types.
 *
 * It claims to be C++, the nearest language that debuggers know: an instance is `name<parameters>`, so that a
 * breakpoint on the bare name stops in every instance.
 */

import type { Location } from "../../../ir/operation.ts";
import type { SourceFile, Span } from "../../../support/source.ts";
import type { DebugType, Form, NamedVariable } from "./dialect.ts";
import { quote } from "./quote.ts";

/** The innermost function that a span lies in, if its source is at hand. */
export type FunctionFinder = (span: Span) => { readonly name: string; readonly span: Span } | undefined;

export interface FunctionScope {
  readonly node: string;
  /** The node for a place in this function; without one, for the function's own. */
  place(location: Location | undefined): string;
  /** Whether an instruction of this kind is given its place. A call always is. */
  isPlaced(kind: Form["kind"]): boolean;
  variable?(variable: NamedVariable): string;
}

function contains(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.start < outer.end;
}

function lineOf({ file, start }: Span): number {
  return file.position(start).line;
}

/** `total,T=Int,#2` becomes `total<T=Int>`. */
function frameName(instance: string): string {
  const [name, ...parameters] = instance.replace(/,#\w+$/, "").split(/,(?! )/);
  return parameters.length > 0 ? `${name}<${parameters.join(", ")}>` : name;
}

/** The first numbers are every module's own. */
export const COMPILE_UNIT = "!2";
const FIRST_NODE = 3;

/** What a module needs beside the nodes of its functions. */
export function printCompileUnit(path: string, firstFree: number, isFull: boolean): string[] {
  const [version, format] = [`!${FIRST_NODE + firstFree}`, `!${FIRST_NODE + firstFree + 1}`];
  const file = `!DIFile(filename: ${quote(path)}, directory: "")`;
  return [
    "declare void @llvm.dbg.declare(metadata, metadata, metadata)",
    `!llvm.dbg.cu = !{${COMPILE_UNIT}}`,
    `!llvm.module.flags = !{${version}, ${format}}`,
    `${COMPILE_UNIT} = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: ${file}, producer: "Kiln", emissionKind: ${isFull ? "FullDebug" : "LineTablesOnly"}, nameTableKind: None)`,
    `${version} = !{i32 7, !"Dwarf Version", i32 4}`,
    `${format} = !{i32 2, !"Debug Info Version", i32 3}`,
  ];
}

/** The text of a function, for a module that has `count` nodes of other functions before it. */
export function renumbered(text: string, count: number): string {
  return text.replace(/"[^"]*"|!(\d+)/g, (all, id) => (Number(id) >= FIRST_NODE ? `!${Number(id) + count}` : all));
}

/** For one function. LLVM merges the equal nodes of several. */
export abstract class Nodes {
  readonly nodes: string[] = [];
  protected readonly known = new Map<string | DebugType, string>();

  abstract function(name: string, own: Location, variables: readonly NamedVariable[]): FunctionScope;

  protected node(text: string): string {
    const name = this.known.get(text) ?? this.add(() => text);
    this.known.set(text, name);
    return name;
  }

  protected add(text: (name: string) => string): string {
    const position = this.nodes.push("") - 1;
    const name = `!${FIRST_NODE + position}`;
    this.nodes[position] = `${name} = ${text(name)}`;
    return name;
  }
}

export class DebugInfo extends Nodes {
  constructor(private readonly findFunction: FunctionFinder) {
    super();
  }

  function(name: string, own: Location, variables: readonly NamedVariable[]): FunctionScope {
    const node = this.subprogram(frameName(name), own.span, true);
    // Each variable that is not an argument has a scope of its own, from its declaration to the end of its block.
    const extents = variables.filter(({ argument }) => argument === 0).map(({ location }) => location.span);
    extents.sort((a, b) => a.start - b.start);

    const frames = new Map<Location, string>();
    const frameOf = ({ span, inlinedAt }: Location): { scope: string; whole: Span } => {
      if (inlinedAt === undefined) return { scope: node, whole: { ...own.span, start: 0, end: Infinity } };
      const { name, span: whole } = this.findFunction(span) ?? {
        name: "<inlined>",
        span: { ...span, start: 0, end: 0 },
      };
      // The types of a function's variables may differ from call to call, and only the user's functions have any.
      const scope =
        frames.get(inlinedAt) ?? this.subprogram(name, { ...whole, isImplied: span.isImplied }, !span.file.isLibrary);
      if (!span.file.isLibrary) frames.set(inlinedAt, scope);
      return { scope, whole };
    };
    const scopeOf = (location: Location): string => {
      const { span } = location;
      let { scope, whole } = frameOf(location);
      const file = this.file(span.file);
      if (span.file !== whole.file)
        return this.node(`!DILexicalBlockFile(scope: ${scope}, file: ${file}, discriminator: 0)`);
      for (const extent of new Set(extents.filter((each) => contains(each, span) && contains(whole, each)))) {
        const { line, column } = extent.file.position(extent.start);
        scope = this.node(
          `distinct !DILexicalBlock(scope: ${scope}, file: ${file}, line: ${line}, column: ${Math.min(column, 0xffff)})`,
        );
      }
      return scope;
    };

    const places = new Map<Location, string>();
    const place = (location: Location = own): string => {
      let found = places.get(location);
      if (found === undefined) {
        const { span, inlinedAt } = location;
        const { line, column } = span.file.position(span.start);
        const scope = scopeOf(location) + (inlinedAt ? `, inlinedAt: ${place(inlinedAt)}` : "");
        found = this.node(`!DILocation(line: ${line}, column: ${Math.min(column, 0xffff)}, scope: ${scope})`);
        places.set(location, found);
      }
      return found;
    };
    const variable = ({ name, type, location, argument }: NamedVariable): string => {
      const scope =
        argument > 0 ? `arg: ${argument}, scope: ${frameOf(location).scope}` : `scope: ${scopeOf(location)}`;
      const where = `file: ${this.file(location.span.file)}, line: ${lineOf(location.span)}`;
      return this.node(`!DILocalVariable(name: ${quote(name)}, ${scope}, ${where}, type: ${this.type(type)})`);
    };
    return { node, place, isPlaced: (kind) => kind !== "alloca", variable };
  }

  /** One that `isUnique` gets a node of its own, though its name and place may be another's. */
  private subprogram(name: string, span: Span, isUnique: boolean): string {
    const file = this.file(span.file);
    const where = `scope: ${file}, file: ${file}, line: ${lineOf(span)}, scopeLine: ${lineOf(span)}`;
    const type = this.node("!DISubroutineType(types: !{})");
    // That it is not external is how a trace knows the library's.
    const flags = `DISPFlagDefinition${span.file.isLibrary || span.isImplied ? " | DISPFlagLocalToUnit" : ""}`;
    const text = `distinct !DISubprogram(name: ${quote(name)}, ${where}, type: ${type}, spFlags: ${flags}, unit: ${COMPILE_UNIT})`;
    return isUnique ? this.add(() => text) : this.node(text);
  }

  private type(type: DebugType): string {
    const known = this.known.get(type);
    if (known) return known;
    return this.add((name) => {
      // It may be reached from itself, through a pointer.
      this.known.set(type, name);
      return this.describe(type, `size: ${8 * type.size}`);
    });
  }

  private describe(type: DebugType, size: string): string {
    switch (type.kind) {
      case "number":
        return `!DIBasicType(name: ${quote(type.name)}, ${size}, encoding: DW_ATE_${type.encoding})`;
      case "pointer":
        return `!DIDerivedType(tag: DW_TAG_pointer_type, baseType: ${type.pointee ? this.type(type.pointee()) : "null"}, ${size})`;
      case "array": {
        const range = `elements: !{!DISubrange(count: ${type.count})}`;
        return `!DICompositeType(tag: DW_TAG_array_type, baseType: ${this.type(type.element())}, ${size}, ${range})`;
      }
      case "record": {
        const members = type.members().map(({ name, type, offset }) => {
          const extent = `size: ${8 * type.size}, offset: ${8 * offset}`;
          return `!DIDerivedType(tag: DW_TAG_member, name: ${quote(name)}, baseType: ${this.type(type)}, ${extent})`;
        });
        const parameters = type.parameters().map((each) => `!DITemplateTypeParameter(type: ${this.type(each)})`);
        const parts = `elements: !{${members.join(", ")}}, templateParams: !{${parameters.join(", ")}}`;
        return `!DICompositeType(tag: DW_TAG_structure_type, name: ${quote(type.name)}, ${size}, ${parts})`;
      }
    }
  }

  private file(file: SourceFile): string {
    return this.node(`!DIFile(filename: ${quote(file.path)}, directory: "")`);
  }
}
