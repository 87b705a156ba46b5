from neighborhood import Painter

painter = Painter()
for _ in range(3):
    painter.turn_left()
while painter.can_move():
    painter.paint("teal")
    painter.move()
painter.turn_left()
print(painter.get_x(), painter.get_y())
