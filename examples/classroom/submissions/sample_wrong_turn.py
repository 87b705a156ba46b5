from neighborhood import Painter

painter = Painter()
while painter.is_on_bucket():
    painter.take_paint()
painter.turn_left()
for step in range(3):
    painter.move()
    painter.paint("red")
