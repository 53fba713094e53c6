/** `docs/errors.md` explains every code, and its examples give what they are under. */

import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { covers, explanationsIn } from "../../src/cli/explain.ts";
import { CODES, FAMILIES } from "../../src/support/codes.ts";
import { KILN, Project } from "../harness/kiln.ts";
import { Workers } from "../harness/workers.ts";

const explanations = explanationsIn(readFileSync("docs/errors.md", "utf8"));

/** These share the example of their kin, since their own would be long, or need a broken machine or a huge file. */
const WITHOUT_OWN_EXAMPLE = `
  trait-parameters string-too-long literal-too-long too-deep too-many-repetitions match-too-complex too-large
  too-large-to-inline term-too-large name-too-long constant-too-large file-too-large unsupported-abi immediate-operand
  bad-assembly bad-listing unsupported-op unsupported-target invalid-operation compile-time-only no-run-time-value
  unknown-value unknown-condition bad-call bad-dtype bad-ordering bad-shuffle conflicting-global missing-witness bad-kernel
  unsupported-call unsupported-global unsupported-atomic shared-memory-limit ambiguous-address-space wrong-address-space
  no-gpu former-field merged-imports implicit-package-access extended-alias wrong-call cannot-start broken-toolchain
  no-debugger not-precompilable newer-package package-mismatch invalid-ir undeclared round-trip bad-expectation
  missing-diagnostic no-convergence
`.match(/\S+/g);

const workers = new Workers();
beforeAll(() => workers.prepare());
afterAll(() => workers.stop());

test("each code is explained once", () => {
  const known = [...CODES, ...FAMILIES.map((start) => `${start}*`)];
  expect(explanations.flatMap(({ codes }) => codes).sort()).toEqual(known.sort());
});

async function codesOf(language, example): Promise<string[]> {
  const project = new Project();
  if (language === "sh") {
    const script = `kiln() { command=$1; shift; "$KILN" "$command" --diagnostic-format json "$@"; }\n${example}`;
    const { stderr } = await project.run("sh", ["-c", script], { env: { KILN } });
    return Array.from(stderr.matchAll(/"code":"(.*?)"/g), ([, code]) => code);
  }
  const kind = example.includes("def main(") ? "build" : "check";
  project.write("example.mojo", `# test: ${kind}\n${example.replace(/^# kiln /, "# flags: ")}`);
  return workers.run({ path: project.path("example.mojo"), valgrind: false, wantsCodes: true });
}

for (const { codes, language, example } of explanations.filter((each) => each.example)) {
  test(`the example of ${codes[0]}`, async () => {
    const given = await codesOf(language, example);
    const shown = codes.filter((pattern) => given.some((code) => covers(pattern, code)));
    expect(given.filter((code) => !codes.some((pattern) => covers(pattern, code)))).toEqual([]);
    expect(shown).toEqual(codes.filter((code) => !WITHOUT_OWN_EXAMPLE.includes(code)));
    expect(shown).not.toEqual([]);
  });
}

test("'kiln explain' prints a code's paragraph and example", async () => {
  const project = new Project();
  expect((await project.kiln("explain old-fn")).stdout).toMatch(
    /^An earlier version of Mojo.*For example:.*fn first.*compatibility\.md\n$/s,
  );
  expect((await project.kiln("explain")).stdout).toContain("\nuse-after-transfer\n");
  const stderr = "kiln: error: there is no code 'not-mutible'; did you mean 'not-mutable'?\n";
  expect(await project.kiln("explain not-mutible")).toEqual({ exit: 1, stdout: "", stderr });
});
