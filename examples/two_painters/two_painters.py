# Two painters share one grid and take turns. Where their paths cross, red and blue make purple.
from neighborhood import Painter


def walk_one_square(painter, color):
    painter.paint("purple" if painter.is_on_paint() else color)
    painter.move()


def walk_a_square_together(side):
    for edge in range(4):
        for step in range(side - 1):
            walk_one_square(ruby, "crimson")
            walk_one_square(sky, "deepskyblue")
        ruby.turn_left()
        sky.turn_left()


ruby = Painter(1, 1, "south", 20)
sky = Painter(7, 7, "north", 20)
walk_a_square_together(5)

for painter in [ruby, sky]:
    print(painter.id, "has", painter.get_my_paint(), "paint left.")
