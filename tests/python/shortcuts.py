"""Shortcuts that remember an answer must give it up when the program changes what it rested on."""
import random


def describe(first, second=2, third=3):
    return first, second, third


for attempt in (
    lambda: describe(1, third=4),
    lambda: describe(third=4, first=1),
    lambda: describe(1, first=1),
    lambda: describe(second=1),
    lambda: describe(1, 2, 3, third=4),
    lambda: describe(1, fourth=4),
    lambda: describe(third=print("third"), first=print("first")),
):
    try:
        print(attempt())
    except TypeError as error:
        print(error)


class Shape:
    @property
    def size(self):
        return 1

    def __call__(self, by=1):
        return "called", by


def size_of(shape):
    return shape.size


shape = Shape()
print(size_of(shape), size_of(shape), shape(), shape(by=2))
Shape.size = property(lambda self: 2)
print(size_of(shape), size_of(shape))
Shape.size = 3
print(size_of(shape))
shape.size = 4
print(size_of(shape), size_of(shape))
Shape.size = property(lambda self: 5)
print(size_of(shape))


class Slip(Exception):
    show = Exception.__repr__


def show(slip):
    return slip.show()


slip = Slip(1)
print(show(slip), show(slip))
Slip.show = lambda self: "replaced"
print(show(slip))


class Wide:
    def __init__(self, count):
        for number in range(count):
            setattr(self, f"field{number}", [number])


for count in (2, 7, 4, 60):
    wide = Wide(count)
    wide.field1 = wide.last = count
    print(wide.field0, wide.field1, wide.last, len(vars(wide)), wide.last)

random.seed(5)
table, members = {}, set()
for turn in range(3000):
    key = random.randrange(1 + turn % 200 // 8)
    if random.random() < 0.5:
        table[key] = turn
        members.add(key * 8)
    else:
        table.pop(key, None)
        members.discard(key * 8)
    if turn % 149 == 0:
        print(table, members, key in table, key * 8 in members)

items = ["a", "b", "-"]
print(*items, sep=items.pop())

nan = float("nan")
print((nan, 1) == (nan, 1), (1, 2) == (1.0, 2), tuple(range(20)) == tuple(range(20)), (1, 2) != (1, 2, 3))
print(max(nan, 1.0), max(1.0, nan), min(2, 1, 3), max(1, 2.5), min(0.0, -0.0), sum([True, 2, True]))
print(0 <= 1 < 2, 2 < 1 < print("never"), 1 < 2 == 2.0 < 3, 0.5 < 1, 2.0**53 == 2**53 + 1)
print("a,,é,".split(","), "".split(","), list(reversed("aé")), [c for c in "aéb"], "é" + "a", "a" + "é")
