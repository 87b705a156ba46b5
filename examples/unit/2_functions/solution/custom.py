def turn_right(painter):
    """Turns the painter a quarter to the right."""
    painter.turn_left()
    painter.turn_left()
    painter.turn_left()


def paint_window(painter, color):
    """Paints a block of 2 by 2 squares, whose top left corner is the painter's square."""
    for _ in range(4):
        painter.paint(color)
        painter.move()
        turn_right(painter)
