import copy
from collections import deque


class Line(deque):
    def front(self):
        return self[0]


class Recent(deque[str]):
    def __init__(self, items=(), size=2):
        super().__init__(items, maxlen=size)
        self.added = 0

    def append(self, item):
        self.added += 1
        super().append(item)


class Unready(deque):
    def __init__(self, name):
        self.name = name

    def __len__(self):
        return 1

    def __eq__(self, other):
        return "same"

    def clear(self):
        print("never called")


line = Line("abc")
line.rotate()
print(line, line.front(), line.popleft(), len(line), "a" in line, list(reversed(line)), isinstance(line, deque))
print(line.copy(), copy.copy(line), line + deque("z"), deque("z") + line, line * 2, Line(), bool(Line()))
print(line == deque("ab"), line != deque("ab"), line != Line("ax"), line != Line("a"), line != ["a", "b"], line != line)

recent = Recent("xyz")
recent.append("w")
recent.extend("uv")
print(recent, recent.added, recent.maxlen, recent.copy(), recent.copy().added, vars(recent))

unready = Unready("spare")
print(unready, unready.name, bool(unready), unready == deque(), unready != deque())
unready.append(1)
unready *= 2
print(unready)

line.__init__("pq", 5)
print(line)
match line:
    case [first, *others]:
        print(first, others)
for misuse in [lambda: Line(3), lambda: Line("a", -1), lambda: hash(line), lambda: Line().pop(), lambda: deque.__new__(int)]:
    try:
        misuse()
    except (TypeError, ValueError, IndexError) as error:
        print(type(error).__name__, error)
