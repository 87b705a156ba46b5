# Values on both sides of each border between a quick way and the general one.
import math
from collections import OrderedDict, deque
from itertools import count


def attempt(work):
    try:
        return work()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def short_and_long_text():
    for start in ("", "abcdefghijklmn", "abcdefghijklmé", "a\0"):
        text = start
        for more in ("x", "\0", "é", "yz"):
            text += more
            rebuilt = "".join(list(text))
            print(ascii(text), len(text), text == rebuilt, rebuilt in {text}, ascii(text[1:-1]), ascii(text[::-1]))
            print(text < text + "\0", text.swapcase() == text.upper(), sorted(text) == sorted(list(text)))
    print([str(number) for number in (0, 9, 10, -7, 10**8 - 1, 10**8, 10**15 - 1, 10**15)])
    print([attempt(lambda: int(text)) for text in ("7", "007", "9" * 18, "9" * 19, "9" * 40, " 1", "1_0", "1a", "")])


def large_ints_are_not_changed_behind_a_name():
    first = second = 2**64
    first += 1
    first *= -3
    third = second + second - 2**65 + 5
    print(first, second, third, (2**64 + 7) // 2**10 // 2**10, sum([second, 1, second, -second]), second)
    divisor = 7**2000
    for quotient in (1, 9, 2**70):
        for remainder in (0, 1, divisor - 1):
            print(divmod(divisor * quotient + remainder, divisor) == (quotient, remainder), end=" ")
    print()
    print([attempt(lambda: pow(*three)) for three in ((3, -1, 7), (-3, -2, 7), (2, -1, 4), (5, -1, 1), (-2, 3, 5), (3, -1, -7))])
    print(pow(3, -1, 2**63 - 1), math.prod([2**40, 2**40, 3]), math.prod([2, 0.5]), str(7**100), str(-(10**45)))
    print([divmod(left, right) for left in (10**25 + 3, -(10**25) - 3, 2**63) for right in (1, 10, -10, 2**63 - 1)])


GRID = [[1, 2], (3, 4), "ab", "é!", {0: "zero", -1: "minus"}]


def items_by_variables():
    grid = GRID
    for y in (0, 1, 2, 3, 4, -1, 5, True):
        for x in (0, 1, 2):
            try:
                print(grid[y][x - 1], GRID[y][x - 1], end=" ")
            except LookupError as error:
                print(repr(error), end=" ")
        print(grid[y - 1], GRID[-2][0])


def keys_that_share_a_hash():
    cells = {(x, y): x * y for x in (-1, -2) for y in (-1, -2)}
    cells[-2, -2] += 10
    print(cells, (-2, -1) in set(cells), (-2, 0) in cells, {-1: "a", -2: "b"}[-2])
    tables = [{"a": 1, "a": 2, 1: 0, True: 3} for _ in range(2)]
    tables[0]["b"] = 0
    print(tables)


def sequences_compared():
    nan = math.nan
    for length in (2, 32, 33):
        left, right = [0] * length + [1], [0] * length + [2]
        print(left == right, left < right, tuple(left) >= tuple(right), right in [left, list(right)], [nan] == [nan])


def collections():
    order = OrderedDict.fromkeys([1, 2, 3, 4])
    order.move_to_end(1.0)
    order.move_to_end(4, last=False)
    print(list(order), order.popitem(last=False), order.popitem(), attempt(lambda: order.move_to_end(9)))
    queue = deque([1, 2.0, 3], maxlen=4)
    queue.extendleft(reversed([7, 8]))
    print(tuple(queue), queue[-1], queue.index(2), attempt(lambda: queue[4]), next(count(True)))
    print([each.isdisjoint({1}) for each in ({1}, frozenset([2]), {2}, frozenset([1]))])
    keys = {1, 2}
    walk = iter(keys)
    keys.add(3)
    print(attempt(lambda: next(walk)), keys.remove(3), attempt(lambda: next(walk)))


def a_loop_lets_go_before_its_else():
    def started():
        def closing():
            try:
                yield
            finally:
                print("closed")

        generator = closing()
        next(generator)
        return generator

    for _ in [started(), 0]:
        pass
    else:
        print("else")


short_and_long_text()
large_ints_are_not_changed_behind_a_name()
items_by_variables()
keys_that_share_a_hash()
sequences_compared()
collections()
a_loop_lets_go_before_its_else()
