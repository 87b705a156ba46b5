"""Print layout.ld, from the functions that short runs call. `benches/run layout` calls this."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from compare import HERE

PROGRAMS = [HERE / "painter" / "lesson.py", HERE / "programs" / "calls.py", HERE / "programs" / "words.py"]
# Programs use too many different parts of these to list them.
WHOLE_MODULES = ["interpreter", "paintscript*syntax", "pest"]
SCRIPT = """/* Puts the code that every run needs side by side. See build.rs. `benches/run layout` writes this file. */
SECTIONS {{ .text.optional : {{ *(.text.*syntax*mistakes* .text.*paintscript*library*) }} }} INSERT AFTER .text;
SECTIONS {{ .text.common : {{
{}
}} }} INSERT BEFORE .text;"""


def called_by(paintscript: Path, program: Path) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as profile:
        tool = ["valgrind", "--quiet", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={profile.name}"]
        subprocess.run([*tool, paintscript, "run", program], check=True, capture_output=True)
        return set(re.findall(r"^fn=(.*::[^'\n]*)", profile.read(), re.MULTILINE))


def pattern(function: str) -> str:
    """The names of its types, or of its module, and its own. They stay the same from one compiler to the next."""
    names = re.findall(r"[A-Za-z_]\w+", re.sub(r"\{\{.*?\}\}|\b(?:as|impl|for|dyn|mut)\b", "", function))
    telling = [name for name in names[:-1] if name[0].isupper() or name == "drop_in_place"]
    return "*".join([*(telling or names[-2:-1]), names[-1]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paintscript", type=Path, help="a release build that is not stripped")
    paintscript = parser.parse_args().paintscript
    called = {function for program in PROGRAMS for function in called_by(paintscript, program)}
    whole = re.compile("|".join(WHOLE_MODULES).replace("*", ".*"))
    patterns = sorted({pattern(function) for function in called if not whole.search(function)})
    print(SCRIPT.format("\n".join(f"*(.text.*{name}*)" for name in [*WHOLE_MODULES, *patterns])))


if __name__ == "__main__":
    main()
