"""Fields, methods and comparisons of objects give the same by their quick ways, also once what was remembered has changed."""
import heapq
import math
from collections import namedtuple


def attempt(work):
    try:
        print(work())
    except Exception as error:
        print(type(error).__name__, error)


class Box:
    kind = "plain"

    def __init__(self, size, inner=None):
        self.size, self.inner = size, inner

    def name(self):
        return "first"

    @property
    def double(self):
        return 2 * self.size

    @classmethod
    def label(cls):
        return cls.kind


class Row(list):
    pass


def use(box, row):
    row.extend([box.size])
    return box.name(), box.double + 1, box.size < box.double, Box.label(), Box.kind, (box.name)(), row.pop(), len(row)


# The old function stays alive, and must no longer be found.
box, row, kept = Box(3), Row([0]), Box.name
changes = [
    (Box, "name", lambda self: "second"), (Box, "name", lambda self, word="third": word), (Box, "name", kept),
    (Box, "double", property(lambda self: 0)), (Box, "double", 9), (Box, "kind", "odd"),
    (Box, "label", classmethod(lambda cls: "new")), (Row, "extend", lambda self, items: self.insert(0, "x")),
    (Row, "pop", list.copy), (Row, "pop", list.__len__), (box, "name", lambda: "own"), (box, "size", "text"),
]
for owner, name, value in changes:
    use(box, row), use(box, row)
    setattr(owner, name, value)
    attempt(lambda: use(box, row))


def of_global():
    return thing.pi


for thing in [math, math, type("Fake", (), {"pi": 3}), namedtuple("Pair", "e pi")(1, 2), box, None]:
    attempt(of_global)
    attempt(of_global)
del thing
attempt(of_global)


def unset_owner():
    if box is None:
        local = box
    return 1 + local.size


attempt(unset_owner)


def truth(holder):
    item = holder.inner
    if holder.inner:
        return True, bool(item), 1 if item else 0
    else:
        return False, bool(item), 1 if item else 0


class Amount(float):
    pass


items = [None, Box(0), Row(), Row([0]), Amount(0), Amount(2), namedtuple("Empty", "")(), "", {}, {0}, range(0), b"a"]
for _ in range(2):
    print([truth(Box(0, item)) for item in items])
    Row.__bool__ = lambda self: len(self) == 0


class Shy:
    def __init__(self, name):
        self.name = name

    def __lt__(self, other):
        print(self.name, "<", other.name)
        return NotImplemented

    def __gt__(self, other):
        print(self.name, ">", other.name)
        return NotImplemented if self.name == "c" else "yes"

    def __eq__(self, other):
        print(self.name, "==", other.name)
        return NotImplemented


a, b, c = map(Shy, "abc")
for work in [lambda: a < b, lambda: a < c, lambda: a == b, lambda: a == a, lambda: a != b, lambda: heapq.heappush([a], b)]:
    attempt(work)


def kind_of(value):
    return isinstance(value, int), isinstance(value, Wanted)


for Wanted in [Box, list, (str, Row), 5]:
    attempt(lambda: [kind_of(value) for value in (True, box, row, "", True)])
Wanted = int = str
print(kind_of(1), kind_of(""))
del int
isinstance = lambda value, wanted: "mine"
print(kind_of(1))
del isinstance, Wanted
attempt(lambda: kind_of(1))


class Crate(Box):
    def name(self):
        return super(Crate, self).name(), super(Crate, self).kind, super(Crate, Crate).label()

    def wrong(self, first, second):
        return super(first, second).name()


print(Crate(1).name())
for pair in [(Crate, box), (1, box), (Box, box), (Crate, Crate(1))]:
    attempt(lambda: Crate(1).wrong(*pair))


class Bag:
    def get(self, key, default="none"):
        return key, default

    def pop(self):
        return "popped"

    def add(self, item):
        return "added"


for owner in [{"ab": 1, 1: 2}, {"ab": 1}, [1], [], {1}, {2}, frozenset(), Bag(), Bag()]:
    for work in [lambda: owner.get("a" + owner.__class__.__name__[:0] + "b"), lambda: owner.get(1.0, 0), lambda: owner.get([]),
                 lambda: owner.pop(), lambda: (owner.add(True), owner.add((1, 2))), lambda: owner.add([])]:
        attempt(work)

# A sum of lists is a new list, and leaves alone what something else holds.
shared = [[1], "a"]
before = id(shared)
both = shared + shared[:1] + [2] + shared
shared = shared + [3]
print(both, shared, id(shared) == before, both[0] is both[2], [] + [])
for _ in range(2):
    constants = [1, "b", None]
    constants.append(len(constants))
    print(constants)

sets = [set(), {1}, {1.0}, frozenset({1, 2}), {(0, -1)}, {(0, -2)}, set(range(200)), set(range(199)) | {-5}, set(range(201))]
for left in sets:
    print(*[f"{left < right:d}{left <= right:d}{left == right:d}{left != right:d}{left >= right:d}{left > right:d}" for right in sets])

print(sorted([2**70, -5, -(2**70), 2**64, 7, -(2**65), 0.5, True]), min(3, 2**70), max(3, -(2**70)))
print(list(map(int, ["7", "042", " 5", "-3", 2.9, True])), list(map(str, [0, 10, -1, True, 2**70, "a"])))
print("".join(["a"] * 20), "".join(["a", "é", "b"]), "".join(["a", "", "bc"]), "x" * 17, "é" * 2, 7.5 % -2, -7.5 // 2)
attempt(lambda: 1.5 % 0)


def noisy(item):
    print("key", item, end="; ")
    return item


print(list(heapq.merge([1, 4, 5, 6], [2, 3], key=noisy)), list(heapq.merge([3, 1], [3.0, 2, 1.0], reverse=True)))


def one(owner):
    return 1


class Redone:
    of_class, alone = classmethod(one), staticmethod(one)


for _ in range(2):
    print([(Redone.of_class(), Redone.alone(0)) for _ in range(2)])
    for name in ["of_class", "alone"]:
        Redone.__dict__[name].__init__(lambda owner: 2)
