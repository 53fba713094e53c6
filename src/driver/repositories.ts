/**
 * The sources of dependencies from git, kept beside the cache with a folder for each commit.
 *
 * Nothing is checked out, so no hook, filter or link of a repository has any effect: Mojo's files and pixi's are copied
 * from its objects. A folder gets its name only when it is whole.
 */

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fail } from "../support/diagnostics.ts";
import { type GitSource, repositoryOf } from "../workspace/pixi/manifest.ts";
import type { Fetch } from "../workspace/pixi/packages.ts";
import { digestOf, explainRefusal, statusOf, unlessRefused, writeAtomically } from "./files.ts";
import { basename, dirname, join } from "./paths.ts";

const WANTED = /\.mojo$|(^|\/)(pixi\.toml|pixi\.lock|pyproject\.toml)$/;
const COMMIT = /^[0-9a-f]{40}([0-9a-f]{24})?$/;
const MOST_SECONDS = 600;
const MOST_BYTES = 2 ** 30;

/** Git gives these to a hook, and they would lead back to the user's own repository. */
const INHERITED = ["GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

/** An empty repository that one commit is fetched into. */
class Scratch {
  constructor(
    private readonly folder: string,
    private readonly url: string,
  ) {
    this.require(["init", "--bare", "--template="]);
  }

  /** Gives the commit. */
  fetch(name: string): string {
    const { url } = this;
    const isShallow = this.git(["fetch", "--depth=1", "--no-tags", "--", url, name]).status === 0;
    // A server gives no commit by a short name, and some give none by any.
    const everything = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    if (!isShallow) this.require(["fetch", "--", url, ...(/^[0-9a-f]+$/.test(name) ? everything : [name])]);
    const found = this.git([
      "rev-parse",
      "--verify",
      "--end-of-options",
      `${isShallow ? "FETCH_HEAD" : name}^{commit}`,
    ]);
    if (found.status !== 0) fail("unreachable-dependency", undefined, `'${this.shownUrl}' has no commit '${name}'`);
    return found.stdout.toString().trim();
  }

  copySources(commit: string, destination: string): void {
    const listing = this.require(["ls-tree", "-r", "-z", commit]).toString();
    const files = Array.from(listing.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]+)/g)).filter(
      ([, , path]) => WANTED.test(path) && !path.split(/[/\\]/).includes(".."),
    );
    const contents = this.require(["cat-file", "--batch=%(objectsize)"], files.map(([, id]) => `${id}\n`).join(""));
    let offset = 0;
    mkdirSync(destination);
    for (const [, , path] of files) {
      const start = contents.indexOf("\n", offset) + 1;
      const end = start + Number(contents.toString("latin1", offset, start));
      mkdirSync(dirname(join(destination, path)), { recursive: true });
      writeFileSync(join(destination, path), contents.subarray(start, end));
      offset = end + 1;
    }
  }

  private get shownUrl(): string {
    return withoutPassword(this.url);
  }

  private git(
    args: readonly string[],
    input?: string,
  ): ReturnType<typeof spawnSync> & Record<"stdout" | "stderr", Buffer> {
    const env = {
      ...process.env,
      GIT_DIR: this.folder,
      GIT_TERMINAL_PROMPT: "0",
      GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
    };
    const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !INHERITED.includes(name)));
    return spawnSync("git", args, { env: kept, input, timeout: MOST_SECONDS * 1000, maxBuffer: MOST_BYTES });
  }

  private require(args: readonly string[], input?: string): Buffer {
    const { status, stdout, stderr, error } = this.git(args, input);
    if (status === 0) return stdout;
    const reason = error ? `git did not run to its end: ${error.message}` : stderr.toString().trim().split("\n")[0];
    return fail("unreachable-dependency", undefined, `cannot fetch '${this.shownUrl}'`, [
      { message: withoutPassword(reason) },
    ]);
  }
}

function withoutPassword(text: string): string {
  return text.replace(/(https?:\/\/)[^/@\s]*@/g, "$1");
}

function nameOf({ reference }: GitSource): string {
  return reference ? { tag: "refs/tags/", branch: "refs/heads/", rev: "" }[reference.kind] + reference.name : "HEAD";
}

export class Repositories {
  private readonly location: string;

  /** With `isUpdating`, a tag or a branch that no lock file holds is asked for again. */
  constructor(
    cacheLocation: string,
    private readonly isUpdating: boolean = false,
  ) {
    this.location = join(cacheLocation, "kiln-git");
  }

  readonly fetch: Fetch = (source, locked) => {
    const repository = repositoryOf(source.url);
    const home = join(
      this.location,
      `${basename(repository).replace(/\W/g, "_")}-${digestOf(repository).slice(0, 12)}`,
    );
    const name = locked ?? nameOf(source);
    const pin = COMMIT.test(name) ? undefined : join(home, `${digestOf(name).slice(0, 12)}.pin`);
    const pinned = pin && !this.isUpdating ? unlessRefused(() => readFileSync(pin, "utf8")) : undefined;
    const known = [name, pinned ?? ""].find((each) => COMMIT.test(each));
    if (known && statusOf(join(home, known))) return { folder: join(home, known), pin };
    return explainRefusal(`keep sources in '${home}'`, () => {
      const commit = this.download(source.url, known ?? name, home);
      if (pin) writeAtomically(pin, commit);
      return { folder: join(home, commit), pin };
    });
  };

  clear(): void {
    explainRefusal(`remove '${this.location}'`, () => rmSync(this.location, { recursive: true, force: true }));
  }

  private download(url: string, name: string, home: string): string {
    mkdirSync(this.location, { recursive: true });
    const folder = mkdtempSync(join(this.location, ".partial-"));
    try {
      const scratch = new Scratch(join(folder, "objects"), url.replace(/^git\+/, ""));
      const commit = scratch.fetch(name);
      scratch.copySources(commit, join(folder, "sources"));
      mkdirSync(home, { recursive: true });
      try {
        renameSync(join(folder, "sources"), join(home, commit));
      } catch (thrown) {
        // Another Kiln may have been quicker.
        if (!statusOf(join(home, commit))) throw thrown;
      }
      return commit;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
