"""The value of a `t"..."` literal."""

from ._utils import _write_pack


struct TString[origin: ImmOrigin, *Ts: Writable](
    TrivialRegisterPassable, Writable
):
    """Text and borrowed values that are formatted only when written."""

    var _parts: __mlir_type.pointer

    @always_inline
    def __init__(out self, *, _parts: __mlir_type.pointer):
        """Borrows the pack of parts at an address, without formatting them."""
        self._parts = _parts

    def write_to(self, mut writer: Some[Writer]):
        _write_pack[*Self.Ts](writer, self._parts, ""._view())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write_string("TString(")
        String(self).write_repr_to(writer)
        writer.write_string(")")


@always_inline
def _make_tstring[*Ts: Writable](*parts: *Ts) -> TString[parts.origin, *Ts]:
    return TString[parts.origin, *Ts](_parts=parts._elements)
