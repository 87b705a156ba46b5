# Arguments at which one system's maths library differs from another's.
import math
import random

random.seed(7)
for name in "sin cos tan atan sinh cosh tanh asinh acosh exp exp2 expm1 log log2 log10 log1p".split():
    print(name, [getattr(math, name)(random.uniform(1, 20)) for _ in range(12)])
for name in "asin acos atanh erf".split():
    print(name, [getattr(math, name)(random.uniform(-1, 1)) for _ in range(12)])
print([1.05**years for years in range(30)])
print([random.uniform(0, 50) ** random.uniform(-4, 4) for _ in range(20)])
for operands in [(2, 3, 1), (0.1, 10, -1), (1e308, 10, 0), (math.inf, 0, 1), (math.inf, 0, math.nan)]:
    try:
        print(math.fma(*operands))
    except (OverflowError, ValueError) as error:
        print(repr(error))
