"""Check our goldens, and seeded random programs, against the CPython 3.12 that runs this script."""

import argparse
import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import generate

TESTS = Path(__file__).resolve().parent.parent
GOLDEN_FOLDERS = [TESTS / "python", TESTS / "cases" / "python"]
SEPARATOR = "-- next --"
MOST_SHOWN = 30


def wrong_goldens(record: bool) -> Iterator[str]:
    """With `record`, it writes the goldens instead. A program without one is a helper module."""
    for program in sorted(path for folder in GOLDEN_FOLDERS for path in folder.glob("*.py")):
        golden, stdin = program.with_suffix(".out"), program.with_suffix(".in")
        if not golden.exists():
            continue
        # In a copy, since some programs write files.
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(program.parent, Path(scratch, "project"))
            given = stdin.read_bytes() if stdin.exists() else b""
            command = [sys.executable, "-X", "utf8", program.name]
            done = subprocess.run(command, cwd=folder, input=given, capture_output=True, check=False)
        if done.returncode:
            yield f"{program.name} fails under CPython:\n{done.stderr.decode()}"
        elif record:
            golden.write_bytes(done.stdout)
        elif golden.read_bytes() != done.stdout:
            yield f"{golden.name} is not what CPython prints"


def differences(paintscript: Path, seed: int) -> Iterator[str]:
    statements = generate.program(seed)
    source = generate.PRELUDE + f"\nprint('{SEPARATOR}')\n".join(statements)
    with contextlib.redirect_stdout(io.StringIO()) as expected, warnings.catch_warnings(action="ignore"):
        exec(source, {"__name__": "__main__"})
    ours = subprocess.run([paintscript, "run", "-"], input=source, capture_output=True, encoding="utf-8", check=False)
    if ours.returncode:
        yield f"seed {seed}: exit {ours.returncode}\n{ours.stderr}"
        return
    outputs = (output.split(SEPARATOR + "\n") for output in (expected.getvalue(), ours.stdout))
    for statement, theirs, mine in zip(statements, *outputs, strict=True):
        if theirs != mine:
            yield f"seed {seed}: {statement}\n  CPython:     {theirs.rstrip()}\n  paintscript: {mine.rstrip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path)
    parser.add_argument("--programs", type=int, default=2000, help="how many random programs to compare")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--record", action="store_true", help="write the goldens from CPython's output")
    options = parser.parse_args()
    if sys.version_info[:2] != (3, 12):
        parser.error("run this with CPython 3.12, the version that Python Lab has")
    faults = list(wrong_goldens(options.record))
    for seed in range(options.first_seed, options.first_seed + options.programs):
        faults += differences(options.paintscript, seed)
    print(*faults[:MOST_SHOWN], sep="\n")
    print(f"{len(faults)} differences from CPython in the goldens and {options.programs} random programs")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
