"""Results that depend on when Python does something, or on which of two equal things it keeps."""

import copy
import csv
import heapq
import io
import re
from collections import Counter, OrderedDict, deque
from enum import Enum, IntEnum, StrEnum


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print({2, 4, 10}, {10, 4, 2}, [number for number in {4, 10, 2}], {10, 4, 2.0})

stack = [1, 2, 3]
print("%s gave %s, leaving %r" % (stack, stack.pop(), stack))
print("%s gave %d" % (stack, stack.pop()))
print("100%% [%5s] [%-5s] [%05s] [%.2s] [%6.3r] [%.s] [%a]%%" % ("é", 1, 2, "abc", "abc", "gone", "é"))
attempt(lambda: "%s %s" % (1,))
attempt(lambda: "%s %" % (1,))
attempt(lambda: "%..s" % (1,))

try:
    try:
        int("x")
    except ValueError as first:
        try:
            print(1 / 0)
        except ZeroDivisionError:
            raise first
except ValueError as error:
    print(repr(error.__context__), error.__context__.__context__)

shared = KeyError()
for kind in TypeError, IndexError:
    try:
        try:
            raise kind
        except kind:
            raise shared
    except KeyError as error:
        print(repr(error.__context__))


class Rank(IntEnum):
    ACE = 1

    def __str__(self):
        return "Ace"


class Suit(StrEnum):
    CLUBS = "c"

    def __str__(self):
        return "Clubs"


class Kind(Enum):
    NUMBER = int
    TEXT = str

    class Helper:
        pass


class Coin(Enum):
    DIME = 10, "dime"

    def __init__(self, cents, word):
        self._value_ = cents


print(f"{Rank.ACE} {Rank.ACE:3} {Suit.CLUBS} {Suit.CLUBS:3}|", list(Kind), Coin((10, "dime")).value)
attempt(lambda: Coin(10))


class Record(dict):
    def __getattr__(self, name):
        return self[name]


attempt(lambda: copy.deepcopy(Record(a=1)))
row = [1]
print(copy.deepcopy([row], {id(row): "kept"}))
copy.deepcopy(row.append)(2)
print(row)

attempt(lambda: Counter(a=1).update({"b": "2"}))
queue = deque("abc")
print([queue.reverse() or letter for letter in queue], [letter == "c" and queue.pop() for letter in reversed(queue)])


class Doubled(OrderedDict):
    def __getitem__(self, key):
        return 2 * super().__getitem__(key)


doubled = Doubled(a=1)
print(doubled.setdefault("b", 2), doubled)

reader = csv.DictReader(io.StringIO("a,b\n\n1\n\n"))
print([(record, reader.line_num) for record in reader], reader.line_num)
attempt(lambda: csv.writer(io.StringIO()).writerow("a", "b"))
attempt(lambda: heapq.nsmallest([3, 1, 2], 2))


def too_soon():
    for turn in range(2):
        print([late for _ in "a" for _ in ([late] if turn else [0]) for late in [5]])


attempt(too_soon)

tokens = re.compile(r"(?P<number>\d+)|(?P<sign>[+*])|(?P<space> +)")
print([(found.lastgroup, found[0]) for found in iter(tokens.scanner("12 + 3*4 ? 5").match, None)])
for pattern in "a*", "a*?", "|b", "b":
    for ways in ["match"] * 5, ["search"] * 5, ["match", "search"] * 3:
        scanner = re.compile(pattern).scanner("caabab", 1, 5)
        print(pattern, [(found := getattr(scanner, way)()) and found.span() for way in ways])
print(scanner.pattern, type(scanner))
