/** The real world, for a program that the interpreter runs. It sees only its own descriptors, never Node's. */

import { randomFillSync } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { constants as system } from "node:os";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import type { FileStatus, Host } from "../interpret/host/host.ts";
import { isSystemError, sleepFor, whenReady, writeFully } from "./files.ts";
import { exitAs, IS_WINDOWS } from "./toolchain/processes.ts";

const { EBADF, EINVAL, EPIPE, ESPIPE } = system.errno;

/** On Windows, the library goes by Linux's numbers. The first few dozen of the errors are the same. */
const ERRORS = new Map(Object.entries({ ...system.errno, ENAMETOOLONG: 36, ENOSYS: 38, ENOTEMPTY: 39, ELOOP: 40 }));
const LINUX_FLAGS = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0x40, O_EXCL: 0x80, O_TRUNC: 0x200, O_APPEND: 0x400 } as const;

function ownFlags(flags: number): number {
  if (!IS_WINDOWS) return flags;
  const names = Object.keys(LINUX_FLAGS) as (keyof typeof LINUX_FLAGS)[];
  return names.reduce((own, name) => (flags & LINUX_FLAGS[name] ? own | constants[name] : own), 0);
}

/** The number under which Node has the error's text. */
function nodeErrno(errno: number): number {
  if (!IS_WINDOWS) return -errno;
  return [...getSystemErrorMap()].find(([, [name]]) => ERRORS.get(name) === errno)?.[0] ?? 0;
}

/** Where Node words an error of the file system differently from the C library. */
const C_WORDING: Readonly<Record<string, string>> = {
  EEXIST: "File exists",
  EIO: "Input/output error",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
  ESPIPE: "Illegal seek",
};

interface OpenFile {
  readonly descriptor: number;
  readonly appends: boolean;
  /** Node cannot seek, so a regular file's position is kept here. A stream has none. */
  position: number | undefined;
}

function orMinusErrno<T>(call: () => T): T | number {
  try {
    return call();
  } catch (thrown) {
    if (isSystemError(thrown)) return IS_WINDOWS ? -(ERRORS.get(`${thrown.code}`) ?? EINVAL) : thrown.errno;
    throw thrown;
  }
}

function statusOf(call: () => unknown): number {
  return orMinusErrno(() => {
    call();
    return 0;
  });
}

export class SystemHost implements Host {
  /** The program's working directory, once it has changed it. Kiln's own stays where it was. */
  private directory: string | undefined;
  private readonly environment = new Map(Object.entries(process.env));
  /** By the number that the program knows them by. */
  private readonly files = new Map<number, OpenFile>(
    [0, 1, 2].map((descriptor) => [descriptor, { descriptor, appends: false, position: undefined }]),
  );

  write(descriptor: number, bytes: Uint8Array): number {
    const count = this.using(descriptor, (file) => {
      writeFully(file.descriptor, bytes, file.appends ? undefined : file.position);
      if (file.position !== undefined) {
        file.position = file.appends ? fstatSync(file.descriptor).size : file.position + bytes.length;
      }
      return bytes.length;
    });
    // Node ignores the signal that would end a native program here.
    return count === -EPIPE ? exitAs("SIGPIPE") : count;
  }

  read(descriptor: number, buffer: Uint8Array): number {
    return this.using(descriptor, (file) => {
      const count = whenReady(() => readSync(file.descriptor, buffer, 0, buffer.length, file.position ?? null));
      if (file.position !== undefined) file.position += count;
      return count;
    });
  }

  open(path: string, given: number, mode: number): number {
    const flags = ownFlags(given);
    return orMinusErrno(() => {
      const descriptor = openSync(this.locate(path), flags, mode & 0o7777);
      const position = fstatSync(descriptor).isFile() ? 0 : undefined;
      let lowest = 0;
      while (this.files.has(lowest)) lowest++;
      this.files.set(lowest, { descriptor, appends: (flags & constants.O_APPEND) !== 0, position });
      return lowest;
    });
  }

  close(descriptor: number): number {
    return this.using(descriptor, (file) => {
      this.files.delete(descriptor);
      // Kiln may yet need the standard streams, to report a fault.
      if (file.descriptor > 2) closeSync(file.descriptor);
      return 0;
    });
  }

  seek(descriptor: number, offset: number, whence: number): number {
    return this.using(descriptor, (file) => {
      if (file.position === undefined) return -ESPIPE;
      const origin = [0, file.position, fstatSync(file.descriptor).size][whence];
      if (origin === undefined || origin + offset < 0) return -EINVAL;
      file.position = origin + offset;
      return file.position;
    });
  }

  unlink(path: string): number {
    return statusOf(() => unlinkSync(this.locate(path)));
  }

  mkdir(path: string, mode: number): number {
    return statusOf(() => mkdirSync(this.locate(path), mode & 0o7777));
  }

  rmdir(path: string): number {
    return statusOf(() => rmdirSync(this.locate(path)));
  }

  rename(from: string, to: string): number {
    return statusOf(() => renameSync(this.locate(from), this.locate(to)));
  }

  link(existing: string, path: string): number {
    return statusOf(() => linkSync(this.locate(existing), this.locate(path)));
  }

  symlink(target: string, path: string): number {
    return statusOf(() => symlinkSync(target, this.locate(path)));
  }

  access(path: string, mode: number): number {
    return mode < 0 || mode > 7 ? -EINVAL : statusOf(() => accessSync(this.locate(path), mode));
  }

  chdir(path: string): number {
    return statusOf(() => {
      // Only a directory that may be searched has a "." in it.
      accessSync(path && `${this.locate(path)}/.`);
      this.directory = realpathSync.native(this.locate(path));
    });
  }

  stat(path: string, followsLinks: boolean): FileStatus | number {
    const located = this.locate(path);
    return orMinusErrno(() =>
      followsLinks ? statSync(located, { bigint: true }) : lstatSync(located, { bigint: true }),
    );
  }

  list(path: string): readonly string[] | number {
    return orMinusErrno(() => readdirSync(this.locate(path)));
  }

  realPath(path: string): string | number {
    return orMinusErrno(() => realpathSync.native(this.locate(path)));
  }

  userId(): number {
    return process.getuid?.() ?? 0;
  }

  fillRandomly(bytes: Uint8Array): void {
    randomFillSync(bytes);
  }

  describeError(errno: number): string {
    const [name, text] = getSystemErrorMap().get(nodeErrno(errno)) ?? ["", `unknown error ${errno}`];
    return C_WORDING[name] ?? text[0].toUpperCase() + text.slice(1);
  }

  isTerminal(descriptor: number): boolean {
    return isatty(this.files.get(descriptor)?.descriptor ?? -1);
  }

  getenv(name: string): string | undefined {
    return this.environment.get(name);
  }

  setenv(name: string, value: string | undefined): void {
    if (value === undefined) this.environment.delete(name);
    else this.environment.set(name, value);
  }

  clock(kind: "real" | "monotonic"): bigint {
    if (kind === "monotonic") return process.hrtime.bigint();
    return BigInt(Math.round((performance.timeOrigin + performance.now()) * 1000)) * 1000n;
  }

  sleep(nanoseconds: number): void {
    sleepFor(nanoseconds / 1e6);
  }

  private locate(path: string): string {
    return this.directory === undefined || path === "" || path.startsWith("/") ? path : `${this.directory}/${path}`;
  }

  private using(descriptor: number, call: (file: OpenFile) => number): number {
    const file = this.files.get(descriptor);
    return file ? orMinusErrno(() => call(file)) : -EBADF;
  }
}
