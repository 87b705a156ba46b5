"""Time jobs at one size and at ten times that size, and print the table of docs/performance.md."""

import argparse
import math
import tempfile
from collections.abc import Callable
from pathlib import Path

from compare import OURS, Command, measure, print_table

PAINTER = "from neighborhood import Painter\n"
SWEEP = """
for y in range(N):
    painter = Painter(0, y, "east", N)
    while painter.can_move():
        painter.paint("red")
        painter.move()
"""


def side(size: int) -> int:
    return math.isqrt(size)


# The larger size, and the program for a size.
JOBS: dict[str, tuple[int, Callable[[int], str]]] = {
    "Lines of source": (100_000, lambda n: "".join(f"x{i} = [{i}, {i} + 1]\n" for i in range(n))),
    "Building a string with `+=`": (5_000_000, lambda n: f"s = ''\nfor i in range({n}): s += 'é'"),
    "Indexing a non-ASCII string": (2_000_000, lambda n: f"s = 'aé🎨' * {n}\nfor i in range({n}): s[i * 7 % len(s)]"),
    "Draining a dict from the front": (
        1_000_000,
        lambda n: f"d = dict.fromkeys(range({n}))\nwhile d: del d[next(iter(d))]",
    ),
    "Draining a deque": (
        2_000_000,
        lambda n: f"from collections import deque\nd = deque(range({n}))\nwhile d: d.popleft()",
    ),
    "Painting every square of a grid": (1_000_000, lambda n: f"{PAINTER}N = {side(n)}{SWEEP}"),
    "Painters": (200_000, lambda n: f"{PAINTER}for p in [Painter() for i in range({n})]: p.move()"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path)
    paintscript = parser.parse_args().paintscript
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for job, (large, write) in JOBS.items():
            seconds = []
            for size in (large // 10, large):
                program = Path(scratch, "main.py")
                program.write_text(write(size), encoding="utf-8")
                grid = str(min(side(size), 1000))
                command: Command = [paintscript, "run", program, "--size", grid, "--max-output", "0"]
                seconds.append(measure({OURS: command}, 3)[OURS].seconds)
            rows.append([job, f"{large:,}", f"{seconds[1] * 1000:.0f} ms", f"{seconds[1] / seconds[0]:.1f}"])
    print_table(["Job", "Size", "Time", "Over the time at a tenth of the size"], rows)


if __name__ == "__main__":
    main()
