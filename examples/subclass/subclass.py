# A kind of Painter that knows more tricks, and that changes how an old one works.
from neighborhood import Painter


class RainbowPainter(Painter):
    COLORS = ["crimson", "darkorange", "gold", "mediumseagreen", "dodgerblue", "blueviolet"]

    def __init__(self, x, y):
        super().__init__(x, y, "east", 100)
        self.steps = 0

    def move(self):
        """Leaves a trail that changes color every three steps."""
        self.paint(self.COLORS[self.steps // 3 % len(self.COLORS)])
        super().move()
        self.steps += 1

    def turn_right(self):
        for turn in range(3):
            self.turn_left()

    def walk(self, distance):
        for step in range(distance):
            self.move()


iris = RainbowPainter(0, 0)
for distance in [8, 8, 8, 6, 6, 4, 4, 2, 2]:
    iris.walk(distance)
    iris.turn_right()

print(f"The spiral is {iris.steps} steps long.")
