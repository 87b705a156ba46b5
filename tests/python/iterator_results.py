"""Some built-in iterators pass on the `StopIteration` that ends them, with its value. Others end with a bare one."""

import itertools

from helper_cases import attempt


def returning(count=1):
    yield from range(1, count + 1)
    return "result"


class Finished(StopIteration):
    pass


def stop(*_):
    raise Finished("called")


class Ended:
    __next__ = __getitem__ = stop

    def __iter__(self):
        return self


class Indexed:
    __getitem__ = stop


def result_of(items):
    yield (yield from items)


def ending_of(items):
    try:
        while True:
            next(items)
    except StopIteration as ending:
        return ending


def show(source):
    names = {name: getattr(itertools, name) for name in dir(itertools)} | globals()
    print(source, list(result_of(eval(source, names)))[-1], repr(ending_of(iter(eval(source, names)))))


AROUND = """map(str, X); map(max, X, range(9)); map(max, range(9), X); map(str, map(str, X)); filter(None, X); zip(X)
zip(X, range(9)); zip(range(9), X); zip(range(9), X, range(9)); zip(X, X, strict=True); enumerate(X); accumulate(X)
batched(X, 2); chain(X); compress(X, repeat(1)); compress(range(9), X); dropwhile(bool, X); filterfalse(bool, X)
islice(X, 5); islice(X, 3, 5); islice(X, 0); pairwise(X); starmap(max, zip(X, range(9))); takewhile(bool, X)
zip_longest(X); map(len, groupby(X)); tee(X)[0]"""
for around in AROUND.replace("\n", "; ").split("; "):
    show(around.replace("X", "returning()"))
    show(around.replace("X", "Ended()"))
for source in "map(stop, [1])", "filter(stop, [1])", "iter(stop, 1)", "Indexed()", "cycle(returning(0))":
    show(source)

# An ending that nobody read is not kept for later.
show("filter(lambda _: not list(returning()), [1])")
for items in map(str, returning()), zip([1, 2], returning()), enumerate(returning()):
    list(items)
    print(repr(ending_of(items)))
used = returning()
list(used)
print(repr(ending_of(itertools.islice(used, 0))))
attempt(map(str, returning(0)).__next__)

# These stay ended.
answers = iter([stop, lambda: 5])
calls = iter(lambda: next(answers)(), None)
print(list(calls), list(calls))
ages = {"a": 1}
backwards = reversed(ages)
print(list(backwards))
ages["b"] = 2
print(list(backwards))
