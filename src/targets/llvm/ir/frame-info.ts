/**
 * The least debug information from which the frames of a trace can be told, after LLVM has inlined what it likes.
 *
 * No debugger sees it: `targets/objects` turns it into a table. A function's file is the key of its unit, and its
 * lines count from the start of that, so the text stays the same when lines are added above. The library has no frames.
 */

import type { Location } from "../../../ir/operation.ts";
import { hashText } from "../../../support/hash.ts";
import type { Span } from "../../../support/source.ts";
import { COMPILE_UNIT, type FunctionScope, Nodes } from "./debug-info.ts";

export interface UnitLine {
  readonly unit: string;
  readonly line: number;
  readonly column: number;
}

/** Never zero, which stands for the library. */
export function unitKey(unit: string): number {
  return hashText(unit) >>> 0 || 1;
}

const NOWHERE = { line: 1, column: 1 };

export class FrameInfo extends Nodes {
  readonly units = new Set<string>();

  constructor(private readonly lineInUnit: (span: Span) => UnitLine | undefined) {
    super();
  }

  function(_name: string, own: Location): FunctionScope {
    const ownUnit = this.lineOf(own.span)?.unit;
    const node = this.add(() => this.subprogram(ownUnit));
    const places = new Map<Location, string>();
    const place = (location: Location = own): string => {
      const { span, inlinedAt } = location;
      let found = places.get(location);
      if (found === undefined) {
        const at = this.lineOf(span);
        // A default argument, for one, lies outside the function that evaluates it.
        const outer = inlinedAt ? place(inlinedAt) : at?.unit === ownUnit ? undefined : this.location(NOWHERE, node);
        if (at === undefined) found = outer ?? this.location(NOWHERE, node);
        else found = this.location(at, outer ? `${this.node(this.subprogram(at.unit))}, inlinedAt: ${outer}` : node);
        places.set(location, found);
      }
      return found;
    };
    return { node, place, isPlaced: (kind) => kind === "call" || kind === "load" || kind === "store" };
  }

  private lineOf(span: Span): UnitLine | undefined {
    if (span.file.isLibrary || span.isImplied) return undefined;
    const at = this.lineInUnit({ ...span, start: span.parenthesis ?? span.start });
    if (at) this.units.add(at.unit);
    return at;
  }

  private location({ line, column }: Omit<UnitLine, "unit">, scope: string): string {
    return this.node(`!DILocation(line: ${line}, column: ${Math.min(column, 0xffff)}, scope: ${scope})`);
  }

  private subprogram(unit: string | undefined): string {
    const file = this.node(`!DIFile(filename: "${unit ? unitKey(unit) : 0}", directory: "")`);
    const type = this.node("!DISubroutineType(types: !{})");
    return `distinct !DISubprogram(name: "f", file: ${file}, type: ${type}, spFlags: DISPFlagDefinition, unit: ${COMPILE_UNIT})`;
  }
}
