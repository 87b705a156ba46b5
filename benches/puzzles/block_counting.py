"""Row tilings and prize strings by memoised recursion."""
from functools import cache, lru_cache


@lru_cache(maxsize=None)
def fill(length: int, smallest: int) -> int:
    """Ways to place separated blocks of at least `smallest` in a row."""
    if length < smallest:
        return 1
    ways = fill(length - 1, smallest)
    for block in range(smallest, length + 1):
        ways += fill(length - block - 1, smallest)
    return ways


@cache
def prizes(days: int, absent: int, late: int) -> int:
    if absent == 3 or late == 8:
        return 0
    if days == 0:
        return 1
    return (prizes(days - 1, 0, late) + prizes(days - 1, absent + 1, late)
            + prizes(days - 1, 0, late + 1))


if __name__ == "__main__":
    print(sum(fill(220, m) for m in range(3, 45)))
    print(prizes(250, 0, 0) % 1_000_000_007)
