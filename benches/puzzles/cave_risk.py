import heapq
import math


def parse(text: str) -> list[list[int]]:
    return [[int(ch) for ch in line] for line in text.strip().split("\n")]


def lowest_risk(grid: list[list[int]]) -> int:
    rows, cols = len(grid), len(grid[0])
    dist = {(0, 0): 0}
    heap = [(0, 0, 0)]
    while heap:
        risk, r, c = heapq.heappop(heap)
        if (r, c) == (rows - 1, cols - 1):
            return risk
        if risk > dist[r, c]:
            continue
        for nr, nc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= nr < rows and 0 <= nc < cols:
                new = risk + grid[nr][nc]
                if new < dist.get((nr, nc), math.inf):
                    dist[nr, nc] = new
                    heapq.heappush(heap, (new, nr, nc))
    return -1


puzzle = "\n".join(
    "".join(str((x * x * 31 + y * 17 + x * y * y) % 101 % 9 + 1) for x in range(240))
    for y in range(240)
)
print(lowest_risk(parse(puzzle)))
