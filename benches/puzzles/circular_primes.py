"""Count the primes for which every rotation of the digits is also prime."""


def prime_sieve(limit: int) -> list[bool]:
    """Return a list whose n-th entry tells whether n is prime."""
    flags = [True] * limit
    flags[0] = flags[1] = False
    for i in range(2, int(limit**0.5) + 1):
        if flags[i]:
            flags[i * i :: i] = [False] * len(range(i * i, limit, i))
    return flags


def solution(limit: int = 1_000_000) -> list[int]:
    is_prime = prime_sieve(limit)
    found = []
    for n in range(limit):
        if is_prime[n]:
            s = str(n)
            if all(is_prime[int(s[i:] + s[:i])] for i in range(len(s))):
                found.append(n)
    return found


if __name__ == "__main__":
    primes = solution()
    print(len(primes), sum(primes))
