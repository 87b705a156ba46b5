from neighborhood import Painter

painter = Painter(0, 0, "east", 20)
done = False
while not done:
    for _ in range(3):
        painter.turn_left()
    color = "gray"
    if painter.can_move():
        color = "white"
    painter.turn_left()
    painter.paint(color)
    if painter.can_move():
        painter.move()
    else:
        done = True
