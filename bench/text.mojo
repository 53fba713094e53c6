"""Times work on text. Arguments: workload, size, rounds, a file. Reports the seconds of all rounds and a checksum."""

from std.io import stderr
from std.memory import bitcast
from std.sys import argv
from std.time import perf_counter_ns


def next_random(mut state: UInt64) -> Int:
    state = state * 6364136223846793005 + 1442695040888963407
    return Int(state >> 33)


def prose(words: Int, mut state: UInt64) -> String:
    """Lines of about ten words, of which a few are not ASCII."""
    var stems: List[String] = ["a", "the", "of", "kiln", "glaze", "potter", "fired,", "earthenware", "café", "in", "clay", "and"]
    var text = String()
    for _ in range(words):
        text += stems[next_random(state) % len(stems)]
        text += "\n" if next_random(state) % 10 == 0 else " "
    return text^


def integer(mut state: UInt64) -> Int:
    """Of either sign and any length."""
    var digits = next_random(state) << 31 | next_random(state)
    return (digits - (1 << 61)) >> (next_random(state) % 60)


def fraction(mut state: UInt64) -> Float64:
    """Half have a few digits, and half have all that fit."""
    var digits = Float64(next_random(state) % 1_000_000)
    return digits / (Float64(100) if next_random(state) % 2 == 0 else 997)


def scan(workload: String, text: String) raises -> Int:
    if workload == "find_byte":
        return text.find("#") + text.rfind("#")
    if workload == "find_word":
        return text.find("the porcelain") + text.rfind("the porcelain")
    if workload == "contains":
        var found = 0
        for line in text.split("\n"):
            found += Int("potter" in line)
        return found
    if workload == "count_byte":
        return text.count("\n")
    if workload == "count_word":
        return text.count("the")
    if workload == "count_codepoints":
        return text.count_codepoints()
    if workload == "split_byte":
        return len(text.split(" "))
    if workload == "split_word":
        return len(text.split(", "))
    if workload == "split_spaces":
        return len(text.split())
    if workload == "split_lines":
        return len(text.splitlines())
    if workload == "replace":
        return text.replace("kiln", "oven door").byte_length()
    if workload == "upper":
        return text.upper().byte_length()
    return StringSpan(from_utf8=text.as_bytes()).byte_length()


def time_scan(workload: String, size: Int, mut state: UInt64, mut nanoseconds: Int) raises -> Int:
    var text = prose(size, state)
    nanoseconds -= perf_counter_ns()
    var result = scan(workload, text)
    nanoseconds += perf_counter_ns()
    _ = text^
    return result


def time_printing[T: Writable & Copyable](numbers: List[T], mut nanoseconds: Int) -> Int:
    var text = String()
    nanoseconds -= perf_counter_ns()
    for number in numbers:
        text.write(number, "\n")
    nanoseconds += perf_counter_ns()
    return text.byte_length()


def time_parsing[is_float: Bool](size: Int, mut state: UInt64, mut nanoseconds: Int) raises -> Int:
    var texts = [String(fraction(state)) if is_float else String(integer(state)) for _ in range(size)]
    var total = 0
    nanoseconds -= perf_counter_ns()
    for text in texts:
        total ^= Int(bitcast[DType.int64](atof(text))) if is_float else atol(text)
    nanoseconds += perf_counter_ns()
    _ = texts^
    return total


def use_files(workload: String, size: Int, path: String) raises -> Int:
    var total = 0
    if workload == "write_lines":
        with open(path, "w") as file:
            for i in range(size):
                file.write("line ", i, " of the output\n")
    elif workload == "print_lines":
        for i in range(size):
            print("line", i, "of the output", flush=i == size - 1)
    elif workload == "read_lines":
        with open(path, "r") as file:
            var text = file.read()
            for line in text.splitlines():
                total += line.byte_length()
    else:
        for _ in range(size):
            total += input().byte_length()
    return total


def main() raises:
    var workload = String(argv()[1])
    var size = atol(argv()[2])
    var state = UInt64(1)
    var nanoseconds = 0
    var checksum = 0
    for _ in range(atol(argv()[3])):
        if workload == "print_integers":
            checksum += time_printing([integer(state) for _ in range(size)], nanoseconds)
        elif workload == "print_floats":
            checksum += time_printing([fraction(state) for _ in range(size)], nanoseconds)
        elif workload == "parse_integers":
            checksum ^= time_parsing[False](size, state, nanoseconds)
        elif workload == "parse_floats":
            checksum ^= time_parsing[True](size, state, nanoseconds)
        elif workload.endswith("_lines") and workload != "split_lines":
            nanoseconds -= perf_counter_ns()
            checksum += use_files(workload, size, String(argv()[4]))
            nanoseconds += perf_counter_ns()
        else:
            checksum += time_scan(workload, size, state, nanoseconds)
    print(Float64(nanoseconds) / 1e9, checksum, file=stderr)
