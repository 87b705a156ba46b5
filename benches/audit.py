"""Time `paintscript audit` on the example unit and on lessons with holes, and print the table of docs/performance.md."""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from compare import print_table

ROUNDS = 3
ROOT = Path(__file__).parent.parent
PAINTER = "from neighborhood import Painter\n"
SWEEP = """
painter = Painter()
while True:
    painter.paint("red")
    if painter.can_move():
        painter.move()
    elif painter.can_move("south"):
        turns = 3 if painter.is_facing_east() else 1
        for _ in range(turns):
            painter.turn_left()
        painter.move()
        for _ in range(turns):
            painter.turn_left()
    else:
        break
"""


def pixel_art(side: int) -> str:
    row = "".join(f'painter.paint("#{x:x}0{x:x}")\npainter.move()\n' for x in range(side))
    return "".join(f"painter = Painter(0, {y})\n{row}" for y in range(side))


def write_lesson(folder: Path, grid: str, solution: str) -> Path:
    (folder / "solution").mkdir(parents=True)
    (folder / "main.grid").write_text(grid, encoding="utf-8")
    (folder / "solution/main.py").write_text(solution, encoding="utf-8")
    return folder


def lessons(scratch: Path) -> dict[str, Path]:
    """Holes cost most, since each sets off a search for grids."""
    found = {f"`{path.name}`": path for path in sorted((ROOT / "examples/unit").iterdir())}
    bare = shutil.copytree(ROOT / "examples/unit/3_while", scratch / "bare", ignore=shutil.ignore_patterns("*long*"))
    (bare / "paintscript.toml").unlink()
    maze = [(ROOT / "examples/maze" / name).read_text(encoding="utf-8") for name in ("maze.grid", "maze.py")]
    return found | {
        "`3_while` with one grid and no rule": bare,
        "The maze example, with one grid": write_lesson(scratch / "maze", *maze),
        "Sweeping a 32x32 grid": write_lesson(scratch / "sweep", ("." * 32 + "\n") * 32, PAINTER + SWEEP),
        "Pixel art of 529 lines": write_lesson(scratch / "art", ("." * 20 + "\n") * 20, PAINTER + pixel_art(16)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path)
    paintscript = parser.parse_args().paintscript
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, folder in lessons(Path(scratch)).items():
            seconds = []
            for _ in range(ROUNDS):
                start = time.perf_counter()
                ran = subprocess.run([paintscript, "audit", folder, "--format", "json"], capture_output=True)
                seconds.append(time.perf_counter() - start)
            report = json.loads(ran.stdout)
            [lesson] = report["lessons"]
            if lesson["solution"] != "passes":
                raise SystemExit(f"{name}: the solution fails")
            rows.append([name, str(lesson["tried"]), str(len(report["holes"])), f"{min(seconds) * 1000:.0f} ms"])
    print_table(["Lesson", "Programs tried", "Holes", "Time"], rows)


if __name__ == "__main__":
    main()
