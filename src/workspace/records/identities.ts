/**
 * Stable names. A declaration is named by its file and its key, a term by the digest of its parts, and an instance by
 * that of its reference. None depends on what else a program has, or on the order in which it was reached.
 */

import {
  AliasDeclaration,
  FunctionDeclaration,
  StructDeclaration,
  TraitDeclaration,
} from "../../check/model/declarations.ts";
import type { Declaration, Module } from "../../check/resolve/modules.ts";
import type { Request } from "../../elaborate/requests.ts";
import { unionOf } from "../../support/sets.ts";
import type { Span } from "../../support/source.ts";
import { describeSpan } from "../../support/source.ts";
import { functionNameAt } from "../../syntax/nested-names.ts";
import type { Unit } from "../../syntax/units.ts";
import { type UnitLine, unitKey } from "../../targets/llvm/ir/frame-info.ts";
import type { Naming } from "../../targets/llvm/parts/fragments.ts";
import type { UnitEntry } from "../../targets/objects/frame-table.ts";
import type { Named, Term } from "../../terms/term.ts";
import { ingredientsOf } from "./dependencies.ts";

interface Identity {
  readonly digest: string;
  /** The declarations in it that are not the library's, from the outside in. */
  readonly mentions: readonly Declaration[];
}

/** Of a digest's hexadecimal digits, these many name an instance. */
const NAME_LENGTH = 20;
const NOTHING: readonly Declaration[] = [];

function isDeclaration(named: unknown): named is Declaration {
  return (
    named instanceof FunctionDeclaration ||
    named instanceof StructDeclaration ||
    named instanceof TraitDeclaration ||
    named instanceof AliasDeclaration
  );
}

function labelOf(identity: unknown): string {
  if (isDeclaration(identity)) {
    const paths = ingredientsOf(identity).map(({ span: { file } }) => (file.isLibrary ? "" : file.path));
    return JSON.stringify([identity.key, ...paths]);
  }
  // Other data that is compared by identity is a `Named`.
  return typeof identity === "object"
    ? `${(identity as Named).name} ${(identity as Named).hash}`
    : JSON.stringify(identity);
}

export class Identities implements Naming {
  private readonly known = new Map<Term, Identity>();

  constructor(
    private readonly digest: (text: string) => string,
    private readonly unitAt: (span: Span) => Unit | undefined,
  ) {}

  ofTerm(term: Term): string {
    return this.identityOf(term).digest;
  }

  mentionsOf(term: Term): readonly Declaration[] {
    return this.identityOf(term).mentions;
  }

  ofInstance({ instance, detached }: Pick<Request, "instance" | "detached">): string {
    return `${instance.symbol.qualifiedName}.${this.ofTerm(instance.reference).slice(0, NAME_LENGTH)}${detached ? ".entry" : ""}`;
  }

  /** By its unit, or as it is described if it is in none. `describePlace` is the way back. */
  ofPlace(span: Span): string {
    const unit = this.unitAt(span);
    return unit ? [span.file.path, unit.name, span.start - unit.span.start].join("\0") : describeSpan(span);
  }

  ofFrame(span: Span): string {
    const unit = this.unitAt(span);
    return this.ofPlace(span) + (unit ? `\0${functionNameAt(unit, span.start)}` : "");
  }

  isOfUser(term: Term): boolean {
    return this.mentionsOf(term).length > 0;
  }

  /** A line as it is counted from the start of its unit, or else of its file. `describeUnit` is the way back. */
  lineInUnit(span: Span): UnitLine | undefined {
    const { file, start } = span;
    const unit = this.unitAt(span);
    // What the compiler writes for a struct has the struct's place.
    if (unit && unit.node.kind !== "function") return undefined;
    const { line, column } = file.position(start);
    const above = unit ? file.position(unit.span.start).line - 1 : 0;
    return {
      unit: [file.path, unit?.name, unit && functionNameAt(unit, start)].join("\0"),
      line: line - above,
      column,
    };
  }

  private identityOf(term: Term): Identity {
    let known = this.known.get(term);
    if (known === undefined) {
      const { identity, type, args } = term;
      const parts = type === term ? [] : [...args, type].map((part) => this.identityOf(part));
      const own = isDeclaration(identity)
        ? ingredientsOf(identity).filter(({ span }) => !span.file.isLibrary)
        : NOTHING;
      known = {
        digest: this.digest(`${term.kind.name} ${labelOf(identity)} ${parts.map(({ digest }) => digest)}`),
        mentions: unionOf([own, ...parts.map(({ mentions }) => mentions)]),
      };
      this.known.set(term, known);
    }
    return known;
  }
}

type ModuleFinder = (path: string) => Module | undefined;

export function describePlace(place: string, moduleAt: ModuleFinder): string {
  const [path, name, offset, shown] = place.split("\0");
  const span = name === undefined ? undefined : moduleAt(path)?.units.named(name)?.span;
  if (span === undefined) return place;
  const described = describeSpan({ ...span, start: span.start + Number(offset) });
  return shown ? `${shown} (${described})` : described;
}

export function describeUnit(unit: string, moduleAt: ModuleFinder): UnitEntry {
  const [path, name, shown] = unit.split("\0");
  const span = moduleAt(path)?.units.named(name)?.span;
  return {
    key: unitKey(unit),
    path,
    name: shown,
    linesAbove: span ? span.file.position(span.start).line - 1 : 0,
  };
}
