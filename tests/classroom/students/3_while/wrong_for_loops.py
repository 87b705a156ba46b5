from neighborhood import Painter

painter = Painter()
for _ in range(50):
    if painter.is_on_bucket():
        painter.take_paint()
for _ in range(50):
    if painter.can_move():
        painter.move()
        painter.paint("red")
