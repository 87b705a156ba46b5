from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
while painter.can_move():
    if painter.can_move("south"):
        painter.paint("white")
    else:
        painter.paint("gray")
    painter.move()
painter.paint("gray")
