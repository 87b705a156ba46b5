# What is read in line must still be read at its proper moment, however often the line has run.
from collections import namedtuple

total, row = 1, [10, 20]


def rebind():
    global total, row
    total, row = total + 100, [total, 0]
    return 0


def forget():
    global total
    del total
    return 0


for turn in range(3):
    print(total + rebind(), row[rebind()], rebind() + total, total < total + rebind() + 1)
    total += rebind()
    print(total, row)
try:
    print(total + forget())
except NameError as error:
    print(error)
try:
    print(total + 1)
except NameError as error:
    print(error)


class Node:
    kind = "of the class"

    def __init__(self, size):
        self.size = size

    def get_size(self):
        return self.size

    def get_double(self):
        return self.size * 2

    def get_kind(self):
        return self.kind

    length = property(get_size)


def deepest_call(node, is_getter):
    try:
        node.get_size() if is_getter else node.get_double()
    except RecursionError:
        return 0
    return 1 + deepest_call(node, is_getter)


node = Node(1)
for change in ["pass", "node.size += 2", "node.kind = 'its own'", "del node.size", "Node.size = 'shared'"]:
    exec(change)
    for turn in range(2):
        try:
            print(node.get_size(), node.length, node.get_kind(), max([node], key=lambda each: each.size) is node)
        except AttributeError as error:
            print(error)
print(deepest_call(Node(1), True) - deepest_call(Node(1), False))

# -1 and -2 have the same hash.
Point = namedtuple("Point", "x y z")
keys = [-1, -2, 2**31 - 1, 0, (0, -1), (0, -2), (0, -1, 0), (0, -2, 0), (0, -1, 0.0), Point(0, -2, 0), (0, -1, True), "a"]
seen = {}
for count, key in enumerate(keys * 2):
    seen[key] = count
print(seen)
print([[int(left == right) for right in keys].index(1) for left in keys])
print([key in set(keys[::2]) for key in keys], [key != (1, -1, 0, 0) for key in keys[4:7]])
print([(1, 2)[at] for at in (0, 1, -1, -2)], "¡a,b!.".strip("¡.!"))
try:
    print((1, 2)[len(keys) - 10])
except IndexError as error:
    print(error)
