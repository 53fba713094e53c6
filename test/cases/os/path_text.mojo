# test: run
# The functions of os.path and Path that only look at text.
from std.os import setenv
from std.os.path import basename, dirname, expandvars, is_absolute, join, normpath, split, split_extension, splitroot
from std.pathlib import Path


def main():
    print(join("a", "b/", "c"), join("a", "/b", "c"), join("a", ""))  # out: a/b/c /b/c a/
    print(split("/x//y"), split("//"), split("y"))  # out: (/x, y) (//, ) (, y)
    print(dirname("/ü/é.txt"), basename("/ü/é.txt"))  # out: /ü é.txt
    print(split_extension("d.d/a.tar.gz"), split_extension("d.d/..rc"))  # out: (d.d/a.tar, .gz) (d.d/..rc, )
    print(splitroot("//a"), splitroot("///a"))  # out: (, //, a) (, /, //a)
    print(normpath("a//b/./c/../d/"), normpath("../a/../../b"), normpath("/../a/.."))  # out: a/b/d ../../b /
    print(normpath(""), normpath("a/.."), normpath("//a/."), normpath("///a"), normpath("..."))  # out: . . //a /a ...
    print(is_absolute("/a"), is_absolute("a/"))  # out: True False

    _ = setenv("KILN_WORD", "$KILN_WORD")
    _ = setenv("KILN_EMPTY", "")
    print(expandvars("$KILN_WORD-${KILN_WORD}s[$KILN_EMPTY]"))  # out: $KILN_WORD-$KILN_WORDs[]
    print(expandvars("$KILN_UNSET ${} ${x $"))  # out: $KILN_UNSET ${} ${x $

    var path = Path("top/") / "middle" / Path("leaf.txt")
    print(repr(path), path.name(), path.suffix(), len(path.parts()))  # out: Path('top/middle/leaf.txt') leaf.txt .txt 3
    print(Path("a").joinpath("b", "c") == Path("a/b/c"), Path("a") < Path("b"))  # out: True True


# not on: windows
