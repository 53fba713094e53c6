"""The collections. `Array` and `BitSet` have a fixed size."""

from std.builtin.sort import partition
from std.collections import BinaryHeap, Counter, Deque, LinkedList, Set
from std.collections.interval import IntervalTree

from trial import Trial, use


def is_less(a: Int, b: Int) -> Bool:
    return a < b


def difference(value: Int) -> Int:
    return value - 1


def lists(mut trial: Trial) raises:
    var n = trial.size
    var items, twin = List(range(n)), List(range(n))
    while trial.of("List: append, insert, pop, at the end"):
        var xs = List[Int]()
        for i in range(n):
            xs.append(i)
            xs.insert(len(xs), i)
        for _ in range(n):
            use(xs.pop(), xs.pop(len(xs) - 1))
    while trial.of("List: extend, +=, resize, shrink, a little at a time"):
        var xs = List[Int]()
        for i in range(n):
            xs.extend(items[:2])
            xs += [i]
            xs.resize(len(xs) + 2, 0)
            xs.shrink(len(xs) - 1)
        use(xs)
    while trial.of("List: reserve, one more each time"):
        var xs = List[String]()
        for i in range(n):
            xs.reserve(i + 1)
            xs.append("a")
        use(xs)
    while trial.of("List: [], slices, swap_elements, unsafe_get, unsafe_set, capacity, byte_length"):
        for i in range(n):
            items.swap_elements(i, i)
            items.unsafe_set(i, items.unsafe_get(i))
            use(items[i], items[i:], items.capacity(), items.byte_length())
    while trial.of("List: copy, +, *, [::], reverse, clear, insert and pop at the front"):
        var xs = items + items * 2 + items[::-2]
        xs.reverse()
        xs.insert(0, xs.pop(0))
        xs.clear()
        use(xs)
    while trial.of("List: index, try_index, count, in, ==, hash, String"):
        use(items.index(n - 1), items.try_index(n), items.count(0), n in items, items == twin, hash(items), String(items))
    while trial.of("Span: fill, copy_from, reverse, binary_search_by"):
        var xs = items.copy()
        Span(xs).fill(1)
        Span(xs).reverse()
        Span(xs).copy_from(items)
        use(Span(xs).binary_search_by[difference]())
    var patterns: List[List[Int]] = [items.copy(), items[::-1], [i * 7919 % n for i in range(n)], [i % 3 for i in range(n)]]
    patterns.append([min(i, n - i) for i in range(n)])
    while trial.of("sort, stable or by a function"):
        for pattern in patterns:
            var a, b, c = pattern.copy(), pattern.copy(), pattern.copy()
            sort(a)
            sort[stable=True](b, is_less)
            sort(c, is_less)
            use(a, b, c)
    while trial.of("partition"):
        for pattern in patterns:
            var xs = pattern.copy()
            partition(xs, n // 2, is_less)
            use(xs)


def first_key(table: Dict[Int, Int]) raises -> Int:
    for key in table:
        return key
    raise Error("empty")


def dictionaries(mut trial: Trial) raises:
    var n = trial.size
    var table = {i: i for i in range(n)}
    while trial.of("Dict: []=, [], in, get, find, insert, setdefault, with keys far apart"):
        var d = Dict[Int, Int]()
        for i in range(n):
            d[i << 32] = i
            use(d.insert(i << 20, i), d.setdefault(i, i))
            use(d[i], -i in d, d.get(i), d.find(i))
    while trial.of("Dict: pop, popitem, and the first and last keys that remain"):
        var d = table.copy()
        for i in range(1, n // 2):
            use(d.pop(i), d.popitem())
            use(d.keys().bounds(), first_key(d))
    while trial.of("Dict: evicting the oldest"):
        var d = table.copy()
        for i in range(n):
            d[n + i] = d.pop(first_key(d))
    while trial.of("Dict: walking a table that has been nearly emptied"):
        var d = table.copy()
        for i in range(1, n - 1):
            _ = d.pop(i)
        for _ in range(n):
            use(List(d.keys()), d.copy())
    while trial.of("Dict: clear of a table that has been large"):
        var d = table.copy()
        for i in range(n):
            d.clear()
            d[i] = i
    while trial.of("Dict: update, |=, with a small one"):
        var d = table.copy()
        for i in range(n):
            d.update({i: 0})
            d |= {-i: 0}
    while trial.of("Dict: keys, values, items, take_items, fromkeys, |, ==, hash, String"):
        var d = table | Dict[Int, Int].fromkeys(List(table.keys()), 0)
        use(List(d.values()), List(d.items()), d == table, hash(d), String(d))
        use(d.take_items())
    var large, small = Set(List(range(n))), Set[Int](1, -1)
    while trial.of("Set: add, insert, in, remove, discard, pop, clear"):
        var s = Set[Int]()
        for i in range(n):
            s.add(i)
            use(s.insert(-i - 1), i in s)
        for i in range(n // 2):
            s.remove(i)
            s.discard(i)
            use(s.pop())
        s.clear()
    while trial.of("Set: isdisjoint, issubset, issuperset, intersection, with a small one"):
        for _ in range(n):
            use(large.isdisjoint(small), large.issubset(small), large.issuperset(small))
            use(large.intersection(small), small.intersection(large), small.difference(large))
    while trial.of("Set: update, difference_update, symmetric_difference_update, with a small one"):
        var s = large.copy()
        for _ in range(n):
            s.update(small)
            s.difference_update(small)
            s.symmetric_difference_update(small)
    while trial.of("Set: union, difference, symmetric_difference, intersection_update, ==, hash, String"):
        var s = large.union(large).symmetric_difference(small)
        s.intersection_update(large)
        use(s.difference(large), s == large, hash(s), String(s))
    var counts, few = Counter(List(range(n))), Counter[Int](1, 2)
    while trial.of("Counter: [], get, pop, popitem, update, subtract, with a small one"):
        var c = counts.copy()
        for i in range(n // 2):
            c[i] += c.get(i, 0)
            c.update(few)
            c.subtract(few)
            use(c.pop(i, 0), c.popitem())
    while trial.of("Counter: total, most_common, elements, le, lt, ge, gt, +, -, &, |"):
        use(counts.total(), counts.most_common(n), counts.elements())
        use(counts.le(counts), counts.lt(counts), counts.ge(counts), counts.gt(counts))
        use(counts + counts, counts - few, counts & counts, counts | counts, -counts)


def queues(mut trial: Trial) raises:
    var n = trial.size
    var deque = Deque(elements=List(range(n)))
    while trial.of("Deque: append, appendleft, pop, popleft, peek, peekleft, []"):
        var d = Deque[Int]()
        for i in range(n):
            d.append(i)
            d.appendleft(i)
            use(d.peek(), d.peekleft(), d[i])
        for _ in range(n):
            use(d.pop(), d.popleft())
    while trial.of("Deque: going to and fro where it grows"):
        var d = Deque(elements=List(range(n)))
        while len(d) & (len(d) + 1) != 0:
            d.append(0)
        for i in range(n):
            d.append(i)
            d.append(i)
            use(d.pop(), d.pop())
    while trial.of("Deque: extend, extendleft, insert, remove, rotate, near the ends"):
        var d = deque.copy()
        for i in range(n):
            d.extend([i])
            d.extendleft([i])
            d.insert(1, -1)
            d.insert(len(d) - 1, i)
            d.remove(-1)
            d.rotate(-2)
    while trial.of("Deque: reverse, clear, index, count, in, +, *, ==, hash, String"):
        var d = deque + deque * 2
        d.reverse()
        d.rotate(100 * n + 1)
        use(d.index(0), d.count(0), n in d, d == d.copy(), hash(d), String(d))
        d.clear()
    while trial.of("LinkedList: append, prepend, insert, extend, get_nth, pop, maybe_pop, near the ends"):
        var xs = LinkedList[Int]()
        for i in range(n):
            xs.append(i)
            xs.prepend(i)
            xs.insert(len(xs) - 1, i)
            xs.extend([i])
            use(xs.get_nth(len(xs) - 1))
        for _ in range(n):
            use(xs.pop(), xs.pop(0), xs.maybe_pop())
    while trial.of("LinkedList: reverse, clear, index, count, in, ==, hash, String"):
        var xs = LinkedList[Int]()
        for i in range(n):
            xs.append(i)
        xs.reverse()
        use(xs.index(0), xs.count(0), n in xs, xs == xs.copy(), hash(xs), String(xs))
        xs.clear()
    while trial.of("BinaryHeap: push, peek, pop, clear"):
        var heap = BinaryHeap[Int]()
        for i in range(n):
            heap.push(i)
        for _ in range(n):
            use(heap.peek())
            use(heap.pop())
        heap.clear()
    while trial.of("IntervalTree: insert, search, depth, in order"):
        var tree = IntervalTree[Int, Int]()
        for i in range(n):
            tree.insert((i, i + 2), i)
        for i in range(n):
            use(tree.search((i, i + 1)))
        use(tree.depth())
