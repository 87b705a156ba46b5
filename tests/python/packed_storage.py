# Lists that change at the front, objects with few and many fields, and the quick ways of sets, joins and large ints.
from collections import deque, namedtuple
from enum import Enum
from itertools import combinations, count, permutations, product
from operator import sub

queue, model = [str(n) for n in range(60)], deque(str(n) for n in range(60))
for turn in range(900):
    at = turn * 7 % len(queue) if turn % 4 == 0 else 0
    if turn // 50 % 2:
        queue.insert(at, f"t{turn}")
        model.insert(at, f"t{turn}")
    else:
        assert queue.pop(at) == model[at]
        del model[at]
    if turn % 9 == 0:
        queue += ("a", turn)
        model += ("a", turn)
    assert queue == list(model)
for item in queue:
    queue.pop(0)
del queue[0], queue[:3]
queue[1:2] = "xyz"
queue.extend(queue)
queue.sort(key=str)
print(len(queue), queue[:4], queue[-4:])


class Plain:
    pass


class Listed(list):
    pass


class Queued(deque):
    pass


for thing in Plain(), Listed("ab"), Queued("ab"), ValueError("ab"):
    for position, name in enumerate("abcdefgh"):
        setattr(thing, name, [position])
    thing.c, thing.d, thing.e, thing.f = thing.f, thing.e, thing.d, thing
    print(thing.a, thing.c, thing.d, thing.e, thing.f is thing, thing.h)
    del thing.f
    print(vars(thing), None if type(thing) is Plain else thing)

Point = namedtuple("Point", "x y")
Point.seen = {Point(1, 2), Point(2, 1)}
print(sorted(Point.seen - {(1, 2)}), {Point(0, 0): 1}[0, 0])

worn = set(range(12))
worn -= {0, 8, 3}
for other in {1, 9, 17, 1.5}, {True, 2.0}, set(range(0, 400, 8)), frozenset({-1, -2}):
    print(worn & other, other & worn, worn - other, len(other - worn), list(worn | other)[:14])
print({(0, -1), (0, -2)} & {(0, -2)}, {-1, -2} - {-2}, {-1} | {-2})

print("é".join(["a", "", "fifteen letters", "sixteen letters!", "€"]), "".join("abcdefghijklmnop"))
print(list(map(sub, [5, 6, 7], (1, 2))), list(filter("painter".startswith, ["p", "", "a", "painters"])))


class Word(str, Enum):
    COMMA = ","


print(Word.COMMA.partition("x"), Word.COMMA.rpartition("x"), "a,b".partition(Word.COMMA), Word.COMMA.replace("x", ""))

for big in 2**63, 2**64, 2**127 - 1, 2**127, 7**90, -(2**70):
    print(big + 1, big - 1, big - (big - 5), big - 2**64, big + -big, big * 3, big // 2, divmod(big, 10), big != 0)
    print(hash(big), big == big + 0, 5 - big)
print([base**power for base in (-79, 2, 2**31, -(2**62), 2**63 - 1) for power in (2, 3, 29)][::2], 1**200, (-1) ** 129)

for start, step in (0, 1), (5, -2), (2**63 - 2, 1), (1, 2**62), (0.5, 1), (True, 0):
    taken = []
    for number in count(start, step):
        taken.append(number)
        if len(taken) == 4:
            break
    print(taken)
kept = count(3)
for number in kept:
    break
print(next(kept), next(n for n in count(9) if n % 7 == 0))

for cut in slice(None, None, 3), slice(8, 1, -2), slice(5, 2, 2), slice(1, None, 2**40), slice(None, None, -1):
    letters = [[letter] for letter in "abcdefghij"]
    del letters[cut]
    print(letters)
print(sum([2**62, 2**62, 1]), sum((1, True, 2)), sum([]), sum({1, 2.5}), sum(range(9, -3000, -4)), max({3, 2**70, 5}))
print(min([2**70, 2**65, 7, -(2**66)]), max(2**64, 2**64 + 1, 3), any(range(1)), all({1, 0}), list(range(2000))[-1])

print([a + b + c for a, b, c in permutations("abc")], [a * b for a, b in combinations(range(4), 2)])
rows = product("ab", (1, 2), "xy", [None])
print([row if row[1] == 2 else row[0] for row in rows], list(product()), len({id(row) for row in list(product("ab", "c"))}))
growing = {1}
growing.update(n % 5 + len(growing) for n in range(6) if n not in growing)
print(growing, growing.intersection({2: 0, 3.0: 0, 9: 0}.keys()), set([1, 1.0, True, (1, 2), (1.0, 2), -1, -2]))
growing ^= set(range(300))
growing -= set(range(4, 300))
print(growing, [[(1, 2)]] in [[[(1, 3)]], [[(1, 2.0)]]], Plain() == None, None == None, Listed() != None)
