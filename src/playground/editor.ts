/** The editor, with what the language server knows. */

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import { EditorState, type Extension, Prec, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Range } from "vscode-languageserver-types";
import type { Finding } from "../lsp/findings.ts";
import { element } from "./dom.ts";
import { language } from "./language.ts";
import type { Remote } from "./remote.ts";

const PAUSE_MILLISECONDS = 100;

function offsetsOf(text: Text, range: Range): { from: number; to: number } {
  const [from, to] = [range.start, range.end].map(({ line, character }) =>
    Math.min(text.line(line + 1).from + character, text.length),
  );
  return { from, to };
}

function diagnosticOf(text: Text, { diagnostic: { range, severity, message }, fixes }: Finding): Diagnostic {
  const actions = fixes.map(({ title, edits }) => ({
    name: title,
    apply(view: EditorView) {
      // Its places are those of the text that was checked.
      if (view.state.doc.eq(text))
        view.dispatch({ changes: edits.map((edit) => ({ ...offsetsOf(text, edit.range), insert: edit.newText })) });
    },
  }));
  return { ...offsetsOf(text, range), severity: severity === 1 ? "error" : "warning", message: `${message}`, actions };
}

function services(server: Remote): Extension {
  const complete: CompletionSource = async (context) => {
    const word = context.matchBefore(/\w*/);
    if (!word || (!context.explicit && !context.matchBefore(/[\w.]/))) return null;
    const items = await server.ask("complete", context.state.doc.toString(), context.pos);
    return {
      from: word.from,
      validFor: /^\w*$/,
      options: items.map(({ label, insertText }) => ({ label, apply: insertText })),
    };
  };
  return [
    linter(
      async ({ state: { doc } }) =>
        (await server.ask("diagnose", doc.toString())).map((each) => diagnosticOf(doc, each)),
      { delay: PAUSE_MILLISECONDS },
    ),
    lintGutter(),
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(async ({ state }, offset) => {
      const found = await server.ask("hover", state.doc.toString(), offset);
      if (!found) return null;
      const [, code, ...prose] = found.markdown.split(/^```.*\n?/m);
      const dom = element(
        "div",
        { className: "hover" },
        element("pre", {}, code.trim()),
        prose.join("").replaceAll("**", "").trim(),
      );
      return { pos: found.from, end: found.to, create: () => ({ dom }) };
    }),
  ];
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, server: Remote, onEdit: () => void, onRun: () => void) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    this.extensions = [
      basicSetup,
      language,
      services(server),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      keymap.of([indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Program. Press Escape and then Tab to leave." }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** As an edit, so that it can be undone. */
  replace(insert: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  goTo(line: number): void {
    const { from, to } = this.view.state.doc.line(Math.min(Math.max(line, 1), this.view.state.doc.lines));
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}
