# Squares inside squares, drawn with the helpers in custom.py.
from neighborhood import Painter
import custom

painter = Painter(0, 0, "east", 64)
side = 8

for color in ["navy", "royalblue", "skyblue", "gold"]:
    custom.paint_square(painter, side, color)
    side -= 2
    painter.move()
    custom.turn_right(painter)
    painter.move()
    painter.turn_left()

print("Paint left:", painter.get_my_paint())
