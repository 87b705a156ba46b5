"""Print layout.ld, from the functions that the benchmark programs call. `benches/run layout` calls this."""

import argparse
import os
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compare import HERE

PROGRAMS = sorted(HERE.glob("*/*.py"))
LESSON = HERE / "painter" / "lesson.py"
# Only the hash that ends a symbol tells the copies of a generic function apart. Rust's own library has another scheme.
SYMBOL = re.compile(r"^fn=(?:_ZN.*(?=17h[0-9a-f]{16}E)|(?=_R))(\w+)", re.MULTILINE)
CALLGRIND = ["valgrind", "--quiet", "--tool=callgrind", "--compress-strings=no", "--demangle=no"]
SCRIPT = """/* Puts a lesson's functions first, and others by how many programs call them. See build.rs.
   `benches/run layout` writes this file. */
SECTIONS {{ .text.used : {{
{}
}} }} INSERT BEFORE .text;"""


def called_by(paintscript: Path, program: Path) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as profile:
        command = [*CALLGRIND, f"--callgrind-out-file={profile.name}", paintscript, "run", "--timeout=0", program]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return set(SYMBOL.findall(profile.read()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path, help="a release build that is not stripped")
    paintscript = parser.parse_args().paintscript
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(PROGRAMS, pool.map(lambda program: called_by(paintscript, program), PROGRAMS), strict=True))
    uses = Counter(function for called in runs.values() for function in called)
    commonest_first = sorted(uses, key=lambda function: (-uses[function], function))
    # The lesson's go backwards, so that what every program calls lies next to what most do.
    of_lesson = [function for function in reversed(commonest_first) if function in runs[LESSON]]
    others = [function for function in commonest_first if function not in runs[LESSON]]
    print(SCRIPT.format("\n".join(f"*(.text.*{function})" for function in of_lesson + others)))


if __name__ == "__main__":
    main()
