# Find the bucket in a maze by keeping your right hand on the wall.
# The way there ends up green, and dead ends pink.
from neighborhood import Painter

RIGHT_OF = {"north": "east", "east": "south", "south": "west", "west": "north"}

scout = Painter(0, 0, "east", 500)


def turn_right():
    for turn in range(3):
        scout.turn_left()


def face_the_way_on():
    if scout.can_move(RIGHT_OF[scout.get_direction()]):
        turn_right()
    while not scout.can_move():
        scout.turn_left()


route = []
while not scout.is_on_bucket():
    face_the_way_on()
    behind = RIGHT_OF[RIGHT_OF[scout.get_direction()]]
    if route and route[-1] == behind:
        route.pop()
        scout.paint("pink")
    else:
        route.append(scout.get_direction())
        scout.paint("mediumseagreen")
    scout.move()

print(f"Found the bucket, {len(route)} squares from the start.")
