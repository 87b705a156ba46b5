from neighborhood import Painter

painter = Painter()
painter.set_paint(99)
while painter.can_move():
    painter.move()
    painter.paint("red")
