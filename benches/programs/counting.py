from collections import Counter
from functools import lru_cache, reduce
from itertools import accumulate, combinations, permutations, product
from operator import mul


@lru_cache(maxsize=None)
def ways(amount, largest):
    if amount == 0:
        return 1
    return sum(ways(amount - part, min(part, amount - part)) for part in range(1, largest + 1))


def is_straight(hand):
    ranks = sorted(rank for rank, _ in hand)
    return ranks == list(range(ranks[0], ranks[0] + len(hand)))


deck = list(product(range(2, 9), "cdhs"))
throws = Counter(sum(dice) for dice in product(range(1, 7), repeat=6))
shapes = Counter(tuple(sorted(Counter(rank for rank, _ in hand).values())) for hand in combinations(deck, 4))
muddles = sum(all(at != item for at, item in enumerate(order)) for order in permutations(range(8)))
print(ways(110, 110), throws.most_common(2), sorted(shapes.items()), muddles)
print(sum(map(is_straight, combinations(deck, 4))), max(accumulate(reduce(mul, c) for c in combinations(range(1, 21), 5))))
