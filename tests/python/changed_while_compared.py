"""Containers that `__eq__`, `__hash__` or `__repr__` changes in the middle of an operation."""

from collections import Counter, deque

from showing import show_each


class Meddler:
    """Runs `act` the first time that it is compared or printed."""

    hashed = 0

    def __init__(self, act=None, answer=False):
        self.act, self.answer = act, answer

    def meddle(self):
        act, self.act = self.act, None
        if act:
            act()

    def __eq__(self, other):
        self.meddle()
        return self.answer

    def __lt__(self, other):
        return "less"

    def __hash__(self):
        Meddler.hashed += 1
        return 1

    def __repr__(self):
        self.meddle()
        return "M"


def hashes_in(action):
    before = Meddler.hashed
    action()
    return Meddler.hashed - before


show_each(
    """
d = deque(); d.extend([Meddler(d.clear), 1]); 1 in d
d = deque(); d.extend([Meddler(d.clear, True), 1]); 1 in d
d = deque(); d.extend([Meddler(d.pop), 1]); d.index(1)
d = deque(); d.extend([Meddler(d.pop)]); d.count(1)
d = deque(); d.extend([Meddler(d.pop, True), 1]); d.remove(1)
d = deque(); d.extend([Meddler(d.pop, True), 1]); d == deque([0, 1])
d = deque(); d.extend([Meddler(d.clear), 1]); repr(d), d
x = []; x.extend([Meddler(x.clear), 1]); 1 in x
x = []; x.extend([Meddler(x.clear, True), 1]); x.remove(1), x
x = []; x.extend([Meddler(x.clear), 1]); x < [0, 1]
x = []; y = [0]; x.append(Meddler(lambda: (x.clear(), y.clear()))); x == y
x = []; x.append(Meddler(lambda: x.append(1), True)); x == [0]
x = []; x.extend([Meddler(x.pop), 1, 2]); repr(x)
d = {}; d[Meddler(d.clear, True)] = 0; 1 in d, d
d = {}; d[Meddler(d.clear, True)] = 0; d[1] = 2; d
d = {}; d[Meddler(d.clear, True)] = 0; d.pop(1)
d = {}; d[Meddler(d.clear, True)] = 0; d.setdefault(1, 2), d
d = {}; d.update({0: Meddler(lambda: d.pop(5)), 5: 6, 7: 8}); repr(d)
d = {}; d.update({0: Meddler(d.clear, True), 5: 6}); d == {0: 0, 5: 7}
s = set(); s.add(Meddler(s.clear, True)); 1 in s, s
s = set(); s.add(Meddler(s.clear, True)); s.discard(1), s
s = set(); s.update([Meddler(s.clear), 2]); repr(s), s
s = set(); s.update([Meddler(s.clear), 2]); s & {1, 2, 3}
s = set(); s.update([Meddler(s.clear, True), 2]); s == {1, 3}
c = Counter(); c.update({"a": Meddler(c.clear, True), "b": 1}); c == Counter(a=1, b=1)
s = {Meddler()}; d = dict.fromkeys(s); hashes_in(lambda: (s | {2}, s & s.copy(), s - {2}, s ^ {2}, s == set(s), set(d)))
hashes_in(lambda: (dict(d), d | d, d == d.copy())), hashes_in(lambda: {}.setdefault(Meddler()))
""",
    Counter=Counter,
    deque=deque,
    Meddler=Meddler,
    hashes_in=hashes_in,
)
