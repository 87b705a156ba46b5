from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
while True:
    painter.paint("gray")
    if painter.can_move("south"):
        painter.paint("white")
    if not painter.can_move():
        break
    painter.move()
