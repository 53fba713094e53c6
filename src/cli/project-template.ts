/** The files that `kiln init` writes. */

import { Diagnostics } from "../support/diagnostics.ts";
import { LATEST } from "../support/language/version.ts";
import { SourceFile } from "../support/source.ts";
import { parseModule } from "../syntax/parse.ts";

/** The library's packages, and the template's own files. */
const TAKEN = ["std", "layout", "max", "main", "tests", "src"];

function canBeImported(name: string): boolean {
  const diagnostics = new Diagnostics();
  diagnostics.attempt(() => parseModule(new SourceFile("", `from ${name} import x\n`), diagnostics));
  return diagnostics.errorCount === 0 && !TAKEN.includes(name);
}

/** By path. `stem` has only letters, digits and underscores. */
export function projectTemplate(stem: string): Record<string, string> {
  const name = canBeImported(stem) ? stem : `my_${stem}`;
  return {
    "pixi.toml": `[workspace]
name = "${name}"
channels = ["conda-forge"]
platforms = ["linux-64", "linux-aarch64", "osx-arm64"]

[dependencies]
mojo = ">=${LATEST.text},<2"
`,
    ".gitignore": ".pixi/\ncoverage/\n",
    "main.mojo": `from ${name} import greeting


def main():
    print(greeting("world"))
`,
    [`${name}/__init__.mojo`]: `"""Says hello."""


def greeting(name: String) -> String:
    """Greets someone.

    Args:
        name: Who is greeted.

    Returns:
        A sentence.
    """
    return "Hello, " + name + "!"
`,
    "tests/test_greeting.mojo": `from std.testing import TestSuite, assert_equal

from ${name} import greeting


def test_greeting() raises:
    assert_equal(greeting("Mojo"), "Hello, Mojo!")


def main() raises:
    TestSuite.discover_tests[__functions_in_module()]().run()
`,
  };
}
