import sys
from functools import cached_property

print(sys.float_info, sys.float_info.epsilon, sys.float_info[6])
print(sys.version_info >= (3, 9), sys.version_info.major, sys.version_info[:2])


class Person:
    @cached_property
    def initials(self):
        """Slow to work out."""
        print("working")
        return "AL"


ada = Person()
print(ada.initials, ada.initials, vars(ada), Person.initials.__doc__)
del ada.initials
print(ada.initials)
