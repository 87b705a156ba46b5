from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum


class Suit(Enum):
    HEARTS = 1
    SPADES = 2


Point = namedtuple("Point", "x y")


@dataclass(order=True)
class Student:
    mark: int
    name: str
    tags: list = field(default_factory=list)


class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __eq__(self, other):
        return (self.x, self.y) == (other.x, other.y)

    def __hash__(self):
        return hash((self.x, self.y))

    @property
    def size(self):
        return abs(self.x) + abs(self.y)


students = sorted(Student(n * 37 % 101, f"s{n}") for n in range(8000))
points = [Point(n % 50, n // 50) for n in range(30000)]
place, visited = Vector(0, 0), set()
for point in points:
    place = place + Vector(point.x % 3 - 1, point.y % 3 - 1)
    visited.add(place)
suits = [Suit.HEARTS if n % 3 else Suit.SPADES for n in range(50000)]
print(students[0], len(visited), max(v.size for v in visited), sum(s.value for s in suits if s is not Suit.HEARTS))
