from collections import deque

from showing import show_each

LINES = r"""
deque(), deque("ab"), deque(range(5), 3), deque(maxlen=0), deque([1]).maxlen, bool(deque()), type(iter(deque()))
d = deque([1, 2]); d.append(3); d.appendleft(0); d.extend([4]); d.extendleft("ab"); d
d.pop(), d.popleft(), len(d), d[0], d[-1], 2 in d, d.count(1), d.index(2), list(reversed(d))
d.rotate(); d.rotate(-3); d.insert(-1, 9); d.remove("a"); d.reverse(); d[0] = 7; del d[1]; d
d.extend(d); d += [1]; d, d.copy() == d, d + deque([0]), deque([1], 3) * 5, 2 * deque("a")
deque([1]) < deque([1, 0]), deque([1]) == [1], deque([1]) != deque([2]), sorted(deque([2, 1]))
e = deque([1, 2], maxlen=2); e.appendleft(0); e
e.append(e); e
d.clear(); d.pop()
d.popleft()
d[0]
e[0:1]
e.remove(5)
e.index(5)
e.insert(0, 1)
e + [1]
e.pop(0)
e.append()
e.sort()
hash(e)
[e.append(1) for item in e]
deque(1)
deque([], -1)
"""
show_each(LINES, deque=deque)
