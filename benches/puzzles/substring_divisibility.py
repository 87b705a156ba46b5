"""Pandigital numbers whose three-digit windows divide by successive primes."""
from itertools import permutations

DIVISORS = (2, 3, 5, 7, 11)


def has_property(digits: tuple[int, ...]) -> bool:
    for i, p in enumerate(DIVISORS, 1):
        if (digits[i] * 100 + digits[i + 1] * 10 + digits[i + 2]) % p != 0:
            return False
    return True


def solution() -> int:
    return sum(
        int("".join(map(str, perm)))
        for perm in permutations(range(9))
        if perm[0] != 0 and has_property(perm)
    )


if __name__ == "__main__":
    print(solution())
