/** A build's crew, as worker threads that meet at a board. */

import { Worker } from "node:worker_threads";
import type { Assignment, Crew } from "../../workspace/crew.ts";
import { help } from "../../workspace/helping.ts";
import type { CompileOptions } from "../../workspace/options.ts";
import type { Exchange } from "../../workspace/records/records.ts";
import { Cache } from "../cache/cache.ts";
import type { Installation } from "../installation.ts";
import { openWorkspace } from "../open-workspace.ts";
import { join } from "../paths.ts";
import { Board } from "./board.ts";

/** What a helper is started with. */
export interface Orders {
  readonly root: string;
  readonly buildId: string;
  readonly options: CompileOptions;
  readonly assignment: Assignment;
  readonly board: SharedArrayBuffer;
  /** From 1. */
  readonly thread: number;
}

/** Each has a front end and memory of its own. */
const MOST_HELPERS = 7;

const HELPER_SCRIPT = `
  const { workerData } = require("node:worker_threads");
  require(workerData.bundle).assist(workerData.orders);`;

function exchangeAt(board: Board, thread: number): Exchange {
  return {
    claim: (key, isHeavy) => board.claim(key, thread, isHeavy),
    post: (key, record) => board.post(key, record),
    find: (key) => board.find(key),
  };
}

/** As the main thread sees it. */
export class Threads implements Crew {
  readonly isHelper = false;
  exchange: Exchange | undefined;
  private board: Board | undefined;
  private readonly helpers: Worker[] = [];
  private most: number;

  constructor(
    private readonly installation: Pick<Installation, "root" | "buildId">,
    private readonly options: CompileOptions,
  ) {
    this.most = Math.min(options.jobs - 1, MOST_HELPERS);
  }

  get evaluationsTaken(): number {
    return this.board?.claims ?? 0;
  }

  hire(assign: () => Assignment, count: number): void {
    const { root, buildId } = this.installation;
    try {
      while (this.helpers.length < Math.min(count, this.most)) {
        this.board ??= new Board();
        this.exchange ??= exchangeAt(this.board, 0);
        const options = { ...this.options, accelerators: [] };
        const orders: Orders = {
          root,
          buildId,
          options,
          assignment: assign(),
          board: this.board.buffer,
          thread: this.helpers.length + 1,
        };
        const workerData = { bundle: join(root, "dist", "compiler.cjs"), orders };
        const resourceLimits = { stackSizeMb: 64, maxYoungGenerationSizeMb: 96 };
        const helper = new Worker(HELPER_SCRIPT, { eval: true, execArgv: [], workerData, resourceLimits });
        helper
          .on("error", (error) => {
            // A helper's failure costs only time, so only those who look for bugs hear of it.
            if (this.options.verify) throw error;
          })
          .unref();
        this.helpers.push(helper);
      }
    } catch (thrown) {
      // The system has no memory or no thread to spare.
      if (!(thrown instanceof RangeError) && Reflect.get(Object(thrown), "code") !== "ERR_WORKER_INIT_FAILED")
        throw thrown;
      this.most = 0;
    }
  }

  dismiss(): void {
    for (const helper of this.helpers.splice(0)) void helper.terminate();
    this.board = this.exchange = undefined;
  }
}

/** What a helper thread runs. It goes on until nothing is left, or the main thread ends it. */
export function assist({ root, buildId, options, assignment, board: buffer, thread }: Orders): void {
  const board = new Board(buffer);
  const crew: Crew = {
    isHelper: true,
    exchange: exchangeAt(board, thread),
    evaluationsTaken: 0,
    hire() {},
    dismiss() {},
  };
  // It may be ended at any moment, so it leaves writing to the main thread.
  const revision = openWorkspace({ root, buildId, cache: Cache.fromEnvironment() }, options, "read").revise(
    undefined,
    crew,
  );
  revision.attempt(assignment.path, () =>
    help(revision, assignment, () => {
      const { changes } = board;
      return () => board.waitForChange(changes);
    }),
  );
}
