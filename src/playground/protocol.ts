/** What the page and its workers say to each other. */

import type { CompletionItem } from "vscode-languageserver-types";
import type { Finding } from "../lsp/findings.ts";
import type { Report } from "../workspace/reports.ts";

export const PROGRAM = "/main.mojo";

/** The file `library.json`: the library's sources, and what has been checked of them, by name. */
export interface Library {
  readonly sources: Readonly<Record<string, string>>;
  readonly checked: Readonly<Record<string, string>>;
}

export interface Stages {
  readonly reports: readonly Report[];
  readonly parametric: string;
  readonly instances: readonly { readonly name: string; readonly line?: number }[];
  readonly concrete: string;
}

export interface Ending {
  readonly reports: readonly Report[];
  /** Absent if it did not come to an end of its own. */
  readonly status?: number;
}

export interface Requests {
  diagnose(text: string): Finding[];
  hover(text: string, offset: number): { from: number; to: number; markdown: string } | undefined;
  complete(text: string, offset: number): CompletionItem[];
  stages(text: string): Stages;
  run(text: string, input: string, sanitizes: boolean): Ending;
}

export interface Output {
  readonly descriptor: number;
  readonly text: string;
}

export type Answer = Output | { readonly result: unknown } | { readonly failure: string };
