from collections import Counter, defaultdict, deque, namedtuple
from copy import copy, deepcopy

from showing import show_each


class Node:
    def __init__(self, items):
        self.items = items
        self.me = self


class Custom:
    def __init__(self, items):
        self.items = items

    def __copy__(self):
        return "shallow"

    def __deepcopy__(self, memo):
        memo[id(self)] = made = Custom(None)
        made.items = deepcopy(self.items, memo)
        return made


samples = [deque([[1]], 3), Counter("aab"), defaultdict(list, a=[1]), namedtuple("P", "x")([1]), {1}, KeyError("k")]


LINES = r"""
a = [[1], {"k": [2]}]; b = copy(a); c = deepcopy(a); a[0].append(0); b, c, b is a
shared = [1]; c = deepcopy([shared, shared]); c[0] is c[1], c[0] is shared
loop = []; loop.append(loop); c = deepcopy(loop); c[0] is c, c is loop
t = (1, "a"); u = ([],); deepcopy(t) is t, deepcopy(u) is u, copy(u) is u, copy(len) is len, deepcopy(Node) is Node
n = Node([1]); c = copy(n); c.items is n.items, c.me is n, type(c).__name__
c = deepcopy(n); c.items, c.items is n.items, c.me is c
c = deepcopy([shared, Custom(shared)]); c[0] is c[1].items, copy(Custom(1))
[copy(each) for each in samples], deepcopy(samples), deepcopy(samples)[0][0] is samples[0][0]
deepcopy(n for n in [])
copy()
"""
show_each(LINES, copy=copy, deepcopy=deepcopy, Node=Node, Custom=Custom, samples=samples)
