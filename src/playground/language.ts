/** Colours and indentation for Mojo. */

import { HighlightStyle, indentService, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { keywords } from "../syntax/tokens.ts";

const SOFT_KEYWORDS = /^(raises|mut|imm|out|deinit|where|self|Self)$/;

const mojo = StreamLanguage.define<{ quote: string }>({
  startState: () => ({ quote: "" }),
  token(stream, state) {
    if (stream.sol() && state.quote.length === 1) state.quote = "";
    if (state.quote === "" && stream.match(/^[rt]{0,2}("""|'''|"|')/i))
      state.quote = stream.current().replace(/\w/g, "");
    if (state.quote !== "") {
      while (!stream.eol() && state.quote !== "") {
        if (stream.match(state.quote)) state.quote = "";
        else if (stream.next() === "\\") stream.next();
      }
      return "string";
    }
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^@[\w.]+/)) return "meta";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (!stream.match(/^\w+|^./)) return null;
    const word = stream.current();
    return keywords.has(word) || SOFT_KEYWORDS.test(word) ? "keyword" : /^[A-Z]/.test(word) ? "typeName" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define(
  (["keyword", "string", "comment", "number", "typeName", "meta"] as const).map((name) => ({
    tag: tags[name],
    color: `var(--${name})`,
  })),
);

const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(Math.max(position - 1, 0), -1);
  return Math.max(text.search(/\S|$/), 0) + (/[:([{]\s*(#.*)?$/.test(text) ? context.unit : 0);
});

export const language: Extension = [mojo, syntaxHighlighting(colours), indentUnit.of("    "), indentation];
