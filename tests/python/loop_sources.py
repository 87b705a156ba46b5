# Loops and `in` over ranges and views that are never made, and the cases in which they must be.
from collections import Counter, OrderedDict, defaultdict


def attempt(job):
    try:
        print(job())
    except Exception as error:
        print(type(error).__name__, error)


class Three:
    def __index__(self):
        return 3


for bounds in [(3, 0, -1), (0, 7, 3), (0, 3, 0), (True, Three(), 1), (0, 2.0, 1), (5, 5, 1), (-(2**62), 2**62, 2**62)] * 2:
    attempt(lambda: [n for n in range(bounds[0], bounds[1], bounds[2])])
    attempt(lambda: [n for n in range(bounds[1] if bounds[2] < 9 else 0)])


def counted():
    return [n for n in range(1, 3)]


print(counted(), counted())
range = lambda *bounds: bounds
print(counted())
del range
print(counted())


class Backwards(dict):
    def keys(self):
        return ["b", "z"]

    items = dict.values

    def __contains__(self, key):
        return False


class Hidden(dict):
    def __contains__(self, key):
        return False

    def __iter__(self):
        return iter(())


def read(table):
    return (
        [key for key in table.keys()],
        [value for value in table.values()],
        [item for item in table.items()],
        "a" in table.keys(),
        "z" not in table.keys(),
    )


plain = {"a": 1, "b": 2}
shadowed = Hidden(plain)
shadowed.values = lambda: [9]
for table in [plain, Counter(plain), OrderedDict(plain), defaultdict(int, plain), Backwards(plain), Hidden(plain), shadowed, 3]:
    attempt(lambda: read(table))
    attempt(lambda: read(table))
attempt(lambda: [] in plain.keys())
attempt(lambda: [plain.pop(key) for key in plain.keys()])
