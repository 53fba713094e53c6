# test: check
# Values that are moved, lent and captured.
def keep(var items: List[Int]):
    pass


def change(mut items: List[Int]):
    pass


def needs_transfer(var xs: List[Int]):
    keep(xs)  # error: cannot implicitly copy 'xs': 'List[Int]' is not 'ImplicitlyCopyable'
    print(len(xs))


def returns_without_transfer() -> List[Int]:
    var xs = List[Int]()
    return xs  # error: cannot implicitly copy 'xs': 'List[Int]' is not 'ImplicitlyCopyable'


def after_transfer(var xs: List[Int]):
    keep(xs^)
    print(len(xs))  # error: 'xs' is used after its value was transferred


def transfers_borrowed(xs: List[Int]):  # note: to own it, declare it as 'var xs'
    keep(xs^)  # error: cannot transfer out of 'xs': it is not mutable


def transfers_in_loop(var xs: List[Int]):
    for _ in range(2):
        keep(xs^)  # error: 'xs' is used after its value was transferred


def transfers_element(mut rows: List[List[Int]]):
    keep(rows[0]^)  # error: cannot transfer out of 'rows[0]': it is reached through a reference; copy it, or have its owner give it up, as 'pop' does


def lends_borrowed(xs: List[Int]):  # note: to change the caller's value, declare it as 'mut xs', or as 'var xs' to change a copy
    change(xs)  # error: invalid call to 'change': argument 'items' is 'mut', but 'xs' is not mutable


def not_on_every_path(flag: Bool):
    var n: Int
    if flag:
        n = 1
    print(n)  # error: 'n' is used here, but not every path has given it a value


def grows_while_looping(mut xs: List[Int]):
    for x in xs:  # error: a reference into 'xs' is used after 'xs' may have changed
        xs.append(x)  # note: this may move or replace what it refers to


def twice(mut a: List[Int], mut b: List[Int]):
    twice(a, a)  # error: 'a' overlaps 'a' in one call, and the call may change it


def changes_capture():
    var n = 0

    def bump() {imm n}:
        n += 1  # error: cannot assign to 'n': it is not mutable; to change it, capture it as '{mut n}'

    bump()


def forgets_capture():
    var n = 0

    def show():  # note: add it to the capture list, as in '{imm n}'
        print(n)  # error: 'n' belongs to the enclosing function, and 'show' does not capture it

    show()


def dangling() -> Span[Int, ImmStaticOrigin]:
    var xs: List[Int] = [1]
    return Span(xs)  # error: cannot convert 'Span[Int, origin_of(xs)]' to 'Span[Int, ImmStaticOrigin]'


def other_owner(mut a: Int, mut b: Int):
    var p = Pointer(to=a)
    p = Pointer(to=b)  # error: cannot convert 'Pointer[Int, origin_of(b)]' to 'Pointer[Int, origin_of(a)]'


def through_immutable(n: Int, s: String):
    var p = Pointer(to=s)
    p[] = "x"  # error: cannot assign to 'p[]': it is not mutable; the pointer's origin is immutable
