import operator
from itertools import *


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


attempt(
    "list(accumulate([1, 2, 3])), list(accumulate([], initial=0)), list(accumulate('abc', max, initial='b'))",
    "list(batched('abcde', 2))", "list(batched('abc', 2, strict=True))", "batched('a', 0)",
    "list(chain('ab', [], [1])), list(chain.from_iterable(['ab', 'c'])), list(chain())", "list(chain([1], 2))",
    "list(compress('abcd', [1, 0, 1])), list(dropwhile(bool, [1, 0, 1])), list(takewhile(bool, [1, 0, 1]))",
    "list(filterfalse(None, [0, 1, ''])), list(filterfalse(str.isupper, 'aBc')), list(starmap(pow, [(2, 3), [3, 2]]))",
    "list(pairwise('abc')), list(pairwise('a')), list(zip_longest('abc', [1], fillvalue=0)), list(zip_longest())",
    "count(), count(2, 3), count(0.5, 1.0), list(islice(count(10**20, -1), 2)), list(zip('ab', count(step=0.25)))",
    "repeat(1), repeat('a', 2), list(repeat('a', 2)), list(repeat(0, -1)), list(islice(cycle('ab'), 5)), list(cycle(''))",
    "list(islice('abcdefg', 2)), list(islice('abcdefg', 2, None)), list(islice('abcdefg', 1, 6, 2)), list(islice('a', None))",
    "islice('a', -1)", "islice('a', -1, 2)", "islice('a', 0, 1, 0)", "islice('a', 1.5)", "islice('a')", "count('a')",
    "list(product()), list(product('ab', [])), list(product('ab', [0], repeat=2)), list(product('ab', repeat=0))",
    "product('a', repeat=-1)", "combinations('a', -1)", "combinations('a')", "permutations('a', 'b')", "permutations(3)",
    "[(key, ''.join(group)) for key, group in groupby('aAbBBa', key=str.upper)], [key for key, _ in groupby('aabba')]",
    "[(key, list(group)) for key, group in list(groupby('aabb'))]", "tee('a', -1)", "tee('a', 0)",
    "type(chain()), type(count()).__name__, isinstance(product(), product), operator.add(*islice(count(1), 2))",
)  # fmt: skip
for arrange in (permutations, combinations, combinations_with_replacement):
    for pool in ("", "a", "abcd"):
        print([" ".join(map("".join, arrange(pool, length))) or len(list(arrange(pool, length))) for length in range(6)])
for bounds in [(2,), (3, 1), (1, 6, 4), (0, 0), (20, None)]:
    source = iter(range(10))
    print(bounds, list(islice(source, *bounds)), next(source, "end"))
first, second, third = tee(map(print, "xy"), 3)
print(next(first), next(second), list(third), list(first), list(second))
groups = groupby([1, 1, 2, 2, 3])
(_, ones), (_, twos) = next(groups), next(groups)
print(list(ones), next(twos), next(groups)[0], list(twos))

# A copy of a copy leaves the first where it was, which is how to look ahead.
[items] = tee(range(3000), 1)
print(sum(next(tee(items, 1)[0]) == next(items) for _ in range(3000)), next(items, "end"))


def reads_itself():
    yield next(second)


first, second = tee(reads_itself())
try:
    next(first)
except RuntimeError as error:
    print(error, type(first))
