"""Big powers and factorials, and the sums of their digits."""
from functools import reduce
from operator import mul


def digit_sum(n):
    return sum(map(int, str(n)))


best = max((digit_sum(a**b), a, b) for a in range(2, 120) for b in range(1, 120))
print("best power:", best)
print("factorial:", digit_sum(reduce(mul, range(1, 1001))))
print("self powers:", str(sum(i**i for i in range(1, 1201)))[-10:])
print("distinct:", len({a**b for a in range(2, 151) for b in range(2, 151)}))
