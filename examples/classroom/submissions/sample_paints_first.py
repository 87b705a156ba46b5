from neighborhood import Painter
import custom

painter = Painter()
custom.fill_up(painter)
while painter.can_move():
    painter.paint("red")
    painter.move()
