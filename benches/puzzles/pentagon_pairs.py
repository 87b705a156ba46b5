def is_pentagonal(n: int) -> bool:
    """
    >>> is_pentagonal(22)
    True
    """
    root = (1 + 24 * n) ** 0.5
    return ((1 + root) / 6) % 1 == 0


def solution(limit: int = 1100) -> tuple[int, int]:
    """Count pairs of pentagonal numbers with a pentagonal sum."""
    nums = [i * (3 * i - 1) // 2 for i in range(1, limit)]
    pairs = 0
    both = 0
    for i, low in enumerate(nums):
        for j in range(i, len(nums)):
            if is_pentagonal(low + nums[j]):
                pairs += 1
                if is_pentagonal(nums[j] - low):
                    both += 1
    return pairs, both


if __name__ == "__main__":
    print(solution())
