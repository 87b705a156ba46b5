import heapq
import random
from collections import defaultdict, deque

random.seed(4)
SIZE = 6000
roads = defaultdict(list)
for town in range(SIZE):
    for _ in range(4):
        other, length = random.randrange(SIZE), random.randint(1, 50)
        roads[town].append((other, length))
        roads[other].append((town, length))


def shortest(start):
    best, waiting = {start: 0}, [(0, start)]
    while waiting:
        distance, town = heapq.heappop(waiting)
        if distance > best[town]:
            continue
        for other, length in roads[town]:
            if distance + length < best.get(other, float("inf")):
                best[other] = distance + length
                heapq.heappush(waiting, (distance + length, other))
    return best


def hops(start):
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        town, count = queue.popleft()
        for other, _ in roads[town]:
            if other not in seen:
                seen.add(other)
                queue.append((other, count + 1))
    return count


print([max(shortest(start).values()) for start in range(5)], [hops(start) for start in range(5)])
