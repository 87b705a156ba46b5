"""Binding arguments, decorators, annotations and the order of evaluation."""

from helper_cases import attempt, case, loud
from showing import show_each


def none(): pass
def three(a, b, c): return a, b, c
def some(a, b=2): return a, b
def every(a, /, b, c=3, *rest, d, e=5, **more): return a, b, c, rest, d, e, more
def only(a, b, /, *, c, d): return a, b, c, d


class Thing:
    def __init__(self, size): pass
    def forgot(): pass
    def method(self, a=1): return a
    @classmethod
    def make(cls, a): pass
    @staticmethod
    def plain(a): pass


show_each(r"""
none(1)
none(1, 2)
none(a=1)
three()
three(1)
three(b=1, a=2)
three(1, 2, 3, 4)
three(1, 2, a=3)
three(1, 2, 3, 4, a=3)
three(c=1, *[2, 3]), three(*"a", *"b", **{"c": 1})
three(*1)
three(1, *None)
three(**[])
three(**{1: 2})
three(a=1, **{"a": 2})
print(**{"sep": 1}, **{"sep": 2})
print(*5)
some(1, 2, 3)
some(b=1)
every(1, 2, d=4), every(1, 2, 3, 4, a=5, d=6, z=7)
every(1, 2)
every(b=1, d=1)
only(1, 2)
only(a=1, b=2, c=3, d=4)
only(1, 2, 3)
only(1, 2, 3, c=1)
only(1, 2, 3, c=1, d=2)
(lambda x: x)()
Thing()
Thing(1, 2)
Thing(1, colour=2)
Thing(1).forgot()
Thing(1).method(1, 2)
Thing(1).method(self=2)
Thing(1).method(*1)
Thing.method()
Thing.method(None), Thing.forgot()
Thing.make()
Thing(1).plain(1, 2)
Thing(1)()
some.__name__, some.__doc__, some.__defaults__, some.__module__, Thing.make.__qualname__, none.__defaults__
some.calls = 1; some.calls += 1; some.calls, some.__dict__
some.missing
t = Thing(1); t.method == t.method, t.method is t.method, t.method.__name__, t.method.__self__ is t
t.method.note = 1; 0
Thing.make
""", none=none, three=three, some=some, every=every, only=only, Thing=Thing)


@case
def defaults_are_made_once():
    def collect(item, into=loud([]), *, other=loud(2)):
        into.append(item)
        return into
    print(collect(1), collect(2), collect(3, []))


@case
def decorators():
    def tag(name):
        print("made", name)
        return lambda function: print("applied", name) or (lambda *args: f"{name}({function(*args)})")

    @tag("a")
    @tag("b")
    def text(word=loud("default")):
        return word

    @(lambda cls: cls.__name__)
    class Named:
        pass

    print(text("x"), text.__name__, Named)


@case
def annotations():
    def typed(a: int, /, b: str = 3, *c: list[int], d: "Later", **e: None) -> int | None: pass
    local: Undefined = 1

    def parameter():
        def f(a: Undefined): pass

    def own_class():
        class Node:
            def link(self, other: Node): pass

    def field():
        class Node:
            size: integer

    def quoted():
        class Node:
            size: int
            def link(self, other: "Node") -> list["Node"] | None: pass
        return Node.size

    attempt(parameter, own_class, field, quoted)


@case
def order():
    table = {0: 0}
    loud(table)[loud(1)] = loud(table)[loud(2)] = loud(3)
    loud(table)[loud(0)] += loud(4)
    print({loud(1): loud(2), loud(3): loud(4)}, {loud(k): loud(k + 1) for k in [5]})
    print(loud(1) < loud(2) < loud(0) < loud(9), loud(0) or loud("") or loud([]), loud(1) and loud(0) and loud(2))
    print(loud(1) if loud(0) else loud(2), loud(2) ** loud(3) ** loud(2), loud("abc")[loud(0):loud(2):loud(1)])
    print(three(c=loud(1), *loud([2, 3])), f"{loud(1):{loud(2)}}{loud(3)}")
    attempt(lambda: loud(None)(loud(1)), lambda: loud(None).missing(loud(1)), lambda: undefined(loud(1)))
    attempt(lambda: none(loud(1), loud(2)))
    count = 1

    def bump():
        nonlocal count
        count += 10
        return 1

    count += bump()
    print(count, count + bump() + count, [count, bump(), count])
    n = 1
    print(n + (n := 5) + n, -2 ** 2, not 1 == 2, 1 + 2 << 1 & 7 | 8 ^ 1, 7 // -2 * 2 % 5, 1 in [1] == True)
    items = [1, 2, 3]
    items[0], items[items[0]] = items[items[0]], items[0]
    print(items, items.pop(), items[len(items) - 1] + items.pop())


@case
def loops():
    items = [1, 2, 3, 4]
    for item in items:
        items.remove(item)
    else:
        print(items, item)
    for i in range(3):
        i += 10
        while True:
            break
        else:
            print("never")
        for _ in "":
            pass
        else:
            continue
        print("never")
    print(i)


@case
def recursion():
    def forever(n):
        return forever(n + 1)

    def depth(n):
        return n and 1 + depth(n - 1)

    attempt(lambda: forever(0), lambda: depth(900), lambda: depth(1100))
