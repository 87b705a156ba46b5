from neighborhood import Painter

painter = Painter()
while painter.can_move():
    painter.move()
