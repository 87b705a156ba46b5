"""Count the instructions of each operation in operations.txt, here and in CPython, and print the worst first.

Counts do not depend on how busy the machine is. `benches/run operations` calls this.
"""

import argparse
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path

from compare import CPYTHON, HERE, OURS, Command, mean, print_table

TURNS = 1000
# Neither interpreter holds this stream back, so each mark is one `write`.
MARK = "print(file=sys.stderr)"


def program(definitions: str, variables: str, operations: Sequence[str]) -> str:
    """Runs each operation in a function of its own, and writes a line after each."""
    parts = [definitions, "import sys", MARK]
    for operation in operations:
        body = textwrap.indent(operation.replace("\\n", "\n"), "  ")
        inside = textwrap.indent(f"{variables}\nfor _ in range({TURNS}):\n{body}", "  ")
        parts.append(f"def measured():\n{inside}\nmeasured()\n{MARK}")
    return "\n".join(parts)


def per_turn(command: Command, source: str, count: int) -> list[float]:
    """callgrind starts a new count at every `write`. Of the last `count`, the first is an empty loop, taken off the rest."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "main.py").write_text(source)
        tool = ["valgrind", "--quiet", "--tool=callgrind", "--dump-before=write", f"--callgrind-out-file={scratch}/part"]
        subprocess.run([*tool, *command, Path(scratch, "main.py")], check=True, capture_output=True)
        parts = sorted(Path(scratch).glob("part.*"), key=lambda part: int(part.suffix[1:]))[-count:]
        totals = [int(re.findall(r"^totals: (\d+)", part.read_text(), re.MULTILINE)[0]) for part in parts]
    return [max(total - totals[0], TURNS) / TURNS for total in totals[1:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path)
    parser.add_argument("python", type=Path, help="an optimised CPython 3.14")
    parser.add_argument("--matching", default="", metavar="REGEX", help="only the operations that match")
    options = parser.parse_args()
    _, definitions, variables, listed = re.split(r"^#.*\n", (HERE / "operations.txt").read_text(), flags=re.MULTILINE)
    operations = [line for line in listed.splitlines() if line and re.search(options.matching, line)]
    # The first empty loop pays for what is only done once.
    source = program(definitions, variables, ["pass", "pass", *operations])
    ours = per_turn([options.paintscript, "run", "--timeout", "0"], source, len(operations) + 1)
    theirs = per_turn([options.python], source, len(operations) + 1)
    rows = sorted((cpython / own, operation, own, cpython) for operation, own, cpython in zip(operations, ours, theirs, strict=True))
    cells = [[f"`{text.replace('|', '\\|')}`", f"{own:.0f}", f"{cpython:.0f}", f"{ratio:.2f}"] for ratio, text, own, cpython in rows]
    print_table(["Operation", OURS, CPYTHON, "Ratio"], cells)
    ratios = [row[0] for row in rows]
    print(f"{len(rows)} operations, geometric mean {mean(ratios)}, {sum(ratio < 1 for ratio in ratios)} slower than CPython")


if __name__ == "__main__":
    main()
