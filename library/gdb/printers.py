"""Shows the library's types in gdb. An executable that is built with `-g` names this file."""

import os
import runpy

import gdb

view_of = runpy.run_path(os.path.join(os.path.dirname(__file__), "kiln_values.py"))["view_of"]


class Value:
    def __init__(self, own):
        self.own = own
        self.type_name = own.type.name or str(own.type)
        self.size = own.type.sizeof
        self.is_pointer = own.type.code == gdb.TYPE_CODE_PTR

    def number(self):
        return int(self.own)

    def field(self, name):
        return Value(self.own[name])

    def fields(self):
        return [Value(self.own[field]) for field in self.own.type.fields()]

    def at(self, index):
        return Value(self.own[index])

    def elements(self, pointer):
        return Value(pointer.own.cast(self.own.type.template_argument(0).pointer()))

    def bytes(self):
        return self.read(int(self.own.address), self.size)

    def read(self, start, size):
        return bytes(gdb.selected_inferior().read_memory(start, size))


class TextPrinter:
    def __init__(self, view):
        self.view = view

    def to_string(self):
        return self.view.summary


class PartsPrinter(TextPrinter):
    def children(self):
        return ((f"[{i}]", self.view.part(i).own) for i in range(self.view.count))

    def display_hint(self):
        return "map" if self.view.shape == "mapping" else "array"


def find_printer(value):
    view = view_of(Value(value))
    return view and (TextPrinter if view.shape == "text" else PartsPrinter)(view)


(gdb.current_objfile() or gdb).pretty_printers.append(find_printer)
