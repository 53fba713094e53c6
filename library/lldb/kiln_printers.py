"""Shows the library's types in lldb. There: command script import kiln_printers.py"""

import os
import runpy

import lldb

values = runpy.run_path(os.path.join(os.path.dirname(__file__), "..", "gdb", "kiln_values.py"))


class Value:
    def __init__(self, own):
        self.own = own.GetNonSyntheticValue()
        self.type_name = own.GetTypeName().split("<")[0]
        self.size = own.GetByteSize()
        self.is_pointer = own.GetType().IsPointerType()

    def number(self):
        return self.own.GetValueAsUnsigned() if self.is_pointer else self.own.GetValueAsSigned()

    def field(self, name):
        field = self.own.GetChildMemberWithName(name)
        return Value(field) if field.IsValid() else None

    def fields(self):
        return [Value(child) for child in self.own.children]

    def at(self, index):
        if not self.is_pointer:
            return Value(self.own.GetChildAtIndex(index))
        element = self.own.GetType().GetPointeeType()
        return Value(self.own.CreateValueFromAddress("", self.number() + index * element.GetByteSize(), element))

    def elements(self, pointer):
        return Value(pointer.own.Cast(self.own.GetType().GetTemplateArgumentType(0).GetPointerType()))

    def bytes(self):
        return self.own.GetData().ReadRawData(lldb.SBError(), 0, self.size)

    def read(self, start, size):
        return self.own.GetProcess().ReadMemory(start, size, lldb.SBError())


def summary(own, _):
    view = values["view_of"](Value(own))
    return view.summary if view else ""


class Parts:
    def __init__(self, own, _):
        self.own = own
        self.view = None

    def update(self):
        self.view = values["view_of"](Value(self.own))

    def num_children(self):
        if self.view is None:
            return self.own.GetNumChildren()
        return self.view.count // 2 if self.view.shape == "mapping" else self.view.count

    def get_child_at_index(self, i):
        if self.view is None:
            return self.own.GetChildAtIndex(i)
        if self.view.shape != "mapping":
            return self._named("value" if self.view.shape == "wrapper" else f"[{i}]", i)
        key = self.view.part(2 * i).own
        return self._named(f"[{key.GetSummary() or key.GetValue() or i}]", 2 * i + 1)

    def _named(self, name, position):
        part = self.view.part(position).own
        return self.own.CreateValueFromData(name, part.GetData(), part.GetType())


def __lldb_init_module(debugger, _):
    names = f"--category kiln --regex '^({'|'.join(values['VIEWS'])})(\\[.*)?$'"
    debugger.HandleCommand(f"type summary add --expand --hide-empty --python-function {__name__}.summary {names}")
    debugger.HandleCommand(f"type synthetic add --python-class {__name__}.Parts {names}")
    debugger.HandleCommand("type category enable kiln")
