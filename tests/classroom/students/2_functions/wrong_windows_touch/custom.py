def turn_right(painter):
    painter.turn_left()
    painter.turn_left()
    painter.turn_left()


def paint_window(painter, color):
    for side in range(4):
        painter.paint(color)
        painter.move()
        turn_right(painter)
