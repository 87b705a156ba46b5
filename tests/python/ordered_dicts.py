import copy
from collections import OrderedDict

from showing import show_each


class Recent(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > 2:
            self.popitem(last=False)


LINES = """
OrderedDict(), OrderedDict(b=1, a=2), OrderedDict([(1, 2)], x=3), OrderedDict.fromkeys("ab"), OrderedDict
d = OrderedDict(a=1, b=2, c=3); d.move_to_end("a"); d, list(reversed(d)), d.keys(), d.values(), d.items()
d.move_to_end("c", last=False); d, d.keys() & {"a"}, list(reversed(d.items()))
d.move_to_end("z")
d == {"a": 1, "b": 2, "c": 3}, d == OrderedDict(a=1, b=2, c=3), d != OrderedDict(c=3, b=2, a=1), d == 1, dict(d)
d.copy(), copy.copy(d), copy.deepcopy(d), d | {"z": 0}, {"z": 0} | d, isinstance(d, dict)
d.popitem(), d.popitem(last=False), d.setdefault("k", []), d.pop("b"), d.pop("b", None), d
d["self"] = d; d
d.clear(); d.popitem()
d["missing"]
d.note = 1; d.note
r = Recent(a=1, b=2, c=3); r["b"] = 5; r.update(z=0); r, r.copy()
"""
show_each(LINES, OrderedDict=OrderedDict, Recent=Recent, copy=copy)


class Doubling(dict):
    def __getitem__(self, key):
        return 2 * super().__getitem__(key)


print(OrderedDict(Doubling(a=1), b=1))


class Loud(OrderedDict):
    def __setitem__(self, key, value):
        print("set", key, value)
        super().__setitem__(key, value)


loud = Loud([(1, 1), (1, 2)], a=3)
loud |= {4: 5}
print(loud.pop(key=1), loud.pop(1, default="gone"), loud)
for method, arguments in (OrderedDict.move_to_end, [1]), (OrderedDict.popitem, []), (OrderedDict.keys, []):
    try:
        method({1: 2}, *arguments)
    except TypeError:
        print("not for a plain dict")

for pairs in [1], [()], [(1,)], ["abc"]:
    try:
        OrderedDict(pairs)
    except (TypeError, ValueError) as error:
        print(error)
