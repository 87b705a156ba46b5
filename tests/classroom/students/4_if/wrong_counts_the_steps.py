from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
for step in range(8):
    if painter.can_move("south"):
        painter.paint("white")
    else:
        painter.paint("gray")
    if step < 7:
        painter.move()
