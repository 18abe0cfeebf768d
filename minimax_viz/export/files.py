"""Writing files so that a failure leaves the earlier ones whole."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError, brief


def target(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{brief(path)} is not the name of a file.")
    file = Path(path).expanduser()
    if not file.parent.is_dir():
        raise InputError(f"The folder {file.parent} does not exist. Make it, or save elsewhere.")
    return file


def write_all(folder: Path, contents: Iterable[tuple[str, bytes]]) -> list[Path]:
    """Write every file aside first, and only then move them all into place."""
    names = []
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".minimax-viz-") as aside:
            for name, data in contents:
                if (folder / name).is_dir():
                    raise InputError(f"{folder / name} is a folder. Choose another name.")
                Path(aside, name).write_bytes(data)
                names.append(name)
            return [Path(aside, name).replace(folder / name) for name in names]
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None
