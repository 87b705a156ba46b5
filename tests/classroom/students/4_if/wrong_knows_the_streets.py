from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
while True:
    if painter.get_x() in [1, 4, 6]:
        painter.paint("white")
    else:
        painter.paint("gray")
    if not painter.can_move():
        break
    painter.move()
