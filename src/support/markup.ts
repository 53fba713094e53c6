/** HTML and XML in which whatever is not markup stays text. */

export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | undefined | false | readonly Content[];

/** XML has no way to write the control characters, which are replaced. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "\ufffd");
}

function textOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.text;
  return typeof content === "object" ? content.map(textOf).join("") : escaped(`${content}`);
}

/** A tag for templates. */
export function markup(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.map((part, i) => part + textOf(values[i])).join(""));
}

const COMMON_STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --faint: #656d76; --rule: #d8dee4; --panel: #f6f8fa;
  --link: #b23c0b; --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --ink: #e2e6eb; --faint: #939ca7; --rule: #30363d; --panel: #1c2128; --link: #ff9b63 } }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
a { color: var(--link); text-decoration: none } a:hover { text-decoration: underline }
code, pre { font: 13px/1.5 var(--mono) }`;

/** A whole page, in the look that all of Kiln's have. */
export function page(title: string, head: Markup, body: Content): string {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(COMMON_STYLE)}</style>
${head}
${body}
</html>
`.text;
}
