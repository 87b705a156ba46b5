from neighborhood import Painter

# A sunset that fades from red to orange.
class Artist(Painter):
    def row(self, green):
        while self.can_move():
            self.paint(255, green, 0)
            self.move()


for y in range(4):
    Artist(0, y, "east", 20).row(y * 50)
