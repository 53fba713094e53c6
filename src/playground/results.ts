/** What the panel beside the editor shows: output and diagnostics that lead to their lines, and a picture of each race. */

import type { Location, Report } from "../workspace/reports.ts";
import { element } from "./dom.ts";
import type { Stages } from "./protocol.ts";

type GoTo = (line: number) => void;

const ACCESS = String.raw`main\.mojo:(\d+):\d+: \w+: (?:data race: )?thread (\(.*?\)) of block (\(.*?\)) (.*?(?:reads|writes))`;
const RACE = new RegExp(`${ACCESS} at offset (\\d+) in (.*)\\n${ACCESS}`, "g");

function link(text: string, line: number, goTo: GoTo): HTMLElement {
  return element("button", { className: "place", onclick: () => goTo(line) }, text);
}

export function withLinks(text: string, goTo: GoTo): (Node | string)[] {
  return text
    .split(/(main\.mojo:\d+:\d+)/)
    .map((piece, i) => (i % 2 === 1 ? link(piece, Number(piece.split(":")[1]), goTo) : piece));
}

export function textOfReports(reports: readonly Report[]): string {
  const line = (at: Location | undefined, kind: string, message: string): string =>
    `${at ? `${at.file}:${at.line}:${at.column}: ` : ""}${kind}: ${message}\n`;
  return reports
    .flatMap(({ location, severity, message, notes }) => [
      line(location, severity, message),
      ...notes.map((note) => line(note.location, "note", note.message)),
    ])
    .join("");
}

/** From the words of the sanitizer. */
export function picturesOfRaces(said: string, goTo: GoTo): HTMLElement[] {
  return Array.from(said.matchAll(RACE), (found) => {
    const [later, earlier] = [found.slice(1, 5), found.slice(7, 11)];
    const lane = ([line, thread, block, action]: string[], className: string): HTMLElement =>
      element(
        "div",
        { className: `lane ${className}` },
        element("b", {}, `Thread ${thread}`),
        element("small", {}, `of block ${block}`),
        element("span", {}, `${action} on `, link(`line ${line}`, Number(line), goTo)),
      );
    const gap = earlier[2] === later[2] ? "no barrier between them" : "a barrier does not reach another block";
    return element(
      "figure",
      { className: "race" },
      lane(earlier, "earlier"),
      element("div", { className: "cell" }, element("b", {}, `offset ${found[5]}`), element("small", {}, found[6])),
      lane(later, "later"),
      element("figcaption", {}, gap),
    );
  });
}

export function listOfInstances({ instances }: Stages, goTo: GoTo): HTMLElement[] {
  // A function and the entry by which it is called as a value count as one.
  const named = instances.map(({ name, line }) => ({ name: name.replace(/,#\d+$/, ""), line }));
  const distinct = new Map(named.map((each) => [`${each.line} ${each.name}`, each]));
  const own = [...distinct.values()].flatMap(({ name, line }) =>
    line === undefined ? [] : element("li", {}, link(name, line, goTo)),
  );
  const others = instances.flatMap(({ name, line }) => (line === undefined ? element("li", {}, name) : []));
  return [
    element("ul", {}, ...own),
    element(
      "details",
      {},
      element("summary", {}, `and ${others.length} of the library's`),
      element("ul", {}, ...others),
    ),
  ];
}

/** The printer puts its abbreviations first, where they would fill the view. */
export function listingOf(text: string): HTMLElement[] {
  const [abbreviations = ""] = /^(?:[#!].*\n)+\n/.exec(text) ?? [];
  const functions = element("pre", {}, text.slice(abbreviations.length));
  if (abbreviations === "") return [functions];
  const summary = element("summary", {}, "Abbreviations of types and values");
  return [element("details", {}, summary, element("pre", {}, abbreviations)), functions];
}
