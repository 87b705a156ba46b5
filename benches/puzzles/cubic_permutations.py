from collections import defaultdict
from itertools import count


def signature(n):
    return "".join(sorted(str(n)))


def smallest_cube(family_size):
    families = defaultdict(list)
    for n in count(1):
        family = families[signature(n ** 3)]
        family.append(n)
        if len(family) == family_size:
            return family[0] ** 3


def permuted_multiples(upto):
    x = 100000
    while any(sorted(str(x)) != sorted(str(x * k)) for k in range(2, upto + 1)):
        x += 1
    return x


print([smallest_cube(k) for k in (3, 5, 7)])
print(permuted_multiples(6))
