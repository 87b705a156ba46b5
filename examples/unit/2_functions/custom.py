def turn_right(painter):
    """Turns the painter a quarter to the right."""


def paint_window(painter, color):
    """Paints a block of 2 by 2 squares, whose top left corner is the painter's square.

    The painter faces east at the start, and ends as it started: on the same square, facing east.
    """
