from collections import Counter
from math import gcd, isqrt

LIMIT = 600000


def primitive_triples(max_perimeter):
    for m in range(2, isqrt(max_perimeter // 2) + 1):
        for n in range(1, m):
            if (m - n) % 2 == 1 and gcd(m, n) == 1:
                yield m * m - n * n, 2 * m * n, m * m + n * n


perimeters = Counter()
for a, b, c in primitive_triples(LIMIT):
    p = a + b + c
    for multiple in range(p, LIMIT + 1, p):
        perimeters[multiple] += 1

print(sum(1 for ways in perimeters.values() if ways == 1))
print(perimeters.most_common(1))
