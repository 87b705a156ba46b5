def next_permutation(items):
    """Step to the next permutation in place; False after the last one."""
    i = len(items) - 2
    while i >= 0 and items[i] >= items[i + 1]:
        i -= 1
    if i < 0:
        return False
    j = len(items) - 1
    while items[j] <= items[i]:
        j -= 1
    items[i], items[j] = items[j], items[i]
    items[i + 1:] = reversed(items[i + 1:])
    return True


def compute():
    digits = list(range(10))
    for _ in range(250000 - 1):
        next_permutation(digits)
    return "".join(str(d) for d in digits)


if __name__ == "__main__":
    print(compute())
