# Paint a path that turns the corner and stops at the cone.
from neighborhood import Painter

ada = Painter(0, 3, "east", 6)

for step in range(3):
    ada.paint("tomato")
    ada.move()

ada.turn_left()
while ada.can_move():
    ada.paint("gold")
    ada.move()

print("Ada stopped at", ada.get_x(), ada.get_y())
