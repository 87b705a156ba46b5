from neighborhood import Painter

painter = Painter()
def fill_up():
    while painter.is_on_bucket():
        painter.take_paint()


def paint_street():
    while painter.can_move() and painter.has_paint():
        painter.move()
        painter.paint("red")


fill_up()
paint_street()
