/** The world of a program in the playground: three streams, a clock and variables, and no files. */

import type { Host } from "../interpret/host/host.ts";
import { fail } from "../support/diagnostics.ts";
import type { Output } from "./protocol.ts";

const [EBADF, ENOSYS] = [9, 38];
/** Each write goes to the page at once, so there must be an end to them. */
const [MOST_WRITES, MOST_BYTES] = [20_000, 1_000_000];

export function hostFor(input: string, emit: (output: Output) => void): Host {
  let unread = new TextEncoder().encode(input);
  let [writes, written] = [0, 0];
  const decoders = [1, 2].map(() => new TextDecoder());
  const variables = new Map<string, string | undefined>();
  const refuse = (): number => -ENOSYS;
  return {
    write(descriptor, bytes) {
      if (descriptor !== 1 && descriptor !== 2) return -EBADF;
      // A copy, since the hot tier's memory is shared, and a browser decodes nothing there.
      emit({
        descriptor,
        text: decoders[descriptor - 1].decode(bytes.slice(0, MOST_BYTES - written), { stream: true }),
      });
      written += bytes.length;
      if (++writes >= MOST_WRITES || written >= MOST_BYTES)
        fail("too-large", undefined, `the playground shows at most ${MOST_WRITES} writes and ${MOST_BYTES} bytes`);
      return bytes.length;
    },
    read(descriptor, buffer) {
      if (descriptor !== 0) return -EBADF;
      const part = unread.subarray(0, buffer.length);
      buffer.set(part);
      unread = unread.subarray(part.length);
      return part.length;
    },
    ...{ open: refuse, close: refuse, seek: refuse, unlink: refuse, mkdir: refuse, rmdir: refuse, rename: refuse },
    ...{ link: refuse, symlink: refuse, access: refuse, chdir: refuse, stat: refuse, list: refuse, realPath: refuse },
    userId: () => 0,
    fillRandomly: (bytes) => bytes.set(crypto.getRandomValues(new Uint8Array(bytes.length))),
    describeError: (errno) => (errno === ENOSYS ? "the playground has no files" : `error ${errno}`),
    isTerminal: () => false,
    getenv: (name) => variables.get(name),
    setenv: (name, value) => void variables.set(name, value),
    clock: (kind) => BigInt(Math.round(1e3 * (kind === "real" ? Date.now() : performance.now()))) * 1000n,
    sleep(nanoseconds) {
      // A page without special headers has nothing that a thread can wait on.
      const end = performance.now() + nanoseconds / 1e6;
      while (performance.now() < end);
    },
  };
}
