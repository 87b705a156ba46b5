"""Distinct resistances that can be built from equal resistors."""
from math import gcd


class Rational:
    def __init__(self, num, den=1):
        if den == 0:
            raise ZeroDivisionError("zero denominator")
        g = gcd(num, den)
        self.num = num // g
        self.den = den // g

    def __add__(self, other):
        return Rational(self.num * other.den + other.num * self.den, self.den * other.den)

    def inverse(self):
        return Rational(self.den, self.num)

    def __eq__(self, other):
        return self.num == other.num and self.den == other.den

    def __lt__(self, other):
        return self.num * other.den < other.num * self.den

    def __hash__(self):
        return hash((self.num, self.den))

    def __str__(self):
        return f"{self.num}/{self.den}"


def circuits(n):
    levels = [set(), {Rational(1)}]
    for size in range(2, n + 1):
        current = set()
        for left in range(1, size // 2 + 1):
            for x in levels[left]:
                for y in levels[size - left]:
                    current.add(x + y)
                    current.add((x.inverse() + y.inverse()).inverse())
        levels.append(current)
    return set().union(*levels)


values = sorted(circuits(12))
print(len(values), values[len(values) // 3])
