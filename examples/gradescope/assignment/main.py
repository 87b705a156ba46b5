from neighborhood import Painter

# Walk up to the cone, however far away it is.
