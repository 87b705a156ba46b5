from math import floor, sqrt


def period(n: int) -> int:
    """Length of the period of the continued fraction of sqrt(n)."""
    a0 = floor(sqrt(n))
    if a0 * a0 == n:
        return 0
    m, d, a = 0, 1, a0
    length = 0
    while a != 2 * a0:
        m = d * a - m
        d = (n - m**2) // d
        a = int((a0 + m) / d)
        length += 1
    return length


def solution(limit: int = 16000) -> int:
    return sum(1 for n in range(2, limit + 1) if period(n) % 2 == 1)


if __name__ == "__main__":
    print(solution())
