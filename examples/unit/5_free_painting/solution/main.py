from neighborhood import Painter


def stripe(y, color):
    painter = Painter(2, y, "east", 8)
    for _ in range(8):
        painter.paint(color)
        painter.move()


# A sunset over the sea
for y, color in enumerate(["gold", "orange", "tomato", "navy"], start=4):
    stripe(y, color)
