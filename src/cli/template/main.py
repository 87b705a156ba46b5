from neighborhood import Painter

# Take all the paint from the bucket.
# Then walk to the cone, and paint every square that you step on orange.
painter = Painter()
