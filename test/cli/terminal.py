"""Runs a command in a terminal. Standard input has JSON: pairs of keys to press, and a pattern to wait for."""

import json, os, pty, re, select, sys

steps = json.load(sys.stdin)
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
for keys, pattern in steps:
    # A tab that comes with other keys counts as pasted.
    seen = ""
    for part in re.split("(\t)", keys):
        os.write(terminal, part.encode())
        if "\t" in keys and part and select.select([terminal], [], [], 60)[0]:
            seen += os.read(terminal, 65536).decode()
    while not re.search(pattern, seen, re.S):
        if not select.select([terminal], [], [], 60)[0]:
            os.kill(child, 9)
            sys.exit(f"after {keys!r}, waited for {pattern!r} and saw {seen!r}")
        seen += os.read(terminal, 65536).decode()
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
