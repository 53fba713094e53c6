/** `kiln explain`: prints what the manual says of a diagnostic's code. */

import { readFileSync } from "node:fs";
import { didYouMean } from "../check/resolve/suggestions.ts";
import { explainRefusal } from "../driver/files.ts";
import { join } from "../driver/paths.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import { print } from "./render.ts";

export interface Explanation {
  /** One that ends in `*` stands for all that start so. */
  readonly codes: readonly string[];
  readonly text: string;
  readonly language?: string;
  readonly example?: string;
}

export function explanationsIn(page: string): Explanation[] {
  const sections = page.replaceAll("\r\n", "\n").matchAll(/^### (.*)\n\n((?:.+\n)+)(?:\n```(\w+)\n([\s\S]*?)^```)?/gm);
  return Array.from(sections, ([, heading, text, language, example]) => ({
    codes: heading.replaceAll("`", "").split(", "),
    text,
    language,
    example,
  }));
}

export function covers(pattern: string, code: string): boolean {
  return pattern.endsWith("*") ? code.startsWith(pattern.slice(0, -1)) : pattern === code;
}

/** Without a code, it lists them. */
export async function explain({ installation }: Invocation, code: string | undefined): Promise<Exit> {
  const docs = join(installation.root, "docs");
  const page = explainRefusal("read the manual", () => readFileSync(join(docs, "errors.md"), "utf8"));
  const explanations = explanationsIn(page);
  const all = explanations.flatMap(({ codes }) => codes).sort();
  if (code === undefined) {
    print(1, `${all.join("\n")}\n`);
    return ExitStatus.success;
  }
  const found = explanations.find(({ codes }) => codes.some((pattern) => covers(pattern, code)));
  if (found === undefined) fail("wrong-call", undefined, `there is no code '${code}'${didYouMean(code, all)}`);
  const pages = Array.from(found.text.matchAll(/\]\(([\w/-]+\.md)/g), ([, name]) => `\nSee ${join(docs, name)}\n`);
  const example = found.example ? `\nFor example:\n\n${found.example.replace(/^(?=.)/gm, "    ")}` : "";
  print(1, found.text.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1") + example + pages.join(""));
  return ExitStatus.success;
}
