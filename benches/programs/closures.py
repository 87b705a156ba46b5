def counted(function):
    calls = 0

    def wrapper(*args, **kwargs):
        nonlocal calls
        calls += 1
        return function(*args, **kwargs)

    return wrapper, lambda: calls


def score(value, bonus=0):
    if value % 50 == 0:
        raise ValueError("a round number")
    return value % 7 + bonus


def queens(size, placed=()):
    row = len(placed)
    if row == size:
        return 1
    free = [x for x in range(size) if all(x != c and abs(x - c) != row - r for r, c in enumerate(placed))]
    return sum(queens(size, placed + (x,)) for x in free)


wrapped, count = counted(score)
total = 0
for n in range(200000):
    try:
        total += wrapped(n, bonus=1)
    except ValueError:
        total -= 1
squares = map(lambda n: n * n, filter(lambda n: n % 3, range(300000)))
print(total, count(), sum(squares), queens(8))
