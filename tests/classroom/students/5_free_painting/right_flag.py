from neighborhood import Painter

painter = Painter(0, 0, "east", 500)
def stripe(color):
    for _ in range(8):
        painter.paint(color)
        painter.move()
    painter.turn_left()
    painter.turn_left()
    for _ in range(8):
        painter.move()
    painter.turn_left()
    painter.move()
    painter.turn_left()


# Three stripes, like a flag.
stripe("red")
stripe("white")
stripe("blue")
