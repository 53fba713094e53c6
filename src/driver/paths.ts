/** Node's functions on paths, with forward slashes on Windows too, since the compiler proper knows no others. */

import * as own from "node:path";

export { basename, delimiter, extname, isAbsolute, parse } from "node:path";

export const sep = "/";

/** Editors give a drive's letter in lower case. */
export function portable(path: string): string {
  return own.sep === sep ? path : path.replaceAll("\\", sep).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export const resolve = (...parts: string[]): string => portable(own.resolve(...parts));
export const join = (...parts: string[]): string => portable(own.join(...parts));
export const normalize = (path: string): string => portable(own.normalize(path));
export const relative = (from: string, to: string): string => portable(own.relative(from, to));
export const dirname = (path: string): string => portable(own.dirname(path));
