# test: run
# Codepoints, the iterators over text, and the members of strings that no other case reaches.
from std.collections.string._unicode import _get_uppercase_mapping
from std.collections.string._utf8 import _count_utf8_continuation_bytes, _is_valid_utf8, _utf8_byte_type
from std.collections.string.string_slice import _memchr, _memmem, _memrchr, _memrmem, get_static_string
from std.format._utils import write_sequence_to
from std.format.repr import repr


def classes(c: Codepoint) -> String:
    var flags = [c.is_ascii(), c.is_ascii_upper(), c.is_ascii_lower(), c.is_ascii_printable()]
    return "".join([Int(flag) for flag in flags]) + String(Int(c.is_posix_space()), Int(c.is_python_space()))


def codepoints():
    var euro, width = Codepoint.unsafe_decode_utf8_codepoint("€!".as_bytes())
    print(repr(euro), width, euro.to_u32(), euro.utf8_byte_length(), Bool(Codepoint.from_u32(0xD800)))
    # out: Codepoint(8364) 3 8364 3 False
    print(classes(Codepoint.ord("Q")), classes(Codepoint.ord("q")), classes(Codepoint(9)), classes(Codepoint(0x85)))
    # out: 110100 101100 100011 000001
    var room = Array[Byte, 4](fill=0)
    print(euro.unsafe_write_utf8(room.unsafe_ptr()), end=" ")
    print(room, _is_valid_utf8(Span(room)), _is_valid_utf8(Span(room)[1:]), _count_utf8_continuation_bytes(room))
    # out: 3 [226, 130, 172, 0] True False 2
    print(_utf8_byte_type(SIMD[.uint8, 4](0x41, 0x82, 0xE2, 0xF0)), _get_uppercase_mapping(Codepoint.ord("ß")).value()[0])
    # out: [0, 1, 3, 4] 2


def iterators():
    var text = String("ae\u0301z")
    var slices = text.codepoint_slices()
    print(slices.peek_next(), slices.peek_back(), end=" ")
    print(slices.next_back(), text.codepoints().peek_next())  # out: a z z a
    var clusters = text.graphemes()
    print(clusters.peek_back(), end=" ")
    _ = clusters.next_back()
    print(clusters.remaining_byte_length(), [i for i, _ in text.grapheme_indices()])  # out: z 4 [0, 1, 4]
    print(text.split_at_grapheme(2)[1], StringSpan(text).split_at_grapheme(1)[0], List(text.graphemes_reversed())[0])
    # out: z a z
    print(List("ab".graphemes_reversed()), List(StaticString("ab").graphemes_reversed()))  # out: [b, a] [b, a]


def questions():
    print(String.ASCII_LETTERS == String.ASCII_LOWERCASE + String.ASCII_UPPERCASE, String.HEX_DIGITS, String.OCT_DIGITS)
    # out: True 0123456789abcdefABCDEF 01234567
    print(String.DIGITS.byte_length(), String.PUNCTUATION.byte_length(), String.PRINTABLE.byte_length())  # out: 10 32 100
    print("AB1".isupper(), "aB".islower(), String(" \t").isspace(), String(" x").is_ascii_whitespace())  # out: True False True False
    print(StaticString("\r\n").isnewline(), StaticString("\u2028").isnewline(), StaticString("\n ").isnewline())
    # out: True True False
    print(StaticString("").isnewline(), String("a\n").is_ascii_printable(), "ab".ascii_ljust(4, "."))  # out: False False ab..
    print(ascii("é'"), repr("x".as_string_slice()), repr(t"{1}!"), get_static_string["a", "b"]())
    # out: "\xe9'" 'x' TString('1!') ab
    print(String("kiln")[byte=1:-1])  # warning: negative bound
    # out: il


def insides():
    var text = String("abc")
    print(text._has_nul_terminator(), "abc".ptr()[], end=" ")
    text.unsafe_ptr_mut(capacity=4)[unsafe_offset=3] = 0x64
    text.set_byte_length(4)
    text.unsafe_as_bytes_mut()[0] = 0x41
    var last_word = Pointer(to=text).unsafe_bitcast[Int]()[unsafe_offset=2]
    print(last_word & String.FLAG_IS_INLINE != 0, (last_word & String.INLINE_LENGTH_MASK) >> String.INLINE_LENGTH_START, text)
    # out: True 97 True 4 Abcd
    text.reserve(String.INLINE_CAPACITY + 2)
    var twin = text.copy()
    print(text.capacity(), text._is_ref_counted(), text.unsafe_ptr().unsafe_offset(-String.REF_COUNT_SIZE)[], twin, text)
    # out: 32 True 2 Abcd Abcd
    var bytes = "abcabc".as_bytes()
    var first = bytes.unsafe_ptr()
    print(_memchr(bytes, 0x62).value() - first, _memrchr(bytes, 0x62).value() - first, Bool(_memrchr(bytes, 0)))  # out: 1 4 False
    print(_memmem(bytes, "ca".as_bytes()).value() - first, _memrmem(bytes, "ab".as_bytes()).value() - first)  # out: 2 3


def main():
    codepoints()
    iterators()
    questions()
    insides()
    var left, written = 3, String()

    @__parameter
    def count_down[W: Writer](mut writer: W) raises StopIteration:
        if left == 0:
            raise StopIteration()
        writer.write(left)
        left -= 1

    write_sequence_to[ElementFn=count_down](written, start="<", sep="|")
    print(written)  # out: <3|2|1]


# not on: wasi
