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
CALLGRIND = ["valgrind", "--quiet", "--tool=callgrind", "--compress-strings=no", "--demangle=no"]
SCRIPT = """/* Puts functions in the order of how many programs call them. See build.rs. `benches/run layout` writes this file. */
SECTIONS {{ .text.used : {{
{}
}} }} INSERT BEFORE .text;"""


def called_by(paintscript: Path, program: Path) -> set[str]:
    """The hash that ends each symbol. Only that tells the copies of a generic function apart."""
    with tempfile.NamedTemporaryFile("r") as profile:
        command = [*CALLGRIND, f"--callgrind-out-file={profile.name}", paintscript, "run", "--timeout=0", program]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return set(re.findall(r"^fn=_ZN.*(17h[0-9a-f]{16}E)", profile.read(), re.MULTILINE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path, help="a release build that is not stripped")
    paintscript = parser.parse_args().paintscript
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = pool.map(lambda program: called_by(paintscript, program), PROGRAMS)
    uses = Counter(function for called in runs for function in called)
    commonest_first = sorted(uses, key=lambda function: (-uses[function], function))
    print(SCRIPT.format("\n".join(f"*(.text.*{function})" for function in commonest_first)))


if __name__ == "__main__":
    main()
