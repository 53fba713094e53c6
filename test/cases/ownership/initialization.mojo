# test: check
def consume(var text: String):
    pass


def transferred_on_one_branch(flag: Bool, var text: String):
    if flag:
        consume(text^)  # note: transferred here
    print(text)  # error: 'text' is used after its value was transferred


def refilled_before_use(var text: String):
    consume(text^)
    text = "again"
    print(text)


def transferred_in_a_loop(var text: String):
    for _ in range(2):
        consume(text^)  # error: 'text' is used after its value was transferred


def set_on_one_branch(flag: Bool) -> Int:
    var count: Int
    if flag:
        count = 1
    return count  # error: 'count' is used here, but not every path


def set_on_both_branches(flag: Bool) -> Int:
    var count: Int
    if flag:
        count = 1
    else:
        count = 2
    return count


def left_empty(mut text: String):  # error: 'text' has been transferred, and must have a value again
    consume(text^)


def dangling(var items: List[Int]) -> Int:
    var view = Span(items)
    var moved = items^
    return view[0] + len(moved)  # error: 'items' is used through a reference after its value was transferred


struct Half:
    var first: String
    var second: String

    def __init__(out self):  # error: 'self.second' is not initialized when the function returns
        self.first = "only"
