/** `kiln playground`: serves the playground's files to this machine alone. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import type * as http from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import type * as zlib from "node:zlib";
import type { Command } from "commander";
import { isSystemError, reasonOf, statusOf } from "../driver/files.ts";
import { extname, join } from "../driver/paths.ts";
import type { Exit } from "../driver/toolchain/processes.ts";
import { fail } from "../support/diagnostics.ts";
import { ExitStatus, type Invocation } from "./invocation.ts";
import type { Perform } from "./main.ts";
import { print } from "./render.ts";

const LOOPBACK = "127.0.0.1";
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
};

async function serve({ installation }: Invocation, port: string): Promise<Exit> {
  const folder = join(installation.root, "dist", "playground");
  if (!statusOf(folder)) fail("missing-file", undefined, "the playground has not been built; run 'npm run playground'");
  if (!/^\d+$/.test(port) || Number(port) > 65535) fail("bad-flags", undefined, `'${port}' is not a port`);
  // The other commands are spared loading these.
  const load = createRequire(folder);
  const { createServer }: typeof http = load("node:http");
  const { gzipSync }: typeof zlib = load("node:zlib");
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]));
  const server = createServer(({ url = "", headers }, response) => {
    const path = url.split("?")[0].replace(/\/$/, "/index.html");
    const file = files.get(path);
    if (file === undefined) return response.writeHead(404).end();
    const isPacked = /\bgzip\b/.test(`${headers["accept-encoding"]}`);
    response.writeHead(200, {
      "content-type": `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`,
      ...(isPacked && { "content-encoding": "gzip" }),
    });
    return response.end(isPacked ? gzipSync(file) : file);
  });
  await once(server.listen(Number(port), LOOPBACK), "listening").catch((thrown) => {
    if (!isSystemError(thrown)) throw thrown;
    fail("system", undefined, `cannot listen on port ${port}: ${reasonOf(thrown)}; choose another with --port`);
  });
  print(1, `the playground is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/; Ctrl-C ends it\n`);
  await once(server, "close");
  return ExitStatus.success;
}

export function addPlayground(kiln: Command, perform: Perform): void {
  kiln
    .command("playground")
    .description("serve the playground, in which the compiler runs in a browser")
    .option("--port <number>", "0 for any that is free", "8470")
    .action(({ port }: { port: string }) => perform({}, (invocation) => serve(invocation, port)));
}
