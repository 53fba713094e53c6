/** The entry of the page. Each program keeps its own text, so opening one never loses another. */

import { element, part } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Output } from "./protocol.ts";
import { Remote } from "./remote.ts";
import { listingOf, listOfInstances, picturesOfRaces, textOfReports, withLinks } from "./results.ts";
import { fragmentOf, PREFIX, textOfFragment } from "./sharing.ts";

/** Filled in by `scripts/build-playground.mjs`. */
declare const GALLERY: readonly { readonly group: string; readonly title: string; readonly text: string }[];

const [OWN, SHARED] = ["Your program", "From a link"];
const STARTER = 'def main():\n    print("Hello from Mojo")\n';
const CAPTIONS: Readonly<Record<string, string>> = {
  parametric: "Your functions as they were checked, once, with their parameters still open.",
  instances: "Elaboration makes one function for each set of parameters that the program uses.",
  concrete: "Your instances, with every parameter and compile-time call worked out.",
};

const chooser = part<HTMLSelectElement>("program");
const [runButton, stopButton] = [part<HTMLButtonElement>("run"), part<HTMLButtonElement>("stop")];
const [output, status, stage] = [part("output"), part("status"), part("stage")];
const tabs = [...document.querySelectorAll<HTMLInputElement>("[name=view]")];
const originals = new Map([[OWN, STARTER], ...GALLERY.map(({ title, text }) => [title, text] as const)]);
/** For a browser that refuses to keep anything. */
const texts = new Map<string, string>();
let pending: Output[] = [];
let stageTimer: ReturnType<typeof setTimeout> | undefined;

const runner = new Remote((piece) => pending.push(piece) === 1 && requestAnimationFrame(showPending));
const stager = new Remote();
const editor = new Editor(part("editor"), new Remote(), edited, run);
const goTo = (line: number): void => editor.goTo(line);

function remembered(key: string): string | undefined {
  try {
    return texts.get(key) ?? localStorage.getItem(`kiln ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

function remember(key: string, text: string): void {
  texts.set(key, text);
  try {
    localStorage.setItem(`kiln ${key}`, text);
  } catch {
    status.textContent = "This browser does not keep the text for the next visit.";
  }
}

function showPending(): void {
  const runs: Output[] = [];
  for (const { descriptor, text } of pending) {
    const before = runs.at(-1)?.descriptor === descriptor ? (runs.pop()?.text ?? "") : "";
    runs.push({ descriptor, text: before + text });
  }
  pending = [];
  for (const { descriptor, text } of runs)
    output.append(descriptor === 2 ? element("span", { className: "complaint" }, ...withLinks(text, goTo)) : text);
  part("results").scrollTop = part("results").scrollHeight;
}

function clearOutput(): void {
  pending = [];
  output.replaceChildren();
  part("races").replaceChildren();
}

async function run(): Promise<void> {
  if (runButton.hidden) return;
  const hadFocus = document.activeElement === runButton;
  [runButton.hidden, stopButton.hidden, tabs[0].checked] = [true, false, true];
  if (hadFocus) stopButton.focus();
  showView();
  clearOutput();
  status.textContent = "Running…";
  const start = performance.now();
  try {
    const ending = await runner.ask(
      "run",
      editor.text,
      part<HTMLTextAreaElement>("input").value,
      part<HTMLInputElement>("sanitize").checked,
    );
    pending.push({ descriptor: 2, text: textOfReports(ending.reports) });
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    status.textContent =
      ending.status === undefined ? "Ended with an error." : `Ended with status ${ending.status} after ${seconds} s.`;
  } catch (thrown) {
    status.textContent = (thrown as Error).message;
  }
  showPending();
  part("races").replaceChildren(...picturesOfRaces(output.textContent ?? "", goTo));
  const keepsFocus = document.activeElement === stopButton;
  [runButton.hidden, stopButton.hidden] = [false, true];
  if (keepsFocus) runButton.focus();
}

async function showView(): Promise<void> {
  const view = tabs.find(({ checked }) => checked)?.value ?? "output";
  [part("running").hidden, stage.hidden] = [view !== "output", view === "output"];
  if (view === "output") return;
  // Compile-time code may never end.
  if (stage.ariaBusy === "true") stager.stop("");
  stage.ariaBusy = "true";
  const stages = await stager.ask("stages", editor.text).catch((failure: Error) => failure.message);
  if (stages === "") return;
  stage.ariaBusy = "false";
  const errors =
    typeof stages === "string" ? stages : textOfReports(stages.reports.filter(({ severity }) => severity === "error"));
  if (typeof stages === "string" || errors)
    return stage.replaceChildren(element("pre", { className: "complaint" }, ...withLinks(errors, goTo)));
  const body =
    view === "instances"
      ? listOfInstances(stages, goTo)
      : listingOf(view === "concrete" ? stages.concrete : stages.parametric);
  stage.replaceChildren(element("p", {}, CAPTIONS[view]), ...body);
}

function leaveLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

function edited(): void {
  remember(chooser.value, editor.text);
  if (location.hash) leaveLink();
  clearTimeout(stageTimer);
  stageTimer = setTimeout(showView, 500);
}

function open(name: string): void {
  if (runButton.hidden) runner.stop("");
  chooser.value = name;
  remember("chosen", name);
  editor.open(remembered(name) ?? originals.get(name) ?? "");
  clearOutput();
  status.textContent = "";
  void showView();
}

async function openLink(): Promise<void> {
  if (!location.hash.startsWith(PREFIX)) return;
  const text = await textOfFragment(location.hash).catch(() => undefined);
  if (text === undefined) {
    status.textContent = "This link is damaged; it may have been cut short.";
    return;
  }
  // What was made of an earlier link can be had back with undo.
  tabs[0].checked = true;
  open(SHARED);
  originals.set(SHARED, text);
  editor.replace(text);
  status.textContent = "This program comes from a link. It runs when you press Run.";
}

async function share(): Promise<void> {
  history.replaceState(null, "", await fragmentOf(editor.text));
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  status.textContent = isCopied ? "The link has been copied." : "The link is in the address bar.";
}

for (const label of new Set(GALLERY.map(({ group }) => group)))
  chooser.append(
    element(
      "optgroup",
      { label },
      ...GALLERY.filter(({ group }) => group === label).map(({ title }) => new Option(title)),
    ),
  );
chooser.append(element("optgroup", { label: "Yours" }, new Option(OWN), new Option(SHARED)));
chooser.onchange = () => {
  leaveLink();
  open(chooser.value);
};
runButton.onclick = run;
stopButton.onclick = () => runner.stop("Stopped.");
part("share").onclick = share;
part("reset").onclick = () => editor.replace(originals.get(chooser.value) ?? STARTER);
for (const tab of tabs) tab.onchange = showView;
addEventListener("hashchange", openLink);
const chosen = remembered("chosen") ?? "";
open(originals.has(chosen) || chosen === SHARED ? chosen : GALLERY[0].title);
void openLink();
// Without one, as over plain HTTP, the page works but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
