"""What the compiler tells those who write Python, or an older Mojo. It reads these texts, and never checks them.

| Name | The mistake |
|---|---|
| `name` | An unknown name. |
| `import name` | An unknown module. |
| `Type.member` | An unknown member. |
| `Type as Other`, `Type as _` | A value that does not convert. |
| `Type % _`, `Type + _` | An operator that does not apply. `+` stands for any. |
| `Type()` | A constructor that does not take these arguments. |
| `Type[-1]` | A negative literal as an index or a bound. The text is the length. |

A text that is one name is offered in place of the wrong one. In any other, `{}` stands for the value as it was written.
"""

# Python's built-in names.
comptime bool = "Bool"
comptime dict = "Dict"
comptime float = "Float64"
comptime int = "Int"
comptime list = "List"
comptime str = "String"
comptime tuple = "Tuple"
comptime true = "True"
comptime false = "False"
comptime null = "None"
comptime this = "self"
comptime Exception = "Error"
comptime IndexError = "Error"
comptime KeyError = "Error"
comptime NotImplementedError = "Error"
comptime RuntimeError = "Error"
comptime TypeError = "Error"
comptime ValueError = "Error"
comptime bytes = "bytes are a 'List[Byte]', or a 'Span[Byte, _]' of someone else's"
comptime isinstance = "types are known at compile time: write 'comptime if T == Int', or 'value.isa[Int]()' for a 'Variant'"
comptime set = "write 'Set', after 'from std.collections import Set'"
comptime sorted = "copy the list, and sort that in place: 'var ys = xs.copy()', then 'sort(ys)'"
comptime sum = "add the elements up in a loop"
comptime super = "a struct inherits from nothing; give it a field of the other struct, or share methods through a trait"
comptime type = "write 'type_of(value)', which is known at compile time"
comptime `__name__` = "a program starts at 'def main():', which needs no call"

# Names that Mojo has given up.
comptime AnyTrivialRegType = "TrivialRegisterPassable"
comptime CollectionElement = "Copyable"
comptime DynamicVector = "List"
comptime ExplicitlyCopyable = "Copyable"
comptime Formatter = "Writer"
comptime Reference = "Pointer"
comptime StringRef = "StringSpan"
comptime DTypePointer = "write 'Pointer[Scalar[dtype], origin]'"
comptime constrained = "write 'comptime assert condition, message'"
comptime `import tensor` = "Mojo no longer has it; use 'TileTensor' or 'LayoutTensor' from 'layout'"
comptime `import buffer` = "Mojo no longer has it; use 'TileTensor' or 'LayoutTensor' from 'layout'"
comptime `Pointer.alloc` = "write 'unsafe_alloc[T](count)', from 'std.memory'"
comptime `Pointer.address_of` = "write 'Pointer(to=value)'"
comptime `List()` = "for a list of these elements, write 'var xs: List[T] = [a, b]'"

comptime `List.push` = "append"
comptime `List.push_back` = "append"
comptime `List.add` = "append"
comptime `List.sort` = "write 'sort({})'"
comptime `List.remove` = "write '{}.pop({}.index(value))'"
comptime `List.size` = "write 'len({})'"
comptime `List.length` = "write 'len({})'"
comptime `Dict.size` = "write 'len({})'"
comptime `Dict.has_key` = "write 'key in {}'"
comptime `String.size` = "write '{}.byte_length()' or '{}.count_codepoints()'"
comptime `String.length` = "write '{}.byte_length()' or '{}.count_codepoints()'"
comptime `String.encode` = "write '{}.as_bytes()'"

comptime `Optional as _` = "write '{}.value()' once you know that it holds one, or '{}.or_else(default)'"
comptime `NoneType as _` = "only an 'Optional' can be 'None', as in 'var x: Optional[Int] = None'"
comptime `DType as _` = "the type of one such number is 'Scalar[{}]'"
comptime `List as List` = "convert each element, as in '[T(x) for x in {}]'"

comptime `Optional + _` = "write '{}.value()' once you know that it holds one, or '{}.or_else(default)'"
comptime `String % _` = "put values into text with 't\"{count} items\"' or 'String(count, \" items\")'"

comptime `Array[-1]` = "len({})"
comptime `List[-1]` = "len({})"
comptime `Span[-1]` = "len({})"
comptime `String[-1]` = "{}.byte_length()"
comptime `StringSpan[-1]` = "{}.byte_length()"
