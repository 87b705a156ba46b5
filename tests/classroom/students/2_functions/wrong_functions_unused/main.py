from neighborhood import Painter
from custom import paint_window, turn_right

painter = Painter(0, 1, "east", 20)
for color in ["blue", "gold"]:
    painter.move()
    for side in range(4):
        painter.paint(color)
        painter.move()
        turn_right(painter)
    if color == "blue":
        painter.move()
        painter.move()
