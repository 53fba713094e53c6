/** The parts of a page of reference. Docstrings are Markdown, in which HTML stays text and nothing is loaded. */

import MarkdownIt from "markdown-it";
import { type Content, Markup, markup } from "../support/markup.ts";
import type { AliasDoc, FunctionDoc, ModuleDoc, Overload, ParameterDoc, TypeDoc } from "./model.ts";

const markdown = new MarkdownIt({ html: false }).disable("image");
// A relative link was written for another site, and would be dead in this one.
markdown.validateLink = (address) => /^(https?|mailto):/i.test(address);

const LONGEST_VALUE = 200;

function inline(text: string): Markup {
  return new Markup(markdown.renderInline(text));
}

/** Under a heading such as `Example:`, what is indented is no block of code. */
function paragraphs(text: string): Markup {
  const flat = text.replace(
    /^([A-Z][\w ]*:)\n+((?: {4}.*\n*)+)/gm,
    (_, heading, body) => `**${heading}**\n\n${body.replace(/^ {4}/gm, "")}`,
  );
  return new Markup(markdown.render(flat));
}

export class Writer {
  /** Links to what has been written. */
  readonly outline: Content[] = [];
  private readonly anchors = new Set<string>();

  /** `up` leads to the root of the site, from which `addressOf` gives the place of a name. */
  constructor(
    private readonly up: string,
    private readonly addressOf: (name: string) => string | undefined,
  ) {}

  prose({ summary, description, deprecated }: { summary: string; description: string; deprecated?: string }): Content {
    const warning = deprecated && markup`<p class="deprecated">Deprecated: ${deprecated}</p>`;
    return [warning, paragraphs(`${summary}\n\n${description}`)];
  }

  table(heading: string, rows: readonly (readonly [name: string, address: string, summary: string])[]): Content {
    const items = rows.map(
      ([name, address, summary]) =>
        markup`<dt><a href="${this.up + address}"><code>${name}</code></a></dt><dd>${inline(summary)}</dd>`,
    );
    return rows.length > 0 && markup`<h2>${heading}</h2><dl class="index">${items}</dl>`;
  }

  type(type: TypeDoc): Content {
    const traits = type.parentTraits.map(({ name }) => name).join(", ");
    const fields = type.fields.map((field) =>
      this.item(field.name, [this.code(`var ${field.name}: ${field.type}`), this.prose(field)]),
    );
    return [
      this.code((type.signature ?? `trait ${type.name}`) + (traits && `(${traits})`)),
      this.prose(type),
      this.slots("Parameters", type.parameters),
      this.section("Constraints", type.constraints),
      fields.length > 0 && markup`<h2>Fields</h2>${fields}`,
      this.members(type),
    ];
  }

  members({ kind, aliases, functions }: ModuleDoc | TypeDoc): Content {
    const isSpecial = ({ name }: FunctionDoc): number => Number(name.startsWith("__") && name !== "__init__");
    const sorted = functions.toSorted((a, b) => isSpecial(a) - isSpecial(b) || (a.name < b.name ? -1 : 1));
    return [
      aliases.length > 0 && markup`<h2>Compile-time values</h2>${aliases.map((alias) => this.alias(alias))}`,
      functions.length > 0 && markup`<h2>${kind === "module" ? "Functions" : "Methods"}</h2>`,
      sorted.map(({ name, overloads }) =>
        this.item(
          name,
          overloads.map((overload) => this.overload(overload)),
        ),
      ),
    ];
  }

  private alias(alias: AliasDoc): Content {
    const { name, signature, type, value, parameters } = alias;
    const shown = value && ` = ${value.length > LONGEST_VALUE || /\b_\w/.test(value) ? "..." : value}`;
    return this.item(name, [
      this.code(signature + (type ? `: ${type}` : "") + shown),
      this.prose(alias),
      this.slots("Parameters", parameters),
    ]);
  }

  private overload(overload: Overload): Content {
    const isMarkedStatic = overload.isStatic && overload.name !== "__init__";
    return [
      this.code(
        `${isMarkedStatic ? "@staticmethod\n" : ""}${overload.isImplicitConversion ? "@implicit\n" : ""}def ${overload.signature}`,
      ),
      this.prose(overload),
      this.slots("Parameters", overload.parameters),
      this.slots("Arguments", overload.args),
      this.section("Returns", overload.returns?.doc),
      this.section("Raises", overload.raisesDoc),
      this.section("Constraints", overload.constraints),
    ];
  }

  private item(name: string, body: Content): Content {
    const link = markup`<a href="#${encodeURIComponent(name)}">${name}</a>`;
    if (this.anchors.has(name)) return markup`<section>${body}</section>`;
    this.anchors.add(name);
    this.outline.push(link);
    return markup`<section id="${name}"><h3>${link}</h3>${body}</section>`;
  }

  private code(text: string): Content {
    const parts = text.split(/("[^"]*"|(?<![.\w])[A-Z]\w*)/).map((part, i) => {
      const address = i % 2 === 1 ? this.addressOf(part) : undefined;
      return address ? markup`<a href="${this.up + address}">${part}</a>` : part;
    });
    return markup`<pre class="signature">${parts}</pre>`;
  }

  private slots(heading: string, slots: readonly ParameterDoc[] = []): Content {
    const items = slots
      .filter(({ description }) => description)
      .map(({ name, description }) => markup`<dt><code>${name}</code></dt><dd>${paragraphs(description)}</dd>`);
    return items.length > 0 && markup`<h4>${heading}</h4><dl class="index">${items}</dl>`;
  }

  private section(heading: string, text: string | undefined): Content {
    return text && markup`<h4>${heading}</h4>${paragraphs(text)}`;
  }
}
