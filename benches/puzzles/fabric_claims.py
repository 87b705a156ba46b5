import re
from collections import defaultdict
from dataclasses import dataclass

PATTERN = re.compile(r"#(\d+) @ (\d+),(\d+): (\d+)x(\d+)")


@dataclass(frozen=True)
class Claim:
    id: int
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def parse(cls, line: str) -> "Claim":
        return cls(*map(int, PATTERN.match(line).groups()))

    def squares(self):
        for x in range(self.left, self.left + self.width):
            for y in range(self.top, self.top + self.height):
                yield x, y


lines = [f"#{i} @ {i * i * 7 % 499},{i ** 3 % 487}: {i % 11 + 2}x{i % 13 + 2}"
         for i in range(1, 4001)]
claims = [Claim.parse(line) for line in lines]
fabric = defaultdict(int)
for claim in claims:
    for square in claim.squares():
        fabric[square] += 1
print(sum(v > 1 for v in fabric.values()))
print(len([c for c in claims if all(fabric[s] == 1 for s in c.squares())]))
