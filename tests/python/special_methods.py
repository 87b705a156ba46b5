"""The special methods that operators and built-ins call."""

from helper_cases import attempt, case
from showing import show_each


class Echo:
    """Answers each operator with the method's name."""


OPERATORS = "add sub mul truediv floordiv mod pow matmul lshift rshift and or xor".split()
for name in [side + operator for operator in OPERATORS for side in ("", "r", "i")] + (
    "divmod rdivmod neg pos invert abs round floor ceil trunc lt le gt ge eq getitem call format".split()
):
    setattr(Echo, f"__{name}__", lambda self, *others, name=name: f"{name}{others}")


def having(**methods):
    """An object whose special methods return the given values."""
    class Odd:
        pass
    for name, result in methods.items():
        setattr(Odd, f"__{name}__", lambda self, *others, result=result: result)
    return Odd()


show_each(r"""
e + 1, e - 1, e * 1, e / 1, e // 1, e % 1, e ** 1, e @ 1, e << 1, e >> 1, e & 1, e | 1, e ^ 1, divmod(e, 1), pow(e, 1, 2)
1 + e, 1 - e, 1 * e, 1 / e, 1 // e, 1 % e, 1 ** e, 1 @ e, 1 << e, 1 >> e, 1 & e, 1 | e, 1 ^ e, divmod(1, e)
"a" + e, [1] + e, "a" * e, [1] * e, (1,) + e, {1} | e, {} | e, 1.5 + e, None + e, sum([e])
x = e; x += 1; y = e; y **= 2; z = 1; z -= e; x, y, z
x = [1]; x += e; x
-e, +e, ~e, abs(e), round(e), round(e, 1)
import math; math.floor(e), math.ceil(e), math.trunc(e)
e < 1, 1 < e, e <= 1, 1 <= e, e == 1, 1 == e, e != 1, [e] == [1], [e] < [1]
e[1], e[1:2], e[1, ::2], e[...], e[()], e(1, 2), f"{e:abc}", format(e), "{:x}".format(e)
str(having(repr="r")), repr([having(repr="r", str="s")]), f"{having(str='s')}", "%s %r" % ((having(str="s", repr="r"),) * 2)
str(having(str=1))
str(having(str=None))
print(having(repr=None))
repr(having(repr=1))
format(having(format=1))
bool(having(len=0)), bool(having(len=0, bool=True)), not having(bool=False), len(having(len=True))
bool(having(bool=1))
len(having(len=-1))
len(having(len="a"))
len(having(len=1.0))
hash(having(hash=7)), {having(hash=1, eq=True): 1}[having(hash=1, eq=True)]
hash(having(hash="a"))
int(having(int=3)), float(having(float=1.5)), int(having(index=2)), float(having(index=2)), hex(having(index=17))
i = having(index=1); "abc"[i], [1, 2][i:], range(i), "a" * i, i * [0], chr(having(index=65))
int(having(int="3"))
float(having(float=1))
[1][having(index=1.0)]
math.sqrt(having(float=4.0)), "%d %.1f" % (having(int=2), having(float=2.0))
1 in having(contains="yes"), 1 not in having(contains=[]), 2 in having(iter=iter([1, 2])), 2 in having(getitem=2)
iter(having(iter=[1]))
list(having(iter=None))
list(having(next=1))
a, b = having(iter=1); 0
next(having(next=1)), reversed(having(reversed=5)), list(reversed(having(len=2, getitem=0)))
reversed(having(getitem=0))
having(add=NotImplemented) + 1
having(add=NotImplemented) + having(radd=2)
x = having(iadd=NotImplemented, add=3); x += 1; x
x = having(iadd=None); x += 1; x
having(eq=NotImplemented) == 1, having(eq=NotImplemented) != 1, having(eq=[]) != 1, having(ne="n") != 1
having(lt=True) <= having(lt=True)
having(lt="lt") > having(lt="other")
sum([having(add=1)])
having(getattr=1).anything, hasattr(having(getattr=1), "x"), callable(having(call=1))
len(having(getattr=1))
x = having(); x.__len__ = lambda: 1; len(x)
x = having(setitem=1); del x[0]; 0
x = having(delitem=1); x[0] = 1; 0
x = having(getitem=1); x[0] = 1; 0
dict(having(iter=iter([(1, 2)])))
""", e=Echo(), having=having)


@case
def equality_and_hashing():
    class Card:
        def __init__(self, rank): self.rank = rank
        def __repr__(self): return f"Card({self.rank})"

        def __eq__(self, other):
            print(f"{self}=={other}", end=" ")
            return self.rank == other.rank

        def __lt__(self, other):
            print(f"{self.rank}<{other.rank}", end=" ")
            return self.rank < other.rank

    hand = [Card(n) for n in (3, 1, 4, 1, 5, 2)]
    attempt(lambda: {hand[0]}, lambda: Card.__hash__, lambda: Card(4) in hand, lambda: hand.index(hand[1]))
    attempt(lambda: hand.count(Card(1)), lambda: hand.remove(Card(1)), lambda: hand[0] == None, lambda: hand[0] != hand[1])
    attempt(lambda: sorted(hand), lambda: sorted(hand, reverse=True), lambda: max(hand), lambda: min(hand))
    attempt(lambda: (Card(1), 2) < (Card(2), 1), lambda: sorted([(1, Card(2)), (1, Card(1))]), lambda: Card(3) in (*hand,))


@case
def a_subclass_goes_first():
    class A:
        def __add__(self, other): return "A.add"
        def __radd__(self, other): return "A.radd"
        def __eq__(self, other): return type(self).__name__
        def __lt__(self, other): return "A.lt"

    class B(A):
        def __radd__(self, other): return "B.radd"
        def __gt__(self, other): return "B.gt"

    class C(A):
        pass

    print(A() + B(), A() + C(), A() == C(), A() < B())


@case
def iteration():
    class Countdown:
        def __init__(self, n): self.n = n
        def __iter__(self): return self

        def __next__(self):
            if not self.n:
                raise StopIteration
            self.n -= 1
            return self.n

    class Squares:
        def __getitem__(self, i): return [0, 1, 4][i]

    class Closed:
        __iter__ = None
        __contains__ = __reversed__ = None
        def __getitem__(self, i): return i

    class Measured:
        def __len__(self): return print("len", end=" ") or 1
        def __iter__(self): return print("iter", end=" ") or iter([1])

    a, *b = Countdown(3)
    print(a, b, list(zip(Countdown(2), Squares())), sum(Squares()), 4 in Squares(), sorted(Countdown(3)), *Squares())
    attempt(lambda: list(Closed()), lambda: 1 in Closed(), lambda: reversed(Closed()))
    attempt(lambda: [n for n in Measured()], lambda: set(Measured()))


@case
def attribute_hooks():
    class Logged:
        def __init__(self):
            self.real = 1

        def __getattr__(self, name):
            if name.startswith("x"):
                return name
            raise AttributeError(f"no {name}")

        def __setattr__(self, name, value):
            print("set", name, value)
            super().__setattr__(name, value)

        def __delattr__(self, name):
            print("del", name)
            object.__delattr__(self, name)

        @property
        def xbroken(self):
            return self.nothing

    logged = Logged()
    logged.real += 1
    del logged.real
    attempt(lambda: logged.xyz, lambda: logged.real, lambda: logged.xbroken, lambda: getattr(logged, "a", 0))


@case
def mappings():
    class Table:
        def keys(self): return ["a"]
        def __getitem__(self, key): return key * 2

    print(dict(Table()), {**Table()}, (lambda **named: named)(**Table()), "%(b)s" % Table())
