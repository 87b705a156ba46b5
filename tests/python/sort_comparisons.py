"""A sort makes Python's comparisons in Python's order, at every length."""

import random
from collections import Counter

trail = 0
calls_left = -1


class Card:
    def __init__(self, rank, serial):
        self.rank, self.serial = rank, serial

    def __lt__(self, other):
        global trail, calls_left
        calls_left -= 1
        if calls_left == 0:
            raise ValueError("enough")
        trail = (trail * 31 + self.serial * 7 + other.serial) % 1000003
        return self.rank < other.rank


def digest(numbers):
    total = 0
    for number in numbers:
        total = (total * 131 + number) % 1000003
    return total


def runs(count):
    ranks = []
    while len(ranks) < count:
        start, length = random.randrange(count), random.choice([1, 3, 20, 70, 150])
        ranks += [start + step // 2 for step in range(length)][:: random.choice([1, -1])]
    return ranks[:count]


shapes = {
    "shuffled": lambda count: random.sample(range(count), count),
    "few ranks": lambda count: random.choices(range(4), k=count),
    "runs": runs,
    "two halves": lambda count: [rank % (count // 3 + 1) for rank in range(count)],
    "with NaN": lambda count: [float("nan") if random.random() < 0.1 else rank for rank in runs(count)],
    "sets": lambda count: [set(random.sample(range(6), random.randrange(5))) for _ in range(count)],
}
random.seed(5)
for name, shape in shapes.items():
    for count in 5, 63, 64, 65, 128, 200, 777:
        ranks = shape(count)
        results = []
        for reverse, budget in (False, -1), (True, -1), (False, count * 2), (True, count * 5):
            cards, calls_left = [Card(rank, serial) for serial, rank in enumerate(ranks)], budget
            try:
                cards.sort(reverse=reverse)
            except ValueError:
                pass
            results.append(digest(card.serial for card in cards))
        print(name, count, trail, results, digest(sorted(range(count), key=ranks.__getitem__)))

mixed = [3, 1, 2, "a", 0]
try:
    mixed.sort()
except TypeError as error:
    print(error, mixed)

calls_left = -1
tied = Counter({name: Card(1, 0) for name in "abcdef"})
print([[name for name, _ in tied.most_common(count)] for count in (0, 1, 2, 3, 6, None)])
