# test: check
def run[F: def() -> Int](f: F) -> Int: return f()
def pointer(f: def() thin -> Int): pass

def captures(fixed: Int, var xs: List[Int]):
    var count = 0

    def no_list() -> Int:
        return count  # error: 'count' belongs to the enclosing function, and 'no_list' does not capture it

    def not_listed() {imm fixed} -> Int:
        return fixed + count  # error: does not capture it

    def read_only() {imm count}:
        count += 1  # error: it is not mutable

    def of_immutable() {mut fixed}: pass  # error: cannot capture 'fixed' with 'mut'
    def by_default() {mut}: fixed = 1  # error: it is not mutable
    def of_nothing() {imm missing}: pass  # error: there is no variable 'missing' to capture

def moved_in(var xs: List[Int]):
    def owner() {var xs^} -> Int:
        return len(xs)
    print(len(xs))  # error: 'xs' is used after its value was transferred

def outlived(var xs: List[Int]):
    def size() {imm xs} -> Int:
        return len(xs)
    var other = xs^
    print(size())  # error: after its value was transferred

def copied_in(var xs: List[Int]):
    def size() {var xs} -> Int:
        return len(xs)
    print(len(xs), size())

def signatures(n: Int):
    def closure() {imm n} -> Int: return n
    def raising() raises {imm n} -> Int: return n
    def other_result() {imm n} -> String: return ""

    _ = run(closure)
    _ = run(raising)  # error: does not conform
    _ = run(other_result)  # error: does not conform
    pointer(closure)  # error: expects 'def() thin -> Int'
    pointer(lambda () -> Int: 1)
    pointer(lambda () -> Int: n)  # error: expects 'def() thin -> Int'
    comptime early = lambda () -> Int: n  # error: not known at compile time
    var no_result = lambda (x: Int): x  # error: this lambda declares no result, but returns 'Int'
    var closed = lambda () {} -> Int: n  # error: does not capture it

def escapes(n: Int) -> def() -> Int:  # error: is a trait, not a type
    pass

struct HoldsClosure:
    var f: def() -> Int  # error: is a trait, not a type

def top_level() {imm}: pass  # error: only a nested function can have a capture list
