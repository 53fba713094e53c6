/** The grammar of the extension for VS Code, under that editor's own engine. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { sourceFilesUnder } from "../../src/driver/source-folders.ts";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("editors/vscode/mojo.tmLanguage.json", "utf8")),
}).loadGrammar("source.mojo");

test.each([
  ["def area(mut self) raises:", "area", "entity.name.function"],
  ["def area(mut self) raises:", "mut", "storage.modifier"],
  ["out = 1e-3  # out", "1e-3", "constant.numeric"],
  ["out = 1e-3  # out", "# out", "comment.line.number-sign"],
  ['t"a {len(xs[1:]):>3} #"', "len", "entity.name.function"],
  ['t"a {len(xs[1:]):>3} #"', ":>3", "storage.type.format"],
  ['t"a {len(xs[1:]):>3} #"', " #", "string.quoted"],
  ["comptime Row = List[Int]", "List", "entity.name.type"],
])("in %s, %s is %s", (line, text, scope) => {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  expect(tokens.find(({ startIndex }) => startIndex === line.lastIndexOf(text))?.scopes.at(-1)).toBe(`${scope}.mojo`);
});

test("no string of the examples is left open", () => {
  for (const path of sourceFilesUnder("examples")) {
    const lines = readFileSync(path, "utf8").split("\n");
    const end = lines.reduce((state, line) => grammar.tokenizeLine(line, state).ruleStack, textmate.INITIAL);
    expect(end.depth, path).toBe(1);
  }
});
