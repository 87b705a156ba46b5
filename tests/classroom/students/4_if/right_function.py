from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
def paint_square():
    if painter.can_move("south"):
        painter.paint("white")
    else:
        painter.paint("gray")


paint_square()
while painter.can_move():
    painter.move()
    paint_square()
