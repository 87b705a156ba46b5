from neighborhood import Painter

painter = Painter(0, 0, "east", 500)
def side(color):
    while painter.can_move():
        painter.paint(color)
        painter.move()
    for _ in range(3):
        painter.turn_left()


for color in ["pink", "teal", "gold", "navy"]:  # a picture frame
    side(color)
