/** The real clang, and one that misbehaves. */

export async function realClang(project) {
  return /^clang +\d+ at (.*)$/m.exec((await project.kiln("doctor")).stdout)?.[1];
}

/** A clang that first runs `command` whenever it is given code to compile. One that stands by waits for that. */
export async function wrappedClang(project, command) {
  const real = `'${await realClang(project)}' "$@"`;
  const script = `#!/bin/sh
case "$*" in
  *"-x ir - -o -") code=$(cat); [ -n "$code" ] || exit; ${command}; printf '%s\\n' "$code" | ${real}; exit;;
  *"-x ir"*) ${command};;
esac
exec ${real}
`;
  project.write("clang", script, 0o755);
  return { env: { KILN_CLANG: "./clang" } };
}
