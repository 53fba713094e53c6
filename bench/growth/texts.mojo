"""Text, formatting, parsing and files."""

from std.base64 import b16decode, b16encode, b64decode, b64encode
from std.os.path import basename, dirname, join, split_extension
from std.pathlib import Path
from std.tempfile import TemporaryDirectory

from trial import Trial, use


def building(mut trial: Trial) raises:
    var n = trial.size
    var text, wide = String("ab ") * n, String("é€ ") * n
    while trial.of("String: append, +=, write, write_string"):
        var s = String()
        for i in range(n):
            s.append(Codepoint(97))
            s += "b"
            s.write(i)
            s.write_string("c")
        use(s)
    while trial.of("String: reserve, reserve_bytes, a byte more each time"):
        var s = String()
        for i in range(n):
            s.reserve(i + 1)
            s.reserve_bytes(i + 1)
            s += "a"
        use(s)
    while trial.of("String: resize, set_byte_length, a byte each time"):
        var s = String()
        for i in range(n):
            s.resize(i + 1, 97)
            s.set_byte_length(i + 1)
        for i in reversed(range(n)):
            s.resize(i)
        use(s)
    while trial.of("String: as_c_string_span, unsafe_ptr_mut, unsafe_as_bytes_mut, while it grows"):
        var s = String()
        for _ in range(n):
            s += "a"
            use(s.as_c_string_span())
            use(s.unsafe_ptr_mut())
            use(s.unsafe_as_bytes_mut())
    while trial.of("String: copies, byte_length, capacity, capacity_bytes, as_bytes, unsafe_ptr, is_codepoint_boundary, [byte=]"):
        for i in range(n):
            var s = text
            use(s.byte_length(), s.capacity(), s.capacity_bytes(), s.is_codepoint_boundary(i))
            use(s.as_bytes(), s.unsafe_ptr(), s[byte=i], s[byte=i:])
    while trial.of("String: +, *, join"):
        use(text + wide, text * 3, ", ".join(text.split()))
    while trial.of("String: ascii_ljust, ascii_rjust, ascii_center"):
        use(text.ascii_ljust(9 * n), text.ascii_rjust(9 * n), text.ascii_center(9 * n))
    while trial.of("String: replace"):
        use(text.replace("a", "long"), text.replace("", "-"), text.replace(text, ""))
    while trial.of("String: lower, upper, islower, isupper"):
        use(text.upper(), wide.upper(), wide.lower(), wide.islower(), wide.upper().isupper())
    var bad = List[Byte](length=n, fill=0xE2)
    while trial.of("String: from_utf8, from_utf8_lossy"):
        use(String(from_utf8=wide.as_bytes()), String(from_utf8_lossy=bad))
    while trial.of("b64encode, b64decode, b16encode, b16decode"):
        use(b64decode(b64encode(wide)), b64decode("QUJD\n" * n), b16decode(b16encode(wide)))


def searching(mut trial: Trial) raises:
    var n = trial.size
    var text, half = String("a") * n, String("a") * (n // 8)
    var needle, periodic = half + "b" + half, (String("a") * (n // 100) + "b") * 100
    var steps = String(periodic[byte = : n // 4]) + "a" + periodic[byte = : n // 4]
    while trial.of("String: find, rfind, in, with near matches"):
        use(text.find(needle), text.rfind(needle), needle in text, periodic.find(steps), periodic.rfind(steps))
    while trial.of("String: count, with near matches"):
        use(text.count(needle), text.count("aa"), text.count("a"), text.count(""))
    while trial.of("String: find from each offset"):
        for i in range(n):
            use(text.find("aa", i), text.rfind("aa", i))
    while trial.of("String: startswith, endswith, removeprefix, removesuffix"):
        use(text.startswith(half), text.endswith(half), text.removeprefix(half), text.removesuffix(half))
    var twin, spaces, breaks = String("a") * n, String(" ") * n, String("\r\n") * n
    while trial.of("String: ==, <, hash"):
        use(text == twin, text < twin, hash(text))
    while trial.of("String: strip, lstrip, rstrip"):
        use(spaces.strip(), spaces.lstrip(), spaces.rstrip())
    var chars = String("b") * n + "a"
    while trial.of("String: strip of many characters"):
        use(text.strip(chars), text.rstrip(chars))
    while trial.of("String: split, splitlines"):
        use(text.split("a"), text.split(needle), text.split(""), spaces.split(), breaks.splitlines())
    var digits = String("1") * n
    while trial.of("String: isspace, isnewline, is_ascii_whitespace, is_ascii_digit, is_ascii_printable"):
        use(spaces.isspace(), StringSpan(breaks).isnewline(), spaces.is_ascii_whitespace())
        use(digits.is_ascii_digit(), text.is_ascii_printable())


def walking(mut trial: Trial) raises:
    var n = trial.size
    var wide = String("é€ ") * n
    while trial.of("String: bytes, codepoints, codepoint_slices, codepoint_slices_reversed"):
        use(List(wide.bytes()), List(wide.codepoints()))
        use(List(wide.codepoint_slices()), List(wide.codepoint_slices_reversed()))
    while trial.of("String: count_codepoints, [codepoint=]"):
        use(wide.count_codepoints(), wide[codepoint = 3 * n - 1], wide[codepoint=n:])
    var units: List[String] = ["a", "각", "\u0301", "\U0001f1eb\U0001f1ee", "👩\U0001f3fd", "👩\u200d", "क\u094d", "कि", "\u0600"]
    var runs = [unit * n for unit in units]
    while trial.of("String: graphemes, grapheme_indices, count_graphemes, split_at_grapheme, [grapheme=]"):
        for run in runs:
            use(List(run.graphemes()), List(run.grapheme_indices()), run.count_graphemes())
            use(run.split_at_grapheme(n // 2), run[grapheme = n // 2 :])
    while trial.of("String: graphemes_reversed"):
        for run in runs:
            use(List(run.graphemes_reversed()))


def converting(mut trial: Trial) raises:
    var n = trial.size
    var pattern, text = String("{0}{{") * n, String("é\n'") * n
    while trial.of("format, repr, ascii"):
        use(pattern.format(1), repr(text), ascii(text))
    while trial.of("Printing numbers: String, hex, oct, bin"):
        for i in range(n):
            use(String(i), String(Float64(i) * 1e-300), String(Int128(i) << 90), hex(i), oct(i), bin(i))
    var zeros, digits = String("0") * n, String("3") * n
    while trial.of("atol, atof of many digits"):
        use(atol(zeros + "1"), atol(zeros, 16), atof(digits), atof("0." + digits), atof("1e" + zeros))
    while trial.of("atof near a tie"):
        use(atof("9007199254740993." + zeros + "1"))
    var deep = String("a/") * n + "b.c"
    while trial.of("Path: /=, parts, name, suffix, joinpath; basename, dirname, join, split_extension"):
        var path = Path("a")
        for _ in range(n):
            path /= "b"
        use(path.parts(), path.name(), path.suffix(), path.joinpath(deep))
        use(basename(deep), dirname(deep), join(deep, deep), split_extension(deep))


def files(mut trial: Trial) raises:
    with TemporaryDirectory() as folder:
        use_file(trial, Path(folder) / "file")


def use_file(mut trial: Trial, path: Path) raises:
    var n = trial.size
    var text = String("some text\n") * n
    while trial.of("FileHandle: write, write_string, write_bytes, write_all, write_once, close"):
        var file = open(path, "w")
        for i in range(n // 10):
            file.write(i)
            file.write_string("a")
            file.write_bytes("b".as_bytes())
            file.write_all("c".as_bytes())
            use(file.write_once("d".as_bytes()))
        file.close()
    while trial.of("Path: write_text, write_bytes, read_text, read_bytes"):
        path.write_text(text)
        path.write_bytes(text.as_bytes())
        use(path.read_text(), path.read_bytes())
    while trial.of("FileHandle: read, read_bytes, seek, a little at a time"):
        var file = open(path)
        for i in range(n // 10):
            use(file.seek(i), file.read(5), file.read_bytes(5))
