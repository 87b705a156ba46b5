from neighborhood import Painter

painter = Painter(0, 0, "east", 3)
while painter.can_move():
    painter.move()
while not painter.is_facing_south():
    painter.turn_left()
for color in ["red", "yellow", "green"]:
    painter.move()
    painter.paint(color)
