"""Check our goldens, and seeded random programs, against the Pyodide that runs this file."""

import argparse
import contextlib
import io
import shutil
import sys
import tempfile
import traceback
import types
import warnings
from collections.abc import Iterator
from pathlib import Path

import _node
import generate

GOLDENS = Path(__file__).parent.parent / "python"
SEPARATOR = "-- next --"
MOST_SHOWN = 30


def output_of(source: str | bytes, name: str, given: str = "") -> str:
    """Run a program as `__main__`, and undo what it does to `sys` and which modules are loaded."""
    modules, settings, depth = dict(sys.modules), dict(vars(sys)), sys.getrecursionlimit()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    printed = io.BytesIO()
    stdout = io.TextIOWrapper(printed, encoding="utf-8", write_through=True)
    vars(sys).update(argv=[name], path=[str(Path.cwd()), *sys.path])
    for stream, file in {"stdin": io.StringIO(given), "stdout": stdout, "stderr": io.StringIO()}.items():
        vars(sys).update({stream: file, f"__{stream}__": file})
    try:
        exec(compile(source, name, "exec"), vars(main))
    except SystemExit as leaving:
        if leaving.code:
            raise RuntimeError(f"it exits with {leaving.code!r}") from leaving
    finally:
        vars(sys).update(settings)
        sys.setrecursionlimit(depth)
        for loaded in sys.modules.keys() - modules.keys():
            del sys.modules[loaded]
        sys.modules.update(modules)
    return printed.getvalue().decode()


def wrong_goldens(record: bool) -> Iterator[str]:
    """With `record`, it writes the goldens instead."""
    # In a copy, since some programs write files.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(shutil.copytree(GOLDENS, f"{scratch}/project")):
        for golden in sorted(GOLDENS.glob("*.out")):
            program, stdin = golden.with_suffix(".py"), golden.with_suffix(".in")
            try:
                printed = output_of(program.read_bytes(), program.name, stdin.read_text() if stdin.exists() else "")
            except Exception:
                yield f"{program.name} fails under Pyodide:\n{traceback.format_exc()}"
                continue
            if record:
                golden.write_bytes(printed.encode())
            elif golden.read_bytes() != printed.encode():
                yield f"{golden.name} is not what Pyodide prints"


def differences(paintscript: str, seed: int) -> Iterator[str]:
    statements = generate.program(seed)
    source = generate.PRELUDE + f"\nprint('{SEPARATOR}')\n".join(statements)
    ours = _node.run(paintscript, source)
    if ours.status:
        yield f"seed {seed}: exit {ours.status}\n{ours.stderr}"
        return
    outputs = (output.split(SEPARATOR + "\n") for output in (output_of(source, "main.py"), ours.stdout))
    for statement, theirs, mine in zip(statements, *outputs, strict=True):
        if theirs != mine:
            yield f"seed {seed}: {statement}\n  Pyodide:     {theirs.rstrip()}\n  paintscript: {mine.rstrip()}"


def main() -> int:
    parser = argparse.ArgumentParser("tests/differential/run", description=__doc__)
    parser.add_argument("paintscript")
    parser.add_argument("--programs", type=int, default=2000, help="how many random programs to compare")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--record", action="store_true", help="write the goldens from Pyodide's output")
    options = parser.parse_args(list(_node.argv))
    warnings.simplefilter("ignore")
    faults = list(wrong_goldens(options.record))
    for seed in range(options.first_seed, options.first_seed + options.programs):
        faults += differences(options.paintscript, seed)
    print(*faults[:MOST_SHOWN], sep="\n")
    print(f"{len(faults)} differences from Pyodide in the goldens and {options.programs} random programs")
    return 1 if faults else 0
