from collections import deque

SIZE = 250
text = "\n".join(
    "".join("ABCDE"[(r // 7 * 3 + c // 5 + (r * c) % 11 // 9) % 5] for c in range(SIZE))
    for r in range(SIZE)
)
grid = {(r, c): ch for r, line in enumerate(text.splitlines()) for c, ch in enumerate(line)}


def neighbours(r, c):
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        yield r + dr, c + dc


seen = set()
price = regions = 0
for start, plant in grid.items():
    if start in seen:
        continue
    seen.add(start)
    queue = deque([start])
    area = fence = 0
    while queue:
        pos = queue.popleft()
        area += 1
        for nxt in neighbours(*pos):
            if grid.get(nxt) != plant:
                fence += 1
            elif nxt not in seen:
                seen.add(nxt)
                queue.append(nxt)
    price += area * fence
    regions += 1
print("Part 1:", price, regions)
