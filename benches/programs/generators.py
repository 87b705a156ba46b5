def naturals():
    n = 1
    while True:
        yield n
        n += 1


def take(count, items):
    for index, item in enumerate(items):
        if index == count:
            return
        yield item


def collatz(n):
    while n != 1:
        yield n
        n = n // 2 if n % 2 == 0 else 3 * n + 1


def flatten(tree):
    for branch in tree:
        if isinstance(branch, list):
            yield from flatten(branch)
        else:
            yield branch


def running_mean():
    total = count = 0
    while True:
        total += yield total / (count or 1)
        count += 1


tree = [1]
for depth in range(15):
    tree = [tree, depth, tree]
mean = running_mean()
next(mean)
for n in range(100000):
    last = mean.send(n)
print(sum(take(150000, (n * n for n in naturals() if n % 3))), sum(flatten(tree)), last)
print(max(range(1, 5000), key=lambda n: sum(1 for _ in collatz(n))))
