# Before objects: the same actions as plain functions, on a painter that is made for you.
from neighborhood import *


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def paint_stair(color):
    paint(color)
    move()
    paint(color)
    turn_right()
    move()
    turn_left()


set_paint(10)
for color in ["red", "orange", "gold", "limegreen", "dodgerblue"]:
    paint_stair(color)
