/**
 * What every generated module starts with. `library/std/_javascript.mojo` describes the messages.
 *
 * A codec's `put` checks a value and adds its bytes to a list, and its `get` reads one from the answer. Nothing reaches
 * the module until all the arguments have passed.
 */

export const RUNTIME = String.raw`async function load(address) {
  if (address.protocol !== "file:") {
    const response = await fetch(address);
    if (!response.ok) throw new Error("cannot load " + address + ": status " + response.status);
    return response.arrayBuffer();
  }
  const files = "node:fs/promises";
  return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(address);
}

const compiled = await WebAssembly.compile(await load(new URL(WASM_ADDRESS, import.meta.url)));
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const view = () => new DataView(wasm.memory.buffer);
const lines = ["", "", ""];
let lastComplaint = "";

// As much of WASI as printing, the clock and random numbers need.
const system = {
  fd_write(descriptor, pieces, count, written) {
    if (descriptor !== 1 && descriptor !== 2) return 8;
    let total = 0;
    for (let at = pieces >>> 0; count-- > 0; at += 8) {
      const size = view().getUint32(at + 4, true);
      lines[descriptor] += decoder.decode(new Uint8Array(wasm.memory.buffer, view().getUint32(at, true), size));
      total += size;
    }
    const whole = lines[descriptor].split("\n");
    lines[descriptor] = whole.pop();
    for (const line of whole) descriptor === 1 ? console.log(line) : console.error((lastComplaint = line));
    view().setUint32(written >>> 0, total, true);
    return 0;
  },
  clock_time_get(clock, _, time) {
    const microseconds = Math.round(1e3 * (clock === 0 ? Date.now() : performance.now()));
    view().setBigUint64(time >>> 0, BigInt(microseconds) * 1000n, true);
    return 0;
  },
  random_get(start, size) {
    crypto.getRandomValues(new Uint8Array(wasm.memory.buffer, start >>> 0, size));
    return 0;
  },
  environ_sizes_get(count, size) {
    for (const at of [count, size]) view().setUint32(at >>> 0, 0, true);
    return 0;
  },
  fd_prestat_get: () => 8,
  proc_exit(status) {
    throw new Error("it called exit(" + status + ")");
  },
};
const imports = { wasi_snapshot_preview1: new Proxy(system, { get: (known, name) => known[name] ?? (() => 52) }) };

let wasm = (await WebAssembly.instantiate(compiled, imports)).exports;
wasm._initialize();

// After a trap its memory is in no known state, so it starts afresh.
function failure(name, cause) {
  const message = name + " failed: " + ((cause.message.includes("unreachable") && lastComplaint) || cause.message);
  lastComplaint = "";
  wasm = new WebAssembly.Instance(compiled, imports).exports;
  wasm._initialize();
  return new Error(message, { cause });
}

function refuse(what, wanted, value) {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  const found = isNumber ? "the " + typeof value + " " + value : (value?.constructor?.name ?? String(value));
  throw new TypeError(what + " must be " + wanted + ", not " + found);
}

let cursor = 0;
function next(Kind, count) {
  const values = new Kind(wasm.memory.buffer, cursor, count);
  cursor += 8 * Math.ceil(values.byteLength / 8);
  return values;
}

const number = (Kind, fits, wanted) => ({
  put: (parts, value, what) => parts.push(fits(value) ? Kind.of(value) : refuse(what, wanted, value)),
  get: () => next(Kind, 1)[0],
});
const bool = {
  put(parts, value, what) {
    parts.push(typeof value === "boolean" ? Uint8Array.of(value) : refuse(what, "a boolean", value));
  },
  get: () => next(Uint8Array, 1)[0] !== 0,
};
const array = (Kind) => ({
  put(parts, value, what) {
    const name = ArrayBuffer.isView(value) && value[Symbol.toStringTag]?.replace("Clamped", "");
    if (name !== Kind.name) refuse(what, "a typed array, " + Kind.name, value);
    parts.push(Uint32Array.of(value.length, 0), value);
  },
  get: () => next(Kind, next(Uint32Array, 1)[0]).slice(),
});
const string = {
  put(parts, value, what) {
    const bytes = typeof value === "string" ? encoder.encode(value) : refuse(what, "a string", value);
    parts.push(Uint32Array.of(bytes.length, 0), bytes);
  },
  get: () => decoder.decode(next(Uint8Array, next(Uint32Array, 1)[0])),
};
const struct = (fields) => ({
  put(parts, value, what) {
    if (typeof value !== "object" || value === null) refuse(what, "an object", value);
    for (const [name, codec] of fields) codec.put(parts, value[name], what + "." + name);
  },
  get: () => Object.fromEntries(fields.map(([name, codec]) => [name, codec.get()])),
});

function send(parts) {
  let at = wasm.kiln_js_begin(parts.reduce((words, part) => words + Math.ceil(part.byteLength / 8), 0)) >>> 0;
  const memory = new Uint8Array(wasm.memory.buffer);
  for (const part of parts) {
    memory.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at);
    at += 8 * Math.ceil(part.byteLength / 8);
  }
}

function receive() {
  cursor = wasm.kiln_js_answer() >>> 0;
  if (next(Uint32Array, 1)[0] !== 0) throw new Error(string.get());
}
`;
