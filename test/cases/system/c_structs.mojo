# test: run
# C passes a struct by value whatever its traits, so the callee has its own copy. `mut` is a pointer.


@fieldwise_init
struct Tag(Copyable):
    var text: String


def decorate(var tag: Tag, suffix: Tag, mut calls: Int) abi("C") -> Tag:
    calls += 1
    tag.text += suffix.text
    return tag^


def main():
    var calls = 0
    var function = decorate
    var tag = Tag("long enough to be on the heap")
    print(function(tag.copy(), Tag("!"), calls).text, calls)  # out: long enough to be on the heap! 1
    print(decorate(tag^, Tag("?"), calls).text, calls)  # out: long enough to be on the heap? 2


# not on: wasi
