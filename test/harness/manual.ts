/** What the tests read in the manual: the tutorial's steps, and links. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Each is a file to write, or a command with a pattern for what it prints. */
export function tutorialSteps(text: string) {
  return Array.from(text.matchAll(/^(`{3,4})(mojo|console)\n(.*?)^\1$/gms)).flatMap(([, , kind, body]) => {
    if (kind === "mojo") return { path: /^# (.*)/.exec(body)[1], text: body };
    return body
      .split(/^\$ /m)
      .slice(1)
      .map((step) => {
        const [, command, output] = /(.*?)\n(.*)/s.exec(step);
        const pieces = output.split("...").map((piece) => piece.replace(/[^\w\s]/g, "\\$&"));
        return { command, output: new RegExp(`^${pieces.join(".*")}$`, "s") };
      });
  });
}

function withoutCode(text: string): string {
  return text.replace(/^(`{3,4})\w*\n.*?^\1$/gms, "");
}

function anchorsIn(path: string): string[] {
  const headings = withoutCode(readFileSync(path, "utf8")).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

export function deadLinksUnder(root: string): string[] {
  const pages = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".md"));
  return pages.flatMap((page) => {
    const text = withoutCode(readFileSync(join(root, page), "utf8")).replace(/(`+).*?\1/g, "");
    return Array.from(text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).flatMap(([link, file, anchor]) => {
      const target = file ? join(root, dirname(page), file) : join(root, page);
      return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor)) ? [] : `${page}: ${link}`;
    });
  });
}
