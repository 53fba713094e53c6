/** Coverage as one page with no script: the table of files, and the source of the one that the address names. */

import { type Markup, markup, page } from "../support/markup.ts";
import { type FileCoverage, percentage, type Tally, tally } from "./coverage.ts";

const HEAD = markup`<style>
main { max-width: 68rem; margin: auto; padding: 1.5rem }
h1 { font-size: 1.4rem; margin: 0 } h2 { font: 600 1rem var(--mono); margin: 1.5rem 0 .5rem } p { color: var(--faint); margin: .2rem 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: right; font-variant-numeric: tabular-nums }
th:first-child, td:first-child { text-align: left; width: 60%; overflow-wrap: anywhere }
.bar { width: 8rem; height: .55rem; border-radius: 1rem; background: #e5534b; overflow: hidden }
.bar div { height: 100%; background: #3fa45b }
section:not(:target) { display: none }
pre { margin: 0; border: 1px solid var(--rule); border-radius: 6px; overflow-x: auto; display: grid; counter-reset: line }
pre span { counter-increment: line; padding-right: 1rem }
pre span::before { content: counter(line) "  "; display: inline-block; width: 8ch; margin-right: 1ch; text-align: right; color: var(--faint) }
.run { background: #3fa45b22 } .missed { background: #e5534b38 }
pre .missed::before { content: counter(line) " !"; color: var(--ink) }
</style>`;

function row(name: Markup, figures: Tally): Markup {
  const share = percentage(figures);
  return markup`<tr><td>${name}<td>${figures.lines}<td>${figures.lines - figures.covered}<td>${share}
<td><div class="bar"><div style="width: ${share}"></div></div>`;
}

function source({ path, file, hits }: FileCoverage, position: number): Markup {
  const lines = file.text.trimEnd().split(/\r\n?|\n/);
  const kindOf = (count: number | undefined): string => (count === undefined ? "" : count > 0 ? "run" : "missed");
  return markup`<section id="file-${position}"><h2>${path}</h2>
<pre>${lines.map((text, i) => markup`<span class="${kindOf(hits.get(i + 1))}">${text}</span>`)}</pre></section>`;
}

export function coveragePage(files: readonly FileCoverage[]): string {
  const total = tally(files);
  const rows = files.map((each, i) => row(markup`<a href="#file-${i}">${each.path}</a>`, tally([each])));
  const body = markup`<main><h1>Coverage: ${percentage(total)}</h1>
<p>The tests ran ${total.covered} of ${total.lines} lines. Choose a file to see which.</p>
<table><tr><th>File<th>Lines<th>Missed<th>Covered<th>${rows}</table>
${files.map(source)}</main>`;
  return page("Coverage", HEAD, body);
}
