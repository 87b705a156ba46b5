# Euler's pentagonal number theorem
MOD = 10 ** 6
N = 6000

pentagonals = []
for k in range(1, 100):
    pentagonals.append(k * (3 * k - 1) // 2)
    pentagonals.append(k * (3 * k + 1) // 2)

signs = [1, 1, -1, -1]
p = [1]
for n in range(1, N + 1):
    total = 0
    i = 0
    while pentagonals[i] <= n:
        total += signs[i % 4] * p[n - pentagonals[i]]
        i += 1
    p.append(total % MOD)

print(p[-1], [n for n, v in enumerate(p) if v % 1000 == 0][:5])
