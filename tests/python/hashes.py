# Python Lab has 32 bits, and these decide the order of its sets.
import sys

print(sys.maxsize)
numbers = [0, 1, -1, -2, 2**31 - 2, 2**31 - 1, 2**31, -(2**31), 2**32, 10**12, 2**61, -(10**30), True]
print([hash(number) for number in numbers])
print([hash(number) for number in [0.5, -0.25, 1e10, 1e100, 3.14, 1e-7, 2.0**40, float("inf"), -float("inf")]])
print(hash(None), hash(()), hash((1,)), hash((1, 2)), hash((-3, (4.5, None))), hash(range(5)), hash(range(0)))
print(hash(frozenset()), hash(frozenset({1, 2, 3})), hash(frozenset({(1, 2), -7})), hash(range(3, 4)))
print({(x, y) for x in range(4) for y in range(4)})
print({(x, -x, x * x) for x in range(-10, 10)})
print({x * 10**9 for x in range(12)}, {-x * 37 for x in range(30)}, {x / 4 for x in range(12)})
print({frozenset({x, x + 1}) for x in range(6)})


class Hashed:
    def __init__(self, value):
        self.value = value

    def __hash__(self):
        return self.value


print([hash(Hashed(number)) for number in numbers])
print(hash(Hashed(hash("word"))) == hash("word"), hash(Hashed(hash((1, 2)))) == hash((1, 2)))
