/** The kinds of diagnostic. Each outlasts its wording, and is explained in `docs/errors.md`. */

// biome-ignore format: a table
export const CODES = [
  "abandoned-value", "aborted", "ambiguous-address-space", "ambiguous-call", "ambiguous-function", "argument-order",
  "array-length", "bad-alignment", "bad-assembly", "bad-call", "bad-constructor", "bad-copy-constructor",
  "bad-decorator", "bad-dependency", "dependency-cycle", "dependency-conflict", "precompiled-dependency", "unreachable-dependency", "bad-destructor", "bad-downcast", "bad-dtype", "bad-expectation", "bad-extension", "bad-flags",
  "bad-kernel", "bad-listing", "bad-literal", "bad-main", "bad-manifest", "bad-move-constructor", "bad-op",
  "bad-ordering", "bad-output", "bad-parameters", "bad-pattern", "bad-primitive", "bad-rebind", "bad-self",
  "bad-shuffle", "bad-symbol", "bad-target", "broken-library", "broken-toolchain", "cannot-convert", "cannot-start",
  "cannot-synthesize", "cannot-transfer", "cannot-unpack", "capturing-pointer", "clang-failed", "compile-time-only",
  "computed-message", "condition-on-member", "conflicting-defaults", "conflicting-global", "constant-too-large",
  "constraint-failed", "contrary-conformance", "crowded-decorator", "cycle", "damaged-package", "dangling-reference",
  "declaring-walrus", "deprecated", "depth-limit", "double-free", "dropped-where", "dtype-for-type", "duplicate-export",
  "exclusivity", "extended-alias", "field-not-trivial", "file-too-large", "foreign-call", "foreign-package",
  "former-field", "generic-export", "generic-function-value", "has-next", "hidden-trait", "hidden-wildcard",
  "immediate-operand", "implicit-copy", "implicit-materialization", "implicit-package-access", "indentation",
  "index-out-of-range", "instantiation-depth", "internal", "invalid-address", "invalid-call", "invalid-free",
  "invalid-ir", "invalid-operation", "invalid-token", "invalid-utf8", "invalidated-reference", "invalidated-target",
  "literal-too-long", "malformed-ir", "mask-as-condition", "match-too-complex", "memory-limit", "merged-imports",
  "misplaced-captures", "misplaced-declaration", "misplaced-deinit", "misplaced-exit", "misplaced-field",
  "misplaced-raise", "misplaced-target", "misplaced-thin", "missing-case", "missing-diagnostic", "missing-docstring", "incomplete-docstring", "missing-file",
  "missing-import", "missing-module", "missing-requirement", "missing-result", "missing-return", "missing-self",
  "missing-type", "missing-value", "missing-witness", "module-level-code", "mut-default", "name-too-long",
  "needless-transfer", "negative-index", "nested-too-deeply", "nesting-limit", "newer-package", "no-clang",
  "no-common-type", "no-constructor", "no-convergence", "no-debugger", "no-gpu", "no-kernels", "no-main",
  "no-matching-overload", "no-operator", "no-origin", "no-run-time-value", "no-sources", "no-such-field", "no-tests",
  "no-type", "nonportable", "not-a-manager", "not-a-package", "not-a-reference", "not-a-trait", "not-a-type",
  "not-a-type-list", "not-assignable", "not-awaitable", "not-boolable", "not-builtin", "not-callable", "not-captured",
  "not-deinitable", "not-interpretable", "not-iterable", "not-movable", "not-mutable", "not-precompilable",
  "not-subscriptable", "out-default", "out-of-bounds", "package-mismatch", "partly-transferred", "plug-in",
  "raising-abi", "raising-destructor", "recursive-evaluation", "recursive-type", "redefinition",
  "reference-to-register", "removed-syntax", "round-trip", "run-time-value", "self-outside-type", "shared-memory-limit",
  "step-limit", "string-too-long", "syntax", "system", "task-outlives-value", "term-too-large", "too-deep", "too-large",
  "too-large-to-inline", "too-many-instances", "too-many-repetitions", "too-many-rounds", "trait-as-type",
  "trait-parameters", "trait-where", "trivial-destructor", "tuple-type", "two-results", "type-as-value",
  "type-too-large", "unavailable", "unbound-parameter", "uncaught-error", "unclosed-bracket", "undeclared",
  "undeclared-variable", "unhandled-error", "uninitialized-read", "uninitialized-result", "unknown-abi", "unknown-case",
  "unknown-condition", "unknown-member", "unknown-name", "unknown-pass", "unknown-target", "unknown-value",
  "unpack-count", "unqualified-parameter", "unreachable", "unreachable-case", "unread-variable", "unsatisfied-bound",
  "unsatisfied-constraint", "unsupported", "unsupported-abi", "unsupported-atomic", "unsupported-call",
  "unsupported-global", "unsupported-in-kernel", "unsupported-op", "unsupported-target", "unsupported-type",
  "unused-result", "use-after-free", "use-after-transfer", "use-of-uninitialized", "variadic-result", "vector-length",
  "where-without-thin", "write-to-constant", "wrong-address-space", "wrong-call", "wrong-error-type", "wrong-origin",
] as const;

/** Each of these goes on with the name of a spelling, a declaration or a trait. */
export const FAMILIES = ["old-", "deprecated-", "field-not-"] as const;

/** The last passes from one stage to another, and is never shown. */
export type Code = (typeof CODES)[number] | `${(typeof FAMILIES)[number]}${string}` | "listing-needed";
