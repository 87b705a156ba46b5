"""Operations that have a quicker way for long values, checked against the slow way or across the sizes where they change."""
import csv
import heapq
import io
import json
import math
import random
import re
from collections import Counter, OrderedDict, deque, namedtuple
from datetime import date, datetime, time, timedelta
from enum import Enum, IntEnum
from functools import cmp_to_key, partial

random.seed(5)


def attempt(action):
    try:
        return action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Loud:
    def __eq__(self, other):
        print("asked", end=" ")
        return True


for length in 31, 32, 33, 255, 256, 600:
    for kind in int, str, float, lambda n: [n]:
        row = [kind(n) for n in range(length)]
        twin, other = [kind(n) for n in range(length)], row[:-1] + [kind(999)]
        assert row == row[:] == twin != other and row < other and row != row[:-1] and tuple(row) == tuple(twin)
        assert [row] * 3 == [twin] * 3 != [twin, twin, other] and [other, twin].index(row) == 1 and row not in [other]
    print(length, [*range(length), Loud()] == [*range(length), 0])

class Small(int):
    pass


for length in 0, 1, 63, 64, 65, 130, 700:
    shuffled = [random.randrange(-9, 90) for _ in range(length)]
    ascending = sorted(shuffled)
    for numbers in shuffled, ascending, ascending[::-1], ascending[::2] + ascending[1::2], ascending + [3, 1]:
        for reverse in False, True:
            wanted = sorted(range(len(numbers)), key=lambda at: (-numbers[at] if reverse else numbers[at], at))
            for kind in int, float, Small, lambda n: (n, "a"), lambda n: [n]:
                keys = [kind(n) for n in numbers]
                assert sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse) == wanted
                assert sorted(keys, reverse=reverse) == [keys[at] for at in wanted]
print(sorted([0.0, -1.5, -0.0, 1e999, 0.0] * 2, reverse=True), sorted([2.0, float("nan"), 1.0]))


class Pupil:
    """Two with one mark tie, but are not equal."""

    def __init__(self, number):
        self.number, self.mark = number, random.randrange(3)

    def __lt__(self, other):
        return self.mark < other.mark


pupils = [Pupil(number) for number in range(12)]
for first in heapq.nsmallest, heapq.nlargest:
    for count in 0, 1, 2, 5, 12, 20:
        chosen = first(count, pupils), first(count, iter(pupils)), first(count, pupils, key=lambda pupil: (1, pupil))
        print([[pupil.number for pupil in some] for some in chosen], first(count, iter([])), first(count, iter([2, 1.5, 2.0])))
print(heapq.nsmallest(2, map(type("Any", (int,), {"__eq__": lambda *_: True}), [3, 2, 1, 0])))
long = ["a" * 300 + end for end in "cabé"]
print([text[-1] for text in sorted(long, reverse=True)], "ba" * 2 == ("ba" * 99).replace("ab", "ab", 1)[:4], long[0].replace("aa", "", 149))
keys = {frozenset(range(size)): size for size in (0, 3, 200)} | {frozenset([frozenset([(1, "a")])]): "nested"}
print([keys.get(frozenset(list(key))) for key in keys], ({1, 2}, {(1, 2.0)}) == ({2.0, True}, {(1, 2)}), [{1}, {2}].index({2}))
print(math.gcd(3**200 * 14, 3**150 * 2**300), math.gcd(2**128 - 1, 2**192 - 1), math.gcd(2**500, 2**64 + 2**70))

ordered, model = OrderedDict.fromkeys(range(3)), list(range(3))
for turn in range(3000):
    key, change = random.randrange(5 + turn // 50), random.randrange(10)
    if key not in model:
        ordered[key] = None
        model.append(key)
    elif change < 8:
        ordered.move_to_end(key, last=change > 5)
        model.remove(key)
        model.insert(len(model) if change > 5 else 0, key)
    else:
        assert ordered.popitem(last=change == 9)[0] == model.pop(8 - change)
    assert list(ordered) == list(ordered.copy()) == model == list(reversed(ordered))[::-1]
print(model[:8])

days = [date(2020, 1, 1) + timedelta(random.randrange(-9, 9) * 9999) for _ in range(200)]
assert [day.toordinal() for day in sorted(days)] == sorted(day.toordinal() for day in days)
print(Counter(days).most_common(2), max(days), sorted(enumerate(days), key=lambda pair: pair[1], reverse=True)[:2])
midnight = datetime(2020, 1, 1)
print(midnight in days, midnight == date(2020, 1, 1), len({midnight, date(2020, 1, 1), time(), midnight.replace()}))
print(attempt(lambda: sorted([midnight, time()])), (midnight, 1) < (midnight.replace(), 2), {(time(1), 2): 3}[time(1), 2])
print(hash(midnight) == midnight.__hash__(), timedelta(1) < timedelta(2), timedelta(1) in {timedelta(hours=24)}, attempt(lambda: timedelta(1) < 2))
for text in "2024-02-29", "2023-02-29", "0000-01-01", "2024-01-02 03:04", "2024-01-02T03:04:60", "2024-01-02x03:04:05", "2024-1-022":
    print(attempt(lambda: repr(datetime.fromisoformat(text))), attempt(lambda: repr(date.fromisoformat(text))))

Base, Shade, Point = IntEnum("Base", "A C"), Enum("Shade", "DARK LIGHT"), namedtuple("Point", "x y")
table = {(Base.A, Shade.DARK, Point(1, 2)): 1}
print([key in table for key in [(1, Shade.DARK, (1, 2)), (Base.C, Shade.DARK, (1, 2)), (Base.A, Shade.LIGHT, (1, 2))]])
print(hash((Base.C, Point(1, 2))) == hash((2, (1, 2))), (Base.A, 1) == (IntEnum("Other", "B").B, 1))
print(attempt(lambda: hash((1, type("Items", (list,), {})()))))
print(sorted("bca", key=cmp_to_key(lambda a, b: ord(b) - ord(a))), partial(max, 3)(-4, key=abs), partial(print, 1)(2))

queue = deque("ab")
print((*queue, 0, *queue), [*queue], max(*queue), attempt(lambda: [queue.append(1) for _ in queue]))

for length in 3, 15, 16, 17, 100:
    text = "".join(random.choices("aé€😀 ", k=length))
    assert [found.span() for found in re.finditer(r"\S", text)] == [(at, at + 1) for at in range(length) if text[at] != " "]
    assert re.search("$", text).span() == (length, length) and text[::-1] == "".join(reversed(text))
    assert text[::2] == "".join(text[at] for at in range(0, length, 2))
text = " ".join(str(n) for n in range(9000)) + " go go. End"
print(re.search(r"\b(\w+) \1\b", text).span(), len(re.split(r"(?<=\.) (?=E)", text)), re.findall(r"(?<!\d)(?=8)\d\b", text))

print(re.match(r"(.*) 17 (.*)", text).regs, re.search(r"(g)o\.", text).regs, re.match(r"(\d+ )*", text).regs)
print(bytes.fromhex("00 9f fF").hex(), b"abc".hex(":", 2), "é".encode().decode(), attempt(lambda: bytes.fromhex("a")))

signs = {ord("a"): None, ord("b"): "", ord("c"): "xy", ord("d"): 0xE9, ord("e"): ord("E"), 0xE9: "e"}
print("abcdeéf€".translate(signs) * 2 == ("abcdeéf€" * 2).translate(signs), "aabbccddeeéé".translate(signs))
text = 'plain "quoted" \\ \x00\x1f\x7f é€😀\n end'
print(json.dumps(text), json.dumps(text, ensure_ascii=False).encode(), json.loads(json.dumps(text)) == text)

for number in 2**64, 2**64 - 1, -(7**60), 2**128 + 15:
    assert int(bin(number), 2) == int(hex(number), 16) == int(oct(number), 8) == number
    print(f"{number:#_X}", bin(number)[:12], pow(number, -1, -(2**89 - 1)), pow(number, 1, -(2**70)), pow(number, 1, 2**70))

for options in {}, {"delimiter": " "}, {"escapechar": "\\"}, {"lineterminator": "!"}, {"doublequote": False}:
    out = io.StringIO()
    rows = [[1, None, 2.5, "a"], ["", ""], [""], ["a b", "c,d", None], ["\\", "!"], ['"', "\n"]]
    print(attempt(lambda: csv.writer(out, **options).writerows(rows)), repr(out.getvalue()))
    print(list(csv.reader(io.StringIO(out.getvalue()), **options)))
