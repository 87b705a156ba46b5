# Draw a picture from text. On a grid of 20 squares or more, paint never runs out.
from neighborhood import Painter

COLORS = {"#": "darkred", "r": "crimson", "p": "lightpink", "w": "white", "y": "gold"}

HEART = """
....................
..y..............y..
.yyy................
..y.####....####....
...#rrrr#..#rrrr#...
..#rpwprr##rrrrrr#..
..#rwprrrrrrrrrrr#..
..#rprrrrrrrrrrrr#..
..#rrrrrrrrrrrrrr#..
..#rrrrrrrrrrrrrr#..
...#rrrrrrrrrrrr#...
....#rrrrrrrrrr#....
.....#rrrrrrrr#.....
......#rrrrrr#......
.......#rrrr#...y...
..y.....#rr#...yyy..
.........##.....y...
"""


def paint_row(painter, row):
    for letter in row.rstrip("."):
        if letter in COLORS:
            painter.paint(COLORS[letter])
        painter.move()


for y, row in enumerate(HEART.split(), start=1):
    painter = Painter(0, y)
    paint_row(painter, row)
    painter.hide_painter()
