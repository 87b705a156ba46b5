import random

random.seed(1)


def next_generation(alive):
    neighbours = {}
    for x, y in alive:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                if dx or dy:
                    cell = (x + dx, y + dy)
                    neighbours[cell] = neighbours.get(cell, 0) + 1
    return {cell for cell, count in neighbours.items() if count == 3 or (count == 2 and cell in alive)}


def play():
    cards = list(range(52))
    random.shuffle(cards)
    total = 0
    while total < 17:
        total += min(cards.pop() % 13 + 1, 10)
    return total


alive = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(250):
    alive = next_generation(alive)
inside = sum(random.random() ** 2 + random.random() ** 2 <= 1 for _ in range(100000))
busts = [play() > 21 for _ in range(3000)]
print(len(alive), round(inside / 25000, 3), f"{busts.count(True) / len(busts):.1%}")
