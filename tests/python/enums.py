import copy
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique

from showing import show_each


class Color(Enum):
    """Paints."""

    RED = 1
    GREEN = auto()
    BLUE = 10
    PINK = auto()
    CRIMSON = 1

    def describe(self):
        return f"{self.name.lower()} is {self.value}"

    @classmethod
    def favourite(cls):
        return cls.BLUE

    @property
    def is_warm(self):
        return self in (Color.RED, Color.PINK)


class Planet(Enum):
    EARTH = (5.97e24, 6.37e6)
    MARS = (6.42e23, 3.39e6)

    def __init__(self, mass, radius):
        self.mass, self.radius = mass, radius


class Size(IntEnum):
    NONE = 0
    SMALL = auto()
    LARGE = 5


class Way(StrEnum):
    NORTH = auto()
    SOUTH = "s"


class Suit(str, Enum):
    HEARTS = "h"


class Rank(int, Enum):
    ACE = 1


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    EDIT = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 2


class Loud(Enum):
    def __str__(self):
        return self.name + "!"

    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        return name.title()

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())


class Greeting(Loud):
    HI = auto()
    name = "n"
    LISTED = [1]


class Coin(Enum):
    def __new__(cls, cents, label):
        coin = object.__new__(cls)
        coin._value_, coin.label = cents, label
        return coin

    DIME = 10, "dime"


def make(body, base="Enum"):
    names = dict(Enum=Enum, Color=Color, IntEnum=IntEnum, StrEnum=StrEnum)
    exec(f"class Made({base}):\n " + body.replace("|", "\n "), names)
    return names["Made"]


def warmth(color):
    match color:
        case Color.RED | Color.PINK:
            return "warm"
        case Color(value=value):
            return value


LINES = """
Color, Color.RED, str(Color.RED), f"{Color.RED} {Color.RED!r} {Color.RED:>12}", Color.__doc__, Color.__name__
list(Color), list(reversed(Color)), len(Color), bool(Color), Color.CRIMSON, Color.CRIMSON is Color.RED
Color(2), Color["BLUE"], Color(Color.PINK), Color(1.0), Color.RED.BLUE
Color(3)
Color("RED")
Color["red"]
Color.YELLOW
Color.name
Color.RED.missing
Color.__members__, list(Color.__members__), "CRIMSON" in Color.__members__
Color.RED in Color, 1 in Color, 3 in Color, "RED" in Color, Size.SMALL in Color, [] in Color
Color.RED == 1, Color.RED == Color.RED, Color.RED != Color.BLUE, {Color.RED: 1}[Color(1)], bool(Color.RED)
Color.RED < Color.BLUE
Color.RED + 1
type(Color.RED), isinstance(Color.RED, Color), isinstance(Color.RED, Enum), issubclass(Color, Enum), type(Color)
Color.GREEN.describe(), Color.favourite(), Color.PINK.is_warm, warmth(Color.PINK), warmth(Color.BLUE)
Color.RED = 5; 0
del Color.RED; 0
Color.RED.value = 5; 0
Color.extra = 5; Color.extra, len(Color)
copy.copy(Color.RED) is Color.RED, copy.deepcopy([Size.LARGE])[0] is Size.LARGE
Planet.MARS, Planet.MARS.radius, Planet((5.97e24, 6.37e6)), Planet(5.97e24, 6.37e6)
Size.SMALL, str(Size.LARGE), f"{Size.LARGE:03d} {Size.LARGE}", Size.LARGE + 1, Size.SMALL < Size.LARGE, Size.SMALL == 1
"abc"[Size.SMALL], list(range(Size.LARGE)), bool(Size.NONE), Size(0), int(Size.LARGE), sorted(Size, reverse=True)
{1: "one"}[Size.SMALL], isinstance(Size.SMALL, int), type(Size.SMALL.value), "%d %s" % (Size.LARGE, Size.LARGE)
Way.NORTH, str(Way.SOUTH), Way.NORTH == "north", Way.NORTH.upper(), Way("s"), "-".join(Way), {"s": 1}[Way.SOUTH]
Suit.HEARTS, str(Suit.HEARTS), f"{Suit.HEARTS}", Suit.HEARTS == "h", Suit.HEARTS + "!", {"h": 1}[Suit.HEARTS]
Rank.ACE, str(Rank.ACE), f"{Rank.ACE}", Rank.ACE * 3
Access, list(Access), Access.EDIT, Access.READ | Access.RUN, str(Access.READ | Access.RUN), Access(0), str(Access(0))
Access.READ in Access.EDIT, list(Access.EDIT), len(Access.EDIT), ~Access.READ, Access.EDIT & Access.RUN, Access(7)
Access.EDIT ^ Access.READ, bool(Access(0)), Access(5) is Access.READ | Access.RUN, Access(5).name
Access.READ | 1
1 in Access.READ
Bits.A | Bits.B, Bits.A | 2, 2 | Bits.A, str(Bits.B), Bits.A + 1, Bits(3) == 3, ~Bits.A
list(Greeting), str(Greeting.HI), f"{Greeting.HI}", Greeting("hi"), Greeting([1]), Greeting.name, Greeting.HI.name
Greeting("bye")
Coin.DIME, Coin(10).label
Day = Enum("Day", "MON TUE, WED"); Day, list(Day), Day(2)
list(Enum("A", ["X", "Y"], start=5)), list(IntEnum("B", {"X": 3})), list(Enum("C", [("X", "x")])), list(Flag("D", "P Q R"))
Enum(1)
unique(Size)
unique(Color)
make("A = 1|A = 2")
make("A = 1|def A(self): pass")
make("_odd_ = 1")
list(make("_quiet = 1|__private = 2|B = lambda self: 1|C = None"))
make("B = 1", "Color")
make("A = 'x'", "IntEnum")
make("A = 1", "StrEnum")
"""
show_each(LINES, **{name: eval(name) for name in dir() if not name.startswith("_")})
