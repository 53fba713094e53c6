/** The operands of a `device.call`. */

import { effectsOf } from "../dialects/func.ts";
import { FieldAddress, Load, Slot, Store } from "../dialects/memory.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/operation.ts";
import { fail } from "../support/diagnostics.ts";
import { agreeButForOrigins } from "../terms/agreement.ts";
import { showApart } from "../terms/contrast.ts";
import type { Term } from "../terms/term.ts";
import { indexConstant, pointerType } from "../terms/types.ts";
import { showBriefly } from "./instance-names.ts";
import type { Instance } from "./resolver.ts";

/** `pack` is the type at `address`, as the host laid it out. */
export function kernelOperands(builder: Builder, kernel: Instance, address: Value, pack: Term): Value[] {
  const { terms } = builder;
  const { generator, scope } = kernel;
  const effects = effectsOf(generator);
  const types = pack.args[0].args;
  if (effects.length > types.length) fail("bad-kernel", undefined, "a kernel can neither raise nor return a value");
  return types.map((type, i) => {
    const field = builder.value(FieldAddress, [address], { type: pack, index: indexConstant(terms, i) });
    if (effects[i] === "read") return field;
    if (effects[i] !== "value") {
      // Each thread owns a copy.
      const own = builder.value(Slot, [], { type }, pointerType(terms));
      builder.create(Store, [builder.value(Load, [field], {}, type), own]);
      return own;
    }
    const declared = scope.resolve(generator.regions[0].arguments[i].type);
    if (!agreeButForOrigins(type, declared)) {
      const [onHost, onDevice] = showApart(type, declared, showBriefly);
      fail("bad-kernel", undefined, `argument ${i + 1} is ${onHost} on the host, but ${onDevice} on the device`);
    }
    return builder.value(Load, [field], {}, declared);
  });
}
