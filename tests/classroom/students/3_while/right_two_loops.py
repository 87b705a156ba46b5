from neighborhood import Painter

painter = Painter()
while painter.is_on_bucket():
    painter.take_paint()
while painter.can_move():
    painter.move()
    painter.paint("red")
