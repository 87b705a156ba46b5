from neighborhood import Painter

painter = Painter(0, 0, "east", 3)
painter.x = 2
for painter.y, color in (1, "red"), (2, "yellow"), (3, "green"):
    painter.paint(color)
