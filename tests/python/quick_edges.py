"""Cases on either side of a quick way: keyword-only calls, constant patterns, padding, sets and rows."""
import io
import random
from collections import OrderedDict
from itertools import combinations, combinations_with_replacement, product


def attempt(call):
    try:
        print(call())
    except (TypeError, RuntimeError, IndexError) as error:
        print(type(error).__name__, error)


def named(a, /, b=2, *, c, d=4):
    return a, b, c, d


def gathering(a, *rest, c=3, **more):
    return a, rest, c, more


for text in "1, c=3", "1, d=0, c=3, b=9", "1, 2, 3", "1", "a=1, c=3", "1, 2, b=2, c=3", "1, 2, 3, 4, 5":
    attempt(lambda: eval(f"named({text})"))
    attempt(lambda: eval(f"gathering({text})"))

for subject in 1, True, 1.0, "b", "c" * 40, None, (1, 2), [3, 2], 7:
    match subject:
        case True | None:
            print("singleton")
        case "a" | "b" | 1:
            print("constant")
        case [1 | 2, _] | "cccccccccccccccccccccccccccccccccccccccc":
            print("pair or long")
        case [_, second]:
            print("second", second)
        case _:
            print("other")

for text in "", "abc", "é", "x" * 30:
    print([text.center(6, fill) + text.rjust(26, fill) + text.ljust(2, fill) for fill in "*é"])
print([("aab" * 9).replace(old, "-", most) for old in ("aa", "a", "aba") for most in (-1, 3, 5)])

left, right = set(range(0, 40, 3)), set(range(0, 40, 2))
print(left ^ right, {1, 2.0, "a"} ^ {True, 2, "a", 3})
left -= right
left ^= {3, 4, 64}
print(left)
attempt(lambda: left.difference_update(iter(left)))
itself = [float("inf")]
itself.append(itself)
print(itself == itself, [itself] == [itself], 3**50 == 3**50 + 0, [3**50] == [3**50 + 1])

print(list(product("ab", "xyz", [0])), list(product("ab", repeat=2)), list(product()))
print(list(combinations("abcd", 2)), list(combinations_with_replacement("abc", 2)), list(combinations("ab", 0)))
for sequence in "ab", [1], (1,), range(2), b"a":
    attempt(lambda: sequence[9])

buffer = io.StringIO("abcdef")
for position, text in (2, "XY"), (5, "éé"), (10, ""), (10, "z"):
    buffer.seek(position)
    print(buffer.write(text), buffer.tell(), repr(buffer.getvalue()))
print(OrderedDict(), OrderedDict(((1, 2),)), OrderedDict(a=1))

nan = float("nan")
mixed = [None, 0, False, 0.0, -0.0, nan, True, 1, "", (0,), None]
print([mixed.count(item) for item in mixed], tuple(mixed).count(None), 0.5 in mixed)
print([(a // b, a % b) for a in (7, -7, 0, -(2**63), 2**100 + 1, 1 - 2**127) for b in (-1, -2, -(2**70))])
print(sorted([(1, "b"), (1.0, "a"), (0, "c"), (1, "a")], reverse=True), sorted([0.0, -0.0, 1, -1.5], reverse=True))
row, table = [0, 1, 2], {"a": 1}
row[0], row[row[0]] = 2, 9
row[1], table["a"] = table["a"] + 5, row[1]
print(row, table)
queue = list(range(40))
del queue[:3], queue[:0], queue[:-30], queue[:-50]
print(queue)
del queue[:99]
print(queue)

random.seed(1)
for newline in None, "", "\n":
    for letters in "ab\r\n", "aé€😀\r\n":
        buffer, seen = io.StringIO("".join(random.choices(letters, k=9)), newline), []
        for _ in range(150):
            number, text = random.randint(-1, 12), "".join(random.choices(letters, k=random.randint(0, 4)))
            method, argument = random.choice(
                [("read", number), ("readline", number), ("write", text), ("seek", abs(number)), ("truncate", number + 2)]
            )
            seen.append((getattr(buffer, method)(argument), buffer.tell(), buffer.getvalue()))
        print(sum(at * ord(letter) for at, letter in enumerate(repr(seen))), seen[-1])


class Paper(io.StringIO):
    pass


paper = Paper()
for change in "pass", "Paper.write = lambda self, text: print('class', repr(text))", "paper.write = print":
    exec(change)
    print("a", file=paper)
print(repr(paper.getvalue()))
