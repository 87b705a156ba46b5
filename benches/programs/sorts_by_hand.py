def merge_sort(items):
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    left, right, merged = merge_sort(items[:middle]), merge_sort(items[middle:]), []
    while left and right:
        merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    merged.extend(left or right)
    return merged


def quick_sort(items):
    if not items:
        return []
    pivot, *rest = items
    return quick_sort([n for n in rest if n < pivot]) + [pivot] + quick_sort([n for n in rest if n >= pivot])


def bubble_sort(items):
    for end in reversed(range(len(items))):
        for at in range(end):
            if items[at] > items[at + 1]:
                items[at], items[at + 1] = items[at + 1], items[at]
    return items


def transposed(rows):
    return [list(column) for column in zip(*rows)]


def multiplied(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in transposed(b)] for row in a]


numbers = [n * 7919 % 10007 for n in range(14000)]
matrix = [numbers[at : at + 55] for at in range(55)]
print(merge_sort(numbers) == quick_sort(numbers), bubble_sort(numbers[:900])[:3], multiplied(matrix, matrix)[3][4])
