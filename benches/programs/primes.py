import math


def sieve(limit):
    is_prime = [True] * limit
    is_prime[0] = is_prime[1] = False
    for n in range(2, math.isqrt(limit) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit, n):
                is_prime[multiple] = False
    return [n for n, flag in enumerate(is_prime) if flag]


def has_no_divisor(n):
    return n > 1 and all(n % d for d in range(2, int(math.sqrt(n)) + 1))


def factors(n):
    found, divisor = [], 2
    while divisor * divisor <= n:
        quotient, rest = divmod(n, divisor)
        if rest:
            divisor += 1
        else:
            found.append(divisor)
            n = quotient
    return found + [n]


primes = sieve(150000)
print(len(primes), sum(map(has_no_divisor, range(30000))), max(len(factors(n)) for n in range(2, 12000)))
print(sum(pow(2, p - 1, p) == 1 for p in primes), sum(math.gcd(n, 360) == 1 for n in range(100000)))
