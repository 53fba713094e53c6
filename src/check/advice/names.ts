/** Advice on a name or a member that means nothing. */

import { type Span, textOf } from "../../support/source.ts";
import type { Identifier } from "../../syntax/tree.ts";
import type { Checker } from "../checker.ts";
import type { Context } from "../model/context.ts";
import type { Module } from "../resolve/modules.ts";
import { nearest } from "../resolve/suggestions.ts";
import { type Advice, libraryAdvice } from "./advice.ts";

export function otherName({ text, span: at }: Identifier, replacement: string | undefined): Advice | undefined {
  if (replacement === undefined) return undefined;
  return { ending: `did you mean '${replacement}'?`, fixes: textOf(at) === text ? [{ at, replacement }] : [] };
}

/** The library's advice under one of `keys`. */
export function knownMistake(checker: Checker, name: Identifier, keys: string[], value?: Span): Advice | undefined {
  const text = libraryAdvice(checker, keys, value);
  if (text === undefined) return undefined;
  return /^\w+$/.test(text) ? otherName(name, text) : { ending: text };
}

/** The library's public packages, outer ones first. */
function* libraryPackages({ modules }: Checker): Generator<Module> {
  const packages = modules.libraryRoots();
  for (const module of packages) {
    yield module;
    for (const name of modules.namesIn(module, module).filter((each) => !each.startsWith("_"))) {
      const inner = modules.find(module.directories, name, `${module.name}.${name}`, undefined);
      if (inner?.directories.length) packages.push(inner);
    }
  }
}

function importOf(checker: Checker, name: string): string | undefined {
  for (const module of libraryPackages(checker)) {
    if (module.name === `std.${name}`) return `from std import ${name}`;
    if (module.name !== "std.prelude" && module.writtenNames.includes(name))
      return `from ${module.name} import ${name}`;
  }
  return undefined;
}

function missingImport({ checker, scope: { module } }: Context, name: string): Advice | undefined {
  const line = name.startsWith("_") ? undefined : importOf(checker, name);
  if (line === undefined) return undefined;
  const { file } = module.span;
  const [first] = module.statements;
  const start =
    first &&
    Math.min(first.span.start, ...("decorators" in first ? first.decorators : []).map(({ span }) => span.start));
  const replacement = line + (/\r\n/.test(file.text) ? "\r\n" : "\n");
  return { ending: `add '${line}'`, fixes: first && [{ at: { file, start, end: start }, replacement }] };
}

/** Unlike Python's, a variable ends with its block. */
function endedVariable({ frame }: Context, { text, span }: Identifier): Advice | undefined {
  const start = frame?.declaration.span.start ?? span.start;
  const before = span.file.text.slice(start, span.start);
  const declaration = Array.from(before.matchAll(/\b(?:var|for) +(\w+)/g)).findLast(([, name]) => name === text);
  if (declaration === undefined) return undefined;
  const end = start + declaration.index + declaration[0].length;
  const message = "this one ends with its block; to use it afterwards, declare it before the block";
  return { notes: [{ at: { file: span.file, start: end - text.length, end }, message }] };
}

export function adviceOnName(cx: Context, name: Identifier, inSight: Iterable<string>): Advice | undefined {
  if (cx.scope.module.isLibrary) return undefined;
  return (
    endedVariable(cx, name) ??
    knownMistake(cx.checker, name, [name.text]) ??
    missingImport(cx, name.text) ??
    otherName(name, nearest(name.text, inSight))
  );
}

export function adviceOnModule(
  checker: Checker,
  name: Identifier,
  nearby: readonly string[],
  isOutermost: boolean,
): Advice {
  const known = isOutermost ? knownMistake(checker, name, [`import ${name.text}`]) : undefined;
  const advice = known ?? otherName(name, nearest(name.text, nearby));
  if (advice || !isOutermost) return advice ?? {};
  const python = `if it is Python's, write 'Python.import_module("${name.text}")'`;
  return { notes: [{ message: `if it is Mojo, name the folder that holds it with -I; ${python}` }] };
}
