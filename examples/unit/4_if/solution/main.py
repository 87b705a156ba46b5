from neighborhood import Painter


def mark(painter):
    if painter.can_move("south"):
        painter.paint("white")
    else:
        painter.paint("gray")


painter = Painter(0, 0, "east", 20)

mark(painter)
while painter.can_move():
    painter.move()
    mark(painter)
