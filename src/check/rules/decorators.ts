/** Which decorators there are, where each may stand, and what it may be given. What one means is up to its users. */

import { HEAP_ROLES } from "../../dialects/func.ts";
import type { Diagnostics } from "../../support/diagnostics.ts";
import { textOf } from "../../support/source.ts";
import type * as tree from "../../syntax/tree.ts";
import { didYouMean } from "../resolve/suggestions.ts";

type Site =
  "struct" | "trait" | "extension" | "function" | "nested function" | "method" | "'comptime' declaration" | "field";

interface Rule {
  readonly sites: readonly Site[];
  /** It is ours and not Mojo's, and a program cannot use it. */
  readonly isForLibrary?: boolean;
  /** What is wrong with this use, if anything is. */
  readonly problem?: (args: readonly tree.Argument[], node: Decorated) => string | undefined;
}

type Decorated = tree.Member | tree.TypeDeclaration;

const FUNCTIONS: readonly Site[] = ["function", "nested function", "method"];
const NAMED: readonly Site[] = [...FUNCTIONS, "struct", "trait", "'comptime' declaration"];
const INLINE_LEVELS = ["always", "nodebug", "never", "automatic"];

const noArguments: Rule["problem"] = (args) => (args.length > 0 ? "takes no arguments" : undefined);

function oneOf(...texts: string[]): Rule["problem"] {
  return ([first, second]) =>
    second || (first && !(first.value.kind === "string" && texts.includes(first.value.value)))
      ? `takes only ${texts.map((text) => `"${text}"`).join(" or ")}`
      : undefined;
}

const messageOrReplacement: Rule["problem"] = ([first, second]) =>
  first &&
  !second &&
  (first.keyword ? first.keyword.text === "use" && first.value.kind !== "string" : first.value.kind === "string")
    ? undefined
    : "needs either a message, or 'use=' and a name without quotes";

/** Limits on a launch, which a register allocator may use. Other keys, such as a cluster's shape, have effects. */
const KERNEL_HINTS = [
  "MAX_THREADS_PER_BLOCK_METADATA",
  "nvvm.maxntid",
  "nvvm.maxnreg",
  "nvvm.minctasm",
  "rocdl.flat_work_group_size",
  "rocdl.waves_per_eu",
];

const kernelHints: Rule["problem"] = (args) => {
  const other = args.find(({ keyword }) => !KERNEL_HINTS.includes(keyword?.text ?? ""));
  return other && `is not supported with '${other.keyword?.text ?? textOf(other.value.span)}'`;
};

const RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>([
  ["align", { sites: ["struct"], problem: (args) => (args.length === 1 ? undefined : "needs one argument") }],
  ["always_inline", { sites: FUNCTIONS, problem: oneOf("nodebug", "builtin") }],
  ["deprecated", { sites: NAMED, problem: messageOrReplacement }],
  ["doc_hidden", { sites: [...NAMED, "field"], problem: noArguments }],
  ["explicit_destroy", { sites: ["struct", "trait"] }],
  [
    "export",
    {
      sites: ["function"],
      problem(args, node) {
        const name = args.find(({ keyword }) => keyword === undefined)?.value;
        if (name === undefined) return undefined;
        if (name.kind !== "string") return "takes the name as a string literal";
        const isForC = node.kind === "function" && node.signature.abi === "C";
        return isForC && !/^[a-z_]\w*$/i.test(name.value) ? "needs a name that is an identifier in C" : undefined;
      },
    },
  ],
  [
    "fieldwise_init",
    {
      sites: ["struct"],
      problem(args, node) {
        const fields = node.kind === "struct" ? node.members.filter((member) => member.kind === "field") : [];
        const wrongCount = args.length > 0 && fields.length !== 1;
        return oneOf("implicit")?.(args, node) ?? (wrongCount ? "can be implicit only with one field" : undefined);
      },
    },
  ],
  [
    "implicit",
    {
      sites: ["method"],
      problem(_, node) {
        if (node.kind !== "function" || node.name.text !== "__init__") return "is only for '__init__'";
        const [first, ...rest] = node.signature.arguments.filter(({ convention }) => convention !== "out");
        const takesOne =
          first && first.passing !== "keyword" && rest.every(({ defaultValue, variadic }) => defaultValue ?? variadic);
        return takesOne ? undefined : "needs a constructor that can be called with one positional argument";
      },
    },
  ],
  [
    "inline",
    {
      sites: FUNCTIONS,
      problem([first, second]) {
        const isKnown = first?.value.kind !== "contextual" || INLINE_LEVELS.includes(first.value.name.text);
        return first && !first.keyword && !second && isKnown ? undefined : `needs one of .${INLINE_LEVELS.join(", .")}`;
      },
    },
  ],
  ["no_inline", { sites: FUNCTIONS, problem: noArguments }],
  ["stable", { sites: NAMED }],
  ["staticmethod", { sites: ["method"], problem: noArguments }],
  ["unavailable", { sites: NAMED, problem: messageOrReplacement }],
  ["__copy_capture", { sites: ["nested function"] }],
  ["__nonmaterializable", { sites: ["struct"] }],
  ["__parameter", { sites: FUNCTIONS, problem: noArguments }],
  ["__unsafe_disable_nested_origin_exclusivity", { sites: FUNCTIONS }],

  // Nothing reads these: they permit something, or name or tune what a program cannot observe.
  ["__allow_legacy_any_origin_fields", { sites: ["struct", "field"] }],
  ["__allow_legacy_custom_self_type", { sites: ["method"] }],
  ["__defines_interior_origins", { sites: FUNCTIONS }],
  ["__doc_inline", { sites: NAMED }],
  ["__llvm_metadata", { sites: FUNCTIONS, problem: kernelHints }],
  ["__name", { sites: FUNCTIONS }],
  ["__unsafe_nested_origins_read_only", { sites: FUNCTIONS }],

  ["__accepts_overlap", { sites: FUNCTIONS, isForLibrary: true }],
  ["__appends", { sites: ["method"], isForLibrary: true }],
  ["__defers_call", { sites: ["struct"], isForLibrary: true }],
  ["__formerly", { sites: FUNCTIONS, isForLibrary: true }],
  ["__where_long_is_short", { sites: ["'comptime' declaration"], isForLibrary: true }],
  ["__gained", { sites: ["method"], isForLibrary: true }],
  ["__heap", { sites: ["function"], isForLibrary: true, problem: oneOf(...HEAP_ROLES) }],
  ["__inline_hint", { sites: FUNCTIONS, isForLibrary: true, problem: noArguments }],
  ["__keeps_arguments", { sites: ["method"], isForLibrary: true }],
  ["__lenient", { sites: FUNCTIONS, isForLibrary: true }],
  ["__nonportable", { sites: NAMED, isForLibrary: true }],
  ["__removed", { sites: NAMED, isForLibrary: true }],
  ["__shares_storage", { sites: ["struct"], isForLibrary: true }],
  ["__was_field", { sites: ["method"], isForLibrary: true }],
]);

function problemWith({ name, arguments: args, span }: tree.Decorator, node: Decorated, site: Site): string | undefined {
  const rule = RULES.get(name);
  if (rule === undefined || (rule.isForLibrary && !span.file.isLibrary)) {
    const known = [...RULES].filter(([, { isForLibrary }]) => !isForLibrary).map(([each]) => each);
    if (name === "dataclass") return "is not a decorator; write '@fieldwise_init'";
    return `is not a decorator${name.startsWith("__") ? " that Kiln supports" : ""}${didYouMean(name, known)}`;
  }
  return rule.sites.includes(site)
    ? rule.problem?.(args, node)
    : `cannot stand on ${site === "extension" ? "an" : "a"} ${site}`;
}

/** `undefined` unless the decorator spells out a level of inlining. */
function inlineLevelOf({ name, arguments: [first] }: tree.Decorator): string | undefined {
  const level = first?.value;
  if (name === "no_inline") return "never";
  if (name === "always_inline") return level ? "nodebug" : "always";
  return name === "inline" && (level?.kind === "contextual" || level?.kind === "attribute")
    ? level.name.text
    : undefined;
}

/** Decorators apply from the bottom up, so it is the upper one that contradicts. */
function checkInlineLevels(diagnostics: Diagnostics, decorators: readonly tree.Decorator[]): void {
  const [lowest, ...others] = decorators.filter(inlineLevelOf).reverse();
  const contrary = others.find((other) => inlineLevelOf(other) !== inlineLevelOf(lowest));
  if (contrary === undefined) return;
  const message = `'${textOf(contrary.span)}' contradicts '${textOf(lowest.span)}'`;
  diagnostics.error({ code: "bad-decorator", at: contrary.span, message });
}

function siteOf({ kind }: Decorated, functionSite: Site): Site {
  return kind === "function" ? functionSite : kind === "alias" ? "'comptime' declaration" : kind;
}

/** Checks the decorators of a declaration and of its members. `functionSite` is what a function is where it stands. */
export function checkDecorators(diagnostics: Diagnostics, node: Decorated, functionSite: Site): void {
  for (const decorator of node.decorators) {
    const problem = problemWith(decorator, node, siteOf(node, functionSite));
    if (problem)
      diagnostics.error({ code: "bad-decorator", at: decorator.span, message: `'@${decorator.name}' ${problem}` });
    else if (decorator.name === "doc_hidden" && node.kind === "trait")
      diagnostics.outdated({
        code: "hidden-trait",
        at: decorator.span,
        message: "Mojo cannot hide a trait's documentation",
      });
  }
  checkInlineLevels(diagnostics, node.decorators);
  if ("members" in node) for (const member of node.members) checkDecorators(diagnostics, member, "method");
}
