import operator
from collections import namedtuple
from operator import attrgetter, itemgetter, methodcaller


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


for name in """add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor eq ne lt le gt ge is_ is_not iadd isub imul
itruediv ifloordiv imod ipow ilshift irshift iand ior ixor matmul concat contains getitem""".split():
    attempt(f"operator.{name}(7, 2)")
print([getattr(operator, name)(-3) for name in "abs neg pos inv invert not_ truth index".split()])
Line = namedtuple("Line", "start end")
line, row = Line(Line(1, 2), "b c"), [1, 2, 1]
attempt(
    "operator.iadd(row, [3]) is row, operator.setitem(row, 1, 'x'), operator.delitem(row, slice(3, None)), row",
    "operator.countOf(row, 1), operator.indexOf(row, 'x'), operator.contains(row, 2), operator.concat('a', 'b')",
    "operator.indexOf(row, 9)", "operator.index(1.0)", "operator.add(1)", "operator.neg()", "operator.add",
    "operator.call(int, '11', base=2), itemgetter(1)(row), itemgetter(0, slice(1, None))(row), itemgetter('a', 1)",
    "attrgetter('start.end')(line), attrgetter('end', 'start')(line), attrgetter('a.b')",
    "methodcaller('split', maxsplit=1)('a b c'), methodcaller('get', 1, default=None)",
    "itemgetter()", "itemgetter(5)(row)", "attrgetter(1)", "attrgetter('size')(line)", "methodcaller()", "methodcaller(1)",
)  # fmt: skip
print(operator.__xor__(6, 3), operator.__and__ is operator.and_, operator.__lt__(1, 2), hasattr(operator, "__truth__"))
