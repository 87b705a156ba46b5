"""Containers compare, find and order their items as Python does, whatever kinds meet."""

import json
from collections import OrderedDict, defaultdict, deque
from datetime import date, datetime, timedelta
from heapq import merge

values = [0, 1, True, 1.0, 2**70, 2.0**70, None, ..., "", "a", b"", b"a", b"b", b"a" * 9, b"a" * 300, b"\xff"]
values += [(), (b"a", 1), (b"a", 1.0), (b"ab", 0), range(0), range(1), len, abs, json.dumps, json.loads, int, json]
twins = [bytes(list(value)) if isinstance(value, bytes) else value for value in values]
for value in values + [[], [1], {}, set(), frozenset()]:
    print("".join(str(int([value] == [twin])) for twin in twins), twins.count(value))
table = dict.fromkeys(values)
print(len(table), all(twin in table for twin in twins))
print(sorted([(b"b", 1), (b"ab", 2), (b"", 3), (b"a", 4)]), b"a" < b"a\0", max(b"\xff", b"z"))


def shape(subject):
    match subject:
        case [1, *_, last]:
            return "ends", last
        case [*start, 0, _]:
            return "start", start
        case [first, *middle, (a, *b)]:
            return first, middle, a, b
        case [*everything]:
            return everything


for items in [], [1], [1, 2], [1, 2, 3], [0, 5], [7, 8, 0, 5], [4, [5]], [4, 5, (6, 7)], [4, []]:
    print(shape(items), shape(tuple(items)) == shape(items) == shape(deque(items)))

print(list(merge([5, 3.0, 1], [4, 3, True], reverse=True)), list(merge(["ccc", "a"], ["bb", "b"], key=len, reverse=True)))
print(defaultdict(), defaultdict(list, {1: 2}, a=3), defaultdict(None, [(1, 2)]), OrderedDict(OrderedDict(a=1), b=2))
print(frozenset("a").issubset(frozenset("ab")), {1}.issuperset({1, 2}), "abcé".translate({97: None, 98: "x"}) * 2)

for big in 2**64, 2**64 + 5, -(2**64), -(2**64) - 5, 7**60, -(7**60), 2**63:
    size = big.bit_length() // 8 + 1
    print(big & 255, (2**63 - 1) & big, big & 0, int.from_bytes(abs(big).to_bytes(size, "little")), abs(big).to_bytes(size + 1))
print(int.from_bytes(b""), list(b"a\xff"), bytes([1, True, 255]), b"abc"[1:], b" a ".strip(), b"xax".rstrip(b"x"))
print(b", ".join([b"a", b"", b"b"]), b"aXa".replace(b"a", b"bb"), b"ab".replace(b"", b"-"), "a".encode("US_ascii"))
print(b"caf\xc3\xa9".decode("Latin 1"), b"caf\xc3\xa9".decode("UTF8"), b"caf\xc3\xa9".decode("ascii", "ignore"))
print([rank + suit for rank, suit in ["4H", "é♠"]], "{} {!r} {:>2}".format([1], "a", 2), "%s" % [1])

for start in date(1, 1, 2), date(2024, 2, 28), datetime(2024, 2, 28, 23), datetime(9999, 12, 31):
    for length in timedelta(1), timedelta(hours=-1), timedelta(seconds=1, weeks=-1), timedelta.max, timedelta.min:
        for move in start.__add__, start.__sub__:
            try:
                print(move(length), end=" | ")
            except OverflowError:
                print("too far", end=" | ")
    print()
print(repr(timedelta.max - timedelta(1)), repr(timedelta.min + timedelta(0, 1)), repr(timedelta(microseconds=-1)))
