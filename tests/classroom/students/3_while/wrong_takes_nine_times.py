from neighborhood import Painter

painter = Painter()
for _ in range(9):
    painter.take_paint()
while painter.can_move():
    painter.move()
    painter.paint("red")
