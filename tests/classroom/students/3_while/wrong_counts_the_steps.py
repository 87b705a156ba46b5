from neighborhood import Painter

painter = Painter()
while painter.is_on_bucket():
    painter.take_paint()
while painter.get_x() < 5:
    painter.move()
    painter.paint("red")
