"""Descriptors, and the hooks that run when a class is made."""

from showing import show_each


class Stored:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)
        self.name = "_" + name

    def __get__(self, instance, owner=None):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, value * 2)

    def __delete__(self, instance):
        print("deleting", self.name)


class Lazy:
    def __init__(self, function):
        self.function = function

    def __get__(self, instance, owner):
        if instance is None:
            return f"lazy of {owner.__name__}"
        value = instance.__dict__[self.function.__name__] = self.function(instance)
        return value


class Checked:
    def __set__(self, instance, value):
        instance.__dict__["checked"] = value + 1


class OfClass(property):
    def __get__(self, instance, owner):
        return self.fget(owner)


class Doubled(property):
    def __get__(self, instance, owner=None):
        return self if instance is None else 2 * super().__get__(instance, owner)


class Counted:
    def __init__(self, function):
        self.function, self.calls = function, 0

    def __get__(self, instance, owner):
        self.calls += 1
        return self.function.__get__(instance, owner)


class Thing:
    size = Stored()
    checked = Checked()

    @Lazy
    def answer(self):
        print("working")
        return 42

    @OfClass
    def title(cls):
        return cls.__name__.upper()

    @Doubled
    def width(self):
        return self._width

    @width.setter
    def width(self, value):
        self._width = value

    @Counted
    def __len__(self):
        return 3

    @property
    def fixed(self):
        return 1


class Forgiving(Thing):
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return "fallback"

    @property
    def answer(self):
        return super().answer + 1


class Plugin:
    known = []

    def __init_subclass__(cls, *, tag=None, **rest):
        super().__init_subclass__(**rest)
        cls.tag = tag
        Plugin.known.append(cls.describe())

    @classmethod
    def describe(cls):
        return cls.__name__


class First(Plugin, tag=1):
    @classmethod
    def describe(cls):
        return super().describe() + "!"


class Second(First, **{"tag": 2}):
    pass


class Plain(metaclass=type):
    value = 1


def read_while_the_class_changes():
    class Late:
        pass

    class Holder:
        value = Late()

    holder, seen = Holder(), []
    for turn in range(4):
        seen.append(type(holder.value).__name__)
        if turn == 1:
            Late.__get__ = lambda self, instance, owner: 1
        if turn == 2:
            Holder.value = property(lambda self: "text")
    return seen


show_each(
    """
x = Thing(); x.size = 2; x.size += 1; x.size, vars(x), type(Thing.size).__name__
x.__dict__["size"] = 0; del x.size; x.size
Thing().size
[Forgiving().size for _ in range(3)]
x = Thing(); [x.answer for _ in range(3)], Thing.answer, Forgiving().answer
x = Thing(); type(x.checked).__name__
x.checked = 1; x.checked
del x.checked; x
x.width = 4; x.width, x.title, Thing.title, Forgiving.title, type(Thing.width).__name__
len(x), x.__len__(), vars(Thing)["__len__"].calls
Thing.fixed.__get__(x), Thing.fixed.__get__(None, Thing) is Thing.fixed, Thing.fixed.__isabstractmethod__
Thing.fixed.__set__(x, 2)
classmethod(lambda cls: cls).__get__(x)(), staticmethod(len).__get__(None, Thing), staticmethod(len).__name__
[hasattr(member, "__get__") for member in (lambda: 1, property(), 1, Thing, len)]
Plugin.known, First.tag, Second.tag, hasattr(Plugin, "tag"), Plugin.__subclasses__(), Plain.value
type("Third", (Plugin,), {}, colour="red")
type("Fourth", (), {}, colour="red")
Made = type("Made", (Plugin,), {"n": 1, "field": Stored(), "twice": lambda self: self.n * 2}, tag=3); Made.__name__, Made().twice(), Made.tag
type(1, (), {})
type("A", [], {})
type("A", (), [])
type.__call__(Plain).value, type.__instancecheck__(Plugin, First()), type.__subclasscheck__(First, Plugin)
Plain.__abstractmethods__ = frozenset("ba"); Plain()
Plain.__abstractmethods__ = frozenset(); Plain().value
read_while_the_class_changes()
""",
    **{thing.__name__: thing for thing in (Thing, Forgiving, Stored, Plugin, First, Second, Plain)},
    read_while_the_class_changes=read_while_the_class_changes,
)
