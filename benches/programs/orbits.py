import math


class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    @property
    def length(self):
        return math.sqrt(self.x**2 + self.y**2)


def simulate(turns, tick):
    sun, place, speed = Vector(0.0, 0.0), Vector(1.0, 0.0), Vector(0.0, 1.1)
    furthest = 0.0
    for _ in range(turns):
        towards = sun - place
        speed = speed + towards * (tick / towards.length**3)
        place = place + speed * tick
        furthest = max(furthest, place.length)
    return furthest


print(round(simulate(120000, 0.001), 4))
