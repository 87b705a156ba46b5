"""Inheritance, attributes and the kinds of method."""

import helper_cases
from helper_cases import attempt, case
from showing import show_each


class Base:
    """The top."""
    made = 0
    shared = []

    def __init__(self, name="base"):
        self.name = name
        self.__secret = 1
        Base.made += 1

    def chain(self):
        return ["Base"]

    def __hidden(self, __argument=2):
        return self.__secret, __argument

    def reveal(self):
        return self.__hidden(), [self.__secret for _ in "a"]

    @classmethod
    def create(cls):
        return cls.__name__

    @staticmethod
    def double(n):
        return n * 2

    @property
    def label(self):
        """Its name."""
        return self.name.title()

    class Inner:
        pass


class Left(Base):
    def chain(self):
        return ["Left"] + super().chain()

    def pry(self):
        return self.__secret

    def lost(self):
        return super().name

    @classmethod
    def create(cls):
        return "left " + super().create()

    @property
    def label(self):
        return super().label + "!"


class Right(Base):
    def chain(self):
        return ["Right"] + super(Right, self).chain()

    def wrong(self):
        super.__init__()

    def wrong_with_name(self):
        super.__init__("a")

    def doubled(self):
        super().__init__(self, "a")

    def unbracketed(self):
        return super.chain()


class Both(Left, Right):
    def chain(self):
        return [__class__.__name__] + super().chain()


class Point:
    __slots__ = ("x", "y")


class Empty:
    pass


show_each(r"""
b = Both(); b.chain(), Both.__mro__, Both.__bases__, Both.mro()[1], Base.__base__
b.__dict__, vars(b) is b.__dict__, b.reveal(), b._Base__secret
b.__secret
b.pry()
b.lost()
b.wrong()
b.wrong_with_name()
b.doubled()
b.unbracketed()
b.create(), Both.create(), b.double(2), Base.double(3), b.label, Base.label.__doc__, type(Base.label)
b.label = "x"; 0
del b.label; 0
b.label()
Base.label.fget(b), super(Left, b).chain(), Base.chain(b)
super(Left, Base()).chain()
b.made += 5; b.made, Base.made, Left.made
del b.made; b.made
del b.made; 0
Base.shared.append(1); b.shared
Left.made = 9; b.made, Right.made
del Left.made; b.made
del Left.made; 0
Base.name
Base.__dict__.update(made=1)
del Base.__dict__["made"]; 0
object.__init__()
super(Left, b).__class__
Base.Inner, Base.Inner.__name__, Base.Inner.__qualname__, Base.__module__, b.__module__, b.__class__
Base.__doc__, Left.__doc__, Base().__doc__, Empty().__doc__
b.__name__
b.chain = lambda: "own"; b.chain()
b.chain = 3; b.chain()
Base.added = lambda self: self.name; b.added()
b.__dict__["direct"] = 1; b.__dict__.update(more=2); b.direct, b.more
[name for name in vars(Left) if not name.startswith("__")], "chain" in Base.__dict__, Empty.__dict__["__module__"]
[name for name in dir(Left()) if not name.startswith("_")]
p = Point(); p.x = 1; p.x, Point.__slots__
p.y
p.z = 1; 0
p.__dict__
vars(p)
del p.x; hasattr(p, "x")
Empty(1)
Empty(a=1)
e = Empty(); e == e, e != Empty(), bool(e), str(e) == repr(e), repr(e).startswith("<__main__.Empty object at 0x")
e < e
e + 1
1 - e
-e
len(e)
e[0]
e[0] = 1; 0
del e[0]; 0
list(e)
1 in e
next(e)
int(e)
float(e)
abs(e)
round(e)
reversed(e)
[1][e]
"a" + e
f"{e:5}"
"%d" % e
",".join([e])
Empty[int]
len(Empty)
list(Empty)
Empty < Empty
hasattr(e, "__dict__"), hasattr(e, "__len__"), hasattr(Empty, "__call__"), hasattr(e, "__call__"), hasattr(1, "__dict__")
Empty.__init__(e), e.__eq__(1), e.__ne__(e), Empty.__name__.lower()
""", Base=Base, Left=Left, Right=Right, Both=Both, Point=Point, Empty=Empty)


@case
def bad_definitions():
    def order():
        class Bad(Base, Left): pass

    def twice():
        class Bad(Base, Base): pass

    def returns():
        class Bad:
            def __init__(self):
                return 1
        Bad()

    def misspelt():
        class Bad:
            def _init_(self, a): pass
        Bad(1)

    def passes_on():
        class Bad:
            def __init__(self, a):
                super().__init__(a)
        Bad(1)

    def endless_property():
        class Bad:
            @property
            def size(self):
                return self.size
        Bad().size

    def inherit(base):
        class Bad(base): pass

    attempt(lambda: inherit(helper_cases), lambda: inherit(order), lambda: inherit(Empty()), lambda: inherit(Base()))
    attempt(order, twice, returns, misspelt, passes_on, endless_property)


@case
def properties():
    class Celsius:
        def __init__(self):
            self.degrees = 0

        @property
        def degrees(self):
            return self._degrees

        @degrees.setter
        def degrees(self, value):
            if value < -273:
                raise ValueError("too cold")
            self._degrees = value

        @degrees.deleter
        def degrees(self):
            del self._degrees

        doubled = property(lambda self: self.degrees * 2)

    c = Celsius()
    c.degrees += 4
    c.__dict__["degrees"] = "ignored"
    attempt(lambda: c.doubled, lambda: setattr(c, "degrees", -300))
    del c.degrees
    attempt(lambda: c.degrees, lambda: hasattr(c, "doubled"))


@case
def making_instances():
    class Single:
        only = None

        def __new__(cls, *args):
            if cls.only is None:
                cls.only = super().__new__(cls)
            return cls.only

        def __init__(self, value):
            self.value = value

    class Other:
        def __new__(cls):
            return 5

        def __init__(self):
            print("never")

    print(Single(1) is Single(2), Single.only.value, Other(), vars(object.__new__(Base)))


@case
def one_site_meets_changing_classes():
    class A:
        value = 1
        def act(self): return "a"

    class B(A):
        pass

    b = B()
    changes = [
        lambda: setattr(A, "value", 2), lambda: setattr(B, "value", 3), lambda: setattr(b, "value", 4),
        lambda: setattr(B, "value", property(lambda self: 5)), lambda: setattr(A, "act", lambda self: "new"),
        lambda: setattr(A, "act", staticmethod(lambda: "static")), lambda: setattr(b, "act", lambda: "own"),
        lambda: vars(b).clear(), lambda: setattr(A, "act", classmethod(lambda cls: cls.__name__)),
        lambda: setattr(B, "value", 6), lambda: setattr(B, "value", lambda self: 0) or delattr(B, "value"),
    ]
    for change in changes:
        change()
        print(b.value, b.act(), end="; ")
    print()
