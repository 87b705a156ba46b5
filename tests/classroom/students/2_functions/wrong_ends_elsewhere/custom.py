def turn_right(painter):
    painter.turn_left()
    painter.turn_left()
    painter.turn_left()


def paint_window(painter, color):
    painter.paint(color)
    for side in range(3):
        painter.move()
        turn_right(painter)
        painter.paint(color)
