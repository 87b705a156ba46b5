from typing import List


def count_ways(target: int, parts: List[int]) -> int:
    """Number of ways to write target as an unordered sum of the parts."""
    ways = [1] + [0] * target
    for part in parts:
        for amount in range(part, target + 1):
            ways[amount] += ways[amount - part]
    return ways[target]


def fewest(target: int, coins: List[int]) -> int:
    best = [0] + [target + 1] * target
    for amount in range(1, target + 1):
        best[amount] = 1 + min(best[amount - c] for c in coins if c <= amount)
    return best[target]


if __name__ == "__main__":
    pence = [1, 2, 5, 10, 20, 50, 100, 200]
    print(count_ways(60000, pence))
    print(count_ways(1000, list(range(1, 1000))))
    print(fewest(49999, pence))
