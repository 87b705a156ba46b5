# Paint the street around the block, with only the paint found in buckets on the way.
from neighborhood import Painter

painter = Painter(0, 0, "south")


def empty_the_bucket():
    while painter.is_on_bucket():
        painter.take_paint()
    print("Filled up. Paint:", painter.get_my_paint())


for side in range(4):
    while painter.can_move():
        if painter.is_on_bucket():
            empty_the_bucket()
        if painter.has_paint():
            painter.paint("mediumorchid")
        else:
            print("No paint for", (painter.get_x(), painter.get_y()))
        painter.move()
    painter.turn_left()
