"""One line of code that meets objects of many classes, or objects whose attributes live in a dict."""
from abc import ABC
from functools import total_ordering
from operator import attrgetter, itemgetter


class Base:
    def __init__(self, value):
        self.value = value
        self.twice = 2 * value

    def describe(self):
        return "base", self.value

    @property
    def size(self):
        return self.value + 100


def read(things):
    print([(thing.value, thing.twice, thing.code, thing.size, thing.describe()) for thing in things])


def bump(things):
    for thing in things:
        thing.value += 1
        thing.extra = thing.value


for count in 9, 140:
    kinds = [type(f"Kind{at}", (Base,), {"code": at}) for at in range(count)]
    for _ in range(3):
        things = [kind(kind.code) for kind in kinds]
        bump(things)
    print(sum(thing.extra + thing.twice for thing in things * 3))
    things = things[:9]
    read(things * 2)
    kinds[0].code = "changed"
    kinds[1].describe = lambda self: "own"
    kinds[2].twice = property(lambda self: "property")
    things[3].describe = lambda: "field"
    things[4].code = "hidden"
    kinds[5].__setattr__ = lambda self, name, value: print("refused", name)
    del things[6].extra
    bump(things)
    read(things * 2)

plain, moved = Base(1), Base(2)
Base.code = 0
attributes = moved.__dict__
for change in {}, {"value": 5}, {"size": "ignored"}, {"describe": lambda: "from the dict"}, {"code": 7}:
    attributes.update(change)
    bump([plain, moved])
    read([plain, moved])
print(sorted(attributes), attributes["extra"])
for attempt in "moved.size = 1", "moved.absent", "moved.absent()":
    try:
        exec(attempt)
    except AttributeError as error:
        print(error)

moved.inner = plain
getter = attrgetter("inner.size", "value")
print(getter(moved), getter, sorted(things, key=attrgetter("size"), reverse=True)[0].size)
plain.value = 50
print(getter(moved), sorted([(2, "a"), (1, "b")], key=itemgetter(0)))
try:
    getter(plain)
except AttributeError as error:
    print(error)


class Shape(ABC):
    pass


by_class = {int: "int", Base: "base", Shape: "shape", (Base, str): "pair"}
print([by_class.get(key) for key in (type(1), type(plain), Shape, (Base, str), float)])
print(hash(Base) == object.__hash__(Base), isinstance(plain, Shape), isinstance(plain, Shape))
Shape.register(Base)
print(isinstance(plain, Shape), isinstance(1, Shape))


@total_ordering
class Rank:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        return self.rank < other.rank


print(Rank(1) >= Rank(2))
Rank.__lt__ = lambda self, other: False
print(Rank(1) >= Rank(2))


def noisy():
    try:
        yield
    finally:
        print("closed")


Rank.waiting = noisy()
next(Rank.waiting)
del Rank.waiting
print("deleted")
