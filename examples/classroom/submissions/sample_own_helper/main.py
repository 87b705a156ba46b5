from neighborhood import Painter
from custom import fill_up, paint_ahead

painter = Painter()
fill_up(painter)
while painter.can_move():
    paint_ahead(painter, "Red")
