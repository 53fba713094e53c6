/** The library names that the compiler knows, and how it builds and takes apart values of those types. */

import { fail } from "../../support/diagnostics.ts";
import { untrackedOrigin } from "../../terms/origins.ts";
import { same, type Term } from "../../terms/term.ts";
import {
  boolConstant,
  boolType,
  boolValue,
  DeclaredTrait,
  indexConstant,
  indexType,
  originType,
  structType,
  traitType,
} from "../../terms/types.ts";
import { aggregate, extract, list } from "../../terms/values.ts";
import type { Checker } from "../checker.ts";
import { contextIn } from "../model/context.ts";
import { StructDeclaration, structOf, TraitDeclaration } from "../model/declarations.ts";
import type { Operand } from "../model/operands.ts";
import type { Entity } from "../model/scope.ts";
import { operandOf } from "./names.ts";
import { asTerm } from "./parameters.ts";
import { fieldsOf, headerOf } from "./structs.ts";

export type KnownTrait =
  | "AnyType"
  | "Boolable"
  | "Deinitable"
  | "Movable"
  | "Copyable"
  | "ImplicitlyCopyable"
  | "RegisterPassable"
  | "TrivialRegisterPassable"
  | "_PassesAsBytes"
  | "Writable"
  | "_SIMDType";

type KnownType =
  | "Bool"
  | "Byte"
  | "Int"
  | "NoneType"
  | "Never"
  | "Error"
  | "String"
  | "StaticString"
  | "StopIteration"
  | "AddressSpace"
  | "InlineLevel";

type KnownStruct =
  | Exclude<KnownType, "Byte" | "Int" | "StaticString">
  | "Coroutine"
  | "RaisingCoroutine"
  | "DType"
  | "IntLiteral"
  | "FloatLiteral"
  | "StringLiteral"
  | "Origin"
  | "ParameterList"
  | "TypeList"
  | "VariadicList"
  | "VariadicPack"
  | "StringDict"
  | "Tuple"
  | "Array"
  | "List"
  | "Set"
  | "Dict"
  | "ContiguousSlice"
  | "Slice"
  | "_ModuleFunctions";

type KnownName =
  | KnownTrait
  | KnownType
  | KnownStruct
  | "Scalar"
  | "__struct_field_ref"
  | "_global_alloc"
  | "_named_interior"
  | "_make_tstring"
  | "_specified_field"
  | "_static_text"
  | "debug_assert"
  | "_start"
  | "_stop";

export class Known {
  private readonly entities = new Map<string, Entity>();
  private readonly types = new Map<string, Term>();

  constructor(private readonly checker: Checker) {}

  private entity(name: KnownName): Entity {
    let entity = this.entities.get(name);
    if (entity === undefined) {
      entity = this.checker.modules.libraryModule("_compiler").exported(name);
      if (entity === undefined) fail("broken-library", undefined, `the library does not declare '${name}'`);
      this.entities.set(name, entity);
    }
    return entity;
  }

  operand(name: KnownName): Operand {
    const { scope, span } = this.checker.modules.libraryModule("_compiler");
    return operandOf(contextIn(this.checker, scope), this.entity(name), span);
  }

  struct(name: KnownStruct): StructDeclaration {
    const entity = this.entity(name);
    if (entity instanceof StructDeclaration) return entity;
    const operand = this.operand(name);
    const declaration = operand.kind === "generic" ? structOf(operand.body) : undefined;
    return declaration ?? fail("broken-library", undefined, `the library's '${name}' is not a struct`);
  }

  trait(name: KnownTrait): TraitDeclaration {
    const entity = this.entity(name);
    return entity instanceof TraitDeclaration
      ? entity
      : fail("broken-library", undefined, `the library's '${name}' is not a trait`);
  }

  traitTerm(name: KnownTrait): Term {
    const { terms } = this.checker;
    return terms.intern(DeclaredTrait, this.trait(name), [], traitType(terms));
  }

  type(name: KnownType): Term {
    let type = this.types.get(name);
    if (type === undefined) {
      const { scope, span } = this.checker.modules.libraryModule("_compiler");
      type = asTerm(contextIn(this.checker, scope), this.operand(name), span);
      this.types.set(name, type);
    }
    return type;
  }

  instance(name: KnownStruct, args: readonly Term[]): Term {
    const struct = this.struct(name);
    // How a type is shown must not depend on whether anything else has needed its parameters.
    if (!struct.header.isResolving) headerOf(this.checker, struct);
    return structType(this.checker.terms, struct, args);
  }

  /** Asks by name first, so that the struct's module is not loaded just to learn that this is another type. */
  is(type: Term, name: KnownStruct): boolean {
    const declaration = structOf(type);
    return declaration?.name === name && declaration === this.struct(name);
  }

  /** The one value of a type that has no fields. */
  unit(type: Term): Term {
    return aggregate(this.checker.terms, type, []);
  }

  none(): Term {
    return this.unit(this.type("NoneType"));
  }

  /** A value of a struct whose one field is `primitive`. */
  wrap(type: Term, primitive: Term): Term {
    return aggregate(this.checker.terms, type, [primitive]);
  }

  /** The one field of a struct value. */
  unwrap(value: Term): Term {
    return extract(this.checker.terms, value, 0, fieldsOf(this.checker, value.type)[0].type);
  }

  bool(value: boolean | Term): Term {
    return this.wrap(this.type("Bool"), typeof value === "boolean" ? boolConstant(this.checker.terms, value) : value);
  }

  /** The `scalar<bool>` inside a `Bool`. */
  proposition(bool: Term): Term {
    return extract(this.checker.terms, bool, 0, boolType(this.checker.terms));
  }

  int(value: number | Term): Term {
    return this.wrap(this.type("Int"), typeof value === "number" ? indexConstant(this.checker.terms, value) : value);
  }

  /** The `scalar<int>` inside an `Int` or an `AddressSpace`. */
  index(value: Term): Term {
    return extract(this.checker.terms, value, 0, indexType(this.checker.terms));
  }

  /** `mutable` is a `Bool`. */
  origin(primitive: Term, mutable: boolean | Term): Term {
    const flag = typeof mutable === "boolean" ? this.bool(mutable) : mutable;
    return this.wrap(this.instance("Origin", [flag]), primitive);
  }

  untracked(mutable: boolean): Term {
    return this.origin(untrackedOrigin(this.checker.terms), mutable);
  }

  primitiveOrigin(origin: Term): Term {
    return extract(this.checker.terms, origin, 0, originType(this.checker.terms));
  }

  /** A `SIMD` of any length. */
  isVector(type: Term): boolean {
    return structOf(type) === structOf(this.type("Int"));
  }

  isScalar(type: Term): boolean {
    return this.isVector(type) && same(type.args[1], this.type("Int").args[1]);
  }

  /** Its parameters are the result, the origins and, if it raises, the error. */
  isCoroutine(type: Term): boolean {
    return this.is(type, "Coroutine") || this.is(type, "RaisingCoroutine");
  }

  isOrigin(value: Term): boolean {
    return this.is(value.type, "Origin");
  }

  /** The `Bool` that tells whether an origin is mutable. */
  mutability(origin: Term): Term {
    return origin.type.args[0];
  }

  /** `undefined` while it depends on a parameter. */
  isMutable(origin: Term): boolean | undefined {
    return boolValue(this.proposition(this.mutability(origin)));
  }

  immutable(origin: Term): Term {
    return this.isMutable(origin) === false ? origin : this.origin(this.primitiveOrigin(origin), false);
  }

  tuple(elements: readonly Term[]): Term {
    return this.instance("Tuple", [list(this.checker.terms, elements)]);
  }
}
