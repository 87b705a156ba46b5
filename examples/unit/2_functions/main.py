from neighborhood import Painter
from custom import paint_window, turn_right

# Finish the two functions in custom.py. Then use paint_window to paint two windows:
# a blue one with its top left corner at (1, 1), and a gold one with its top left corner at (4, 1).
painter = Painter(0, 1, "east", 20)
