"""Places in the source."""

comptime _Text = Pointer[Byte, ImmStaticOrigin]
comptime _COLON: Byte = 0x3A
comptime _DIGIT_ZERO: Byte = 0x30
comptime _NOT_SPLIT = -1


struct SourceLocation(TrivialRegisterPassable, Writable):
    """A file, a line and a column."""

    # The compiler gives one text, `path:line:column`. It is split only when read, so that taking a location is free.
    var _text: _Text
    var _path_length: Int
    var _line: Int
    var _column: Int

    @always_inline
    def __init__(out self, line: Int, column: Int, file_name: StaticString):
        """The place at a line and a column of a file, both counted from 1."""
        self._text = file_name.unsafe_ptr()
        self._path_length = file_name.byte_length()
        self._line = line
        self._column = column

    @always_inline
    def __init__(out self, *, _text: __mlir_type.pointer):
        self._text = _Text(mlir_value=_text)
        self._path_length = _NOT_SPLIT
        self._line = 0
        self._column = 0

    def _split(self) -> Self:
        var result = self
        if self._path_length == _NOT_SPLIT:
            result._path_length = 0
            while self._text[unsafe_offset=result._path_length] != 0:
                result._path_length += 1
            var column = result._take_last_number()
            var line = result._take_last_number()
            result._column = column
            result._line = line
        return result

    def _take_last_number(mut self) -> Int:
        var number = 0
        var weight = 1
        while self._path_length > 0:
            self._path_length -= 1
            var byte = self._text[unsafe_offset=self._path_length]
            if byte == _COLON:
                break
            number += Int(byte - _DIGIT_ZERO) * weight
            weight *= 10
        return number

    def line(self) -> Int:
        """Returns the line, counting from 1."""
        return self._split()._line

    def column(self) -> Int:
        """Returns the column, counting from 1."""
        return self._split()._column

    def file_name(self) -> StaticString:
        """Returns the path of the file."""
        var bytes = Span[Byte, ImmStaticOrigin](unsafe_ptr=self._text, length=self._split()._path_length)
        return StaticString(unsafe_from_utf8=bytes)

    @no_inline
    def prefix(self, message: Some[Writable]) -> String:
        """Returns `At path:line:column: message`."""
        return String("At ", self, ": ", message)

    def write_to(self, mut writer: Some[Writer]):
        var parts = self._split()
        writer.write(parts.file_name(), ":", parts._line, ":", parts._column)


@always_inline
def source_location() -> SourceLocation:
    """Returns the place of this call."""
    return SourceLocation(_text=__mlir_op.`debug.location`[depth=1]())


@always_inline
def call_location[*, inline_count: Int = 1]() -> SourceLocation:
    """Returns the place from which the calling function was called, or that `inline_count` calls further out.

    Each function on the way has to be `@always_inline`.
    """
    return SourceLocation(_text=__mlir_op.`debug.location`[depth=(inline_count + 1)._mlir_value]())
