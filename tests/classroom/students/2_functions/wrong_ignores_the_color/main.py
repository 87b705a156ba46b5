from neighborhood import Painter
from custom import paint_window, turn_right

painter = Painter(0, 1, "east", 20)
painter.move()
paint_window(painter, "blue")
painter.move()
painter.move()
painter.move()
paint_window(painter, "gold")
