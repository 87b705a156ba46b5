def is_pandigital(s):
    return len(s) == 9 and "0" not in s and len(set(s)) == 9


products = set()
for a in range(1, 100):
    for b in range(100, 3200):
        if is_pandigital(str(a) + str(b) + str(a * b)):
            products.add(a * b)

largest = 0
for n in range(1, 10000):
    joined = ""
    k = 1
    while len(joined) < 9:
        joined += str(n * k)
        k += 1
    if is_pandigital(joined):
        largest = max(largest, int(joined))

print(sum(products), largest)
