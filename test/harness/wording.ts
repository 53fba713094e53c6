/** What no message may be like, whichever case it comes from. */

import type { Report } from "../../src/workspace/reports.ts";

const LONGEST = 400;

const INTERNAL_SPELLINGS = [
  /SIMD\[DType\.\w+, 1\]/,
  /frozen_(value|pointer)|\bmemory\)/,
  /dtype[\w.]* & \d+/,
  /\blist\.(length|concat|tabulate|reduce|filter|index_of)\(/,
  /Variadic(List|Pack)\[[^\]]*\]\(/,
  /\*\(\d+,\d+\)/,
  /\.\$\w/,
  /'_[a-z]\w*[['.]/,
  /\[object \w+\]|\bundefined\b(?! behaviou?r)|\bNaN\b/,
];

const PAIR =
  /'([^']+)'(?:,? (?:to|but is given|but got a|but has|is not known to equal|as one (?:to|with))) '\1'(?! with)/;

/** What the source itself spells out is fair to quote. */
export function wordingProblems(reports: readonly Report[], source: string): string[] {
  return reports
    .flatMap((report) => [report, ...report.notes])
    .flatMap(({ message }) => {
      const internal = INTERNAL_SPELLINGS.map((pattern) => pattern.exec(message)?.[0]).find(
        (found) => found && !source.replace(/# (error|warning|note).*/g, "").includes(found.replace(/^'|['[.]$/g, "")),
      );
      if (internal) return [`this message has the internal spelling ${internal}: ${message}`];
      if (PAIR.test(message)) return [`this message shows two things alike: ${message}`];
      return message.length > LONGEST ? [`this message has ${message.length} characters: ${message}`] : [];
    });
}
