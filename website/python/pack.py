"""Zip each folder of sources as bytecode, so that no visit spends seconds compiling them."""

import py_compile
import sys
import zipfile
from pathlib import Path

# Each folder, and where its zip file is in the browser.
PLACES = {
    "python_stdlib": f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip",
    "packages": "/lib/packages.zip",
}


def bytecode(file: Path, name: str) -> bytes:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(file), "/tmp/pyc", name, doraise=True, invalidation_mode=unchecked)
    return Path("/tmp/pyc").read_bytes()


def pack(folder: Path, place: str) -> None:
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as archive:
        for file in sorted(file for file in folder.rglob("*") if file.is_file()):
            name = file.relative_to(folder).as_posix()
            if file.suffix == ".py":
                archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(file, f"{place}/{name}"))
            if file.suffix != ".py" or name.startswith("minimax_viz/"):  # ours is there to be read
                archive.writestr(zipfile.ZipInfo(name), file.read_bytes())


for folder, place in PLACES.items():
    pack(Path("/sources", folder), place)
