from neighborhood import Painter
import custom

painter = Painter()
custom.fill_up(painter)
while painter.can_move():
    if painter.is_on_paint():
        painter.move()
