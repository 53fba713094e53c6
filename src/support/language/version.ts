/** Versions of the Mojo language, written and ordered as pixi does: `0.26.2`, `1.0.0b2`, `1.0.0b3.dev2026062206`, `1.2`. */

export interface Version {
  /** As it was written. */
  readonly text: string;
  /** Major, minor and patch; the stage and its number; then 0 for a nightly, which precedes its release, or else 1. */
  readonly rank: readonly number[];
  /** The day on which a nightly was built, as `2026-06-22`. */
  readonly date?: string;
}

/** The version of a module, and what says so. */
export interface StatedVersion {
  readonly version: Version;
  /** `--language`, or the path of a file of pixi's. */
  readonly source: string;
}

const STAGES = ["a", "b", "rc", ""];
const SYNTAX =
  /^(\d+(?:\.\d+){0,3})(?:\.?(a|b|rc)(\d*))?(\.?dev(?:(\d{4})(\d\d)(\d\d))?\d*)?(?:\.?post\d*)?(?:\+[\w.]+)?$/;

export function parseVersion(text: string): Version | undefined {
  const match = SYNTAX.exec(text);
  if (match === null) return undefined;
  const [, dotted, stage = "", stageNumber = "", nightly, year, month, day] = match;
  const numbers = dotted.split(".").map(Number);
  // Before 1.0, a release also went by its year and number alone: 25.6 is 0.25.6.
  const isByYear = numbers[0] === 24 || numbers[0] === 25 || (numbers[0] === 26 && numbers[1] <= 2);
  const [major, minor = 0, patch = 0] = isByYear ? [0, ...numbers] : numbers;
  // The nightlies of `1.0.0` come before its betas too.
  const stageRank = nightly && stage === "" ? -1 : STAGES.indexOf(stage);
  const rank = [major, minor, patch, stageRank, Number(stageNumber), nightly ? 0 : 1];
  return { text, rank, date: year && `${year}-${month}-${day}` };
}

/** Negative if `a` is the older. */
export function compareVersions(a: Version, b: Version): number {
  const differing = a.rank.findIndex((part, i) => part !== b.rank[i]);
  return differing >= 0 ? a.rank[differing] - b.rank[differing] : (a.date ?? "").localeCompare(b.date ?? "");
}

/** What a module is in if nothing says otherwise. */
export const LATEST: Version = { text: "1.2", rank: [1, 2, 0, STAGES.length - 1, 0, 1] };
