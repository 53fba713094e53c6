/** The operating systems that programs are built for. */

export type System = "linux" | "macos" | "windows" | "wasi";

/** By their triples as clang spells them out. */
const SYSTEMS: readonly (readonly [RegExp, System])[] = [
  [/^(x86_64|aarch64|arm64)-.*linux/, "linux"],
  [/^(x86_64|aarch64|arm64)-apple-(macos|darwin)/, "macos"],
  [/^x86_64-\w+-windows-gnu/, "windows"],
  [/^wasm32-\w+-wasi(p1)?$/, "wasi"],
];

/** As people write them. */
export const TRIPLES: readonly string[] = [
  ...["x86_64-linux-gnu", "aarch64-linux-gnu", "arm64-apple-macos", "x86_64-apple-macos"],
  ...["x86_64-w64-mingw32", "wasm32-wasi"],
];

/** There is none on a GPU. */
export function systemOf(triple: string): System | undefined {
  return SYSTEMS.find(([pattern]) => pattern.test(triple))?.[1];
}

/** In bytes. A pointer always has room for eight, so that layouts and `Int` are the same everywhere. */
export function addressSize(triple: string): number {
  return systemOf(triple) === "wasi" ? 4 : 8;
}
