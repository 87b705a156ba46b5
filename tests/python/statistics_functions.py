import random
import statistics

from showing import show_each

NAMES = "mean fmean geometric_mean harmonic_mean median median_low median_high mode multimode quantiles"
NAMES += " variance pvariance stdev pstdev"
random.seed(3)
SAMPLES = [[], [4], [2.5], [1, 2, 3], [1, 2, 3, 4], [2, 4, 4, 4, 5, 5, 7, 9], [0.1] * 10, [1, 2.0, 3], [True, False]]
SAMPLES += [[1e30, 1, 3, -1e30], [10**30, 10**30 + 2], [3, 0, 1], [1e-200, 3e-200], [5, 5]]
SAMPLES += [[random.uniform(0, 10 ** random.randint(0, 9)) for _ in range(7)] for _ in range(12)]
for name in NAMES.split():
    print(name)
    for sample in SAMPLES:
        try:
            print("  ", getattr(statistics, name)(iter(sample)))
        except statistics.StatisticsError as error:
            print("  ", error)

LINES = """
mean(["1", "2"])
mean([1, None])
mean(5)
mean([1, float("inf")]), mean([float("inf"), -float("inf")]), mean({1: 2, 3: 4}), mean(range(10))
median("abc"), median_low("abcd"), mode("mississippi"), multimode("aabbc")
median("abcd")
variance([1, 2, 4], 2), pvariance([1, 2, 4], mu=2.5), stdev([1.5, 2, 4], xbar=2), pstdev([1, 3], 0)
quantiles(range(1, 12), n=10), quantiles([1, 5, 9, 20], method="inclusive"), quantiles([1, 2], n=1)
quantiles([1, 2], n=0)
quantiles([1, 2], method="other")
StatisticsError, issubclass(StatisticsError, ValueError)
"""
show_each(LINES, **{name: getattr(statistics, name) for name in NAMES.split() + ["StatisticsError"]})
