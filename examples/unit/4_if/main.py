from neighborhood import Painter

# Walk east to the end of the street, and paint every square of it, the first and the last too:
# white where a side street goes south, and gray everywhere else. Use if.
# Your program must work for any street, wherever its side streets are.
painter = Painter(0, 0, "east", 20)
