from neighborhood import Painter

painter = Painter(0, 0, "east", 3)
painter.move()
painter.move()
painter.turn_left()
painter.turn_left()
painter.turn_left()
painter.move()
painter.paint("red")
painter.move()
painter.paint("yellow")
painter.move()
painter.paint("green")
