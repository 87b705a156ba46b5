"""Small things that Python Lab does without being asked."""

import re
import sys


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Cursor:
    left = 2

    def __next__(self):
        self.left -= 1
        if self.left < 0:
            raise StopIteration
        return self.left


class Bag:
    def __iter__(self):
        return Cursor()


class Loud(Cursor):
    def __iter__(self):
        print("asked")
        return self


for kind in Bag, Loud:
    for item in kind():
        print(item)
    attempt(lambda: list(kind()))
    attempt(lambda: [item for item in kind()])
    attempt(lambda: {item: 0 for _ in "a" for item in kind()})
    attempt(lambda: sum(item for item in kind()))
    attempt(lambda: sum(item for _ in "a" for item in kind()))

attempt(lambda: list(re.search("a", "cat")))
attempt(lambda: "a" in re.search("a", "cat"))

log = open("log.txt", "w")
print("saved", file=log, flush=True)
print(repr(open("log.txt").read()), flush=True)


class Screen:
    def write(self, text):
        pass


attempt(lambda: print("a", file=Screen(), flush=True))
print("b", file=sys.stdout, flush=True)


class Missing(FileNotFoundError):
    def __init__(self, filename):
        super().__init__(f"no {filename}")
        self.filename = filename


class Slow(TimeoutError):
    def __init__(self, seconds):
        self.seconds = seconds


class Misspelt(SyntaxError):
    def __init__(self, text, line):
        super().__init__(text)
        self.lineno = line


print(Missing("a.txt"), repr(Slow(5)), Misspelt("bad", 3), OSError(1, "a", None), OSError(1, "a", "b"), OSError("a"))

try:
    from math import nothing  # noqa: F401
except ImportError as error:
    print(error.name)


def set_up():
    global Dog

    class Dog:
        def bark(self):
            pass


set_up()
print(Dog, Dog.bark.__qualname__)

exec("def f():\n    global score\n    (score): int = 5")
try:
    exec("def f():\n    global score\n    score: int = 5")
except SyntaxError as error:
    print(error.msg)
