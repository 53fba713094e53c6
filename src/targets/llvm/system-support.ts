/** What a system's own libraries lack, or get wrong, of the routines that LLVM and its run-time library call. */

import type { System } from "../systems.ts";

/** A DLL does not export them. */
export const WINDOWS_SUPPORT_SYMBOLS: readonly string[] =
  "fma fmaf __extendhfsf2 __truncsfhf2 __truncdfhf2 __start_kiln_frames __stop_kiln_frames".split(" ");

/** An end of the table of frames, which a linker for ELF marks by itself. */
function mark(name: string, section: string): string {
  return `@${name} = constant [0 x i32] zeroinitializer, section "${section}", align 4`;
}

/** That of the C library which every Windows since 10 ships. */
function fusedMultiplyAdd(name: string, type: string): string {
  return `
@${name}.found = private global ptr null
@${name}.name = private constant [${name.length + 1} x i8] c"${name}\\00"
define ${type} @${name}(${type} %a, ${type} %b, ${type} %c) {
entry:
  %known = load atomic ptr, ptr @${name}.found monotonic, align 8
  %isNew = icmp eq ptr %known, null
  br i1 %isNew, label %find, label %call
find:
  %library = call ptr @LoadLibraryA(ptr @ucrt)
  %found = call ptr @GetProcAddress(ptr %library, ptr @${name}.name)
  store atomic ptr %found, ptr @${name}.found monotonic, align 8
  br label %call
call:
  %function = phi ptr [%known, %entry], [%found, %find]
  %result = call ${type} %function(${type} %a, ${type} %b, ${type} %c)
  ret ${type} %result
}`;
}

/** Scaling by 2^112 moves the exponent's bias, and makes a subnormal number normal. */
const WIDEN = `
define float @__extendhfsf2(half %value) {
  %narrow = bitcast half %value to i16
  %bits = sext i16 %narrow to i32
  %sign = and i32 %bits, -2147483648
  %low = and i32 %bits, 32767
  %moved = shl i32 %low, 13
  %small = bitcast i32 %moved to float
  %scaled = fmul float %small, 0x46F0000000000000
  %finite = bitcast float %scaled to i32
  %special = or i32 %moved, 2139095040
  %isSpecial = icmp uge i32 %low, 31744
  %magnitude = select i1 %isSpecial, i32 %special, i32 %finite
  %whole = or i32 %sign, %magnitude
  %result = bitcast i32 %whole to float
  ret float %result
}`;

/** Adding 2^28 rounds to a multiple of 2^-24, the smallest `half`. A normal number is rounded to even in its bits. */
const NARROW = `
define half @__truncdfhf2(double %value) {
  %bits = bitcast double %value to i64
  %top = lshr i64 %bits, 48
  %sign = and i64 %top, 32768
  %low = and i64 %bits, 9223372036854775807
  %size = bitcast i64 %low to double
  %sum = fadd double %size, 268435456.0
  %subnormal = bitcast double %sum to i64
  %kept = lshr i64 %low, 42
  %odd = and i64 %kept, 1
  %nudge = add i64 %odd, 2199023255551
  %nudged = add i64 %low, %nudge
  %rounded = lshr i64 %nudged, 42
  %normal = sub i64 %rounded, 1032192
  %isSmall = fcmp olt double %size, 0x3F10000000000000
  %isLarge = fcmp oge double %size, 65520.0
  %isNan = fcmp uno double %size, %size
  %finite = select i1 %isSmall, i64 %subnormal, i64 %normal
  %number = select i1 %isLarge, i64 31744, i64 %finite
  %magnitude = select i1 %isNan, i64 32256, i64 %number
  %whole = or i64 %sign, %magnitude
  %narrow = trunc i64 %whole to i16
  %result = bitcast i16 %narrow to half
  ret half %result
}

define half @__truncsfhf2(float %value) {
  %wide = fpext float %value to double
  %result = call half @__truncdfhf2(double %wide) nobuiltin
  ret half %result
}`;

/** GCC, which built MinGW's libraries, passes a `half` in another register, and its `fma` rounds twice. */
const WINDOWS = `source_filename = "kiln"
${mark("__start_kiln_frames", ".kiln$a")}
${mark("__stop_kiln_frames", ".kiln$z")}
@ucrt = private constant [13 x i8] c"ucrtbase.dll\\00"
declare ptr @LoadLibraryA(ptr)
declare ptr @GetProcAddress(ptr, ptr)
${fusedMultiplyAdd("fma", "double")}
${fusedMultiplyAdd("fmaf", "float")}
${WIDEN}
${NARROW}
`;

/** Debian builds the division of 128 bits with a stack protector, which its wasi-libc does not have. */
const WASI = `source_filename = "kiln"
@__stack_chk_guard = weak hidden global i32 -16774656
define weak hidden void @__stack_chk_fail() {
  call void @llvm.trap()
  unreachable
}
`;

export const SYSTEM_SUPPORT: Readonly<Partial<Record<System, string>>> = { windows: WINDOWS, wasi: WASI };
