from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
painter.paint("white" if painter.can_move("south") else "gray")
while painter.can_move():
    painter.move()
    painter.paint("white" if painter.can_move("south") else "gray")
