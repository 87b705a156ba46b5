from neighborhood import Painter

painter = Painter()
taken = 0
while taken < 6:
    painter.take_paint()
    taken += 1
while painter.can_move():
    painter.move()
    painter.paint("red")
