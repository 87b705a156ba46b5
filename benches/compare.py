"""Time paintscript beside other Pythons, interleaved in one run, and print the tables of docs/performance.md.

`benches/run` installs the other interpreters and calls this.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ASSIGNMENT = HERE.parent / "tests" / "cases" / "validation" / "correct"
OURS = "paintscript"
CPYTHON = "CPython"
# A command that takes longer counts as failing.
PATIENCE_SECONDS = 30

Command = Sequence[str | Path]


class Measure(NamedTuple):
    seconds: float
    mebibytes: float
    output: bytes


def time_once(command: Command) -> float:
    """`subprocess` would add a good part of a lesson's whole time."""
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environ)
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], [str(word) for word in command], environment, file_actions=silence), 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed")
    return seconds


def inspect(command: Command) -> tuple[float, bytes] | None:
    """Peak memory and output, or None if it fails. GNU time forks it, so that this script's memory is not counted."""
    watched: Command = ["timeout", str(PATIENCE_SECONDS), "/usr/bin/time", "-f", "%M", *command]
    done = subprocess.run(watched, capture_output=True, check=False)
    return None if done.returncode else (int(done.stderr.split()[-1]) / 1024, done.stdout)


def measure[Name](commands: Mapping[Name, Command], rounds: int) -> dict[Name, Measure]:
    """The best time of each command that works, since noise only adds. They take turns, so that they share it."""
    working = {name: seen for name, command in commands.items() if (seen := inspect(command))}
    times: dict[Name, list[float]] = {name: [] for name in working}
    for _ in range(rounds):
        for name in working:
            times[name].append(time_once(commands[name]))
    return {name: Measure(min(times[name]), *working[name]) for name in working}


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (heading, ["---"] + ["--:"] * (len(heading) - 1), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def mean(ratios: Sequence[float]) -> str:
    return f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-"


def pure_python(folder: str, interpreters: Mapping[str, Command], rounds: int, only: Sequence[str]) -> None:
    others = [name for name in interpreters if name != OURS]
    rows: list[list[str]] = []
    ratios: dict[str, list[float]] = {name: [] for name in others}
    programs = [program for program in sorted((HERE / folder).glob("*.py")) if not only or program.stem in only]
    # A round passes through all the programs, since a spell of noise can outlast several runs of one.
    commands = {(program, name): [*command, program] for program in programs for name, command in interpreters.items()}
    measured = measure(commands, rounds)
    for program in programs:
        results = {name: result for (which, name), result in measured.items() if which == program}
        ours, cpython = results[OURS], results[CPYTHON]
        if ours.output != cpython.output:
            sys.exit(f"{program.name}: paintscript printed {ours.output!r}, CPython {cpython.output!r}")
        row = [program.stem, f"{ours.seconds * 1000:.0f} ms"]
        for name in others:
            if name in results and results[name].output == cpython.output:
                ratios[name].append(results[name].seconds / ours.seconds)
                row.append(f"{ratios[name][-1]:.2f}")
            else:
                row.append("differs" if name in results else "fails")
        peaks = (f"{results[name].mebibytes:.1f}" if name in results else "-" for name in interpreters)
        rows.append([*row, " / ".join(peaks)])
    rows.append(["Geometric mean", "", *(f"**{mean(found)}**" for found in ratios.values()), ""])
    rows.append(["Without the best", "", *(mean(sorted(found)[:-1]) for found in ratios.values()), ""])
    print_table(["Program", OURS, *others, "Peak MiB, same order"], rows)


def write_class(folder: Path, size: int) -> None:
    """Submissions that all differ, of which every fourth stops a square short."""
    solution = (ASSIGNMENT / "main.py").read_text()
    folder.mkdir()
    for number in range(size):
        source = solution.replace("p.can_move()", "p.can_move() and p.get_x() < 5") if number % 4 == 3 else solution
        (folder / f"student{number}.py").write_text(f"{source}# {number}\n")


def lessons(paintscript: Path, python: Path, rounds: int) -> None:
    start_up: Command = [python, "-c", "pass"]
    rows = []

    def compare(work: str, command: Command, baseline: tuple[str, Command], rounds: int, count: int = 1) -> None:
        results = measure({OURS: command, CPYTHON: baseline[1]}, rounds)
        ours, theirs = results[OURS].seconds / count, results[CPYTHON].seconds
        against = f"1/{theirs / ours:.1f} of `{baseline[0]}` ({theirs * 1000:.1f} ms)"
        rows.append([work, f"{ours * 1000:.2f} ms", against, f"{results[OURS].mebibytes:.1f}"])

    lesson, painter = HERE / "painter" / "lesson.py", HERE / "painter" / "painter.py"
    compare("A 10-line lesson", [paintscript, "run", lesson], ("python -c pass", start_up), rounds * 20)
    calls = ("python calls.py", [python, HERE / "programs" / "calls.py"])
    compare("`painter.py`, 205,002 lines out", [paintscript, "run", painter], calls, rounds * 2)
    with tempfile.TemporaryDirectory() as scratch:
        for size in (1000, 10000):
            submissions = Path(scratch, str(size))
            write_class(submissions, size)
            grade: Command = [paintscript, "grade", ASSIGNMENT, submissions, "--jobs", "1", "--format", "csv"]
            compare(f"Grading {size:,} on one core, each", grade, ("python -c pass", start_up), 3, size)
    print_table(["Work", "Time", "In the same run", "Peak MiB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path)
    parser.add_argument("python", type=Path, help="an optimised CPython 3.14")
    parser.add_argument("--micropython", type=Path)
    parser.add_argument("--monty", type=Path, help="the command that pydantic-monty installs")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="programs by name, or `lessons`")
    options = parser.parse_args()
    if not shutil.which("/usr/bin/time"):
        parser.error("measuring memory needs GNU time at /usr/bin/time")
    interpreters: dict[str, Command] = {OURS: [options.paintscript, "run"], CPYTHON: [options.python]}
    if options.micropython:
        interpreters["MicroPython"] = [options.micropython, "-X", "heapsize=64M"]
    if options.monty:
        interpreters["Monty"] = [options.monty]
    if options.only != ["lessons"]:
        pure_python("programs", interpreters, options.rounds, options.only)
        pure_python("puzzles", {name: interpreters[name] for name in (OURS, CPYTHON)}, options.rounds, options.only)
    if not options.only or "lessons" in options.only:
        lessons(options.paintscript, options.python, options.rounds)


if __name__ == "__main__":
    main()
