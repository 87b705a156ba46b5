"""Make an archive from each wheel in a folder, and put the dependencies' licence notices in and beside them."""

import io
import json
import subprocess
import sys
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

NOTICES = "THIRD-PARTY-NOTICES.txt"
# A word of a wheel's name, and what teachers call that system.
SYSTEMS = {"manylinux": "linux-x86_64", "macosx": "macos-arm64", "win_amd64": "windows-x86_64"}
LICENCE_FILES = ("license", "licence", "copying", "copyright", "notice", "unlicense")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def dependencies() -> Iterator[tuple[str, Path]]:
    """The title and the folder of each crate and npm package that a download may contain."""
    tree = output_of("cargo", "tree", "--locked", "--all-features", "--target=all", "--edges=normal", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for crate in json.loads(output_of("cargo", "metadata", "--locked", "--all-features", "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield f"{crate['name']} {crate['version']} ({crate['license']})", Path(crate["manifest_path"]).parent
    for folder, package in json.loads(Path("package-lock.json").read_text())["packages"].items():
        if folder and not package.get("dev"):
            name = folder.rpartition("node_modules/")[2]
            yield f"{name} {package['version']} ({package['license']})", Path(folder)


def notices() -> str:
    """Each text once, under the packages that carry it."""
    carriers: dict[str, list[str]] = defaultdict(list)
    for title, folder in dependencies():
        files = [file for file in sorted(folder.iterdir()) if file.is_file() and file.name.lower().startswith(LICENCE_FILES)]
        texts = [file.read_text(errors="replace").strip() for file in files]
        for text in texts or ["These name their licence, and ship no text of it."]:
            carriers[text].append(title)
    sections = ("\n".join(["=" * 80, *titles, "", text, ""]) for text, titles in carriers.items())
    return "\n".join(["paintscript contains Rust's standard library (MIT OR Apache-2.0) and these packages.\n", *sections])


def write_archive(wheel: Path, papers: dict[str, bytes]) -> None:
    system = next(system for word, system in SYSTEMS.items() if word in wheel.name)
    name = f"paintscript-{wheel.name.split('-')[1]}-{system}"
    with zipfile.ZipFile(wheel) as packed:
        (path,) = (path for path in packed.namelist() if ".data/scripts/" in path)
        program = Path(path).name
        files = {program: packed.read(path), **papers}
    if program.endswith(".exe"):
        with zipfile.ZipFile(wheel.with_name(f"{name}.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
            for path, contents in files.items():
                archive.writestr(path, contents)
        return
    with tarfile.open(wheel.with_name(f"{name}.tar.gz"), "w:gz") as tar:
        for path, contents in files.items():
            member = tarfile.TarInfo(f"{name}/{path}")
            member.size, member.mtime = len(contents), int(wheel.stat().st_mtime)
            member.mode = 0o755 if path == program else 0o644
            tar.addfile(member, io.BytesIO(contents))


def main() -> None:
    folder = Path(sys.argv[1])
    (folder / NOTICES).write_text(notices())
    papers = [Path("LICENSE-MIT"), Path("LICENSE-APACHE"), Path("docs/installing.md"), folder / NOTICES]
    for wheel in sorted(folder.glob("*.whl")):
        write_archive(wheel, {path.name: path.read_bytes() for path in papers})


if __name__ == "__main__":
    main()
