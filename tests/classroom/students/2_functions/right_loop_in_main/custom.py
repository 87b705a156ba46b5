def turn_right(p):
    for _ in range(3):
        p.turn_left()


def paint_window(painter, color):
    for side in range(4):
        painter.paint(color)
        painter.move()
        turn_right(painter)
