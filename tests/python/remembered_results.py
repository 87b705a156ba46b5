"""What is worked out once, or by a quicker way, gives what the general way does."""
import bisect
import heapq
import itertools
import json
import re
from collections import Counter, deque, namedtuple
from enum import IntEnum


def attempt(work):
    try:
        print(work())
    except Exception as error:
        print(type(error).__name__, error)


# A row that is reused gets a new hash.
print([hash(row) for row in itertools.product((0, 1), repeat=4)] == [hash((*row,)) for row in list(itertools.product((0, 1), repeat=4))])
print(sum(row in {(0, 1, 1, 0), (1, 1, 1, 1)} for row in itertools.product((0, 1), repeat=4)))
board = ((1, 2, 3, 4), (5.5, None, True, -1), (((0, 1), 2), 3), frozenset({1, 2}), ())
print(hash(board), hash(board), hash((board, board, board, board)), hash(1e300), hash(-2.5e-300))


class Noisy:
    def __hash__(self):
        print("hashing")
        return 7


Point = namedtuple("Point", "x y")
noisy, points = (1, 2, 3, Noisy()), (Point(1, 2), 3, 4, 5)
print(hash(noisy) == hash(noisy), hash(points), hash(points[0]) == hash((1, 2)))
Point.__hash__ = lambda self: 9
print(hash(points), hash(points[0]))
attempt(lambda: hash((1, 2, 3, (4, [5]))))
changing, known = {1}, {frozenset({1}), frozenset({1, 2})}
for more in (2, 3, 4):
    print(changing in known)
    changing.add(more)
frozen = same = frozenset({1})
hash(frozen)
frozen |= {2}
print(hash(frozen) == hash(frozenset({2, 1})), same)


class Owner:
    member = 1


class Loud:
    def __get__(self, instance, kind):
        return "got"


owner = Owner()
for member in (2, lambda *given: len(given), "text", classmethod(lambda kind: "class"), deque(), Loud(), None):
    Owner.member = member
    for _ in range(2):
        print([found() if callable(found) else found for found in (owner.member, Owner.member)], end=" ")
    print()
owner.member = "own"
print(owner.member, type(owner) is Owner)

Way = IntEnum("Way", "UP DOWN")
print(Way.UP == Way.UP, Way.UP != Way.DOWN, Way.DOWN == 2, [Way.UP, 2] == [1, Way.DOWN], 1 in {Way.UP})
nan = float("nan")
print([nan] * 40 == [nan] * 40, [*range(40), 1.0] == [*range(40), 1], (*"ab" * 20, "c") < (*"ab" * 20, "d"))
print(set(range(300)) <= set(range(301)), {*range(299), -1} <= set(range(301)), {(1, 2.0)} <= {(1, 2)})

first = {"a": 1, "b": 2}
merged = {**{}, **first, "a": 3, **{"c": 4}}
merged["d"] = 5
print(first, merged)
counts = Counter("abécaé")
counts.update([1, 1.0, True, (1, 2), "a"])
counts["z"] = 0.5
counts.subtract("zzq")
counts.update(counts.keys())
print(counts, sorted(set("añbña")), deque("aéb"))
attempt(lambda: counts.update(counts.values()))
print(list(range(5, -7, -4)), tuple(range(0)), list(itertools.islice(itertools.cycle("abc"), 8)), list(itertools.cycle("")))

text = "abcdefghijklmnopqrstuvwxyz" * 12
for start, stop in itertools.product((None, -400, -20, 0, 18, 400), repeat=2):
    assert text[start:stop:-1] == "".join(list(text)[start:stop:-1])
print("banané".replace("a", "o"), "banana".replace("a", "o", 2), "z" in text, "é" in text, "a" in text + "é")
print("abcabcéé".translate({97: "x", 98: None, 99: "é", 233: 101}), "aa".translate({97: "long"}))
print("one\r\ntwo é\u2028three\x1cfour\tfive\n\n".splitlines(), "a~\x7f\x85b".splitlines(True))
print("%d%s%%%s|%d|%5d" % (-3, [1], "é", True, 4), "%s" % {"a": 1}, "%(a)s %(a)d" % {"a": 1}, "%d" % 2.9)
attempt(lambda: "%d %s" % (1,))
attempt(lambda: "%(a)s %s" % {"a": 1})
print([f"{number:b} {number:#o} {number:X} {number:010_x}" for number in (0, 1, -255, 2**63 - 1, -(2**63))])
wide = 2**64
print([(wide * small, wide + small, wide - small, wide // small) for small in (1, 3, 2**62, 2**63 - 1)], wide)

for document in ("[0,-0,12,-1.5,1e3,2E-2,3.5e+1]", "[1.]", "[1e]", "[1e+]", "[-]", "[01]", "[1,]", '{"a":1,}', "-Infinity"):
    attempt(lambda: json.loads(document))
print(json.loads("[1, 2.5]", parse_int=str, parse_float=len))
print(re.findall(r"\w*?", "ab"), re.split(r"(?<=a)", "aab"), re.search(r"(a)|b", "b").groups(), re.search(r"b(?:c)", "abc").span())

ordered = []
for item in (3, 1, 2.0, 2, True, 2**70, 1.0):
    bisect.insort(ordered, item)
print(ordered, bisect.bisect_left(ordered, 2), bisect.bisect(ordered, 2, 1, 5))
attempt(lambda: bisect.insort(ordered, 9e99, 0, 50))
bisect.insort(ordered, 0, 50)
print(ordered)
heap = [(number * 7 % 5, (number % 3, 2**70 if number == 9 else number)) for number in range(20)]
heapq.heapify(heap)
print([heapq.heappop(heap) for _ in range(5)], heap)
selfish = [[0], [1], [2]]
selfish.append(selfish)
selfish.append(selfish)
attempt(lambda: heapq.heapify(selfish))
