/** The parts of a docstring: a summary, a description, and sections such as `Args:`. */

export interface Docstring {
  readonly summary: string;
  readonly description: string;
  /** By name. */
  readonly args: ReadonlyMap<string, string>;
  readonly parameters: ReadonlyMap<string, string>;
  readonly returns: string;
  readonly raises: string;
  readonly constraints: string;
}

const SECTIONS = /^(Args|Parameters|Returns|Raises|Constraints):$/;
export const FENCE = /^\s*```/;

function withoutMargin(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(margin).trimEnd());
}

/** Its lines. The first stands beside the quotes, so it has no margin. */
export function dedented(docstring: string): string[] {
  const [first, ...rest] = docstring.split(/\r\n?|\n/);
  return [first.trim(), ...withoutMargin(rest)];
}

function entriesOf(lines: readonly string[]): Map<string, string> {
  const entries = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of lines) {
    const [, name, text] = /^\**`?(\w+)`?\s*:\s*(.*)/.exec(line) ?? [];
    if (name === undefined) current.push(line);
    else {
      current = [text];
      entries.set(name, current);
    }
  }
  return new Map(Array.from(entries, ([name, all]) => [name, dedented(all.join("\n")).join("\n").trim()]));
}

export function readDocstring(docstring: string = ""): Docstring {
  const prose: string[] = [];
  const sections = new Map<string, string[]>();
  let current = prose;
  let isCode = false;
  for (const line of dedented(docstring)) {
    const heading = isCode ? undefined : SECTIONS.exec(line)?.[1];
    if (!isCode && /^\S/.test(line)) current = prose;
    if (FENCE.test(line)) isCode = !isCode;
    if (heading) {
      current = sections.get(heading) ?? [];
      sections.set(heading, current);
    } else if (!(isCode && line.trimStart().startsWith("%#"))) current.push(line);
  }
  const lines = (heading: string): string[] => withoutMargin(sections.get(heading) ?? []);
  const text = (heading: string): string => lines(heading).join("\n").trim();
  const [, summary, description] = /^(.*?)(?:\n\n|(?=^\s*```)|(?!.))(.*)/ms.exec(prose.join("\n").trim()) ?? [];
  return {
    ...{ summary: summary.trim().replace(/\s*\n\s*/g, " "), description: description.replace(/^\n+/, "").trimEnd() },
    ...{ args: entriesOf(lines("Args")), parameters: entriesOf(lines("Parameters")) },
    ...{ returns: text("Returns"), raises: text("Raises"), constraints: text("Constraints") },
  };
}
