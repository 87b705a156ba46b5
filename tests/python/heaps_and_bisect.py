import random
from bisect import *
from heapq import *


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


random.seed(4)
for size in (0, 1, 2, 7, 20):
    heap = [random.choice([n, float(n)]) for n in random.choices(range(8), k=size)]
    heapify(heap)
    heappush(heap, 3)
    print(heap[:], heappushpop(heap, 4.0), heapreplace(heap, 6), heap[:], [heappop(heap) for _ in heap[:]])
words = "pear fig apple kiwi yam".split()
attempt(
    "nlargest(3, words, key=len), nsmallest(3, words, key=len), nlargest(9, iter(words)), nsmallest(-1, words)",
    "list(merge([1, 3], [], [1.0, 2, 5])), list(merge(['ccc', 'a'], ['bb', 'd'], key=len, reverse=True)), list(merge())",
    "heappop([])", "heapreplace([], 1)", "heappushpop([], 1)", "heappush((), 1)", "heapify('a')", "heappush([1], 'a')",
    "heappush([(1, {})], (1, {1: 2}))", "heappush([])",
    "[find([1, 2, 2, 4], 2) for find in (bisect, bisect_left, bisect_right)], bisect('FDCBA', 'G'), bisect([], 0)",
    "bisect_left(range(100), 50, key=lambda n: n * n), bisect([1, 2, 3], 9, 1, 2), bisect([1], 0, lo=5), bisect([1], 1, hi=None)",
    "bisect([1], 1, -1)", "bisect([1], 1, 0, 5)", "bisect([1], 'a')", "bisect(3, 1)", "insort((1,), 2)",
)  # fmt: skip
row = ["a", "bb"]
insort(row, "cc", key=len)
insort_left(row, "dd", key=len)
print(row)
