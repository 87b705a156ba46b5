from abc import ABC, ABCMeta, abstractmethod
from collections import Counter, deque
from collections.abc import *
from dataclasses import dataclass

from showing import show_each


class Shape(ABC):
    @abstractmethod
    def area(self):
        return "from the base"

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    @abstractmethod
    def unit(cls): ...

    def describe(self):
        return self.name, self.area()


class Half(Shape):
    name = "half"

    @classmethod
    def unit(cls):
        return cls()


@dataclass
class Square(Half):
    side: int = 1

    def area(self):
        return self.side**2, super().area()


class Drawable(metaclass=ABCMeta):
    @staticmethod
    @abstractmethod
    def draw(): ...


@Drawable.register
class Sprite:
    pass


class Unchecked:
    @abstractmethod
    def anything(self): ...


class Countdown(Iterator[int]):
    def __init__(self, left):
        self.left = left

    def __next__(self):
        self.left -= 1
        if self.left < 0:
            raise StopIteration
        return self.left


class Row(MutableSequence):
    def __init__(self, items):
        self.items = list(items)

    def __getitem__(self, at):
        return self.items[at]

    def __setitem__(self, at, item):
        self.items[at] = item

    def __delitem__(self, at):
        del self.items[at]

    def __len__(self):
        return len(self.items)

    def insert(self, at, item):
        self.items.insert(at, item)


class Table(MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key.lower()]

    def __setitem__(self, key, value):
        self.data[key.lower()] = value

    def __delitem__(self, key):
        del self.data[key.lower()]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)

    def __repr__(self):
        return f"Table{self.data}"


class Bag(MutableSet):
    def __init__(self, items=()):
        self.items = list(dict.fromkeys(items))

    def __contains__(self, item):
        return item in self.items

    def __iter__(self):
        return iter(self.items)

    def __len__(self):
        return len(self.items)

    def add(self, item):
        self.items += [item] * (item not in self)

    def discard(self, item):
        self.items = [kept for kept in self.items if kept != item]

    def __repr__(self):
        return f"Bag{self.items}"


def shape_of(value):
    match value:
        case [first, *_]:
            return "starts with", first
        case {"a": found}:
            return "has", found


kinds = [Hashable, Callable, Sized, Container, Iterable, Reversible, Iterator, Generator, Collection, Sequence]
kinds += [MutableSequence, Set, MutableSet, Mapping, MutableMapping, KeysView, ValuesView, ItemsView]
values = [1, 1.5, None, "", b"", [], (), {}, set(), frozenset(), range(1), deque(), Counter(), {}.keys(), {}.values()]
values += [{}.items(), iter([]), (x for x in ""), map(abs, []), len, shape_of, int, Sprite(), Row(""), Table(), Bag()]
for value in values:
    print(type(value).__name__, *[kind.__name__ for kind in kinds if isinstance(value, kind)])

LINES = """
Shape()
Half()
Drawable()
Square(3).describe(), Square.unit(), isinstance(Square(), Shape), issubclass(Half, ABC), isinstance(1, Shape)
sorted(Shape.__abstractmethods__), Square.__abstractmethods__, type(Shape), Shape, ABC, Square.__mro__
isinstance(Sprite(), Drawable), issubclass(Sprite, Drawable), issubclass(Sprite, Shape), Unchecked().anything()
Drawable.register(1)
issubclass(1, Shape)
Sequence()
MutableMapping()
Iterable[int], Callable, Mapping[str, list[int]], Sequence[int] | None
list(Countdown(3)), isinstance([], Countdown), issubclass(list, Sequence), issubclass(dict, Sequence)
r = Row("abca"); list(r), list(reversed(r)), "b" in r, r.count("a"), r.index("a", 1), r.index("c", -3, -1), shape_of(r)
r.index("z")
r.append("d"); r.extend("ef"); r += "g"; r.remove("a"); r.reverse(); r.pop(), r.pop(0), r.items
r.extend(r); n = len(r); r.clear(); n, r.items, bool(r)
t = Table(); t.update({"A": 1}, B=2); t.update([("C", 3)]); t, "a" in t, "z" in t, t.get("B"), t.get("z", 0), shape_of(t)
t.keys(), list(t.values()), list(t.items()), ("a", 1) in t.items(), 2 in t.values(), len(t.items()), t.keys() & {"a"}
t == {"a": 1, "b": 2, "c": 3}, t != {}, t == 1, dict(t), {**t}
t.setdefault("D", 4), t.setdefault("d", 5), t.pop("A"), t.pop("A", None), t.popitem(), t
t.pop("A")
hash(t)
reversed(t)
t.clear(); t.popitem()
b = Bag([1, 2, 3]); b & [3, 2, 9], b | [4], b - [1], b ^ [3, 4], {1, 7} - b, b.isdisjoint([5])
b <= {1, 2, 3}, b < {1, 2, 3}, b > {1}, b >= {4}, b == {3, 2, 1}, b == [1, 2, 3]
b |= [4, 5]; b -= [1]; b &= [2, 3, 4]; b ^= [4, 6]; b.remove(2); b.pop(), b
b.remove(0)
"""
show_each(LINES, **{name: eval(name) for name in dir() if not name.startswith("_")})
