def gcd(a: int, b: int) -> int:
    """Euclid's algorithm."""
    while b:
        a, b = b, a % b
    return a


def solution(max_d: int = 1900) -> tuple[int, str]:
    """Count reduced fractions between 1/3 and 1/2; find the one left of 3/7."""
    count = 0
    best_n, best_d = 0, 1
    for d in range(4, max_d + 1):
        for n in range(d // 3 + 1, (d + 1) // 2):
            if gcd(n, d) == 1:
                count += 1
                if 7 * n < 3 * d and n * best_d > best_n * d:
                    best_n, best_d = n, d
    return count, "{}/{}".format(best_n, best_d)


if __name__ == "__main__":
    print(*solution())
