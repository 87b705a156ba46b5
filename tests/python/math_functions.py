import math

from showing import show_each

LINES = r"""
math.pi, math.e, math.tau, math.inf, math.nan
math.floor(-1.5), math.ceil(1.2), math.trunc(-1.9), math.floor(True), math.ceil(1e20), math.floor(10 ** 30)
math.sqrt(2), math.pow(2, 10), math.exp(0), math.exp2(3), math.expm1(0), math.fabs(-2), math.copysign(1, -0.0)
[round(f(0.5), 12) for f in (math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.log1p)]
[round(f(0.5), 12) for f in (math.sinh, math.cosh, math.tanh, math.asinh, math.atanh)], round(math.acosh(3), 12)
math.degrees(math.pi), math.radians(180), math.atan2(0, -1), math.fmod(-7, 3), math.remainder(7, 2), math.modf(-1.5)
math.log(1), math.log(8, 2), math.log2(1024), math.log10(1000), math.log10(10 ** 400), math.log2(2 ** 1024 - 1)
math.frexp(12), math.ldexp(3, 2), math.ulp(1), math.nextafter(1, 2), math.isfinite(1), math.isinf(math.inf), math.isnan(1)
math.isclose(0.1 + 0.2, 0.3), math.isclose(1, 1.1, rel_tol=0.1), math.isclose(0, 1e-9), math.isclose(0, 1, abs_tol=1)
math.hypot(3, 4), math.hypot(), math.hypot(1, 2, 2), math.hypot(1e200, 1e200), math.dist((0, 0), [1, 1])
math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.fsum([]), math.fsum([math.inf, 1]), math.prod([2, 3], start=0.5)
math.factorial(0), math.factorial(25), math.comb(52, 5), math.comb(2, 3), math.perm(5), math.perm(5, 2), math.comb(100, 50)
math.gcd(), math.gcd(12, -18, 8), math.lcm(4, -6), math.lcm(0, 0), math.gcd(2 ** 80, 6 ** 40), math.isqrt(10 ** 40 - 1)
math.sqrt(-1)
math.sqrt("4")
math.sqrt()
math.sqrt(10 ** 400)
math.log(0)
math.log(2, 1)
math.log()
math.asin(2)
math.atanh(1)
math.sin(math.inf)
math.exp(1000)
math.pow(0, -1)
math.pow(-8, 0.5)
math.pow(10, 400)
math.pow(2)
math.fmod(1, 0)
math.floor("1")
math.floor(math.nan)
math.trunc("1")
math.factorial(-1)
math.factorial(3.0)
math.comb(3, -1)
math.gcd(1.5, 2)
math.isqrt(-1)
math.dist([1], [1, 2])
math.fsum([1e308, 1e308])
math.fsum([math.inf, -math.inf])
math.isclose(1, 1, rel_tol=-1)
math.square
"""
show_each(LINES, math=math)
