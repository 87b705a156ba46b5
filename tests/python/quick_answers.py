# What is worked out in line: comparisons of mixed kinds, reversed slices, and keys that are found at a glance.
for left in (0.5, 2**31, -(2**31), 2**53 + 1, float("nan"), float(2**53), "a", None):
    for right in (0, 2**53 + 1, float(2**31), None):
        print(left == right, left != right, end=" ")
        if isinstance(left, (int, float)) and right is not None:
            print(left < right, left >= right, end=" ")
    print()

row = [1, 2, 3, 4]
print([row[start::-1] for start in (None, 0, 2, 3, 4, 9, -1, -4, -5, True)], [][::-1])

# Some of these are equal, and some share a hash.
keys = [1, 1.0, True, -1, -2, (0, -1), (0, -2), (1, 1), (1.0, True), (1, 1, 1), "ab", "a" * 20, "a" * 300, "", None]
for held in keys:
    again = held[:1] + held[1:] if isinstance(held, (str, tuple)) else held
    for container in [{again}, {again: 0}, [7, again], (again, "q")]:
        print("".join("x" if key in container else "." for key in keys), end=" ")
    print([{again: 5}[key] for key in keys if key == held])
