"""Lengths of the chains made by summing the factorials of the digits."""
from math import factorial

FACTORIALS = {str(d): factorial(d) for d in range(10)}


def next_term(number: int) -> int:
    """
    >>> next_term(145)
    145
    """
    if not isinstance(number, int):
        raise TypeError("number must be an int")
    return sum(FACTORIALS[c] for c in str(number))


def solution(length: int = 60, limit: int = 70000) -> int:
    known: dict[int, int] = {}
    count = 0
    for start in range(1, limit):
        seen = set()
        term = start
        while term not in seen and term not in known:
            seen.add(term)
            term = next_term(term)
        known[start] = len(seen) + known.get(term, 0)
        if known[start] == length:
            count += 1
    return count


if __name__ == "__main__":
    print(f"{solution() = }")
