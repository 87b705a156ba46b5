from neighborhood import Painter
import custom

# Take all the paint in the bucket. Then walk up to the cone, and paint each square on the way red.
