/** The one way to write each comment, number, string and docstring. */

import { INDENT, widthOf } from "./line.ts";

export function spellComment(text: string): string {
  const content = text
    .trimEnd()
    .slice(1)
    .replace(/^\u00a0/, " ");
  return content === "" || " !:#'".includes(content[0]) ? `#${content}` : `# ${content}`;
}

export function spellNumber(written: string): string {
  if (/^\d+$/.test(written)) return written;
  const text = written.toLowerCase();
  if (/^0[xob]/.test(text)) return text.slice(0, 2) + text.slice(2).toUpperCase();
  return text
    .replace(/^\./, "0.")
    .replace(/\.(?=e|$)/, ".0")
    .replace("e+", "e");
}

export interface StringParts {
  readonly prefix: string;
  readonly quote: string;
  readonly body: string;
}

export function partsOfString(text: string): StringParts {
  const start = text.search(/["']/);
  const quote =
    text.length - start >= 6 && text.startsWith(text[start].repeat(3), start) ? text[start].repeat(3) : text[start];
  return { prefix: text.slice(0, start), quote, body: text.slice(start + quote.length, -quote.length) };
}

/** The same text between other quotes: those are escaped, and the other kind is not. */
export function requoted(body: string, quote: string): string {
  const other = quote[0] === '"' ? "'" : '"';
  return body.replace(new RegExp(`\\\\[\\s\\S]|${quote}`, "g"), (found) =>
    found === quote ? `\\${quote}` : found === `\\${other}` && quote.length === 1 ? other : found,
  );
}

/** Double quotes, unless they need more escapes. */
export function spellString(text: string): string {
  if (text[0] === '"' && !text.includes("\\")) return text;
  const { prefix, quote, body } = partsOfString(text);
  if (quote === '"""') return text;
  const double = '"'.repeat(quote.length);
  // A raw string has no escapes, and the expressions of a t-string may have strings of their own.
  if (/r/i.test(prefix) || (/t/i.test(prefix) && /["']/.test(body)))
    return body.includes(double) || body.endsWith('"') ? text : prefix + double + body + double;
  const [withDouble, withSingle] = [double, "'".repeat(quote.length)].map((each) => requoted(body, each));
  if (quote.length === 3)
    return withDouble.length > body.length || body.endsWith('"') ? text : prefix + double + withDouble + double;
  return withDouble.length <= withSingle.length ? `${prefix}"${withDouble}"` : `${prefix}'${withSingle}'`;
}

function reindented(body: string, indent: string): string {
  const [first, ...rest] = body
    .split("\n")
    .map((line) => line.replace(/^[ \t]+/, (space) => space.replaceAll("\t", " ".repeat(8))));
  const margin = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Number.POSITIVE_INFINITY,
  );
  if (margin === Number.POSITIVE_INFINITY) return first.trim();
  const lines = rest.map((line, i) =>
    line.trim() || i === rest.length - 1 ? indent + line.slice(margin).trimEnd() : "",
  );
  return [first.trim(), ...lines].join("\n");
}

export function spellDocstring(text: string, depth: number, limit: number): string {
  if (text.includes("\\\n")) return text;
  const { prefix, quote, body } = partsOfString(text);
  const indent = " ".repeat(INDENT * depth);
  let content = reindented(body, indent);
  if (content.startsWith(quote[0])) content = ` ${content}`;
  if (content.endsWith(quote[0]) || /(?<!\\)(\\\\)*\\$/.test(content) || (content === "" && body !== ""))
    content += " ";
  const whole = prefix + quote + content;
  const lastLine = content.includes("\n") ? content.slice(content.lastIndexOf("\n") + 1) : indent + whole;
  const overflows = quote.length === 3 && widthOf(lastLine) + quote.length > limit && lastLine.trim() !== "";
  return whole + (overflows ? `\n${indent}` : "") + quote;
}
