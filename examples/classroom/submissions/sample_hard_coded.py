from neighborhood import Painter
import custom

painter = Painter()
custom.fill_up(painter)
for step in range(3):
    painter.move()
    painter.paint("red")
