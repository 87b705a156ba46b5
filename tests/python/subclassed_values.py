"""Subclasses of the basic types stand wherever their base values do."""

import copy
import io
import json
import math
import random
import re
import unittest
from collections import Counter, defaultdict, deque, namedtuple

from showing import show_each


class L(list):
    pass


class D(dict):
    pass


class S(str):
    pass


class N(int):
    pass


class F(float):
    pass


class T(tuple):
    pass


class Bag(set):
    pass


class Frozen(frozenset):
    pass


def kinds(*values):
    return [type(value).__name__ for value in values]


def shape(value):
    match value:
        case [first, *rest]:
            return "sequence", first, rest
        case {"a": found, **rest}:
            return "mapping", found, rest
        case str(text):
            return "text", text
        case int(1) | 2:
            return "small"
        case float():
            return "float"
    return "other"


show_each(
    """
L(), L("ab"), D(), D(a=1), D([(1, 2)], b=3), S(), S(12), N(), N("12"), N("ff", 16), N(2.9), F(), F("1.5"), T(), T("ab")
Bag(), Bag([1, 2]), Frozen(), Frozen([3]), str(Bag([1])), f"{Frozen([1])}", set.__repr__(Bag([1]))
kinds(L(), D(), S(), N(), F(), T(), Bag(), Frozen())
kinds(L([1]) + [2], L([1]) * 2, 2 * L([1]), L([1])[:], L([1]).copy(), D().copy(), D() | {}, {} | D(), D.fromkeys("a"))
kinds(S("a") + "b", S("a").upper(), S("a")[0], S("a")[:], S("a").strip(), str(S("a")), S("a") * 1, f"{S('a')}")
kinds(N(1) + N(2), -N(1), +N(1), abs(N(1)), N(1) / 2, int(N(1)), round(N(1)), N(1).real, N.from_bytes(b"a"), N(1) & True)
kinds(F(1) + 1, +F(1), float(F(1)), round(F(1.5), 1), F(1).real, T([1])[:], T([1]) + (), tuple(T([1])))
kinds(Bag([1]) | {2}, Bag([1]).copy(), Frozen([1]).copy(), Frozen([1]) & {1}, frozenset(Frozen([1])), Bag([1]).union())
L(1, 2)
L(a=1)
D(1, 2)
Bag(1)
N("x")
F("x")
T(1)
[bool(x) for x in (L(), L([0]), D(), D(a=1), S(), S("a"), N(), N(2), F(), F(0.5), T(), Bag(), Frozen([1]))]
[len(x) for x in (L("ab"), D(a=1), S("abc"), T("a"), Bag("ab"), Frozen())]
len(N(1))
N(3) + 2.5, 2.5 + N(3), N(3) + F(1), F(1) - N(3), N(7) // 2, 7 % N(4), N(2) ** 70, 2 ** N(-1), N(1) << 3, ~N(1)
divmod(N(7), 2), divmod(7, N(2)), divmod(F(7), 2), divmod(7, F(2)), pow(N(3), N(2), N(5)), round(N(15), -1), round(F(2.5))
N(1) / 0
N(1) + "a"
"a" + N(1)
S("a") + 1
L() + (1,)
[1] + L([2]), (1,) + T([2]), "a" + S("b"), [0] * N(2), N(2) * "ab", S("ab") * N(2), {1} | Bag([2]), Frozen([1]) - {1}
-S("a")
L() * 1.5
F(1) & 1
N(1) == 1, 1 == N(1), N(1) == 1.0, 1.0 == N(1), F(1) == 1, 1 == F(1), N(1) == F(1), N(1) != 2, N(1) < F(1.5), True == N(1)
S("a") == "a", "a" < S("b"), L([1]) == [1], [1] < L([2]), T([1]) == (1,), D(a=1) == {"a": 1}, Bag([1]) <= {1, 2}, L([1]) == T([1])
S("a") < 1
L() < ()
hash(N(5)), hash(F(2)), hash(T([1, 2])) == hash((1, 2)), hash(S("a")) == hash("a"), hash(Frozen([1])) == hash(frozenset([1]))
hash(L())
hash(D())
{Bag(): 1}
{"a": 1}[S("a")], {S("a"): 1}["a"], {1: 2}[N(1)], {(1,): 2}[T([1])], N(1) in {1}, Bag([1]) in {frozenset([1])}
S("a") in "cat", "a" in S("cat"), 1 in L([1]), "a" in D(a=1), 1 in Bag([1]), N(2) in range(3), N(97) in b"a", 1 in T([1])
1 in S("a")
[1, 2][N(1)], "abc"[N(1) :], L("ab")[-1], T("ab")[::-1], S("abc")[1:], list(range(N(1), N(3))), chr(N(97)), ord(S("a")), hex(N(255))
L()[0]
T()[0]
S()[0]
D()["a"]
L([1])["a"]
t = T([1]); t[0] = 1; t
x = L("abc"); x[0] = 1; del x[1]; x[1:] = "xy"; x.sort(key=str); x.insert(0, 2); x.pop(), x
x = y = L([1]); x += [2]; x *= 2; x.extend(x); x, x is y
x = y = D(a=1); x |= {"b": 2}; x.update(c=3); del x["a"]; x.setdefault("d", 4), x, x is y
x = y = Bag([1]); x |= {2}; x -= {1}; x ^= Bag([3]); x.add(4); x, x is y
x = y = N(1); x += 1; x, y, kinds(x)
list(S("ab")), list(D(a=1)), list(reversed(L([1, 2]))), list(reversed(D(a=1, b=2))), list(reversed(T("ab"))), list(reversed(S("ab")))
kinds(iter(L()), iter(D()), iter(T()), iter(Bag()), reversed(L()))
a, b = T("xy"); (c, *d) = L("xyz"); a, b, c, d, [*Bag([1])], {**D(a=1)}, dict(**D(a=1)), dict(**{S("k"): 1}), max(*L([1, 2]))
sum([N(1), N(2)]), sum([F(0.5), 1]), sum([1], N(1)), min(N(2), F(1)), sorted([N(3), 1, F(2)]), sorted([T([2]), (1,)]), sorted([S("b"), "a"])
sum([], S())
f"{N(255):x}|{N(3):>4}|{F(1.5):.2f}|{S('a'):>3}|{N(5):.1f}|{N(1)!r}|{L([1])}|{S('a')!r}", "{:3}".format(N(1)), format(N(2**70), ",")
f"{L():>3}"
f"{S('a'):d}"
f"{N(1):s}"
"%d %s %.1f %x %c %c %r" % (N(1), S("a"), F(1), N(255), N(97), S("b"), S("c")), "%s %s" % T("ab"), "%(a)s" % D(a=1), S("%s") % 1, "%d" % F(2.5)
"-".join([S("a"), "b"]), S("-").join(L("ab")), "a b".split(S(" ")), "ab".startswith(S("a")), "ab".endswith(T("b")), "a".center(N(3), S("*"))
"ab".replace(S("a"), S("c")), "ab".find(S("b")), " a".strip(S(" ")), "a".translate(D({97: S("b")})), "a".encode(S("utf-8")), bytes(S("a"), "ascii")
int(S("12")), float(S("1.5")), int(F(2.7)), float(N(2)), int(S("11"), N(2)), bytes(N(2)), bytes(L([97]))
math.sqrt(N(4)), math.floor(F(2.5)), math.ceil(N(2)), math.trunc(F(-1.5)), math.gcd(N(4), 6), math.factorial(N(4)), math.isclose(F(1), 1)
random.seed(N(3)); x = L(range(5)); random.shuffle(x); x, random.choice(T("abc")), random.sample(L("abc"), N(2)), random.randint(N(1), N(9))
out = io.StringIO(S("a")); out.write(S("bc")), out.getvalue(), getattr("a", S("upper"))()
isinstance(N(1), int), isinstance(L(), T((dict, list))), isinstance(1, N), issubclass(S, str), L.__mro__, N.__bases__
Counter(D(a=2)), Counter(S("aab")), deque(L([1])), dict(D(a=1)), D(a=1).keys() == Bag("a"), T(["a", 1]) in D(a=1).items()
x = L([[1]]); x.tag = [2]; y = copy.copy(x); y, y.tag is x.tag, y[0] is x[0], kinds(y)
x = L([[1]]); x.tag = x; y = copy.deepcopy(x); y, y.tag is y, y[0] is x[0], kinds(y)
x = [D(a=[1]), S("a"), N(1), F(1), T([[1]]), Bag([1]), Frozen([1])]; y = copy.deepcopy(x); y, kinds(*y), y[4][0] is x[4][0]
kinds(*map(copy.copy, x))
[shape(x) for x in (L([1, 2]), T([1]), D(a=1, b=2), D(), S("ab"), N(1), N(2), F(3), Bag([1]), deque([1]), Counter("a"))]
x = L(); x.append(x); x
x = D(); x[1] = x; x
x = N(1); x.unit = "cm"; vars(x), x.bit_length(), F(1).is_integer(), F(0.5).as_integer_ratio()
x = N(1); x.real = 2; x
L().nothing
t = unittest.TestCase(); t.assertDictEqual(Counter("a"), defaultdict(int, a=1)), t.assertDictEqual(D(), {}), t.assertListEqual(L(), [])
json.dumps([L([1]), D({S("a"): N(1)}), T([F(1)]), Counter("a")]), re.match(S("(?P<n>a)"), S("a"))[S("n")], eval(S("1 + 1"))
x = D(a=1); x.__dict__ = x; x.b = 2; x.a, x["b"]
f"{F(1):d}"
int.__new__(N, "7"), str.__new__(S, 1), tuple.__new__(T, "a"), list.__new__(L, "a"), dict.__new__(D), int.__new__(int, 2)
int.__new__(S)
int.__new__(1)
object.__new__(L)
(1).__add__(2), (1).__add__(2.0), (1.0).__radd__(2), (7).__rsub__(1), (7).__divmod__(2), (2).__pow__(3, 5), (1).__neg__(), (2.5).__floor__()
[1].__add__([2]), "a".__mul__(2), {1}.__or__([2]), {1: 2}.__ror__({3: 4}), "%s".__mod__(1), (1).__eq__(1.0), (1.0).__lt__(2), "a".__getnewargs__()
[1].__add__(2)
type("Both", (list, dict), {})
type("Truth", (bool,), {})
P = namedtuple("P", "x y"); p = P(1, 2); p + (3,), p == (1, 2), {p: 1}[1, 2], "%s %s" % p, sorted([P(2, 1), p]), copy.deepcopy(p), tuple.__new__(P, (3, 4))
x = Counter("aab"); x.note = 1; x.note, x != Counter(a=2, b=1, c=0), copy.deepcopy(x), copy.deepcopy(defaultdict(list, a=[1]))
""",
    **{kind.__name__: kind for kind in (L, D, S, N, F, T, Bag, Frozen, Counter, defaultdict, deque, namedtuple)},
    **{thing.__name__: thing for thing in (kinds, shape, copy, io, json, math, random, re, unittest)},
)
