def turn_right(painter):
    """Turns the painter a quarter to the right."""


def paint_window(painter, color):
    painter.paint(color)
    painter.turn_left()
    painter.turn_left()
    painter.turn_left()
    painter.move()
    painter.paint(color)
    painter.turn_left()
    painter.move()
    painter.paint(color)
    painter.turn_left()
    painter.move()
    painter.paint(color)
    painter.turn_left()
    painter.move()
    painter.turn_left()
    painter.turn_left()
