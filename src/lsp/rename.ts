/** Giving a declaration another name, everywhere in the project. */

import { Diagnostics } from "../support/diagnostics.ts";
import { SourceFile, type Span } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";
import { definitions, projectFiles, references } from "./navigation.ts";
import type { Workspace } from "./workspace.ts";

const EVERYWHERE = { withDeclaration: true, inOtherFiles: true };

function isName(text: string): boolean {
  const diagnostics = new Diagnostics();
  diagnostics.attempt(() => parseModule(new SourceFile("", `comptime ${text} = 0\n`), diagnostics));
  return /^(\w+|`[^`\n]+`)$/.test(text) && diagnostics.errorCount === 0;
}

function textAt({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** The places to write `name` in, or else why it cannot be done. */
export function rename(workspace: Workspace, path: string, offset: number, name: string): Span[] | string {
  if (!isName(name)) return `'${name}' cannot be a name`;
  const own = new Set(projectFiles(workspace));
  const declared = definitions(workspace, path, offset);
  if (declared.length === 0 || declared.some(({ file }) => !own.has(file.path)))
    return "only what is declared in this project can be renamed";
  const uses = references(workspace, path, offset, EVERYWHERE);
  const old = uses.find(({ file, start, end }) => file.path === path && start <= offset && offset <= end);
  if (old === undefined || declared.some(({ start, end }) => start === end)) return "a module is renamed with its file";
  // An import may have given it another name, which stays.
  const spans = uses.filter((span) => textAt(span) === textAt(old));
  return harmOf(workspace, spans, name) ?? spans;
}

/** Tries it out: it must bring no error, and the new name must be used just where the old one was. */
function harmOf(workspace: Workspace, spans: readonly Span[], name: string): string | undefined {
  const texts = new Map<string, string>();
  for (const { file, start, end } of spans.toSorted((a, b) => b.start - a.start)) {
    const text = texts.get(file.path) ?? file.text;
    texts.set(file.path, text.slice(0, start) + name + text.slice(end));
  }
  const errors = (): string[] =>
    [...texts.keys()].flatMap((path) =>
      workspace.diagnose(path).flatMap(({ severity, message }) => (severity === "error" ? message : [])),
    );
  const before = errors();
  return workspace.supposing(texts, () => {
    const after = errors();
    if (after.length > before.length) return `that would be an error: ${after.find((each) => !before.includes(each))}`;
    const [first] = spans.filter(({ file }) => file.path === spans[0].file.path).sort((a, b) => a.start - b.start);
    const now = references(workspace, first.file.path, first.start, EVERYWHERE).filter((span) => textAt(span) === name);
    return now.length === spans.length ? undefined : `'${name}' already means something else where this is used`;
  });
}
