from neighborhood import Painter
from custom import paint_window, turn_right

painter = Painter(0, 1, "east", 20)
for x, color in [(1, "blue"), (4, "gold")]:
    while painter.get_x() < x:
        painter.move()
    paint_window(painter, color)
