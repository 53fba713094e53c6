/** The page's side of a worker. */

import type { Answer, Output, Requests } from "./protocol.ts";

export class Remote {
  private worker: Worker | undefined;
  private readonly waiting: { resolve(result: never): void; reject(reason: Error): void }[] = [];

  constructor(private readonly onOutput?: (output: Output) => void) {}

  ask<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    this.worker ??= this.start();
    this.worker.postMessage([name, args]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The next request starts another. */
  stop(reason: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Error(reason));
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.onerror = ({ message }) => this.stop(`The compiler has failed: ${message ?? "it could not be loaded"}`);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (worker !== this.worker) return;
      if ("text" in data) this.onOutput?.(data);
      else if ("failure" in data) this.waiting.shift()?.reject(new Error(`The compiler has failed: ${data.failure}`));
      // The worker has answered with what the request's type says.
      else this.waiting.shift()?.resolve(data.result as never);
    };
    return worker;
  }
}
