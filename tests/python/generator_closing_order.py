"""The order in which generators are closed when several are dropped at once."""

from collections import deque
from itertools import zip_longest

from helper_cases import attempt


def tidy(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def started(name):
    generator = tidy(name)
    next(generator)
    return generator


def loops(last):
    first, second = started("first local"), started("second local")
    for _ in tidy("outer"):
        for _ in tidy("middle"):
            for _ in tidy("inner"):
                yield 1
                return last()


def holds():
    first, second = started("first local"), started("second local")
    yield 1


def returns():
    for _ in tidy("outer"):
        for _ in tidy("inner"):
            return 1


attempt(
    returns,
    lambda: next(loops(int)),
    lambda: list(loops(int)),
    lambda: list(holds()),
    lambda: [int("x") for _ in tidy("outer") for _ in tidy("middle") for _ in tidy("inner")],
    lambda: any(1 for _ in tidy("outer") for _ in tidy("middle") for _ in tidy("inner")),
)
for join in zip, zip_longest, lambda *sources: map(max, *sources):
    for names in "ab", "abc":
        for _ in join(*map(tidy, names)):
            break
        print("after the loop")

latest = deque(maxlen=2)
for number in range(3):
    latest.append(started(number))
    print("added", number)
latest.extendleft([started(3), started(4), started(5)])
latest.clear()
