/** The entry of a worker. It answers requests in order, and a request that throws costs only its own answer. */

import { compilerWith } from "./compiler.ts";
import type { Answer, Library, Requests } from "./protocol.ts";

const send = (answer: Answer): void => self.postMessage(answer);
const library: Promise<Library> = fetch("library.json").then((response) => response.json());
let compiler: Requests | undefined;

self.onmessage = async ({ data: [name, args] }: MessageEvent<[keyof Requests, never[]]>) => {
  try {
    const loaded = await library;
    compiler ??= compilerWith(loaded, send);
    send({ result: Reflect.apply(compiler[name], compiler, args) });
  } catch (thrown) {
    compiler = undefined;
    send({ failure: thrown instanceof Error ? thrown.message : "this cannot be checked" });
  }
};
