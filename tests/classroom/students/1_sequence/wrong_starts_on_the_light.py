from neighborhood import Painter

painter = Painter(2, 1, "south", 3)
painter.paint("red")
painter.move()
painter.paint("yellow")
painter.move()
painter.paint("green")
