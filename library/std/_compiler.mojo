"""The library names that the compiler knows. Their shapes are fixed by docs/internals/library-interface.md."""

from std._deprecated import __struct_field_ref
from std.builtin._simd_type import _SIMDType
from std.builtin._startup import _start
from std.builtin.bool import Bool
from std.builtin.builtin_slice import ContiguousSlice, Slice
from std.builtin.coroutine import Coroutine, RaisingCoroutine
from std.builtin.debug_assert import _stop, debug_assert
from std.builtin.device_passable import _PassesAsBytes
from std.builtin.dtype import DType
from std.builtin.error import Error
from std.builtin.float_literal import FloatLiteral
from std.builtin.inline_level import InlineLevel
from std.builtin.int import Byte, Int
from std.builtin.int_literal import IntLiteral
from std.builtin.none import Never, NoneType
from std.builtin.parameter_lists import ParameterList, TypeList
from std.builtin.simd import Scalar
from std.builtin.string_literal import StringLiteral
from std.builtin.tuple import Tuple
from std.builtin.variadics import VariadicList, VariadicPack
from std.collections.array import Array
from std.collections.dict import Dict, StringDict
from std.collections.list import List
from std.collections.set import Set
from std.collections.string import StaticString, String
from std.collections.string.string_span import _static_text
from std.ffi._global import _global_alloc
from std.format import Writable
from std.format._specified import _specified_field
from std.format.tstring import _make_tstring
from std.iter import StopIteration
from std.memory import AddressSpace
from std.origin import Origin, _named_interior
from std.testing.suite import _ModuleFunctions
from std.traits.conversion import Boolable
from std.traits.lifecycle import (
    AnyType,
    Copyable,
    Deinitable,
    ImplicitlyCopyable,
    Movable,
    RegisterPassable,
    TrivialRegisterPassable,
)
