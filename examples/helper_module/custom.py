# Helpers that a student writes once and carries from level to level.


def turn_right(painter):
    for turn in range(3):
        painter.turn_left()


def paint_line(painter, length, color):
    for step in range(length):
        painter.paint(color)
        painter.move()


def paint_square(painter, side, color):
    for edge in range(4):
        paint_line(painter, side - 1, color)
        turn_right(painter)
