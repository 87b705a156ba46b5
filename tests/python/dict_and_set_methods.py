"""Dicts, their views, sets and frozen sets."""

from showing import show_each

show_each(r"""
dict(a=1), dict([(1, 2)], b=3), dict({1: 2}), dict(zip("ab", "cd")), dict(["ab"]), {1: "a", 1.0: "b", True: "c"}
dict([1])
dict(["abc"])
dict("a")
{[1]: 2}
d = {"a": 1, "b": 2}; d.get("a"), d.get("z"), d.get("z", 0), d.setdefault("c"), d.setdefault("a", 5), d
d["z"]
d[(1, 2)]
d[[1]]
d[0:1]
d.get([])
d.get()
d.get("a", default=1)
d.get(1, 2, 3)
d.get["a"]
d.pop("c"), d.pop("c", 0), d.popitem(), d
d.pop("z")
d.pop()
{}.popitem()
d.popitem(1)
d.update({"x": 1}, y=2), d.update([("z", 3)]), d.update(), d
d.update(1)
d.update("a", 1)
d.keys(1)
d.append(1)
d.a
d.has_key("a")
del d["q"]; d
del d["a"]; d["a"] = 0; d
d | {"x": 9}, {"x": 9} | d
d | [(1, 2)]
d |= [(1, 2)]; d
d |= 1; d
d < d
{1: 2, 3: 4} == {3: 4, 1: 2}, {1: 2} != {1: 3}, {} == [], {1: 2} == {1.0: 2.0}
dict.fromkeys("ab"), dict.fromkeys(range(2), []), {}.fromkeys([1], 0)
dict.fromkeys(1)
dict.fromkeys()
d.copy() == d, d.copy() is d, d.clear(), d
d[1] = d; d
d = {1: "a", 2: "b"}; k = d.keys(); v = d.values(); i = d.items(); d[3] = "c"; k, v, i, len(k)
1 in k, "a" in v, (1, "a") in i, (1, "b") in i, [1, "a"] in i, 1 in i
k[0]
i[0]
v.sort()
v.index("a")
k + k
k & {1, 5}, k | [7], k - {1}, k ^ {1, 9}, [1, 8] - k, k.isdisjoint([9]), i & {(1, "a")}
k == {1, 2, 3}, k == [1, 2, 3], k != {1}, k <= {1, 2, 3}, k > {1}, {1} < k, v == v, d.values() == d.values(), i == d.items()
list(reversed(k)), list(reversed(v)), list(reversed(i)), sorted(i, reverse=True), bool({}.keys())
hash(k)
k < [1]
[d.pop(key) for key in d]
d = {1: 1}; [d.update({key + 1: 0}) for key in d]
d = {1: 1, 2: 2}; [d.update({key: 0}) for key in d], d
[a for a, b in {1: 2}]
[a for a, b in {"abc": 2}]
{3, 1, 2}, set(), {1, 1.0, True}, set("a"), frozenset([2, 1]), frozenset(), {frozenset()}, {100, 8, 16, 0, -1, -5}
set(range(0, 100, 7)), set([50, 40, 30, 20, 10]), {n * n for n in range(12)}, {0.5, 2.5, 1}
{10, 20, 30, 40, 50, 60}, {64, 32, 16, 8, 0}, {8, 0, 16}
{[]}
{{1}}
s = {1, 2, 3}; s.add(4), s.discard(9), s.remove(1), s.pop(), s
s.remove(9)
s.add([])
s.add(1, 2)
s.add()
s.append(1)
s.pop(0)
set().pop()
[] in s
set() in {frozenset()}
s = {frozenset([1])}; s.remove({1}); s
s = {1, 2, 3}; s | {9}, s & {2, 9}, s - {2}, s ^ {3, 4}, s | frozenset([7]), frozenset([7]) | s
s.union([5], (6,)), s.intersection([1, 2], [2]), s.difference([1], [2]), s.symmetric_difference([3, 3, 4]), s.union()
s | [1]
s + s
s - 1
s.union(1)
s.symmetric_difference()
s.issubset(range(5)), s.issuperset([1]), s.isdisjoint("a"), s < s, s <= s, s > {1}, s == frozenset(s), {1} < {2}
s < [1]
t = s; s |= {8}; s -= {1}; s &= {2, 3, 8}; s ^= {2, 5}; t
s |= [1]; s
s.update([1], [2]), s.difference_update([3]), s.intersection_update(range(6)), s.symmetric_difference_update([1, 7]), s
[s.add(n + 100) for n in s]
s.copy() is s, s.clear(), s
f = g = frozenset([1]); f |= {2}; f, g, f.union([3]), f.copy() is f, hash(f) == hash(frozenset([2, 1]))
f.add(1)
f.union(1)
f.copy(1)
f.issubset()
frozenset.union(f, [5]), frozenset.union
set.union({1}, {2}), set.intersection(*[{1, 2}, {2}])
set.union([1], {2})
""")
