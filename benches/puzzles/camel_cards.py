from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

ORDER = "23456789TJQKA"


class Kind(IntEnum):
    HIGH = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE = 3
    FULL_HOUSE = 4
    FOUR = 5
    FIVE = 6


@dataclass
class Hand:
    cards: str
    bid: int

    @property
    def kind(self) -> Kind:
        match sorted(Counter(self.cards).values(), reverse=True):
            case [5]:
                return Kind.FIVE
            case [4, 1]:
                return Kind.FOUR
            case [3, 2]:
                return Kind.FULL_HOUSE
            case [3, *_]:
                return Kind.THREE
            case [2, 2, 1]:
                return Kind.TWO_PAIR
            case [2, *_]:
                return Kind.PAIR
        return Kind.HIGH


def make_input(n: int) -> str:
    rows = []
    for i in range(n):
        code = i * 104729 % 13**5
        rows.append("".join(ORDER[code // 13**k % 13] for k in range(5)) + f" {i % 997 + 1}")
    return "\n".join(rows)


hands = []
for line in make_input(18000).splitlines():
    cards, bid = line.split()
    hands.append(Hand(cards, int(bid)))
hands.sort(key=lambda h: (h.kind, [ORDER.index(c) for c in h.cards]))
print(sum(rank * h.bid for rank, h in enumerate(hands, 1)), hands[-1].kind.name)
