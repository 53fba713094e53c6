/**
 * A run of `kiln repl`. Each entry is a module for one front end, and runs on one machine of the interpreter, so types
 * stay the same and variables stay where they are. Nothing is ever run twice.
 */

import { structOf } from "../check/model/declarations.ts";
import type { Observer } from "../check/model/observer.ts";
import { constant, isTyped } from "../check/model/operands.ts";
import type { Module } from "../check/resolve/modules.ts";
import { membersOf } from "../check/resolve/structs.ts";
import type { Instance } from "../elaborate/resolver.ts";
import type { Host } from "../interpret/host/host.ts";
import type { Ending } from "../interpret/interpreter.ts";
import type { Machine } from "../interpret/machine.ts";
import type { Target } from "../ir/program.ts";
import { type Diagnostic, fail, unlessAbandoned } from "../support/diagnostics.ts";
import { SourceFile, textOf } from "../support/source.ts";
import { parseFile, parseModule } from "../syntax/parse.ts";
import { keywords } from "../syntax/tokens.ts";
import type { ModuleTree } from "../syntax/tree.ts";
import { LocalOrigin } from "../terms/origins.ts";
import type { Term } from "../terms/term.ts";
import { Elaboration } from "../workspace/elaboration.ts";
import type { Frontend } from "../workspace/frontend.ts";
import { type Report, toReports } from "../workspace/reports.ts";
import type { Revision } from "../workspace/revision.ts";
import { Definitions } from "./definitions.ts";
import { ENTRY_FUNCTION, namesDeclaredBy, typeNameOf, type Wrapped, wrap } from "./wrapping.ts";

export interface Answer extends Ending {
  readonly reports: readonly Report[];
  /** The functions that do not fit with what has been declared again, and go on using the older one. */
  readonly outdated: readonly string[];
}

interface Accepted extends Wrapped {
  readonly name: string;
  readonly written: ModuleTree;
  readonly types: ReadonlyMap<string, Term>;
}

function borrowsFromEntry(term: Term): boolean {
  return term.kind === LocalOrigin || term.args.some(borrowsFromEntry);
}

export class Session {
  readonly modules = new Map<string, string>();
  readonly variables = new Map<string, { readonly global: string; readonly type: Term }>();
  readonly wildcards: string[] = [];
  private readonly definitions = new Definitions();
  private readonly frontend: Frontend;
  private readonly elaboration: Elaboration;
  private readonly machine: Machine;
  private readonly sound = new Set<Instance>();
  private count = 0;
  private latest: Wrapped | undefined;

  constructor(
    private readonly revision: Revision,
    target: Target,
    host: Host,
  ) {
    const file = this.fileOf("");
    revision.sources.provide(file);
    const checked = revision.check(file.path, { isAfresh: true });
    this.frontend = checked.frontend;
    this.elaboration = new Elaboration(checked, target, host);
    this.machine = this.elaboration.interpreter.programMachine();
  }

  /** `guard` is given the running of the entry, which it may cut short by throwing. */
  enter(text: string, guard: (run: () => Ending) => Ending = (run) => run()): Answer {
    const { revision, definitions } = this;
    revision.diagnostics.clear();
    let outdated: string[] = [];
    const ending = revision.attempt("this entry", () => {
      const { statements } = parseModule(this.fileOf(text), revision.diagnostics);
      revision.requireSuccess();
      const [overloads, users] = [definitions.overloadsOf(statements), definitions.usersOf(statements)];
      const checkWith = (others: readonly { readonly text: string }[]): Accepted =>
        this.check([text, ...others.map((each) => each.text)].join("\n"));
      let accepted =
        users.length > 0 ? revision.diagnostics.attempt(() => checkWith([...overloads, ...users])) : undefined;
      if (accepted === undefined) {
        revision.diagnostics.clear();
        accepted = checkWith(overloads);
        outdated = [...new Set(users.map(({ name }) => name))];
      }
      return this.run(accepted, guard);
    });
    const errors = revision.diagnostics.all.filter(({ severity }) => severity === "error");
    return {
      status: 1,
      hasExited: false,
      ...ending,
      outdated,
      reports: toReports(errors.map((each) => this.explained(each))),
    };
  }

  /** The names that can follow `base` and a dot, or without one, those in sight. */
  namesAfter(base: string | undefined): string[] {
    const { checker } = this.frontend;
    const prelude = checker.modules.libraryModule("prelude");
    if (base === undefined) {
      const brought = this.latest ? this.moduleOf(this.latest.tree.file.path).wildcardSources() : [];
      const others = [prelude, ...brought].flatMap((module) => unlessAbandoned(() => module?.visibleNames()) ?? []);
      return [...this.variables.keys(), ...this.modules.keys(), ...others, ...keywords.keys()];
    }
    const [variable, home] = [this.variables.get(base), this.modules.get(base)];
    const named = unlessAbandoned(() => (home ? this.moduleOf(`${home}.mojo`) : prelude).exported(base));
    if (!variable && named?.kind === "module") return named.module.visibleNames();
    const struct = variable ? structOf(variable.type) : named?.kind === "struct" ? named : undefined;
    const fields = struct?.outline?.members.map(({ name }) => name.text) ?? [];
    return struct ? [...membersOf(checker, struct).keys(), ...fields] : [];
  }

  private fileOf(text: string): SourceFile {
    const path = `repl_${this.count}.mojo`;
    this.revision.sources.projects.name(path);
    return new SourceFile(path, text, false, this.revision.sources.projects.versionOf(path));
  }

  private absolute(path: string): string {
    return this.revision.workspace.surroundings.platform.paths.resolve(path);
  }

  private moduleOf(path: string): Module {
    return this.frontend.checker.modules.entry(this.absolute(path));
  }

  private check(text: string): Accepted {
    const { revision, frontend } = this;
    const name = `repl_${++this.count}`;
    const written = parseFile(this.fileOf(text), revision.diagnostics);
    const wrapped = wrap(written, name, this);
    this.latest = wrapped;
    revision.sources.provide(written.file, wrapped.tree);
    const { table } = this.moduleOf(written.file.path);
    for (const [variable, { type }] of this.variables)
      if (wrapped.used.includes(variable)) table.set(typeNameOf(variable), { entity: constant(type) });
    const types = new Map<string, Term>();
    frontend.checker.observer = typeObserver(wrapped.around, types);
    revision.checkWith(frontend, { path: this.absolute(written.file.path) });
    revision.requireSuccess();
    const borrower = [...types].find(([, type]) => borrowsFromEntry(type))?.[0];
    if (borrower !== undefined)
      fail(
        "dangling-reference",
        { file: written.file, start: 0, end: text.trimEnd().length },
        `'${borrower}' refers to a value that ends with this entry; give that a variable first`,
      );
    return { ...wrapped, name, written, types };
  }

  private run({ name, written, runs, taken, kept, types }: Accepted, guard: (run: () => Ending) => Ending): Ending {
    const { revision, elaboration, variables } = this;
    const entry = runs ? this.frontend.entryPoint(this.absolute(written.file.path), ENTRY_FUNCTION) : undefined;
    const concrete = entry && elaboration.whole([entry], [], this.sound);
    const kernels = concrete && elaboration.kernelsOf(concrete, []);
    revision.requireSuccess();
    // A launch has to be come upon again, for its kernel to be found.
    if (kernels?.isEmpty) for (const { instance } of concrete?.requests.values() ?? []) this.sound.add(instance);
    const declared = written.statements.flatMap(namesDeclaredBy);
    for (const each of declared) this.modules.set(each, name);
    for (const each of [...declared, ...taken]) variables.delete(each);
    this.definitions.replace(declared, written.statements);
    for (const statement of written.statements)
      if (statement.kind === "from" && statement.names === "*") this.wildcards.push(textOf(statement.span));
    if (entry === undefined || kernels === undefined) return { status: 0, hasExited: false };
    const ending = guard(() =>
      elaboration.interpreter.runOn(this.machine, entry, [""], (root) => kernels.onCpuDevice(root)),
    );
    if (ending.status !== 0 || ending.hasExited) return ending;
    for (const [variable, type] of types) {
      variables.set(variable, { global: kept.get(variable) ?? "", type });
      this.modules.delete(variable);
    }
    this.definitions.replace([...types.keys()], []);
    return ending;
  }

  /** In terms of what was typed. */
  private explained(diagnostic: Diagnostic): Diagnostic {
    const { code, at, notes = [] } = diagnostic;
    if (code === "unknown-name" && at && this.variables.has(textOf(at)))
      return {
        ...diagnostic,
        fixes: [],
        notes: [
          { message: "a declaration cannot use a variable; pass it as an argument, or declare it with 'comptime'" },
        ],
      };
    const isWritten = ({ at: place, message }: Pick<Diagnostic, "at" | "message">): boolean =>
      place?.file !== this.latest?.around && !/__entry|'_start|'show\[/.test(message);
    const file = this.latest?.tree.file;
    const whole = file && { file, start: 0, end: file.text.trimEnd().length };
    return {
      ...diagnostic,
      notes: notes.filter(isWritten),
      ...(at && at.file === this.latest?.around && { at: whole, fixes: [] }),
    };
  }
}

/** Notes the type of each variable that the lines in `around` keep. */
function typeObserver(around: SourceFile, types: Map<string, Term>): Observer {
  return {
    expression(_, node, operand) {
      if (
        node.span.file === around &&
        node.kind === "transfer" &&
        node.operand.kind === "name" &&
        operand &&
        isTyped(operand)
      )
        types.set(node.operand.name, operand.type);
    },
    statement() {},
    expectedType() {},
    call() {},
  };
}
