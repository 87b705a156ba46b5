import random
from neighborhood import Painter
def dot(x, y):
    Painter(x, y, "east", 1).paint(random.choice(["red", "lime", "blue", "gold", "violet"]))


# Confetti
for x in range(0, 12, 2):
    for y in range(0, 12, 2):
        dot(x, y)
