from collections import Counter, defaultdict

from showing import show_each

LINES = r"""
Counter(), Counter("abbccc"), Counter({"a": 2}), Counter(a=1, b=2), Counter(a="x", b=1), isinstance(Counter(), dict)
c = Counter("mississippi"); c["z"], "z" in c, c.most_common(), c.most_common(1), c.most_common(0), c.total(), dict(c)
c.update("zz", m=2); c.subtract({"i": 5}); c["q"] += 1; del c["absent"]; c, list(c.elements()), +c, -c
a = Counter(x=3, y=1); b = Counter(y=2, z=1); a + b, a - b, a & b, a | b, a.copy(), a | {"k": 1}
a += b; a -= {"x": 3}; a |= Counter(w=1); a &= b; a
Counter(a=1) == Counter(a=1, b=0), Counter(a=1) == {"a": 1}, a <= b, a < b, a >= b, a > Counter(), a != b
a + {"x": 1}
Counter([[1]])
Counter(5)
Counter("aab").most_common(-10**30), Counter("aab").most_common(10**30)
Counter.fromkeys("a")
hash(a)
d = defaultdict(list); d["a"].append(1); d.get("b"), d, d.default_factory, d == {"a": [1]}, type(d)
defaultdict(), defaultdict(int, {"a": 1}, b=2), d.copy(), d | {"c": 1}, {"c": 1} | d
n = defaultdict(lambda: defaultdict(int)); n[1][2] += 3; {key: dict(inner) for key, inner in n.items()}
d.default_factory = None; d["missing"]
defaultdict([])
"""
show_each(LINES, Counter=Counter, defaultdict=defaultdict)
