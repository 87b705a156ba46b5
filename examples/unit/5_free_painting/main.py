from neighborhood import Painter

# Paint a picture of your own, with at least 3 colors and 20 squares.
# Use a loop and a function of your own, and write a comment that says what the picture shows.
painter = Painter(0, 0, "east", 500)
