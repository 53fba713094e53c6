/**
 * When each thing changed in Mojo, from its release notes. The parser and `check/versions` say what the changes mean.
 *
 * A change is listed under the first release that rejects the old form or gives it another meaning. Where the notes
 * name none, it is listed under the first release that is known to have done so.
 */

import type { SourceFile } from "../source.ts";
import { compareVersions, parseVersion, type Version } from "./version.ts";

/** Oldest first. The last is what a module means that states no version. */
const RELEASES = {
  "0.25.1": "2025-02-13",
  "0.25.2": "2025-03-25",
  "0.25.5": "2025-08-05",
  "0.25.6": "2025-09-22",
  "0.25.7": "2025-11-20",
  "0.26.1": "2026-01-29",
  "0.26.2": "2026-03-19",
  "1.0.0b1": "2026-05-07",
  "1.0.0b2": "2026-06-18",
  "1.0": "2026-08-11",
  "1.1": "2026-09-17",
  "1.2": "2026-10-22",
} as const;

export type Release = keyof typeof RELEASES;

/** Nightlies have a change from the day of its release, or from the `date` by which they are known to have had it. */
type Arrival = { readonly release: Release; readonly date?: string };

/** Each is named after the old form. */
const CHANGES = {
  // Spellings, which have one possible meaning.
  "borrowed-and-inout": { release: "0.25.2" },
  "named-result": { release: "0.25.2" },
  "value-decorator": { release: "0.25.6" },
  "underscored-type-of": { release: "0.25.7" },
  "tuple-as-type": { release: "0.25.7" },
  "has-next": { release: "0.26.1" },
  owned: { release: "0.26.2" },
  "starred-unbinding": { release: "0.26.2" },
  "copyinit-and-moveinit": { release: "1.0.0b1" },
  "doc-private": { release: "1.0.0b1" },
  "escaping-and-unified": { release: "1.0.0b1" },
  "register-passable-decorator": { release: "1.0.0b1" },
  fn: { release: "1.0.0b2" },
  "module-without-std": { release: "1.0.0b2" },
  "register-passable-effect": { release: "1.0.0b2" },
  "bare-explicit-destroy": { release: "1.0" },
  "bare-keyword-arguments": { release: "1.0" },
  "hidden-wildcard": { release: "1.0" },
  "inline-where": { release: "1.0" },
  "int-is-struct": { release: "1.0" },
  "method-as-field": { release: "1.0" },
  "relative-import": { release: "1.0" },
  "take-argument": { release: "1.0" },
  "tuple-type-in-brackets": { release: "1.0" },
  "typed-self": { release: "1.0" },
  "unlisted-closure-trait": { release: "1.0" },
  "unmaterialized-array": { release: "1.0" },
  "unqualified-parameter": { release: "1.0" },
  alias: { release: "1.1" },
  "comptime-assert-keyword": { release: "1.1" },
  "dtype-for-type": { release: "1.1" },
  "merged-imports": { release: "1.1" },
  "parameter-statement": { release: "1.1" },
  read: { release: "1.1" },
  "undeclared-variable": { release: "1.1" },
  "unimported-sibling": { release: "1.1" },
  "convention-as-name": { release: "1.2" },
  /** Whatever the latest release takes with a warning. */
  "deprecated-spelling": { release: "1.2" },

  // Meanings, which only the version can choose between.
  "destructor-needs-no-bound": { release: "1.0.0b2" },
  /** The date is half-way between a nightly that is known to have had them and one that is known not to. */
  "unsigned-clocks": { release: "1.0", date: "2026-07-13" },
  /** No nightly after the second beta is known to have had it. */
  "int-converts": { release: "1.0", date: "2026-06-19" },
  "display-is-list": { release: "1.0", date: "2026-08-02" },
  "array-copies-implicitly": { release: "1.0" },
  "array-display-counted-late": { release: "1.0" },
  "elements-are-movable": { release: "1.0" },
  "lasting-interior": { release: "1.0" },
  "where-is-dropped": { release: "1.1" },
} as const satisfies Record<string, Arrival>;

export type Change = keyof typeof CHANGES;

// The keys of a constant object.
const ORDERED = Object.keys(RELEASES) as Release[];
const VERSIONS = new Map(ORDERED.map((release) => [release, parseVersion(release)]));

export function isRelease(text: string): text is Release {
  return Object.hasOwn(RELEASES, text);
}

export function isChange(text: string): text is Change {
  return Object.hasOwn(CHANGES, text);
}

function arrivalOf(change: Change | Release): Arrival {
  return isRelease(change) ? { release: change } : CHANGES[change];
}

function isBefore(version: Version, { release, date = RELEASES[release] }: Arrival): boolean {
  if (version.date !== undefined && version.date >= date) return false;
  return compareVersions(version, VERSIONS.get(release) ?? version) < 0;
}

/** Whether the version of the file still has the old form of a change, or comes before a release. */
export function predates({ language }: SourceFile, change: Change | Release): boolean {
  return language !== undefined && isBefore(language.version, arrivalOf(change));
}

/** The latest release that has the old form. */
export function lastReleaseWith(change: Change): Release {
  return ORDERED[ORDERED.indexOf(CHANGES[change].release) - 1];
}
