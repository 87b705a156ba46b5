import math


def fibonacci_with(digits):
    a, b, index = 1, 1, 2
    while len(str(b)) < digits:
        a, b, index = b, a + b, index + 1
    return index


def steps_to_palindrome(n):
    for step in range(50):
        n += int(str(n)[::-1])
        if str(n) == str(n)[::-1]:
            return step
    return None


top, bottom, longer = 3, 2, 0
for _ in range(1000):
    top, bottom = top + 2 * bottom, top + bottom
    longer += len(str(top)) > len(str(bottom))
seed = 1
for _ in range(150000):
    seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
print(fibonacci_with(800), longer, seed, sum(steps_to_palindrome(n) is None for n in range(6000)))
print(len({a**b for a in range(2, 150) for b in range(2, 150)}), sum(map(int, str(math.factorial(1000)))))
print(sum(n**n for n in range(1, 1000)) % 10**10)
