/** The functions that have been entered, so that those which call one can be made again when it is replaced. */

import { textOf } from "../support/source.ts";
import type { FunctionDeclaration, Statement } from "../syntax/tree.ts";
import { namesDeclaredBy, wordsOf } from "./wrapping.ts";

interface Definition {
  readonly name: string;
  /** Tells overloads apart. */
  readonly key: string;
  readonly text: string;
}

function definitionOf({ name, signature, decorators, span }: FunctionDeclaration): Definition {
  const types = [signature.parameters, signature.arguments].map((all) =>
    all.map(({ type }) => type && textOf(type.span)),
  );
  const start = span.file.text.lastIndexOf("\n", decorators[0]?.span.start ?? span.start) + 1;
  return {
    name: name.text,
    key: JSON.stringify([name.text, types]),
    text: `${span.file.text.slice(start, span.end)}\n`,
  };
}

function definitionsIn(statements: readonly Statement[]): Definition[] {
  return statements.flatMap((statement) => (statement.kind === "function" ? definitionOf(statement) : []));
}

export class Definitions {
  private all: Definition[] = [];

  /** The overloads that `statements` do not replace. They must be declared beside the new ones to stay in sight. */
  overloadsOf(statements: readonly Statement[]): Definition[] {
    const fresh = definitionsIn(statements);
    return this.all.filter(
      ({ name, key }) => fresh.some((each) => each.name === name) && fresh.every((each) => each.key !== key),
    );
  }

  /** Those that mention what `statements` declare, directly or not. */
  usersOf(statements: readonly Statement[]): Definition[] {
    const own = statements.flatMap(namesDeclaredBy);
    const changed = new Set(own);
    const mentions = this.all.map(({ name, text }) => [name, wordsOf(text)] as const);
    for (const word of changed) for (const [name, words] of mentions) if (words.has(word)) changed.add(name);
    return this.all.filter(({ name }) => changed.has(name) && !own.includes(name));
  }

  replace(names: readonly string[], statements: readonly Statement[]): void {
    this.all = [...this.all.filter(({ name }) => !names.includes(name)), ...definitionsIn(statements)];
  }
}
