class DivisorTable:
    """Sums of proper divisors below a limit."""

    def __init__(self, limit):
        self.limit = limit
        self.sums = [self.proper_sum(n) for n in range(limit)]

    @staticmethod
    def proper_sum(n):
        if n < 2:
            return 0
        total = 1
        d = 2
        while d * d <= n:
            if n % d == 0:
                total += d if d * d == n else d + n // d
            d += 1
        return total

    def amicable(self):
        return [a for a, b in enumerate(self.sums)
                if a != b and b < self.limit and self.sums[b] == a]

    def non_abundant_total(self):
        abundant = [n for n in range(1, self.limit) if self.sums[n] > n]
        lookup = set(abundant)
        return sum(n for n in range(1, self.limit)
                   if not any(n - a in lookup for a in abundant))


table = DivisorTable(7000)
print(sum(table.amicable()), table.non_abundant_total())
