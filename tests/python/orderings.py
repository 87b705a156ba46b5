from functools import cmp_to_key, total_ordering

from showing import show_each

OPERATORS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


def ordered_by(root):
    class Card:
        def __init__(self, rank):
            self.rank = rank

        def __eq__(self, other):
            print("==", end=" ")
            return self.rank == other.rank

    def compare(self, other):
        if not isinstance(other, Card):
            return NotImplemented
        return int(eval(f"{self.rank} {OPERATORS[root]} {other.rank}"))

    setattr(Card, root, compare)
    return total_ordering(Card)


for root in OPERATORS:
    Card = ordered_by(root)
    for rank in 1, 2, 3:
        left, right = Card(rank), Card(2)
        print(root, rank, left < right, left <= right, left > right, left >= right)


@total_ordering
class Version:
    def __init__(self, *parts):
        self.parts = parts

    def __lt__(self, other):
        return self.parts < other.parts

    def __gt__(self, other):
        return "its own"


class Beta(Version):
    def __lt__(self, other):
        return True


class Plain:
    pass


def by_length(a, b):
    return len(a) - len(b)


show_each(
    """
Card(1) < 3
Card(1).__le__(3)
Version(1) > Version(2), Version(1) >= Version(2), Version(1) <= Version(1), Beta(9) >= Beta(1)
total_ordering(Plain)
sorted(["ccc", "a", "bb", "d"], key=key), max("a", "ccc", key=key), sorted(["a", "bb"], key=key, reverse=True)
key("a") == key("b"), key("a") != key("b"), key("a") <= key("bb"), key("a") >= key("bb"), key("a").obj
key("a") < "b"
key < key
hash(key("a"))
sorted([1, 2], key=cmp_to_key(lambda a, b: None))
""",
    Card=Card,
    Version=Version,
    Beta=Beta,
    Plain=Plain,
    key=cmp_to_key(by_length),
    cmp_to_key=cmp_to_key,
    total_ordering=total_ordering,
)


class Counted:
    def __init__(self, value, tag):
        self.value, self.tag = value, tag

    def __lt__(self, other):
        asked.append(f"{self.tag}<{other.tag}")
        return self.value < other.value


for values in ["3321", "1111", "11102", "3221145", "54433221", "2213", "122", "21"]:
    asked = []
    print([item.tag for item in sorted(Counted(value, tag) for tag, value in enumerate(values))], *asked)
