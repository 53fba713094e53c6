/**
 * The syntax tree. It is plain, immutable data and holds no semantic facts.
 *
 * Old spellings arrive as their Mojo 1.2 equivalents: `fn` is a function, `alias` a `comptime` declaration,
 * `@parameter if` a compile-time `if`, `owned` is `var`, `__del__` is `__deinit__`, `__copyinit__` is an
 * `__init__` with a keyword-only `copy`, and an inline `where` joins the trailing clauses.
 */

import type { SourceFile, Span } from "../support/source.ts";

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

export interface Identifier {
  readonly text: string;
  readonly span: Span;
}

export type Expression =
  | NameExpression
  | (Node<"integer"> & { readonly value: bigint })
  /** The exact value, as a fraction that need not be in lowest terms. */
  | (Node<"float"> & { readonly numerator: bigint; readonly denominator: bigint })
  /** Escapes are decoded and adjacent strings joined. */
  | (Node<"string"> & { readonly value: string })
  | TemplateExpression
  | (Node<"bool"> & { readonly value: boolean })
  | Node<"none">
  | Node<"ellipsis">
  | AttributeExpression
  /** `.name`, looked up in the expected type. */
  | (Node<"contextual"> & { readonly name: Identifier })
  | CallExpression
  | SubscriptExpression
  | SliceExpression
  | UnaryExpression
  | BinaryExpression
  | ComparisonExpression
  | LogicalExpression
  | ConditionalExpression
  /** Postfix `^`. */
  | (Node<"transfer"> & { readonly operand: Expression })
  /** `(a, b)`, `a, b`, `(a,)` and `()`. Plain parentheses leave no node. */
  | (Node<"tuple"> & { readonly elements: readonly Expression[] })
  | (Node<"list"> & { readonly elements: readonly Expression[] })
  | DictionaryExpression
  /** `{}`, `{a, b}` and `{a, key=b}`: a set, or arguments for the expected type's constructor. */
  | (Node<"braces"> & { readonly arguments: readonly Argument[] })
  | ComprehensionExpression
  | LambdaExpression
  | FunctionTypeExpression
  | (Node<"walrus"> & { readonly target: Expression; readonly value: Expression })
  /** `comptime(e)`. */
  | (Node<"comptime"> & { readonly operand: Expression })
  | (Node<"await"> & { readonly operand: Expression })
  /** `*x` as an element of a list or tuple, which only a target can use. */
  | (Node<"starred"> & { readonly operand: Expression })
  /** `var x`, `ref x`, `var a, b`, `var [h, *t]` in a target: the names under it are declared. */
  | (Node<"binding"> & { readonly mode: "var" | "ref"; readonly target: Expression })
  /** Stands where the parser has reported an error. */
  | Node<"invalid">;

/** Also `_`, `Self`, and reserved words that act as functions, such as `type_of` and `__mlir_op`. */
export interface NameExpression extends Node<"name"> {
  readonly name: string;
}

/** A t-string: `texts` has one more entry than `values`, and they alternate. */
export interface TemplateExpression extends Node<"template"> {
  readonly texts: readonly string[];
  readonly values: readonly Expression[];
  /** What follows each value's colon: a string, or another t-string. Absent if none has one. */
  readonly specifiers?: readonly (Expression | undefined)[];
}

export interface AttributeExpression extends Node<"attribute"> {
  readonly base: Expression;
  readonly name: Identifier;
}

export interface Argument {
  readonly keyword?: Identifier;
  readonly unpack?: "*" | "**";
  readonly value: Expression;
}

export interface CallExpression extends Node<"call"> {
  readonly callee: Expression;
  readonly arguments: readonly Argument[];
}

/** `x[]` has no arguments; `x[a, b]` has two. The old `*_` and `**_` arrive as an ellipsis. */
export interface SubscriptExpression extends Node<"subscript"> {
  readonly base: Expression;
  readonly arguments: readonly Argument[];
}

export interface SliceExpression extends Node<"slice"> {
  readonly start?: Expression;
  readonly end?: Expression;
  readonly step?: Expression;
}

export interface UnaryExpression extends Node<"unary"> {
  readonly operator: "-" | "+" | "~" | "not";
  readonly operand: Expression;
}

export type BinaryOperator = "+" | "-" | "*" | "/" | "//" | "%" | "**" | "@" | "&" | "|" | "^" | "<<" | ">>";

export interface BinaryExpression extends Node<"binary"> {
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=" | "is" | "is not" | "in" | "not in";

/** `a < b <= c` has three operands and two operators. */
export interface ComparisonExpression extends Node<"comparison"> {
  readonly operands: readonly Expression[];
  readonly operators: readonly { readonly operator: ComparisonOperator; readonly span: Span }[];
}

export interface LogicalExpression extends Node<"logical"> {
  readonly operator: "and" | "or";
  readonly left: Expression;
  readonly right: Expression;
}

export interface ConditionalExpression extends Node<"conditional"> {
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface DictionaryExpression extends Node<"dictionary"> {
  readonly entries: readonly { readonly key: Expression; readonly value: Expression }[];
}

export type ComprehensionClause =
  | { readonly kind: "for"; readonly target: Expression; readonly iterable: Expression }
  | { readonly kind: "if"; readonly condition: Expression };

export interface ComprehensionExpression extends Node<"comprehension"> {
  readonly container: "list" | "set" | "dictionary";
  /** Only in a dictionary comprehension. */
  readonly key?: Expression;
  readonly element: Expression;
  readonly clauses: readonly ComprehensionClause[];
}

export interface LambdaExpression extends Node<"lambda"> {
  readonly signature: Signature;
  readonly body: Expression;
}

export interface FunctionTypeExpression extends Node<"functionType"> {
  readonly signature: Signature;
}

/** Worked out from the `//`, `/` and `*` markers, and from standing after a variadic. */
export type Passing = "inferred" | "positional" | "either" | "keyword";

export interface Parameter {
  /** Empty text for an unnamed parameter of a function type. */
  readonly name: Identifier;
  readonly type: Expression;
  readonly defaultValue?: Expression;
  readonly passing: Passing;
  readonly variadic: boolean;
}

export type Convention = "imm" | "mut" | "var" | "ref" | "out" | "deinit";

export interface FormalArgument {
  /** Empty text for an unnamed argument of a function type. */
  readonly name: Identifier;
  /** The keyword that callers use, where an old constructor's argument has a name of its own. */
  readonly label?: string;
  readonly convention: Convention;
  /** What stands in the brackets of `ref[...]`: origins, and perhaps an address space. */
  readonly origins: readonly Expression[];
  /** Absent for a bare `self`. For `*args: *Ts` it is `Ts`. */
  readonly type?: Expression;
  readonly defaultValue?: Expression;
  readonly passing: Passing;
  /** `*xs: T`, `*xs: *Ts` or `**kw: T`. */
  readonly variadic?: "list" | "pack" | "keywords";
}

export interface WhereClause {
  readonly condition: Expression;
  readonly message?: Expression;
}

export interface Capture {
  /** `move` is `var x^` or `x^`. A bare name is `imm`. */
  readonly mode: "imm" | "mut" | "ref" | "var" | "move";
  /** Absent in the entry that sets the default. */
  readonly name?: Identifier;
  readonly span: Span;
}

export interface Signature {
  readonly span: Span;
  readonly parameters: readonly Parameter[];
  readonly arguments: readonly FormalArgument[];
  /** Present when it raises; `type` is absent for a bare `raises`. */
  readonly raises?: { readonly type?: Expression };
  readonly thin: boolean;
  /** The older `capturing` or `capturing[...]` effect; what is in the brackets is dropped. */
  readonly capturing: boolean;
  readonly abi?: string;
  readonly isAsync: boolean;
  readonly captures?: readonly Capture[];
  readonly result?: Expression;
  /** Present for `-> ref[...] T`. */
  readonly resultOrigins?: readonly Expression[];
  readonly where: readonly WhereClause[];
}

/** `@name`, `@a.b` or `@name(arguments)`. `@parameter` on a nested function arrives as `__parameter`. */
export interface Decorator {
  readonly name: string;
  readonly arguments: readonly Argument[];
  readonly span: Span;
}

interface Documented {
  readonly name: Identifier;
  readonly decorators: readonly Decorator[];
  /** Taken out of the body, or from the string that follows a field or a `comptime` declaration. */
  readonly docstring?: string;
}

export interface FunctionDeclaration extends Node<"function">, Documented {
  readonly signature: Signature;
  /** A required trait method's `...` is an expression statement. A body with only a docstring is empty. */
  readonly body: readonly Statement[];
  /** The offset of the colon before the body. A lambda has none. */
  readonly colon?: number;
  /** Its body has statements, which are parsed when they are first asked for. */
  readonly isDeferred?: boolean;
}

export interface Conformance {
  readonly trait: Expression;
  /** `not Trait`. */
  readonly negated: boolean;
  readonly condition?: Expression;
  readonly message?: Expression;
}

export interface FieldDeclaration extends Node<"field">, Documented {
  readonly type: Expression;
}

export interface AliasDeclaration extends Node<"alias">, Documented {
  readonly parameters: readonly Parameter[];
  readonly type?: Expression;
  readonly where: readonly WhereClause[];
  /** Absent in a trait's requirement. */
  readonly value?: Expression;
}

export type Member = FunctionDeclaration | FieldDeclaration | AliasDeclaration;

export interface TypeDeclaration extends Node<"struct" | "trait" | "extension">, Documented {
  readonly parameters: readonly Parameter[];
  readonly conformances: readonly Conformance[];
  readonly where: readonly WhereClause[];
  readonly members: readonly Member[];
}

export interface ModulePath {
  /** The number of leading dots. */
  readonly level: number;
  readonly names: readonly Identifier[];
  readonly span: Span;
}

/** `import a.b as c`. `import a, b` is two statements. */
export interface ImportStatement extends Node<"import"> {
  readonly path: ModulePath;
  readonly alias?: Identifier;
}

export interface FromImportStatement extends Node<"from"> {
  readonly path: ModulePath;
  readonly names: readonly { readonly name: Identifier; readonly alias?: Identifier }[] | "*";
}

/**
 * `a = b = value`, `var x: T = value`, `var x: T`, `ref r = value`, `var a, b = value`, `x: T = value`.
 * A leading `var` or `ref` is a `binding` around the whole first target.
 */
export interface AssignStatement extends Node<"assign"> {
  readonly targets: readonly Expression[];
  readonly type?: Expression;
  readonly value?: Expression;
}

export interface AugmentedStatement extends Node<"augmented"> {
  readonly target: Expression;
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly value: Expression;
}

/** A test in `if`, `elif` or `while`. With a pattern it is `case pattern = value`. */
export interface Condition {
  readonly value: Expression;
  readonly pattern?: Pattern;
}

export interface IfStatement extends Node<"if"> {
  readonly comptime: boolean;
  readonly branches: readonly { readonly condition: Condition; readonly body: readonly Statement[] }[];
  readonly otherwise?: readonly Statement[];
}

export interface WhileStatement extends Node<"while"> {
  readonly condition: Condition;
  readonly body: readonly Statement[];
  readonly otherwise?: readonly Statement[];
}

export interface ForStatement extends Node<"for"> {
  readonly comptime: boolean;
  readonly target: Expression;
  readonly iterable: Expression;
  readonly body: readonly Statement[];
  readonly otherwise?: readonly Statement[];
}

export interface TryStatement extends Node<"try"> {
  readonly body: readonly Statement[];
  readonly handler?: { readonly name?: Identifier; readonly body: readonly Statement[] };
  readonly otherwise?: readonly Statement[];
  readonly finally?: readonly Statement[];
}

/** `with a, b:` arrives as one `with` inside another. */
export interface WithStatement extends Node<"with"> {
  readonly manager: Expression;
  readonly target?: Expression;
  readonly body: readonly Statement[];
}

export interface MatchCase {
  readonly pattern: Pattern;
  readonly guard?: Expression;
  readonly body: readonly Statement[];
}

export interface MatchStatement extends Node<"match"> {
  readonly comptime: boolean;
  readonly subject: Expression;
  readonly cases: readonly MatchCase[];
}

export interface AssertStatement extends Node<"assert"> {
  readonly comptime: boolean;
  readonly condition: Expression;
  readonly message?: Expression;
}

export type Pattern =
  | Node<"wildcard">
  | (Node<"bind"> & { readonly name: Identifier; readonly mode: "imm" | "var" | "ref" })
  /** A literal, a dotted name such as `Color.RED`, or `== expression`. */
  | (Node<"equal"> & { readonly value: Expression })
  | (Node<"either"> & { readonly alternatives: readonly Pattern[] })
  | (Node<"tuple"> & { readonly elements: readonly Pattern[] })
  /** `S(field=p)`, or `{field = p}` with no type. */
  | (Node<"fields"> & {
      readonly type?: Expression;
      readonly fields: readonly { readonly name: Identifier; readonly pattern: Pattern }[];
    })
  /** `.Case` and `.Case(p)`. */
  | (Node<"case"> & { readonly name: Identifier; readonly payload?: readonly Pattern[] })
  /** `[a, *rest, z]`; `rest` is the index of the starred element. */
  | (Node<"sequence"> & { readonly elements: readonly Pattern[]; readonly rest?: number })
  | (Node<"named"> & { readonly pattern: Pattern; readonly name: Identifier });

export type Statement =
  | FunctionDeclaration
  | AliasDeclaration
  | TypeDeclaration
  | ImportStatement
  | FromImportStatement
  | AssignStatement
  | AugmentedStatement
  | IfStatement
  | WhileStatement
  | ForStatement
  | TryStatement
  | WithStatement
  | MatchStatement
  | AssertStatement
  | (Node<"expression"> & { readonly value: Expression })
  | (Node<"return"> & { readonly value?: Expression })
  | (Node<"raise"> & { readonly value?: Expression })
  | Node<"break">
  | Node<"continue">
  | Node<"pass">
  /** Stands where the parser has reported an error and skipped a statement. */
  | Node<"invalid">;

export interface ModuleTree {
  readonly file: SourceFile;
  readonly docstring?: string;
  readonly statements: readonly Statement[];
}
