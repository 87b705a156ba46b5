"""Names, calls, loops and generators, at the edges of the quick ways that common code takes."""


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def noted(value):
    print("evaluated", value)
    return value


def unbound(case):
    if case == 0:
        return late + noted(1)
    if case == 1:
        late[noted(2)] = noted(3)
    if case == 2:
        late += noted(4)
    if case == 3:
        return len(late)
    if case == 4:
        return noted(5) is late
    late = None


def rebound():
    x, items = 1, [0, 0, 0]
    x += (x := 10)
    i, items[i], j = 2, x + (x := 5), x
    first, *rest, first = items
    return x, items, j, first, rest, i + sum([i for i in range(5)])


print([attempt(unbound, case) for case in range(5)], rebound())


# One place meets a built-in, a global of its name, and the built-in again.
def measure(items):
    return len(items), max(items), str(items)


print(measure([1]), measure([2]))
len = max = str = repr
print(measure([3]))
del len, max, str
print(measure([4]))


class Counted(tuple):
    def count(self, item):
        return "own"


class Ordered:
    @staticmethod
    def mro():
        return "own"


class Plain:
    pass


for owner in [(1, 1), (1,), Counted([1]), [1], (1,), 1]:
    print(attempt(lambda: owner.count(1)))
for owner in [{1}, {1}, frozenset([1]), {1}]:
    print(attempt(lambda: owner.add(2)))
for owner in [Plain, Plain, Ordered, Plain]:
    print(attempt(lambda: owner.mro()))
for owner in [1, 1, True, 2**70, 1.5, 1.5]:
    print(owner.conjugate(), owner.real, owner.is_integer())
for owner in [iter([1]), iter([2]), iter("a"), zip("a", "b"), (x for x in [3])]:
    print(owner.__next__())
for value in [True, None, int, len, Counted(), ValueError(), iter([]), range(1)]:
    print([int(isinstance(value, kind)) for kind in [object, int, bool, type, tuple, Exception, Plain, range]])

# A generator expression takes `send`, `throw` and `close` between its items.
squares = (x * x for x in range(9) if x % 2 if x != 3)
print(attempt(squares.send, 1), next(squares), squares.send(7), next(squares), attempt(squares.throw, KeyError(1)))
print(list(squares), attempt(squares.send, 1))
squares = (1 // x for x in [1, 0, 1])
print(next(squares), attempt(next, squares), list(squares), squares.close())
squares = (x for x in "abc")
print(squares.send(None), squares.close(), list(squares))
itself = (next(itself) for _ in "ab")
print(attempt(next, itself), attempt(list, (next(iter([])) for _ in "a")))


def echo():
    yield 0
    got = yield 1
    yield got
    got = yield from (x for x in "ab")
    try:
        yield got
    finally:
        yield "last"


talker = echo()
print([talker.send(sent) for sent in [None, 5, 6, 7, 8, None]], talker.throw(KeyError(2)), attempt(next, talker))


def loops():
    kept = enumerate("abc", 2**63 - 2)
    for pair in kept:
        break
    source = iter(range(6))
    for pair in zip(source, source):
        break
    seen = []
    for i in range(2**63 - 3, 2**63 - 1):
        seen.append(i)
        i = None
    return list(kept), list(source), seen, [(a, b) for a in range(3) for b in reversed("xy"[:a])]


print(loops())
