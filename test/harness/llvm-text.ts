/** LLVM text of functions that were built without a workspace. */

import { digestOf } from "../../src/driver/files.ts";
import { describeSpan } from "../../src/support/source.ts";
import { assemble } from "../../src/targets/llvm/parts/assemble.ts";
import { FragmentLowering } from "../../src/targets/llvm/parts/fragments.ts";

const NAMING = {
  ofInstance: ({ instance, detached }) => `${instance.symbol.qualifiedName}.${instance.reference.id}.${detached}`,
  ofTerm: (term) => `${term.id}`,
  ofPlace: describeSpan,
  ofFrame: describeSpan,
  isOfUser: () => true,
};

/** With `sizes`, in several parts. */
export function emitLlvm(module, resolver, { entry = undefined, contract, debug = false, sizes = undefined }) {
  const findFunction = debug ? () => undefined : undefined;
  const lowering = new FragmentLowering(resolver, {
    contract,
    findFunction,
    naming: NAMING,
    digest: digestOf,
    provesAliasing: true,
  });
  const fragments = [...module.requests].map(([func, request]) => lowering.lower(func, request, module.explain));
  if (entry) fragments.push(lowering.lowerMain(entry, []));
  const placed = fragments.map(({ pieces, texts }, position) => ({
    pieces,
    origin: { home: "", anchor: `${position}`, position, audience: "own" },
    textOf: (digest) => texts.get(digest),
  }));
  const options = { triple: resolver.target.triple, digest: digestOf, describePlace: (place) => place, sizes };
  return assemble(placed, options).map((part) => part.text());
}
