"""Containers compare, find and order their items as Python does, whatever kinds meet."""

import json
from collections import OrderedDict, defaultdict, deque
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
