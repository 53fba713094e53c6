/** The style of a site of reference, and its search. */

export const STYLE = `
html { scroll-padding-top: 4rem }
header { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center;
  justify-content: space-between; padding: .6rem max(1rem, 50vw - 34rem); background: var(--page); border-bottom: 1px solid var(--rule) }
header nav { color: var(--faint) }
input { flex: 0 1 18rem; padding: .35rem .6rem; font: inherit; color: inherit; background: var(--panel);
  border: 1px solid var(--rule); border-radius: 6px }
#page, #results { max-width: 70rem; margin: 0 auto; padding: 0 1rem 4rem }
#page:not([hidden]) { display: grid; grid-template-columns: minmax(0, 1fr) 13rem; gap: 2.5rem }
aside { position: sticky; top: 4rem; align-self: start; max-height: calc(100vh - 5rem); margin-top: 1.6rem; overflow: auto; font: 13px/1.8 var(--mono) }
aside a { display: block; color: var(--faint) }
h1 { font-size: 1.6rem; overflow-wrap: anywhere }
h2 { margin-top: 2.2rem; padding-bottom: .3rem; font-size: 1.15rem; border-bottom: 1px solid var(--rule) }
h3 { margin: 1.8rem 0 .5rem; font: 600 15px var(--mono) } h3 a { color: inherit }
h4 { margin: .8rem 0 .2rem; font-size: .8rem; color: var(--faint); text-transform: uppercase; letter-spacing: .04em }
p { margin: .5rem 0 } dd p { margin: 0 }
pre { margin: .5rem 0; padding: .6rem .8rem; overflow-x: auto; background: var(--panel); border-radius: 6px }
.signature { white-space: pre-wrap; overflow-wrap: anywhere; border-left: 3px solid var(--rule) }
:target > .signature { border-color: var(--link) }
.deprecated { color: var(--faint); font-style: italic }
.index { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: .3rem 1.2rem; margin: .4rem 0 }
.index dt { overflow-wrap: anywhere } .index dd { margin: 0 }
#results { list-style: none } #results li { padding: .5rem 0; border-bottom: 1px solid var(--rule); color: var(--faint) }
#results a { display: block; font: 14px/1.6 var(--mono); overflow-wrap: anywhere }
@media (max-width: 50rem) { #page:not([hidden]) { display: block } aside { display: none } input { flex-grow: 1 } }
`;

/** Follows the list of `ENTRIES`. A name that is what was typed comes first, then one that starts with it. */
export const SEARCH_SCRIPT = `
const [input, results, shown] = ["input", "#results", "#page"].map((selector) => document.querySelector(selector));
function search() {
  const words = input.value.toLowerCase().split(/[\\s.]+/).filter(Boolean);
  const rank = ([name]) => {
    const last = name.slice(name.lastIndexOf(".") + 1);
    const miss = last.toLowerCase() === words.at(-1) ? 0 : last.toLowerCase().startsWith(words.at(-1)) ? 2 : 4;
    return 1000 * (miss + Number(!input.value.includes(last))) + name.length;
  };
  const found = ENTRIES.filter(([name]) => words.every((word) => name.toLowerCase().includes(word)));
  results.replaceChildren(...found.sort((a, b) => rank(a) - rank(b)).slice(0, 60).map(([name, address, summary]) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { href: input.dataset.root + address, textContent: name }), summary);
    return item;
  }));
  if (found.length === 0) results.append(Object.assign(document.createElement("li"), { textContent: "Nothing has that name." }));
  results.hidden = words.length === 0;
  shown.hidden = words.length > 0;
}
function close() {
  input.value = "";
  results.hidden = true;
  shown.hidden = false;
}
input.addEventListener("input", search);
results.addEventListener("click", (event) => event.target.closest("a") && close());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  else if (event.target === input) event.key === "Enter" && input.value && results.querySelector("a")?.click();
  else if (event.key === "/") event.preventDefault(), input.focus();
});
`;
