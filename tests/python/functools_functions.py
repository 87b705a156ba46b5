from functools import cache, lru_cache, partial, reduce, wraps

from showing import show_each


@cache
def fib(n):
    """Fibonacci."""
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def loud(function):
    @wraps(function)
    def wrapper(*args):
        return function(*args).upper()

    return wrapper


@loud
def greet(name):
    """Says hello."""
    return "hello " + name


class Grid:
    @lru_cache(maxsize=None)
    def paths(self, x, y):
        return 1 if 0 in (x, y) else self.paths(x - 1, y) + self.paths(x, y - 1)


LINES = r"""
reduce(lambda a, b: a * b, range(1, 6)), reduce(max, [], 0), reduce(max, "a")
greet("a"), greet.__name__, greet.__doc__, greet.__wrapped__("a"), greet.__qualname__
fib(90), fib.cache_info(), fib.__name__, fib.__doc__, fib.cache_clear(), fib.cache_info().currsize, Grid().paths(9, 9)
small = lru_cache(2)(lambda x, y=0: x); [small(n) for n in (1, 2, 1, 3, 2, 1.0)], small(1, y=1), small.cache_info()
bare = lru_cache(lambda x: -x); bare(-1), bare.cache_parameters(), lru_cache(maxsize=0)(greet).cache_info()
typed = lru_cache(typed=True)(lambda a, b: a + b); typed(1, 0), typed(1.0, 0), typed.cache_info()
binary = partial(int, base=2); binary("11"), binary("11", base=8), binary, binary.func, binary.args, binary.keywords
partial(partial(max, 1), 2), partial(max, 1)(5)
reduce(max, [])
reduce(max, 5)
reduce(max)
fib([1])
fib()
lru_cache("a")
partial(1)
partial()
"""
show_each(LINES, Grid=Grid, fib=fib, greet=greet, lru_cache=lru_cache, partial=partial, reduce=reduce)
