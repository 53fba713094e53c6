/** What the linker is told for each system, and what to install if it lacks that system's files. */

import { readdirSync } from "node:fs";
import { WINDOWS_SUPPORT_SYMBOLS } from "../../targets/llvm/system-support.ts";
import { type System, systemOf } from "../../targets/systems.ts";
import type { NativeOptions } from "../../workspace/options.ts";
import { statusOf, unlessRefused } from "../files.ts";
import { join } from "../paths.ts";
import { programsNamed, type Toolchain } from "./clang.ts";

/** As much as a main thread has on Linux. */
const STACK_BYTES = 8 << 20;

/** Debian gives the folder of this library a name that clang does not know. */
const MINGW_COMPILERS = "/usr/lib/gcc/x86_64-w64-mingw32";

/** What LLVM may call in macOS's C library without the program naming it. */
const CALLED_BY_LLVM = `
  memcpy memmove memset bzero __bzero memcmp memchr strlen memset_pattern16 calloc puts putchar fwrite fputc fputs
  _tlv_bootstrap __chkstk_darwin fma fmaf fmod fmodf floor floorf ceil ceilf trunc truncf round roundf rint rintf nearbyint
  nearbyintf sqrt sqrtf ldexp ldexpf exp2 exp2f fmin fminf fmax fmaxf __sincos_stret __sincosf_stret __exp10 __exp10f
  __divti3 __udivti3 __modti3 __umodti3 __fixdfti __fixsfti __fixunsdfti __fixunssfti __floattidf __floattisf __floatuntidf
  __floatuntisf __extendhfsf2 __truncsfhf2 __truncdfhf2 __powidf2 __powisf2`;

export function isForeign({ target, clang }: Toolchain): boolean {
  const essence = (triple: string): string =>
    `${triple.split("-")[0].replace("arm64", "aarch64")} ${/linux|apple|windows/.exec(triple)}`;
  return essence(target.triple) !== essence(clang.triple);
}

/** A Mac has its SDK, for either architecture. */
export function needsStub({ target, clang }: Toolchain, { sysroot }: NativeOptions): boolean {
  return systemOf(target.triple) === "macos" && !clang.triple.includes("apple") && sysroot === undefined;
}

/** Stands in for macOS's C library, in the text form of a `.tbd` file. It has whatever C functions the program names. */
export function libSystemStub(externals: readonly string[]): string {
  const symbols = [...new Set([...CALLED_BY_LLVM.trim().split(/\s+/), ...externals])].map((name) =>
    JSON.stringify(`_${name}`),
  );
  return `--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: /usr/lib/libSystem.B.dylib
current-version: 1292
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ dyld_stub_binder, ${symbols.join(", ")} ]
...
`;
}

function mingwLibraries(): string[] {
  const versions = unlessRefused(() => readdirSync(MINGW_COMPILERS))?.filter((name) => name.endsWith("-win32")) ?? [];
  return versions.slice(-1).map((name) => `-L${join(MINGW_COMPILERS, name)}`);
}

type Flags = readonly [before: readonly string[], libraries: readonly string[]];

function flagsOfSystem(isLibrary: boolean, toolchain: Toolchain, options: NativeOptions): Flags {
  const { strip, linkStatically, sysroot, debug, installName } = options;
  const stripping = strip ? ["-s"] : [];
  switch (systemOf(toolchain.target.triple)) {
    case "macos": {
      const naming = installName ? ["-Xlinker", "-install_name", "-Xlinker", `@rpath/${installName}`] : [];
      const signing = needsStub(toolchain, options) ? ["-nostdlib", "-Wl,-adhoc_codesign"] : [];
      return [[...(isLibrary ? ["-shared", ...naming] : []), ...(strip ? ["-Wl,-x"] : []), ...signing], []];
    }
    case "windows": {
      const kind = isLibrary
        ? ["-shared", "-Xlinker", `--exclude-symbols=${WINDOWS_SUPPORT_SYMBOLS.join()}`]
        : [`-Wl,--stack,${STACK_BYTES}`];
      const libraries = sysroot === undefined ? mingwLibraries() : [];
      // The C library's own debug information would be most of the file.
      return [
        [...kind, "-fuse-ld=lld", "-static", "-Wl,--no-insert-timestamp", ...(debug ? [] : ["-s"]), ...libraries],
        ["-ladvapi32"],
      ];
    }
    case "wasi": {
      const kind = isLibrary ? ["-mexec-model=reactor", "-Wl,--export-dynamic"] : [];
      const root = sysroot === undefined && statusOf("/usr/lib/wasm32-wasi") ? ["--sysroot=/usr"] : [];
      // With the stack first, an overflow traps. A call with the wrong types would trap too, and is only a warning.
      const memory = ["-Wl,--stack-first", `-Wl,-z,stack-size=${STACK_BYTES}`, "-Wl,--fatal-warnings"];
      return [[...kind, ...root, ...memory, ...(debug ? [] : ["-s", "-Wl,--compress-relocations"])], []];
    }
    default:
      // With `--as-needed`, an executable depends only on the libraries that it calls.
      return [
        [...(isLibrary ? ["-shared"] : linkStatically ? ["-static"] : []), ...stripping],
        ["-Wl,--as-needed", "-lm", "-lpthread", "-ldl"],
      ];
  }
}

export function linkFlags(isLibrary: boolean, toolchain: Toolchain, options: NativeOptions): string[] {
  const [before, libraries] = flagsOfSystem(isLibrary, toolchain, options);
  // The system's linker knows only its own machine.
  const needsLld =
    systemOf(toolchain.target.triple) === "macos" ? !toolchain.clang.triple.includes("apple") : isForeign(toolchain);
  return [
    ...before,
    ...(needsLld ? ["-fuse-ld=lld"] : []),
    ...(options.sysroot === undefined ? [] : [`--sysroot=${options.sysroot}`]),
    ...options.linkerArguments.flatMap((argument) => ["-Xlinker", argument]),
    ...libraries,
  ];
}

/** By the command of the package manager. `N` stands for clang's version. */
const PACKAGES: Readonly<Record<string, Partial<Record<System, string>>>> = {
  "apt-get install": {
    linux: "lld-N libc6-dev-ARCH-cross libgcc-12-dev-ARCH-cross",
    macos: "lld-N",
    windows: "lld-N mingw-w64-x86-64-dev gcc-mingw-w64-x86-64-win32",
    wasi: "lld-N wasi-libc libclang-rt-N-dev-wasm32",
  },
  "dnf install": { macos: "lld", windows: "lld mingw64-gcc" },
  "brew install": { macos: "lld", wasi: "lld wasi-libc wasi-runtimes" },
};

export function howToLinkFor({ target, clang }: Toolchain): string {
  const system = systemOf(target.triple) ?? "linux";
  const manager = Object.keys(PACKAGES).find((command) => !programsNamed([command.split(" ")[0]]).next().done);
  const packages = manager && PACKAGES[manager][system];
  const architecture = target.triple.startsWith("x86_64") ? "amd64" : "arm64";
  const library = { linux: "its C library", macos: "", windows: "MinGW-w64", wasi: "the sysroot of wasi-sdk" }[system];
  return packages
    ? `run '${manager} ${packages.replaceAll("-N", `-${clang.version}`).replaceAll("ARCH", architecture)}'`
    : `install lld${library && `, and name a copy of ${library} with --sysroot`}`;
}
