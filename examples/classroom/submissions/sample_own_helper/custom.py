def fill_up(painter):
    while painter.is_on_bucket():
        painter.take_paint()


def paint_ahead(painter, color):
    painter.move()
    painter.paint(color)
