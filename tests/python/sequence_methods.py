"""Lists, tuples, ranges and slices."""

from showing import show_each

show_each(r"""
a = [1, 2]; a.append([3]); a.extend("ab"); a.insert(-100, 0); a.insert(100, 9); a.insert(-1, 8); a
a.pop(), a.pop(0), a.pop(-2), a
a.append()
a.append(1, 2)
a.append(object=1)
a.extend(1)
a.extend()
a.insert(1)
a.insert("a", 1)
a.insert(1.0, 1)
a.insert(2**70, 1)
a.pop(10)
a.pop("a")
a.pop(1, 2)
a.pop(None)
a.pop(index=0)
[].pop()
[].pop(0)
a.remove(77)
a.remove()
a = [1, 2, 1.0, True]; a.count(1), a.index(1, 1), a.index(1, -1), a.index(2, 0, 100)
a.index("x")
a.index(2, 2)
a.index()
a.index(1, None)
a.count()
a.remove(True); a
a.reverse(), a
a.reverse(1)
a.copy() == a, a.copy() is a, a.clear(), a
a.clear(1)
a = [3, 1, 2]; a.sort(reverse=True), a
a.sort(key=lambda n: n % 2); a
a.sort(len)
a.sort(reversed=True)
a.sort(key=lambda n: a.append(n) or n)
a.add(1)
a.length
a.len()
a.split()
a.size = 3; a
list.append(a, 5), list.append
list.append(1, 2)
list.append()
a = list(range(10)); a[2:5], a[::-3], a[-3:], a[5:2], a[8:2:-2], a[-100:100], a[None:None], a[:2**70], a[True]
a[10]
a[-11]
a[1.0]
a["1"]
a[None]
a[1, 2]
a[2**70]
a[1.0:]
a[::0]
a[10] = 1; a
a["a"] = 1; a
a[2:5] = "x"; a
a[1:1] = (7, 8); a
a[5:2] = [0]; a
a[::2] = [1]; a
a[::-1] = list(a); a
a[::2] = 1; a
a[:] = a + a[:1]; a
del a[::3]; a
del a[-1], a[0]; a
del a[::-2]; a
del a[100]; a
del a["a"]; a
a = [1]; b = a; a += (2,); a *= 2; b
a += a; a
a *= 0; b
[0] * -1, 2 * [1], [[]] * 2, [1] * True
[1] * 2**70
g = [[0] * 2] * 2; g[0][0] = 1; g
a = [1]; a.append(a); a
t = ([],); t[0].append(t); t
[1, 2] < [1, 3], [1] < [1, 0], [] == (), [1.0] == [1], (2,) > (1, 5), [[1]] <= [[1]]
[1, "a"] < [1, 2]
n = float("nan"); n == n, [n] == [n], n in [n]
t = (1, 2, 1); t.count(1), t.index(1, 1), t[::-1], t + (3,), t * 2, t[:0], (1,), ()
t[:] is t, tuple(t) is t, t[1:] is t, t[::-1] is t
t.index(9)
t[3]
t["a"]
t[0] = 1; t
del t[0]; t
t.append(1)
t.sort()
t[0:1] = (1,); t
t = ([1],); t[0] += [2]; t
t
s = "abc"; s[0] = "x"; s
del s[0]; s
s[3]
s["a"]
n = 5; n[0]
n[0] = 1; n
del n[0]; n
None[0]
{1}[0]
range(5), range(1, 5, 2), list(range(5, 0, -2)), len(range(0, 10, 3)), len(range(5, 1))
r = range(2, 20, 3); r[1], r[-1], r[1:3], r[::-1], r[10:], r.start, r.stop, r.step
5 in r, 6 in r, 5.0 in r, "a" in r, r.count(5), r.index(8), True in range(2)
r.index(3)
r[6]
r["a"]
r[0] = 1; r
r.start = 1; r
r + r
r * 2
r < r
r.append(1)
range(0) == range(2, 2), range(0, 3, 2) == range(0, 4, 2), range(2) == [0, 1], len({range(0), range(1, 1)})
range()
range(1, 2, 3, 4)
range(1.5)
range("3")
range([1])
range(1, 2, 0)
range(stop=3)
slice(3), slice(1, 2), slice("a", None, 1.5).start, [0, 1, 2, 3][slice(1, None, 2)]
slice(None, None, -1).indices(5), slice(-9, 9).indices(3), slice(1, 2) == slice(1, 2, None)
slice(1, 2) < slice(1, 3), slice(2) >= slice(3)
slice(1).indices(-1)
slice()
slice(1).start = 2; 0
a, b = 1; a
a, b = [1]; a
a, b = "abc"; a
a, b = None; a
a, *b, c = [1]; a
a, *b, c = range(5); a, b, c
*a, = "ab"; a
(a, b), [c, *d] = "xy", {1: 2, 3: 4}; a, b, c, d
[] = (); 0
[] = [1]; 0
i = iter(range(9)); a, b = i; 0
next(i)
[*"ab", *range(2)], (*[1], 2), {*[1], 2}, {**{1: 2}, 1: 3}
[*1]
(*None, 1)
{*1}
{**[1]}
a = [0, 1]; i = 0; i, a[i] = 1, 5; a
a = b = []; a is b
hasattr([], "__iter__"), hasattr(1, "__iter__"), hasattr("", "__len__"), hasattr(None, "__len__")
""")
