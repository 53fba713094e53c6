/** A flame graph as one page. Callers lie above what they call, and a box is as wide as its share of the samples. */

import { type Markup, markup, page } from "../support/markup.ts";
import type { Call, Stack } from "./profile.ts";

interface Box extends Pick<Call, "name" | "owner"> {
  count: number;
  readonly callees: Map<string, Box>;
}

/** A narrower box would be less than a pixel wide, even after zooming in a good way. */
const LEAST_SHARE = 1 / 5000;
/** Browsers stop nesting elements at 512. */
const DEEPEST = 200;

const HEAD = markup`<style>
main { padding: 1.5rem } h1 { font-size: 1.4rem; margin: 0 } p { color: var(--faint); margin: .2rem 0 1rem }
header { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: start }
input { font: inherit; padding: .3rem .6rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--panel); color: inherit }
.box { min-width: 0 } .callees { display: flex }
button { display: block; width: 100%; height: 24px; padding: 0; border: 0; border-radius: 3px; outline-offset: -2px; cursor: pointer;
  box-shadow: inset -1px -1px var(--page); font: 12px var(--mono); color: #1f2328; text-align: left; text-indent: 5px;
  white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
button:hover { filter: brightness(.92) }
.user { background: #f8ab6b } .library { background: #f3dc94 } .foreign { background: #b9cde5 } button.found { background: #cf9ff0 }
p span { padding: 0 .4em; border-radius: 3px; color: #1f2328 }
.box.zoomed { width: 100% !important } .callees:has(> .zoomed) > :not(.zoomed) { display: none }
</style>`;

const SCRIPT = markup`<script>
document.querySelector(".box").addEventListener("click", ({ target }) => {
  for (const box of document.querySelectorAll(".zoomed")) box.classList.remove("zoomed");
  for (let box = target.closest(".box"); box; box = box.parentNode.closest(".box")) box.classList.add("zoomed");
});
document.querySelector("input").addEventListener("input", ({ target: { value } }) => {
  for (const button of document.querySelectorAll("button"))
    button.classList.toggle("found", value !== "" && button.textContent.includes(value));
});
</script>`;

function merged(stacks: readonly Stack[]): Box {
  const root: Box = { name: "all", owner: "library", count: stacks.length, callees: new Map() };
  for (const stack of stacks) {
    let caller = root;
    for (const { name, owner } of stack.slice(0, DEEPEST)) {
      const box = caller.callees.get(name) ?? { name, owner, count: 0, callees: new Map() };
      caller.callees.set(name, box);
      box.count++;
      caller = box;
    }
  }
  return root;
}

function draw({ name, owner, count, callees }: Box, callersCount: number, total: number): Markup {
  const shown = [...callees.values()].filter((each) => each.count >= LEAST_SHARE * total);
  const inner = shown.sort((a, b) => b.count - a.count).map((each) => draw(each, count, total));
  const tip = `${name}: ${((100 * count) / total).toFixed(1)}%, ${count} samples`;
  return markup`<div class="box" style="width: ${((100 * count) / callersCount).toFixed(3)}%">
<button class="${owner}" title="${tip}">${name}</button><div class="callees">${inner}</div></div>`;
}

export function flameGraph(program: string, stacks: readonly Stack[]): string {
  const total = stacks.length;
  const body = markup`<main><header><div><h1>${program}</h1>
<p>${total} samples, in <span class="user">your code</span> <span class="library">the library</span>
<span class="foreign">C libraries</span>. Choose a box to zoom in, and the top one to zoom out.</p></div>
<input type="search" placeholder="Find a function" aria-label="Find a function"></header>
${draw(merged(stacks), total, total)}</main>${SCRIPT}`;
  return page(`Profile of ${program}`, HEAD, body);
}
