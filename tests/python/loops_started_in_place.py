# Each case runs twice, since a built-in takes its quick way from the second call on.
def noisy(name, count):
    try:
        yield from range(count)
    finally:
        print("closed", name)


class Letters:
    def __iter__(self):
        print("asked")
        return iter("xy")


def attempt(work):
    for _ in range(2):
        try:
            print(work())
        except (TypeError, ValueError, ZeroDivisionError) as error:
            print(type(error).__name__, error)


for source in ([5, 6], "ab", {1: 2}, {3: 4}.items(), Letters(), 7):
    attempt(lambda: [pair for pair in enumerate(source)])
    attempt(lambda: [(at, item) for at, item in enumerate(source, True)])
    attempt(lambda: [(at, item) for at, item in enumerate(source, 2**63 - 1)])
    attempt(lambda: [(left, right) for left, right in zip(noisy("left", 3), source)])
    attempt(lambda: [row for row in zip(source, range(5), "pqr")])

numbers = iter(range(7))
attempt(lambda: [row for row in zip(numbers, numbers, numbers)])
attempt(lambda: [1 // y for x in noisy("outer", 2) for w in noisy("middle", 2) for y in noisy("inner", 2)])
attempt(lambda: list(y for x in noisy("outer", 2) for y in x))
attempt(lambda: (x for x in 5))


def passing_on():
    yield from noisy("delegate", 2)


def fails_holding(source):
    held = [source]
    del source
    return 1 // len([next(held[0])][1:])


for wrap in (iter, enumerate, lambda source: map(abs, source), lambda source: (x for x in source)):
    attempt(lambda: sum(1 // 0 for _ in wrap(noisy("wrapped", 2))))
    attempt(lambda: fails_holding(wrap(noisy("held", 2))))
attempt(lambda: sum(1 // x for x in passing_on()))


def recovers():
    for row in ([1], 2, [3]):
        try:
            for item in row:
                yield item
        except TypeError:
            yield "no row"


attempt(lambda: list(recovers()))


def pairs():
    return [pair for pair in zip("ab", "cd")]


attempt(pairs)
zip = lambda first, second: [first + second]
attempt(pairs)

attempt(lambda: {"a": print(1), "b": 2, "c": print(3)})
attempt(lambda: {1: print(1), 1.0: 2, True: len("abc")})
attempt(lambda: {"a": [], "b": 1 // 0})

for source in ("xy", "", (7, 8), [7, 8], range(2), {7: 8}, 5):
    for place in (slice(1, 1), slice(1, 3), slice(3, 0, -2)):

        def assign():
            items = [0, 1, 2, 3]
            items[place.start : place.stop : place.step] = source
            return items

        attempt(assign)

nan = float("nan")
attempt(lambda: (max(0, 0.0), min(0.0, 0), max(2**53 + 1, 2.0**53), max(1, nan), min(nan, 1), max([2**70, 1e30, 3])))
attempt(lambda: (max([None]), max("bb", "a", "cc", key=len), min([3, 1.0, 1], key=abs)))
attempt(lambda: max([1, None]))
attempt(lambda: (sum([True]), sum((True, False, 2)), sum([2**63 - 1, True]), len(range(5, -1, -1))))
