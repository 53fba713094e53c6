"""What the entries that `--emit js` writes call. `src/javascript/runtime.ts` is the other side.

What is not a number or a `Bool` crosses as a message: a number takes a word of eight bytes; text and lists take a word
for their length and then whole words of content; a struct is its fields in turn. An answer starts with a word that
tells whether the function has raised.
"""

from std.collections.string._bytes import _Address, _Bytes
from std.ffi._global import _Global
from std.sys import size_of

comptime _NUMBERS = [
    DType.int, DType.uint, DType.float64, DType.float32, DType.int8, DType.uint8, DType.int16, DType.uint16,
    DType.int32, DType.uint32, DType.int64, DType.uint64,
]


@fieldwise_init
struct _Exchange(Movable):
    var question: List[UInt64]
    var words_read: Int
    var answer: List[UInt64]


def _new_exchange() -> _Exchange:
    return {[], 0, [0]}


@always_inline
def _exchange() -> ref[MutUntrackedOrigin] _Exchange:
    return _Global["javascript.exchange", _new_exchange]._get()[]


def begin(words: Int) -> Int:
    """The address of room for the arguments."""
    _exchange().question.resize(unsafe_uninit_length=words)
    _exchange().words_read = 0
    _exchange().answer.resize(1, 0)
    _exchange().answer[0] = 0
    return Int(_exchange().question.unsafe_ptr())


def answer() -> Int:
    return Int(_exchange().answer.unsafe_ptr())


def _take_bytes(count: Int) -> _Bytes:
    var start = _Address(_exchange().question.unsafe_ptr()._mlir_value) + 8 * _exchange().words_read
    _exchange().words_read += (count + 7) >> 3
    return _Bytes(start, count)


def _give_bytes(bytes: _Bytes):
    ref words = _exchange().answer
    var before = len(words)
    words.resize(unsafe_uninit_length=before + ((bytes.length + 7) >> 3))
    (_Address(words.unsafe_ptr()._mlir_value) + 8 * before).copy_from(bytes)


def _is_number[T: AnyType]() -> Bool:
    comptime for dtype in _NUMBERS:
        comptime if T == Scalar[dtype]:
            return True
    return T == Bool


def _is_list[T: AnyType]() -> Bool:
    comptime for dtype in _NUMBERS:
        comptime if T == List[Scalar[dtype]]:
            return True
    return False


def _take_to[T: AnyType](place: _Address):
    comptime if _is_number[T]():
        place.copy_from(_take_bytes(size_of[T]()))
    elif T == String:
        __uninitialized_place[String](place._mlir_value) = String(_copying=_take_bytes(take[Int]()))
    elif _is_list[T]():
        comptime for dtype in _NUMBERS:
            comptime if T == List[Scalar[dtype]]:
                var list = List[Scalar[dtype]](unsafe_uninit_length=take[Int]())
                _Address(list.unsafe_ptr()._mlir_value).copy_from(_take_bytes(len(list) * size_of[Scalar[dtype]]()))
                __uninitialized_place[List[Scalar[dtype]]](place._mlir_value) = list^
    else:
        comptime for i in range(reflect[T].field_count()):
            _take_to[reflect[T].field_at[i].T](place + reflect[T].field_offset[index=i]())


def take[T: AnyType](out value: T):
    __mlir_op.`ownership.initialized`(__address_of(value))
    _take_to[T](_Address(__address_of(value)))


def give_span[dtype: DType, //](values: Span[Scalar[dtype], _]):
    give(len(values))
    _give_bytes(_Bytes(_Address(values.unsafe_ptr()._mlir_value), len(values) * size_of[Scalar[dtype]]()))


def give_text(text: StringSpan):
    give_span(text.as_bytes())


def give[T: AnyType, //](value: T):
    comptime if _is_number[T]():
        _give_bytes(_Bytes(_Address(__address_of(value)), size_of[T]()))
    elif T == String:
        give_text(rebind[String](value))
    elif _is_list[T]():
        comptime for dtype in _NUMBERS:
            comptime if T == List[Scalar[dtype]]:
                give_span(Span(rebind[List[Scalar[dtype]]](value)))
    else:
        comptime for i in range(reflect[T].field_count()):
            give(reflect[T].field_ref[i](value))


def give_error[E: AnyType, //](error: E):
    _exchange().answer.resize(1, 0)
    _exchange().answer[0] = 1
    comptime if conforms_to(E, Writable):
        give_text(String(error))
    else:
        give_text(reflect[E].name())
