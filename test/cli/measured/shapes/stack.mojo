"""A stack of any movable type."""


struct Stack[T: Copyable & Deinitable](Sized):
    var items: List[Self.T]

    def __init__(out self):
        self.items = []

    def __len__(self) -> Int:
        return len(self.items)

    def push(mut self, var item: Self.T):
        """Puts an item on top."""
        self.items.append(item^)

    def pop(mut self) raises -> Self.T:
        if len(self) == 0:
            raise Error("the stack is <empty>")
        return self.items.pop()


def largest[T: Comparable & Copyable & Deinitable](stack: Stack[T]) -> T:
    var best = stack.items[0].copy()
    for item in stack.items:
        if item > best:
            best = item.copy()
    return best^
