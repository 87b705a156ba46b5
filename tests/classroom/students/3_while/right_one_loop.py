from neighborhood import Painter

painter = Painter()
while painter.can_move():
    if painter.is_on_bucket():
        painter.take_paint()
    else:
        painter.move()
        painter.paint("red")
