"""`statistics`. Sums are kept exact, as whole numbers over one denominator, and rounded once at the end."""

from __future__ import annotations

from collections import Counter
from math import exp, fsum, isfinite, isqrt, log
from typing import Any

from _native import unsupported

__all__ = [
    "StatisticsError", "fmean", "geometric_mean", "harmonic_mean", "mean", "median", "median_high", "median_low",
    "mode", "multimode", "pstdev", "pvariance", "quantiles", "stdev", "variance",
]  # fmt: skip


class StatisticsError(ValueError):
    pass


def _at_least(count: int, data: Any, complaint: str) -> list[Any]:
    values = list(data)
    if len(values) < count:
        raise StatisticsError(complaint)
    return values


def _unbounded(values: list[Any]) -> list[float]:
    """The infinities and NaNs, which alone decide a sum that has any."""
    for value in values:
        if not isinstance(value, (int, float)):
            raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator")
    return [value for value in values if isinstance(value, float) and not isfinite(value)]


def _over_one_denominator(values: list[Any]) -> tuple[list[int], int]:
    ratios = [value.as_integer_ratio() for value in values]
    common = max(denominator for _, denominator in ratios)
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def _quotient(numerator: int, denominator: int, values: list[Any]) -> float:
    """An int where the values are ints and the result is whole. It takes a subclass from the values."""
    kinds = set(map(type, values))
    is_whole = numerator % denominator == 0 and all(issubclass(kind, int) for kind in kinds)
    result = numerator // denominator if is_whole else numerator / denominator
    subclasses = [kind for kind in kinds - {int, bool, float} if issubclass(kind, type(result))]
    if len(subclasses) > 1:
        unsupported("Statistics of numbers of several subclasses")
    return subclasses[0](result) if subclasses else result


def mean(data: Any) -> float:
    values = _at_least(1, data, "mean requires at least one data point")
    if unbounded := _unbounded(values):
        return sum(unbounded)
    numerators, denominator = _over_one_denominator(values)
    return _quotient(sum(numerators), denominator * len(values), values)


def fmean(data: Any, weights: Any = None) -> float:
    if weights is not None:
        unsupported("`fmean` with `weights`")
    values = _at_least(1, data, "fmean requires at least one data point")
    return fsum(values) / len(values)


def geometric_mean(data: Any) -> float:
    values = _at_least(1, data, "Must have a non-empty dataset")
    for value in values:
        if value < 0.0:
            raise StatisticsError("No negative inputs allowed", value)
    if _unbounded(values):
        unsupported("The `geometric_mean` of values that are not finite")
    return exp(fmean(map(log, values))) if all(values) else 0.0


def harmonic_mean(data: Any, weights: Any = None) -> Any:
    values = _at_least(1, data, "harmonic_mean requires at least one data point")
    if weights is not None or _unbounded(values):
        unsupported("`harmonic_mean` with `weights`, or of values that are not finite,")
    for value in values:
        if value < 0:
            raise StatisticsError("harmonic mean does not support negative values")
        if value == 0 or len(values) == 1:
            return value if len(values) == 1 else 0
    numerators, denominator = _over_one_denominator([1 / value for value in values])
    return len(values) * denominator / sum(numerators)


def _middle(data: Any) -> list[Any]:
    """The one or two values in the middle."""
    values = _at_least(1, sorted(data), "no median for empty data")
    return values[(len(values) - 1) // 2 : len(values) // 2 + 1]


def median(data: Any) -> Any:
    middle = _middle(data)
    return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2


def median_low(data: Any) -> Any:
    return _middle(data)[0]


def median_high(data: Any) -> Any:
    return _middle(data)[-1]


def multimode(data: Any) -> list[Any]:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value, count in counts.items() if count == most]


def mode(data: Any) -> Any:
    return _at_least(1, multimode(data), "no mode for empty data")[0]


def quantiles(data: Any, *, n: int = 4, method: str = "exclusive") -> list[Any]:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = _at_least(1, sorted(data), "must have at least one data point")
    if len(values) == 1:
        return values * (n - 1)
    if method not in ("inclusive", "exclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        # In `n`ths of the gap between two values, from the first value.
        place = cut * (len(values) - 1) if method == "inclusive" else cut * (len(values) + 1) - n
        below = min(max(place // n, 0), len(values) - 2)
        beyond = place - below * n
        cuts.append((values[below] * (n - beyond) + values[below + 1] * beyond) / n)
    return cuts


def _spread(function: str, data: Any, centre: Any) -> tuple[int, int, list[Any]]:
    """The variance as a fraction, and the values that decide its type."""
    is_sample = not function.startswith("p")
    values = _at_least(1 + is_sample, data, f"{function} requires at least {_DATA_POINTS[is_sample]}")
    count = len(values)
    if centre is not None:
        values = [(value - centre) * (value - centre) for value in values]
    if _unbounded(values):
        unsupported(f"The `{function}` of values that are not finite")
    numerators, denominator = _over_one_denominator(values)
    if centre is not None:
        return sum(numerators), denominator * (count - is_sample), values
    squares = count * sum(numerator * numerator for numerator in numerators) - sum(numerators) ** 2
    return squares, denominator**2 * count * (count - is_sample), values


_DATA_POINTS = ["one data point", "two data points"]


def _root(numerator: int, denominator: int) -> float:
    """Correctly rounded: the root is found to far more bits than a float has, and the last says if any were lost."""
    bits = max(0, 80 + (denominator.bit_length() - numerator.bit_length()) // 2)
    scaled = numerator << 2 * bits
    root = isqrt(scaled // denominator)
    return (root | (root * root * denominator != scaled)) / (1 << bits)


def variance(data: Any, xbar: Any = None) -> float:
    return _quotient(*_spread("variance", data, xbar))


def pvariance(data: Any, mu: Any = None) -> float:
    return _quotient(*_spread("pvariance", data, mu))


def stdev(data: Any, xbar: Any = None) -> float:
    return _root(*_spread("stdev", data, xbar)[:2])


def pstdev(data: Any, mu: Any = None) -> float:
    return _root(*_spread("pstdev", data, mu)[:2])
