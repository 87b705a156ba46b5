from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
while True:
    if painter.can_move:
        painter.paint("white")
    else:
        painter.paint("gray")
    if not painter.can_move():
        break
    painter.move()
