/**
 * Compares the library with its peers: the matrix product of examples/matmul.mojo with OpenBLAS; `Dict`, `sort` and text
 * with Rust's; scalar maths with C's; and work that is easily quadratic with Python.
 *
 *     npm run bench:libraries [-- [--quick] PREFIX...]
 *
 * Each program times its own work, and prints the seconds and a checksum. `--quick` runs small sizes once: enough to
 * compare the checksums, too little to measure.
 */

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileC, compileMojo, execute, HERE, printMachine, printRow, runInFolder } from "./twins.mjs";

const TURNS = 5;
const LINES = 1_000_000;
/** OpenBLAS falls back to an old kernel on a processor that it does not know, so each of these is tried as well. */
const X86_KERNELS = ["Haswell", "Zen", "SkylakeX", "Cooperlake", "SapphireRapids"];

function product(size, threads, rounds) {
  const name = `matmul_${size}_threads_${threads}`;
  return { name, build: buildProducts, full: [size, threads, rounds], quick: [size / 4 + 1, threads, 1] };
}

function container(workload, size, rounds) {
  const name = `${workload}_${size}`;
  return { name, build: buildContainers, full: [workload, size, rounds], quick: [workload, size / 100, 1] };
}

function text(workload, size = 200_000, rounds = 20) {
  return {
    name: `text_${workload}`,
    build: buildText,
    full: [workload, size, rounds],
    quick: [workload, size / 100, 1],
  };
}

/** `stream` says whether a file or a pipe stands for the standard stream that it uses. */
function lines(workload, stream) {
  const name = `text_${workload}${stream ? `_${stream}` : ""}`;
  return { ...text(workload, LINES, 1), name, lines: stream ?? "file" };
}

function cliff(workload, size, lines) {
  const name = `cliff_${workload}${lines ? `_${lines}` : ""}`;
  return { name, build: buildCliffs, full: [workload, size], quick: [workload, size / 100], lines };
}

function maths(prefix, build) {
  const calls = (name) => ({ name: `${prefix}_${name}`, build, full: [name, 8_000_000], quick: [name, 80_000] });
  return ["chain", "exp", "log", "pow", "sin", "cos"].map(calls);
}

const WORKLOADS = [
  product(1024, 1, 12),
  product(1024, 2, 12),
  product(2048, 1, 3),
  product(2048, 2, 4),
  container("dict_integers", 1000, 1000),
  container("dict_integers", 50_000, 16),
  container("dict_integers", 1_000_000, 1),
  container("dict_strings", 1000, 200),
  container("dict_strings", 200_000, 1),
  container("sort_integers", 1000, 4000),
  container("sort_integers", 1_000_000, 3),
  container("sort_repeats", 1_000_000, 6),
  container("sort_floats", 1000, 4000),
  container("sort_floats", 1_000_000, 3),
  container("sort_strings", 150_000, 1),
  ...["find_byte", "find_word", "contains", "count_byte", "count_word", "count_codepoints"].map((name) => text(name)),
  ...["split_byte", "split_word", "split_spaces", "split_lines", "replace", "upper", "validate"].map((name) =>
    text(name),
  ),
  ...["print_integers", "print_floats", "parse_integers", "parse_floats"].map((name) => text(name, 100_000, 10)),
  lines("write_lines"),
  lines("read_lines"),
  ...["file", "pipe"].flatMap((stream) => [lines("print_lines", stream), lines("input_lines", stream)]),
  ...["file", "pipe"].map((stream) => cliff("input", LINES / 4, stream)),
  cliff("evict", 50_000),
  ...["find_last_differs", "find_middle_differs", "find_periodic"].map((name) => cliff(name, 10_000_000)),
  ...maths("maths", buildMaths),
  ...(process.arch === "x64" ? maths("maths_v2", buildMathsWithoutFma) : []),
];

function time({ path, env, before = [] }, args) {
  const words = [...before, ...args.map(String)];
  const options = { encoding: "latin1", env: { ...process.env, ...env } };
  const { status, stdout, stderr, error } = spawnSync(path, words, options);
  if (status !== 0) throw new Error(`${[path, ...words].join(" ")} failed\n${error?.message ?? stderr}`);
  // The report is on the standard error if the standard output is part of the work.
  const [seconds, checksum, detail] = (stderr || stdout).trim().split(" ");
  return { seconds: Number(seconds), checksum, detail };
}

/** The program gets a file of lines, by its path and as its standard input. */
function timeWithLines(program, args, stream, folder) {
  const [input, output] = [join(folder, "lines"), join(folder, "printed")];
  writeFileSync(input, "a line of the input, of a usual length\n".repeat(args[1]));
  const [from, to] = stream === "pipe" ? ['cat "$IN" | "$@"', " | cat"] : ['"$@" < "$IN"', ""];
  const script = args[0] === "print_lines" ? `"$@"${to} > "$OUT"` : from;
  const before = ["-c", script, "sh", program.path, ...(program.before ?? [])];
  return time({ path: "sh", before, env: { IN: input, OUT: output } }, [
    ...args,
    args[0] === "write_lines" ? output : input,
  ]);
}

function fastestOpenBlas(path, quick) {
  const kernels = process.arch === "x64" && !quick ? X86_KERNELS : [];
  const choices = [{}, ...kernels.map((kernel) => ({ OPENBLAS_CORETYPE: kernel }))];
  // A kernel for a newer processor dies of an illegal instruction.
  const works = (env) => spawnSync(path, ["256", "1", "1"], { env: { ...process.env, ...env } }).status === 0;
  const timed = choices.filter(works).map((env) => ({ env, ...time({ path, env }, [quick ? 64 : 1024, 1, 20]) }));
  if (timed.length === 0) throw new Error("OpenBLAS does not run");
  const best = timed.reduce((fastest, each) => (each.seconds < fastest.seconds ? each : fastest));
  return { path, env: best.env, name: `OpenBLAS, ${best.detail}` };
}

function buildProducts(folder, clang, quick) {
  const [ours, theirs] = [join(folder, "blas-kiln"), join(folder, "blas-c")];
  compileMojo("blas", ours, ["-I", join(HERE, "..", "examples")]);
  compileC(clang, "blas", theirs, ["-lopenblas"]);
  return [{ path: ours }, fastestOpenBlas(theirs, quick)];
}

function buildBesideRust(name, folder) {
  const [ours, theirs] = [join(folder, `${name}-kiln`), join(folder, `${name}-rust`)];
  compileMojo(name, ours);
  const flags = ["--edition=2021", "-Copt-level=3", "-Ctarget-cpu=native", "-Ccodegen-units=1"];
  execute("rustc", [...flags, join(HERE, `${name}.rs`), "-o", theirs]);
  return [{ path: ours }, { path: theirs, name: execute("rustc", ["--version"]).split(" ", 2).join(" ") }];
}

function buildContainers(folder) {
  return buildBesideRust("containers", folder);
}

function buildText(folder) {
  return buildBesideRust("text", folder);
}

function buildCliffs(folder) {
  const ours = join(folder, "cliffs-kiln");
  compileMojo("cliffs", ours);
  const name = execute("python3", ["--version"]).trim();
  return [{ path: ours }, { path: "python3", before: [join(HERE, "cliffs.py")], name }];
}

function buildMaths(folder, clang) {
  const [ours, theirs] = [join(folder, "maths-kiln"), join(folder, "maths-c")];
  compileMojo("maths", ours);
  compileC(clang, "maths", theirs);
  return [{ path: ours }, { path: theirs, name: "the C library" }];
}

function buildMathsWithoutFma(folder, clang) {
  const [ours, theirs] = [join(folder, "maths-v2-kiln"), join(folder, "maths-v2-c")];
  compileMojo("maths", ours, ["--target-cpu", "x86-64-v2"]);
  compileC(clang, "maths", theirs, ["-march=x86-64-v2"]);
  const env = { GLIBC_TUNABLES: "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX" };
  return [{ path: ours }, { path: theirs, env, name: "glibc without FMA" }];
}

function compare(programs, workload, quick, folder) {
  const args = quick ? workload.quick : workload.full;
  const run = (program) =>
    workload.lines ? timeWithLines(program, args, workload.lines, folder) : time(program, args);
  // The two take turns, so that a busy moment on the machine does not fall on one of them alone.
  const turns = Array.from({ length: quick ? 1 : TURNS }, () => programs.map(run));
  for (const [ours, theirs] of turns) {
    if (ours.checksum !== theirs.checksum) throw new Error(`${workload.name}: the checksums differ`);
  }
  return [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side].seconds)));
}

function main(folder) {
  const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
  const names = WORKLOADS.map(({ name }) => name);
  const unknown = positionals.find((prefix) => !names.some((name) => name.startsWith(prefix)));
  if (unknown) throw new Error(`no benchmark starts with '${unknown}'; there are ${names.join(", ")}`);
  const isChosen = ({ name }) => positionals.length === 0 || positionals.some((prefix) => name.startsWith(prefix));

  const clang = printMachine();
  printRow("", "Kiln s", "peer s", "ratio");
  const built = new Map();
  for (const workload of WORKLOADS.filter(isChosen)) {
    if (!built.has(workload.build)) built.set(workload.build, workload.build(folder, clang, values.quick));
    const programs = built.get(workload.build);
    const [ours, theirs] = compare(programs, workload, values.quick, folder);
    printRow(workload.name, ours.toFixed(4), theirs.toFixed(4), (ours / theirs).toFixed(2), ` ${programs[1].name}`);
  }
}

runInFolder(main);
