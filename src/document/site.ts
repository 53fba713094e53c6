/**
 * A static site for packages: a page for each module and each type. It works from a folder or under any path of a
 * server. This is the entry of a bundle of its own, so that the other commands never load Markdown's parser.
 */

import { type Content, markup, page } from "../support/markup.ts";
import type { ModuleDoc, PackageDoc, TypeDoc } from "./model.ts";
import { SEARCH_SCRIPT, STYLE } from "./site-assets.ts";
import { Writer } from "./site-parts.ts";

type Container = PackageDoc | ModuleDoc;

/** A dotted name, an address from the site's root, and a summary. */
type Entry = readonly [name: string, address: string, summary: string];

/** Names may hold any character, and two may differ only in case. */
function fileNameOf({ kind, name }: TypeDoc): string {
  return `${kind}.${name.replace(/\W/gu, (character) => `-${character.codePointAt(0)}-`)}.html`;
}

function addressOf(names: readonly string[], file: string = "index.html"): string {
  return [...names.map(encodeURIComponent), file].join("/");
}

function ownOf(container: Container): ModuleDoc | undefined {
  return container.kind === "module" ? container : container.modules.find(({ name }) => name === "__init__");
}

function childrenOf(container: Container): Container[] {
  const all = container.kind === "module" ? [] : [...container.packages, ...container.modules];
  return all.filter(({ name }) => name !== "__init__").sort((a, b) => (a.name < b.name ? -1 : 1));
}

class Site {
  readonly files = new Map<string, string>();
  /** By the paths that the model uses. */
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly title: string,
    private readonly roots: readonly Container[],
  ) {
    for (const root of roots) this.list(root, [root.name]);
    for (const root of roots) this.addPages(root, [root.name]);
    const contents = (writer: Writer): Content =>
      writer.table(
        "Packages",
        roots.map(({ name, summary }) => [name, addressOf([name]), summary]),
      );
    this.addPage([], "index.html", title, undefined, contents);
    this.files.set("style.css", STYLE);
    this.files.set("search.js", `const ENTRIES = ${JSON.stringify([...this.entries.values()])};\n${SEARCH_SCRIPT}`);
  }

  private list(container: Container, names: readonly string[]): void {
    const add = (path: string, address: string, summary: string): unknown =>
      this.entries.set(`/${names.join("/")}/${path}`, [
        [...names, path.replace("#", "")].filter(Boolean).join("."),
        address,
        summary,
      ]);
    add("", addressOf(names), container.summary);
    const addMembers = ({ aliases, functions }: ModuleDoc | TypeDoc, prefix: string, address: string): void => {
      const at = (name: string): string => `${address}#${encodeURIComponent(name)}`;
      for (const { name, summary } of aliases) add(`${prefix}#${name}`, at(name), summary);
      for (const { name, overloads } of functions)
        add(prefix + name, at(name), overloads.find(({ summary }) => summary)?.summary ?? "");
    };
    const own = ownOf(container);
    if (own) addMembers(own, "", addressOf(names));
    for (const type of own ? [...own.structs, ...own.traits] : []) {
      add(type.name, addressOf(names, fileNameOf(type)), type.summary);
      addMembers(type, `${type.name}.`, addressOf(names, fileNameOf(type)));
    }
    for (const child of childrenOf(container)) this.list(child, [...names, child.name]);
  }

  private addPages(container: Container, names: readonly string[]): void {
    const own = ownOf(container);
    const children = childrenOf(container);
    const rows = (types: readonly TypeDoc[] = []): Entry[] =>
      types.map((type) => [type.name, addressOf(names, fileNameOf(type)), type.summary]);
    const passedOn = (own?.sight.exports ?? []).toSorted().flatMap((name): Entry[] => {
      const entry = this.entries.get(own?.sight.paths.get(name) ?? "");
      return entry ? [[name, entry[1], entry[2]]] : [];
    });
    this.addPage(names, "index.html", `${container.kind} ${names.join(".")}`, own, (writer) => [
      writer.prose(container),
      writer.table(
        "Modules",
        children.map(({ name, summary }) => [name, addressOf([...names, name]), summary]),
      ),
      writer.table("Imported from here", passedOn),
      writer.table("Structs", rows(own?.structs)),
      writer.table("Traits", rows(own?.traits)),
      own && writer.members(own),
    ]);
    for (const type of own ? [...own.structs, ...own.traits] : [])
      this.addPage(names, fileNameOf(type), `${type.kind} ${type.name}`, own, (writer) => writer.type(type));
    for (const child of children) this.addPages(child, [...names, child.name]);
  }

  private addPage(
    names: readonly string[],
    file: string,
    heading: string,
    module: ModuleDoc | undefined,
    contents: (writer: Writer) => Content,
  ): void {
    const up = "../".repeat(names.length);
    const writer = new Writer(up, (name) => this.entries.get(module?.sight.paths.get(name) ?? "")?.[1]);
    const body = contents(writer);
    const trail = names.map((name, i) => markup` / <a href="${up + addressOf(names.slice(0, i + 1))}">${name}</a>`);
    const head = markup`<link rel="stylesheet" href="${up}style.css"><script src="${up}search.js" defer></script>`;
    const html = markup`<header><nav aria-label="Place"><a href="${up}index.html">${this.roots.length > 1 ? this.title : "Reference"}</a>${trail}</nav>
<input type="search" placeholder="Search (press /)" aria-label="Search" data-root="${up}"></header>
<ul id="results" hidden></ul>
<div id="page"><main><h1>${heading}</h1>${body}</main><aside>${writer.outline}</aside></div>`;
    this.files.set([...names, file].join("/"), page(heading, head, html));
  }
}

/** The site's files, by their paths in it. */
export function siteOf(title: string, roots: readonly Container[]): Map<string, string> {
  return new Site(title, roots).files;
}
