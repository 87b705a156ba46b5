from itertools import islice


def fibonacci():
    a, b = 1, 1
    while True:
        yield a
        a, b = b, a + b


def first_with_digits(digits):
    for index, value in enumerate(fibonacci(), start=1):
        if len(str(value)) >= digits:
            return index


def pandigital_tails(count):
    wanted = list("123456789")
    return [k for k, f in enumerate(islice(fibonacci(), count), 1)
            if sorted(str(f % 10**9)) == wanted]


print(first_with_digits(1200))
tails = pandigital_tails(20000)
print(len(tails), tails[0], tails[-1])
