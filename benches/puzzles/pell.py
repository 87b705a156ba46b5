# x^2 - D y^2 = 1, solved through the convergents of sqrt(D)
import math


def terms(D):
    root = math.isqrt(D)
    m, d, a = 0, 1, root
    while True:
        yield a
        m = d * a - m
        d = (D - m * m) // d
        a = (root + m) // d


def convergents(seq):
    h0, h1, k0, k1 = 0, 1, 1, 0
    for a in seq:
        h0, h1 = h1, a * h1 + h0
        k0, k1 = k1, a * k1 + k0
        yield h1, k1


def solve(D):
    return next(x for x, y in convergents(terms(D)) if x * x - D * y * y == 1)


candidates = [D for D in range(2, 7500) if math.isqrt(D) ** 2 != D]
best = max(candidates, key=solve)
print(best, len(str(solve(best))))
