from neighborhood import Painter

# Paint a traffic light. Walk to the cone, and turn to face south.
# Then paint the next three squares red, yellow and green.
painter = Painter(0, 0, "east", 3)
