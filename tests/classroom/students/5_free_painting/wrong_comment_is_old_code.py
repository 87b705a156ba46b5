from neighborhood import Painter

# Paint a picture of your own, with at least 3 colors and 20 squares.
# Use a loop and a function of your own, and write a comment that says what the picture shows.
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


stripe("red")
stripe("white")
stripe("blue")
# stripe("green")
