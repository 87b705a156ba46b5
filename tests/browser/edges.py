"""What a browser could get wrong: numbers that do not fit 32 bits, and calls as deep as Python allows."""

import collections
import math
import random

TRIES = """
[1, 2][N]; (1, 2)[N]; "ab"[N]; "éb"[N]; b"ab"[N]; range(3)[N]; range(2 ** 40)[N]; collections.deque("ab")[N]
[1, 2][N:]; [1, 2][:N]; [1, 2, 3][::N]; "abc"[N:]; "abc"[:N]; "abc"[::N]; range(9)[::N]; len(range(N)) % 7
[1, 2].pop(N); [1, 2].index(1, N); [1, 2].index(2, 0, N); (1, 2).index(1, N); [] * N; len([0] * N); len("a" * N)
"aba".find("a", N); "aba".count("a", 0, N); "a a a".split(" ", N); "a a a".rsplit(" ", N); "aaa".replace("a", "b", N)
"ab".startswith("a", N); len("a".center(N)); len("1".zfill(N)); len("\\t".expandtabs(N)); chr(N); len(bytes(N))
1 >> N; -1 >> N; 0 << N; 1 ** N; (-1) ** N; 2.0 ** -N; round(1.55, N); math.ldexp(1.0, -N); math.comb(N, 2)
len((1).to_bytes(N, "big")); int("10", N); len(collections.deque("abc", N))
collections.Counter("aab").most_common(N); random.randrange(N); random.sample(range(9), N); list(enumerate("a", N))
(a := [1, 2], a.insert(N, 0)); (a := collections.deque("abc"), a.rotate(N)); (a := [1, 2], a.__delitem__(N))
"""
# An amount that is too large may end the run at the memory limit, so those get only numbers that no size can be.
AMOUNTS = ("len([0]", 'len("', "len(bytes", "len((1)")


def attempt(code: str, number: int) -> object:
    random.seed(1)
    try:
        return eval(code, {"N": number, "collections": collections, "math": math, "random": random})
    except (ArithmeticError, LookupError, MemoryError, ValueError) as error:
        return repr(error)


for code in TRIES.strip().replace("\n", "; ").split("; "):
    numbers = [-(2**32) + 1, 2**64 + 1] if code.startswith(AMOUNTS) else [2**32, 2**32 + 1, -(2**32) - 1, 2**40]
    print(code, [attempt(code, number) for number in numbers])


def plain(depth: int) -> int:
    return depth and 1 + plain(depth - 1)


class Maze:
    def explore(self, depth: int) -> int:
        for way in "ne":
            if way == "e":
                try:
                    while depth:
                        return 1 + self.explore(depth=depth - 1)
                finally:
                    pass
        return 0


def through_builtins(depth: int) -> int:
    return depth and 1 + sum([through_builtins(depth - 1) for _ in "a"])


print(plain(990), Maze().explore(990), through_builtins(990))
try:
    plain(-1)
except RecursionError as error:
    print(error)
