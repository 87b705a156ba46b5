# Calls that fill `*args` and `**kwargs`, and members of classes whose route is remembered.
from enum import Enum


def every(*args):
    local = len(args)
    return args, local


def some(first, second=2, *args, **kwargs):
    kwargs[first] = lambda: args
    return first, second, kwargs[first](), len(kwargs)


def keyword_after(*args, last=0):
    return args, last


print(every(), every([1]), every(1, 2, 3, 4, 5, 6, 7, 8), every(1, 2, 3, 4, 5, 6, 7, 8, 9))
print(some(1), some(1, 3), some(1, 3, "x"), some(1, 3, "x", [4]), keyword_after(1, 2))
try:
    some()
except TypeError as error:
    print(error)


class Shape:
    @classmethod
    def make(cls, *parts):
        return cls.__name__, parts

    def gather(*all):
        return len(all)


class Square(Shape):
    pass


def use():
    return [(kind.make(1), kind().make(), kind.make.__self__.__name__, kind().gather(1)) for kind in (Shape, Square, Shape)]


print(use())
Shape.make = classmethod(lambda cls, *parts: "new " + cls.__name__)
print(use())
for replacement in [staticmethod(lambda *parts: parts), lambda *parts: len(parts), Shape.make]:
    Square.make = replacement
    print([Square.make(5) for _ in range(3)])


class Parent:
    def __init__(self, size):
        self.size = size


class Child(Parent):
    def __init__(self):
        Parent.__init__(self, 3)


class Suit(Enum):
    HEARTS = 1

    @classmethod
    def first(cls):
        return next(iter(cls))


def read():
    return [(kind.__name__, len(kind.mro()), Child().size, Suit.first(), list(Suit.__members__)) for kind in (Parent, Child) * 2]


print(read())
Parent.__init__ = lambda self, size: setattr(self, "size", -size)
Child.mro = classmethod(lambda cls: "its own")
print(read())
