cache = {1: 1}


def chain_length(n):
    if n in cache:
        return cache[n]
    if n % 2 == 0:
        result = 1 + chain_length(n // 2)
    else:
        result = 1 + chain_length(3 * n + 1)
    cache[n] = result
    return result


longest, start = 0, 0
for i in range(1, 120000):
    length = chain_length(i)
    if length > longest:
        longest, start = length, i
print(f"{start} gives a chain of {longest} terms")
