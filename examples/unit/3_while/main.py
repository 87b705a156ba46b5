from neighborhood import Painter

# Take all the paint from the bucket. Then walk to the cone, and paint each square that you step on red.
# Your program must work for any bucket, and a street of any length. Use while loops.
painter = Painter()
