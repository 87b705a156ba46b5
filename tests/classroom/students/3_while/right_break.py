from neighborhood import Painter

painter = Painter()
while True:
    if not painter.is_on_bucket():
        break
    painter.take_paint()
while True:
    painter.move()
    painter.paint("red")
    if not painter.can_move("east"):
        break
