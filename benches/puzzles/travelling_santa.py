from collections import defaultdict
from itertools import combinations, pairwise, permutations

CITIES = ["Aston", "Brill", "Crewe", "Derby", "Ely", "Frome", "Goole", "Hove"]
data = [f"{a} to {b} = {(i * i * 17 + 11) % 131 + 5}"
        for i, (a, b) in enumerate(combinations(CITIES, 2))]

distances = defaultdict(dict)
for line in data:
    route, miles = line.split(" = ")
    a, b = route.split(" to ")
    distances[a][b] = distances[b][a] = int(miles)

lengths = [sum(distances[a][b] for a, b in pairwise(p)) for p in permutations(distances)]
print("shortest", min(lengths), "longest", max(lengths))

containers = [43, 3, 4, 10, 21, 44, 4, 6, 47, 41, 34, 17, 17, 44, 36, 31, 46, 9]
fits = [c for n in range(1, len(containers) + 1)
        for c in combinations(containers, n) if sum(c) == 150]
print(len(fits), min(map(len, fits)))
