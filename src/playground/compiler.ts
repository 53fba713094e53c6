/** Answers the page's requests with the compiler's and the language server's own code. */

import { standAlone } from "../elaborate/stand-alone.ts";
import type { Host } from "../interpret/host/host.ts";
import { printOperations } from "../ir/print.ts";
import type { Target } from "../ir/program.ts";
import { completions } from "../lsp/completion.ts";
import { findingsOf } from "../lsp/findings.ts";
import { hover } from "../lsp/hover.ts";
import { rangeOf } from "../lsp/positions.ts";
import { Workspace as Editor } from "../lsp/workspace.ts";
import { acceleratorNamed } from "../targets/accelerators.ts";
import { type Elaborated, elaborateWhole, interpret } from "../workspace/elaboration.ts";
import { defaultOptions } from "../workspace/options.ts";
import type { Revision } from "../workspace/revision.ts";
import { type CheckedLibrary, Workspace } from "../workspace/workspace.ts";
import { hostFor } from "./host.ts";
import { LIBRARY_ROOT, platformWith } from "./platform.ts";
import { type Library, type Output, PROGRAM, type Requests } from "./protocol.ts";

const MACHINE: Target = {
  triple: "x86_64-unknown-linux-gnu",
  cpu: "generic",
  features: new Set(["sse", "sse2"]),
  pointerWidth: 64,
};

/** `checked` grows with what the programs need of the library. */
export function compilerWith(
  library: Library,
  emit: (output: Output) => void,
): Requests & { readonly checked: ReadonlyMap<string, string> } {
  const surroundings = { platform: platformWith(library), libraryRoot: LIBRARY_ROOT };
  const checked = new Map(Object.entries(library.checked));
  const openLibrary = (): CheckedLibrary => ({
    observation: ["tree", LIBRARY_ROOT, "yes"],
    isGrowing: true,
    text: (name) => checked.get(name),
    keep: (changed) => {
      for (const [name, text] of changed) checked.set(name, text);
    },
  });
  const editor = new Editor(surroundings, defaultOptions());
  const editing = (text: string): Editor => {
    if (editor.textOf(PROGRAM) !== text) editor.update(PROGRAM, text);
    return editor;
  };
  const building = <T>(
    text: string,
    sanitizeGpu: boolean,
    host: Host | undefined,
    use: (program: Elaborated) => T,
  ): [Revision, T | undefined] => {
    const accelerators = [acceleratorNamed("cpu") ?? []].flat();
    const options = { ...defaultOptions(), accelerators, sanitizeGpu, optimization: 0 };
    const revision = new Workspace(
      { ...surroundings, openLibrary, unsaved: new Map([[PROGRAM, text]]) },
      options,
    ).revise();
    const goal = { path: PROGRAM.slice(1), machine: MACHINE, roots: "main" } as const;
    const result = revision.attempt(goal.path, () => use(elaborateWhole(revision, goal, { host })));
    // The answer goes out first.
    setTimeout(() => revision.save());
    return [revision, result];
  };
  return {
    checked,
    diagnose: (text) => findingsOf(editing(text), PROGRAM, (span) => ({ uri: span.file.path, range: rangeOf(span) })),
    hover(text, offset) {
      const found = hover(editing(text), PROGRAM, offset);
      return found && { from: found.span.start, to: found.span.end, markdown: found.markdown };
    },
    complete: (text, offset) => completions(editing(text), PROGRAM, offset),
    run(text, input, sanitizes) {
      const [{ reports }, status] = building(text, sanitizes, hostFor(input, emit), (program) =>
        interpret(program, ["main"]),
      );
      return { reports, status };
    },
    stages(text) {
      const [{ reports }, stages] = building(text, false, undefined, ({ module, elaboration }) => {
        const places = module.functions.map((func) => ({
          name: `${func.attributes.name}`,
          span: module.requests.get(func)?.instance.symbol.span,
        }));
        const own = new Set(places.flatMap(({ name, span }) => (span?.file.isLibrary === false ? name : [])));
        const concrete = standAlone(module, elaboration.resolver.terms).filter(({ attributes }) =>
          own.has(`${attributes.name}`),
        );
        return {
          parametric: printOperations(elaboration.checked.frontend.userGenerators()),
          instances: places.map(({ name, span }) => ({
            name,
            line: own.has(name) ? span?.file.position(span.start).line : undefined,
          })),
          concrete: printOperations(concrete),
        };
      });
      return { parametric: "", instances: [], concrete: "", ...stages, reports };
    },
  };
}
