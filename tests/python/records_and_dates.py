"""Equality of dicts, `getattr`, dates at their limits, and operators that work in place."""
from collections import OrderedDict, deque, namedtuple
from datetime import date, datetime, timedelta


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Loud:
    def __eq__(self, other):
        print("compared")
        return True


nan = float("nan")
records = [{"a": 1, "b": 2}, {"a": 1, "c": 2}, {"b": 2.0, "a": True}, {"a": nan}, {1.0: [1, {}]}, {"a": Loud()}]
for wanted in [{"b": 2, "a": 1}, {"a": nan}, {1: [1, {}]}, {"a": 5}, {}]:
    print(records.count(wanted), wanted in records, [record == wanted for record in records])
print([OrderedDict(a=1, b=2)] == [OrderedDict(b=2, a=1)], [OrderedDict(a=1, b=2)] == [{"b": 2, "a": 1}])

Point = namedtuple("Point", "x y")
thing = Loud()
thing.x = 1
for turn in range(3):
    print([getattr(each, "x") for each in (thing, Point(turn, 0))])
    if turn == 1:
        Loud.x = property(lambda self: "property")
attempt(lambda: getattr(thing, "y"))

day, tick = timedelta(1), timedelta.resolution
for start, step in [(date.max, day), (date.max, day - tick), (date.min, -tick), (datetime.max, tick), (date.min, day)]:
    attempt(lambda: start + step)
    attempt(lambda: start - step)
attempt(lambda: date.min + timedelta.max)
attempt(lambda: datetime(2000, 1, 1) - date(2000, 1, 1))
print(date.max - date.min, date.max.toordinal(), date.min.weekday(), datetime(2024, 2, 29, 23).isoweekday())
lengths = [timedelta.max, day, timedelta.min, -tick, timedelta(hours=24), timedelta.max - tick + tick]
print(sorted(lengths), len(set(lengths)), [hash(length) == hash((length.days, length.seconds, 0)) for length in lengths])

bits = 1 << 200
for mask in [(1 << 201) - 1, 1 << 200, 3 << 70]:
    kept = bits
    bits |= mask
    bits ^= 1 << 200
    bits &= mask | 5
    print(bits, ~bits, kept)
    bits += 1 << 200

items, shared = [1], [2, 3]
items.extend(shared)
items.extend([shared] * 2)
items.extend(items)
queue = deque("abc")
queue[-1], queue[0] = queue[0], queue[-1]
print(items, shared, queue, b"a b  c".replace(b" ", b"-").split(b"-"))
attempt(lambda: queue.__setitem__(3, 0))
